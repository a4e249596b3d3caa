"""The MSA side: every form of a word that translation may need, in standard spelling."""

import re
from functools import cache
from typing import NamedTuple

from dial2msa.morphology.features import CELL_COUNT, CELLS, SUFFIX_PLACE, VERB_PERSONS
from dial2msa.morphology.rows import DATA, grammar_rows, read_rows
from dial2msa.morphology.stems import Verb, msa_verb_stems

PREPOSITIONS = frozenset(("ب", "ل", "في", "من", "عن", "على", "إلى", "مع", "عند", "لدى", "حول"))
MSA_PERSONS = (*VERB_PERSONS, "3fp", "3md", "3fd")  # Dialects have lost the last three.
THAT = " أن"
# By its ending, or as a plural such as زبائن, a word takes no alif in the accusative.
_NO_ACCUSATIVE_ALIF = re.compile("(?:[ةىاأ]|اء|ات|...[وي]ن|^[^ا][^ا]ا[^ا]ي?[^اي])$")
_MOODS = tuple(CELLS)[:5]

# In a template, + joins an ending, and = joins one that merges with a like letter (كن=نا).
_SPELLING = (
    *(("ن=ن", "ن"), ("ت=ت", "ت"), ("=", "")),
    *(("أأ", "آ"), ("أ+ي", "ئي"), ("أ+ا", "آ"), ("يء+", "يئ"), ("اء+ي", "ائي"), ("+", "")),
    ("اء_", "اء()_"),
)
# (و) and (ال) are written only with a suffix (كتبتموه), and [ن] only without one (معلميه).
# () keeps a hamza off its seat: جاءهم and وراءهم, but أصدقائهم.
_ALONE = (
    *(("(و)", ""), ("(ال)", ""), ("()", ""), ("[ن]", "ن")),
    *((" ب_", ""), (" ل_", ""), ("\nب_", "\n"), ("\nل_", "\n"), ("_", "")),
)
_BEFORE_SUFFIX = (
    *(("(و)", "و"), ("(ال)", "ال"), ("[ن]", "")),
    *(("على_", "علي_"), ("إلى_", "إلي_"), ("لدى_", "لدي_")),
    *(("ى_", "ا_"), ("ة_", "ت_"), ("وا_", "و_"), ("اء_", "ائ_"), ("()", "")),
)


class Paradigm(NamedTuple):
    """One person of an MSA word: a line for each cell, with _ where a pronoun suffix goes."""

    cells: str
    takes_object: bool  # Its suffix for "me" is ني, not ي.


def _rewrite(text: str, changes: tuple[tuple[str, str], ...]) -> str:
    for old, new in changes:
        text = text.replace(old, new)
    return text


def alone(cells: str) -> str:
    """Cells as they are written with no suffix."""
    return _rewrite("\n" + cells, _ALONE)[1:]


def before_suffix(cells: str) -> str:
    return _rewrite(cells, _BEFORE_SUFFIX)


@cache
def _verb_template(persons: tuple[str, ...]) -> str:
    rows = {row.name("person", MSA_PERSONS): row for row in grammar_rows("msa_conjugation")}
    witness = rows["3ms"].text("indicative")

    def cell(form: str) -> str:
        return form and f"{{before}}{form}{{after}}"

    return "\t".join(
        "\n".join([*(cell(rows[person].text(mood)) for mood in _MOODS), witness])
        for person in persons
    )


def conjugate(
    verb: Verb, persons: tuple[str, ...] = VERB_PERSONS, listed: tuple[str, str] | None = None
) -> dict[str, Paradigm]:
    """A paradigm for each person. A verb's preposition takes the suffix in its place."""
    has_preposition = verb.after.rpartition(" ")[2] in PREPOSITIONS
    after = verb.after + SUFFIX_PLACE if has_preposition else SUFFIX_PLACE + verb.after
    if verb.after == THAT:  # The clause is the object.
        after = THAT
    stems = msa_verb_stems(verb.perfect, verb.imperfect, listed)
    text = _verb_template(persons).format(before=verb.before, after=after, **stems)
    text = _rewrite(text, _SPELLING)
    paradigms = (Paradigm(cells, after[0] == SUFFIX_PLACE) for cells in text.split("\t"))
    return dict(zip(persons, paradigms, strict=True))


def _paradigm(*cells: str, witness: str = "") -> Paradigm:
    return Paradigm("\n".join(cells) + "\n" * (CELL_COUNT - len(cells)) + witness, False)


def invariable(text: str) -> Paradigm:
    return _paradigm(text + "()" * text.endswith("اء") + SUFFIX_PLACE, witness=text)


@cache
def _defectives() -> dict[str, str]:
    """غالي by غال, for the words whose short form is no other word."""
    listed = {*listed_nominals(False), *listed_nominals(True)}
    shape = re.compile("(?:[^ام]ا|[تم].+)[^اوي]ي")
    return {each[:-1]: each for each in listed if shape.fullmatch(each) and each[:-1] not in listed}


