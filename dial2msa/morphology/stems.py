"""The stems to which the tables add endings, worked out from unvowelled citation forms.

`_short` stems come before a consonant (قلت), `_cut` ones before a vowel (يمشون), `_long` ones
end in alif (خلاه) and `_y` ones keep their ي (يمشيو). A table row whose stem a word lacks is
skipped.
"""

from functools import cache
from typing import NamedTuple

from dial2msa.morphology.rows import DATA, Row, grammar_rows, read_rows

Stems = dict[str, str]

_WEAK_ENDS = ("ا", "ى", "ي")
_DENTALS = ("د", "ط", "ج", "ز")
_ALIFS = ("ا", "أ", "إ", "آ")


class Verb(NamedTuple):
    """ما زال/يزال في is ("ما ", "زال", "زال", " في"); the imperfect is without its ي."""

    before: str
    perfect: str
    imperfect: str
    after: str


def parse_verb(cited: str) -> Verb | None:
    left, _, right = cited.partition("/")
    perfects, imperfects = left.split(), right.split()
    at = next((at for at, word in enumerate(imperfects) if word[0] == "ي" and word[1:]), None)
    if at is None or not perfects:
        return None
    after = imperfects[at + 1 :]
    if after and len(perfects) == len(imperfects):
        perfects = perfects[: at + 1]
    before = "".join(f"{word} " for word in perfects[:-1])
    return Verb(before, perfects[-1], imperfects[at][1:], "".join(f" {word}" for word in after))


def citation(verb: Row) -> str:
    return f"{verb.text('perfect')}/{verb.text('imperfect')}"


@cache
def msa_verbs() -> dict[str, Row]:
    """By citation. Of two that are spelled alike: a transitive form I, or else the commoner."""
    verbs: dict[str, Row] = {}
    for row in read_rows(DATA / "msa" / "verbs.tsv"):
        is_simple = row.text("command").startswith("ا") and row.text("governs").startswith("obj")
        if is_simple or citation(row) not in verbs:
            verbs[citation(row)] = row
    return verbs


@cache
def _listed_stems() -> dict[tuple[str, str], tuple[str, str]]:
    """What spelling does not show of each verb: the stem of قلت, and its usual command."""
    return {
        (row.text("perfect"), row.text("imperfect")[1:]): (
            row.text("perfect_short"),
            row.text("command"),
        )
        for row in (*msa_verbs().values(), *grammar_rows("commands"))
    }


def _is_hollow(perfect: str, imperfect: str) -> bool:
    middles = perfect[-2:-1] + imperfect[-2:-1]
    return len(perfect) > 2 and middles in ("او", "اي", "اا", "يا")


def _is_doubled(perfect: str, imperfect: str) -> bool:
    """Shadda is not written, but a doubled verb is a letter shorter than its pattern."""
    if len(perfect) == 4:
        return perfect[0] == "ا" and (perfect[1] == "ن" or perfect[2] in "تط")
    return len(imperfect) == 2 and perfect in (imperfect, "أ" + imperfect, "ا" + imperfect)


def _shortened(stem: str) -> str:
    """A hollow stem without its long vowel, which may leave a hamza needing a seat."""
    return stem[:-2] + (stem[-1] if stem[-1] != "ء" else "أ" if stem[-2] == "ا" else "ئ")


def _command_prefix(perfect: str, imperfect: str) -> str:
    if perfect[0] == "أ" and (len(perfect) > len(imperfect) or imperfect[0] == "و"):
        return "أ"
    if len(perfect) == len(imperfect) == 3:  # A weak middle letter means hollow, or form II.
        return "ا" if perfect[1] not in "اوي" or perfect[1:] == "وى" else ""
    return "ا" if perfect[0] == "ا" else ""


def _dual_and_feminine_stems(stems: Stems) -> Stems:
    """The stems of مشيا, ينسيان and يقلن."""
    perfect, short, imperfect = stems["perfect"], stems["perfect_short"], stems["imperfect"]
    full = imperfect[:-1] + "ي" if imperfect.endswith(_WEAK_ENDS) else imperfect
    closed = full if imperfect.endswith((*_WEAK_ENDS, "و")) else stems["imperfect_short"]
    return {
        "perfect_dual": short if perfect.endswith(_WEAK_ENDS) else perfect,
        "imperfect_dual": full,
        "imperfect_closed": imperfect + imperfect[-1] if short == perfect + perfect[-1] else closed,
    }


