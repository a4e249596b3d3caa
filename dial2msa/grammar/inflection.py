"""Every form of a lemma, without clitics. Its state and proclitic bits say which it can take."""

from collections.abc import Iterator

from dial2msa.grammar import tags as t
from dial2msa.morphology.paradigms import MSA_PERSONS, alone, before_suffix, conjugate
from dial2msa.morphology.stems import Verb

Form = tuple[str, int]

DIPTOTE = "*"
_OBLIQUE = t.ACCUSATIVE | t.GENITIVE
_NO_ALIF = ("ة", "ى", "ا", "اء", "أ")
_MOODS = (t.PERFECT, t.INDICATIVE, t.SUBJUNCTIVE, t.JUSSIVE, t.COMMAND)
_VERB_PROCLITICS = {t.INDICATIVE: t.SA | t.LI, t.SUBJUNCTIVE: t.LI}
_BOUND_ENDS = {"ة": "ت", "ى": "ا"}


def _before_suffix(word: str) -> Iterator[Form]:
    if word.endswith("اء"):  # The seat of the hamza shows the case.
        for seat, case in zip("ئؤء", (t.GENITIVE, t.NOMINATIVE, t.ACCUSATIVE), strict=True):
            yield word[:-1] + seat, t.SUFFIXED | case
    else:
        last = "ئ" if word.endswith("يء") else _BOUND_ENDS.get(word[-1], word[-1])
        yield word[:-1] + last, t.SUFFIXED | t.CASE


def is_foreign(word: str) -> bool:
    """Words such as كيلو and بيتزا take no ending."""
    return word.endswith(("ا", "و")) and len(word) > 3


def _accusative(word: str) -> str:
    return word[:-1] + "ئا" if word.endswith(("يء", "بء", "فء", "طء")) else word + "ا"


def decline(listed: str, is_defective: bool = False, has_long_case: bool = False) -> Iterator[Form]:
    """A singular or a broken plural, in each state and case."""
    word = listed.rstrip(DIPTOTE)
    has_alif = word == listed and not word.endswith(_NO_ALIF) and not is_foreign(word)
    if is_defective:
        yield word[:-1], t.INDEFINITE | t.NOMINATIVE | t.GENITIVE
        yield word + "ا" * has_alif, t.INDEFINITE | t.ACCUSATIVE
    elif has_alif:
        yield word, t.INDEFINITE | t.NOMINATIVE | t.GENITIVE
        yield _accusative(word), t.INDEFINITE | t.ACCUSATIVE
    else:
        yield word, t.INDEFINITE | t.CASE
    if has_long_case:
        yield word, t.ARTICLE | t.CASE
        for vowel, case in zip("واي", (t.NOMINATIVE, t.ACCUSATIVE, t.GENITIVE), strict=True):
            yield word + vowel, t.CONSTRUCT | t.SUFFIXED | case
        yield word, t.SUFFIXED | t.CASE  # Before ي.
    else:
        yield word, t.ARTICLE | t.CONSTRUCT | t.CASE
        yield from _before_suffix(word)


def _with_nun(oblique: str, nominative: str) -> Iterator[Form]:
    for stem, case in ((oblique, _OBLIQUE), (nominative, t.NOMINATIVE)):
        yield stem + "ن", t.INDEFINITE | t.ARTICLE | case
        yield stem, t.CONSTRUCT | t.SUFFIXED | case


def _open_stem(word: str) -> str:
    """A singular before the ending of a dual or a feminine plural."""
    if word.endswith("اء" + DIPTOTE):
        return word[:-2] + "و"
    word = word.rstrip(DIPTOTE)
    return word[:-1] + "ي" if word[-1] == "ى" else word[:-1] + "ئ" if word[-2:] == "يء" else word


def dual(word: str, has_long_case: bool = False) -> Iterator[Form]:
    stem = word[:-1] + "ت" if word[-1] == "ة" else _open_stem(word) + "و" * has_long_case
    return _with_nun(stem + "ي", stem + "ا")


def plural(word: str, listed: str, is_defective: bool = False) -> Iterator[Form]:
    """`listed` is a broken plural, or the ending of a sound one."""
    if listed == "ون":
        stem = word.rstrip(DIPTOTE)[: -1 if is_defective or word[-1] == "ى" else None]
        return _with_nun(stem + "ي", stem + "و")
    if listed == word + "ون" or listed in ("سنون", "بنون"):
        return _with_nun(listed[:-2] + "ي", listed[:-1])
    if listed == "ات":
        listed = _open_stem(word).removesuffix("ة") + listed
    if listed.endswith(("ات", "آت")) and not (listed.startswith("أ") and word.endswith("ت")):
        return iter([(listed, t.STATE | t.CASE)])
    # كراسي keeps its ي, which its singular has doubled.
    return decline(listed, listed.endswith("ي" + DIPTOTE) and not word.endswith("سي"))


def verb_forms(perfect: str, imperfect: str, short: str, command: str) -> Iterator[Form]:
    """`short` and `command` are stems that the lexicon may list."""
    paradigms = conjugate(Verb("", perfect, imperfect[1:], ""), MSA_PERSONS, (short, command))
    cells = "\t".join(paradigm.cells for paradigm in paradigms.values())
    free, bound = alone(cells).split("\t"), before_suffix(cells).replace("_", "").split("\t")
    for person, words, stems in zip(t.PERSONS.values(), free, bound, strict=True):
        for mood, word, stem in zip(_MOODS, words.split("\n"), stems.split("\n"), strict=False):
            form = person | mood | _VERB_PROCLITICS.get(mood, 0)
            if word and word == stem:
                yield word, form | t.INDEFINITE | t.SUFFIXED
            elif word:
                yield word, form | t.INDEFINITE
                yield stem, form | t.SUFFIXED