@cache
def _adjectives() -> frozenset[str]:
    listed = listed_nominals(True)
    plurals = (each + ending for each in listed for ending in ("ون", "ين"))
    return frozenset((*listed, *map(_feminine, listed), *plurals))


def _is_governed(words: str) -> bool:
    return words.split()[0] in PREPOSITIONS or words.startswith(("بال", "لل"))


def _describes(head: str, rest: str) -> bool:
    """Whether the second word is an adjective, as in هاتف ثابت, and not an owner."""
    if head == "غير" or " " in rest:
        return False
    if rest in listed_nominals(False) and (head in listed_nominals(False) or rest[-2:] != "ية"):
        return rest in _adjectives() and (head[-1] == "ة") == (rest[-1] == "ة")
    return rest in _adjectives() or rest.endswith(("ي", "ية", "يون", "يين"))


def _nominal(head: str, rest: str) -> Paradigm:
    full = _defectives().get(head, head)
    definite = head if head.startswith("ال") else "ال" + full.replace("امرأة", "مرأة")
    if not rest:
        has_alif = not head.startswith("ال") and not _NO_ACCUSATIVE_ALIF.search(full)
        return _paradigm(head + SUFFIX_PLACE, definite, (full + "ا") * has_alif, witness=definite)
    if head in PREPOSITIONS or head in ("لا", "بلا") or rest.startswith("ال"):
        return _paradigm(f"{head} {rest}", f"{head} {rest}")
    if _is_governed(rest):
        return _paradigm(f"{head}_ {rest}", f"{definite} {rest}")
    if _describes(head, rest):
        return _paradigm(f"{head}_ (ال){rest}", f"{definite} ال{rest}")
    if head.startswith("أ") and rest.endswith("ا"):  # As in أكثر تداولا.
        return _paradigm(f"{head} {rest}", f"{definite} {rest}")
    return _paradigm(f"{head} {rest}_", f"{head} ال{rest}")


def _counted(stem: str, nominative: str, rest: str) -> Paradigm:
    """A dual or a sound masculine plural, which dialects have only with ين."""
    if rest:
        is_owned = not _describes(stem, rest) and not _is_governed(rest)
        return _nominal(stem + ("ي" if is_owned else "ين"), re.sub("ون$", "ين", rest))
    definite = stem if stem.startswith("ال") else "ال" + stem
    cells = f"{stem}ي[ن]_", f"{definite}ين", f"{stem}{nominative}[ن]_", f"{definite}{nominative}ن"
    return _paradigm(*cells, witness=cells[1])


@cache
def listed_nominals(is_adjective: bool) -> dict[str, tuple[str, ...]]:
    """The usual feminine and plural of each word in the MSA lexicon; empty if not given."""
    rows = read_rows(DATA / "msa" / ("adjectives.tsv" if is_adjective else "nouns.tsv"))
    listed: dict[str, tuple[str, ...]] = {}
    for row in rows:
        word, *forms = (
            row.variants(name)[0].rstrip("*") for name in ("lemma", "feminine", "plural")
        )
        listed.setdefault(word, tuple(forms))
    return listed


def _feminine(adjective: str) -> str:
    if listed := listed_nominals(True).get(adjective, ("", ""))[0]:
        return listed
    if re.fullmatch("أ.[^اوي].", adjective):  # A comparative does not agree.
        return adjective
    if adjective.endswith(("ة", "ى", "ا")) or re.fullmatch("[^م][^ا].اء", adjective):
        return adjective
    return _defectives().get(adjective, adjective) + "ة"


def _plural(word: str, is_adjective: bool) -> str:
    listed = listed_nominals(is_adjective).get(word, ("", ""))[1]
    if listed not in ("", "ون", "ات"):
        return listed
    is_sound = listed == "ون" or (is_adjective and not word.endswith(("ة", "ى", "ا")))
    return word + "ون" if is_sound else word.removesuffix("ة") + "ات"


def decline(citation: str, is_adjective: bool) -> dict[str, Paradigm]:
    """Singular, feminine, plural and dual, under the names of the third persons."""
    singular, _, plural = (part.strip() for part in citation.partition("/"))
    head, _, rest = singular.partition(" ")
    plural_head, _, plural_rest = plural.partition(" ")
    if not rest and plural_rest:  # As in غرفة/غرف نوم.
        rest = plural_rest
    plural_head = plural_head or _plural(head, is_adjective)
    feminine = (_feminine(head) if is_adjective else head), rest
    if is_adjective and head == "غير":
        feminine, plural_head = (head, _feminine(rest)), head
    is_sound = plural_head in (head + "ون", head + "ين")
    if rest and not plural_rest and _describes(head, rest):
        plural_rest = _plural(rest, True) if is_sound else _feminine(rest)
    plural_rest = plural_rest or rest
    return {
        "3ms": _nominal(head, rest),
        "3fs": _nominal(*feminine),
        "3p": _counted(head, "و", plural_rest) if is_sound else _nominal(plural_head, plural_rest),
        "3d": _counted(re.sub("ة$", "ت", head), "ا", rest),
    }