def msa_verb_stems(perfect: str, imperfect: str, listed: tuple[str, str] | None = None) -> Stems:
    """`listed` are the stem of قلت and the command, if not those of the commonest such verb."""
    short = cut = feminine = perfect
    jussive = imperfect_cut = imperfect
    if perfect.endswith(_WEAK_ENDS):
        cut = perfect[:-1]
        feminine = perfect if perfect[-1] == "ي" else cut
        short = cut + ("و" if imperfect[-1] == "و" else "ي")
    elif _is_hollow(perfect, imperfect):
        short = _shortened(perfect)
    elif _is_doubled(perfect, imperfect):
        short = perfect + perfect[-1]
    if imperfect.endswith((*_WEAK_ENDS, "و")):
        jussive = imperfect_cut = imperfect[:-1]
    elif _is_hollow(perfect, imperfect):
        jussive = _shortened(imperfect)
    listed_short, command = listed or _listed_stems().get((perfect, imperfect), ("", ""))
    command = command or _command_prefix(perfect, imperfect) + jussive
    is_regular = command.endswith(jussive)
    stems = {
        "perfect": perfect,
        "perfect_short": listed_short or short,
        "perfect_cut": cut,
        "perfect_feminine": feminine,
        "imperfect": imperfect,
        "imperfect_short": jussive,
        "imperfect_cut": imperfect_cut,
        "command": command,
        "command_cut": command.removesuffix(jussive) + imperfect_cut if is_regular else command,
    }
    return stems | _dual_and_feminine_stems(stems)


def _dialect_perfect_stems(perfect: str, imperfect: str) -> Stems:
    if perfect.endswith(_WEAK_ENDS):
        cut = perfect[:-1]
        stems = {"perfect_cut": cut, "perfect_short": cut + "ي", "perfect_long": cut + "ا"}
        return stems | {"perfect_final": cut + "ي", "perfect_y": cut + "ي"}
    short = perfect
    listed, _ = _listed_stems().get((perfect, imperfect), ("", ""))
    if _is_hollow(perfect, imperfect):
        short = _shortened(perfect)
    elif _is_doubled(perfect, imperfect) or listed == perfect + perfect[-1]:
        short = perfect + "ي"
    return {"perfect": perfect, "perfect_cut": perfect, "perfect_short": short}


def dialect_verb_stems(perfect: str, imperfect: str) -> Stems:
    stems = _dialect_perfect_stems(perfect, imperfect)
    cut = imperfect[:-1] if imperfect.endswith(_WEAK_ENDS) else imperfect
    stems |= {"imperfect": imperfect, "imperfect_cut": cut}
    is_hollow = _is_hollow(perfect, imperfect)
    if imperfect.endswith("ي"):
        stems["imperfect_y"] = imperfect
    elif cut != imperfect:
        stems |= {"imperfect": cut + "ى", "imperfect_long": cut + "ا"}
    elif is_hollow and imperfect.endswith("ول"):
        stems["imperfect_short"] = _shortened(imperfect)
    elif is_hollow and len(imperfect) == 3:
        stems["imperfect_clipped"] = _shortened(imperfect)
    if is_hollow and len(imperfect) == 3 and imperfect != perfect:
        stems["perfect_full"] = imperfect  # شوفت spells the vowel of شفت.
    if is_hollow and imperfect.startswith(_DENTALS):
        stems["imperfect_dental"] = imperfect  # It swallows the ت of تدير.
    start = 1 if imperfect.startswith(_ALIFS) and len(imperfect) == 3 else 0
    stems |= {"command": imperfect[start:], "command_cut": cut[start:]}
    if not start and (perfect.startswith(_ALIFS) or (len(imperfect) == 3 and not is_hollow)):
        stems |= {"command_alif": "ا" + imperfect, "command_alif_cut": "ا" + cut}
    return stems


def dialect_nominal_stems(singular: str, plural: str, is_adjective: bool) -> Stems:
    if singular.endswith("ة"):
        stems = {"feminine": singular[:-1]}
    else:
        stems = {"masculine": singular} | ({"feminine": singular} if is_adjective else {})
    if singular.endswith("ى"):
        stems["masculine_long"] = singular[:-1] + "ا"
    return stems | ({"plural": plural} if plural else {"regular": singular.removesuffix("ة")})


def dialect_word_stems(word: str) -> Stems:
    """For participles, pseudoverbs and prepositions."""
    stems = {"word": word, "word_cut": word.removesuffix("ي")}
    if word.endswith("ي"):
        stems["word_y"] = word
    if word.endswith("ة"):
        stems["word_construct"] = word[:-1] + "ت"
    return stems
