"""The readings of translation's own tables, with MSA's stems and function words added."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.io.cache import cached_arrays
from dial2msa.io.storage import freeze
from dial2msa.morphology import clitics, features
from dial2msa.morphology.analysis.cuts import STEM_TAGS, TAG_NUMBERS, affix_of
from dial2msa.morphology.analysis.sources import GENDERS, NUMBERS, ORIGINS, Details, Source
from dial2msa.morphology.features import ALL_GROUPS, ANY_STEM
from dial2msa.morphology.generate import IMPOSSIBLE, RUN_COLUMNS, WordList, weigh_readings
from dial2msa.morphology.inflect import Form, Slot, Usage, grammar_forms, inflect, inflector
from dial2msa.morphology.lemmas import Lemma, lemmas_of, shipped_lemmas
from dial2msa.morphology.paradigms import Paradigm
from dial2msa.morphology.readings import PREFIX, STEM, SUFFIX
from dial2msa.morphology.rows import grammar_rows
from dial2msa.morphology.tables import (
    Morphology,
    compile_morphology,
    number,
    number_objects,
    stem_forms,
)
from dial2msa.morphology.written import write_msa

_TAG_OF_POS = {
    "verb": "V",
    "pseudoverb": "NOUN",
    "participle": "ADJ",
    "dem": "PRON",
    "phrase": "ADV",
}
_TAG_OF_POS |= {"conj": "PART", "interj": "PART"}
_NOMINAL_KINDS = ("noun", "participle", "preposition")
_OTHER_GROUP_COST = 1.5
_MSA_COST = 0.3
_NO_MSA = "-"


@cache
def _function_words() -> list[Form]:
    forms = []
    for row in grammar_rows("analysis/function_words"):
        tag, hosts = row.name("tag", STEM_TAGS), row.name("pronoun", ("", "yes", "always"))
        for spelling in row.variants("form"):
            msa, pos = row.text("msa") or spelling, "prep" if hosts else "part"
            for form in inflect([Lemma(spelling, msa, pos, row.text("gloss"), row.groups(), 0)]):
                slot = form.slot._replace(suffix="always") if hosts == "always" else form.slot
                forms.append(form._replace(slot=slot, lemma=form.lemma._replace(pos=tag)))
    return forms


def _msa_endings() -> Iterator[Form]:
    """Open stems with the endings that only MSA has. They translate as themselves."""
    for row in grammar_rows("analysis/msa_endings"):
        (lemma,) = lemmas_of(row, ALL_GROUPS)
        kind, person = row.name("kind", features.KINDS), row.name("person", features.PERSONS)
        slot = Slot(kind, person, "never", row.text("ending"), row.cost())
        word = row.text("form")
        cells = [word, "ال" + word if kind == "noun" else word, word, word, "", row.text("witness")]
        paradigm = Paradigm("\n".join(cells), False)
        yield Form(word, word, ALL_GROUPS, 0, slot, paradigm, Usage(from_lexicon=False), lemma)


def _msa_glosses(lemmas: Iterable[Lemma]) -> dict[tuple[str, str], str]:
    """The gloss that the lexicon most often puts beside each MSA word and part of speech."""
    votes: dict[tuple[str, str], Counter[str]] = {}
    for lemma in lemmas:
        if lemma.pos in ("verb", "noun", "adj") and " " not in lemma.msa:
            counts = votes.setdefault((lemma.msa, lemma.pos), Counter())
            # A second sense, or a dialect passive, is glossed for the dialect word alone.
            if not lemma.rank and not (lemma.pos == "verb" and lemma.dialect[:2] in ("ان", "ات")):
                counts[lemma.gloss] += 1
    return {key: max(counts, key=counts.__getitem__, default="") for key, counts in votes.items()}


def _tag(lemma: Lemma) -> str:
    if lemma.dialect == ANY_STEM:
        return "NOUN"
    return _TAG_OF_POS.get(lemma.pos, lemma.pos.upper())


def _ending(form: Form) -> tuple[str, str]:
    ending, kind = form.slot.ending, form.slot.kind
    if kind not in _NOMINAL_KINDS:
        return ending, "PRON"
    if kind == "noun" and not ending:  # A plural that the lexicon spells out.
        singular, _, plural = form.lemma.dialect.partition("/")
        if form.slot.person == "3p" and plural[-2:] in ("ين", "ات"):
            ending = plural[-2:] * plural.startswith(singular.removesuffix("ة"))
        elif form.slot.person == "3p" and plural.endswith("ة"):
            ending = "ة"
    if kind == "preposition" and form.lemma.dialect.endswith("ة"):
        ending = form.dialect[-1]
    if kind == "noun" and ending == "ا" and form.slot.person == "3ms":
        return ending, "CASE"
    return ending, "NSUFF"


def _origin(form: Form) -> str:
    if ANY_STEM in form.dialect:
        return "name" if form.slot.kind == "word" else "word list"
    if form.lemma.pos == "phrase":
        return "phrase"
    if form.lemma.pos.isupper() or not form.usage.from_lexicon:
        return "grammar"
    return "msa" if form.lemma.dialect == form.lemma.msa else "lexicon"


class _Stems(NamedTuple):
    morphology: Morphology
    family: np.ndarray  # For each stem, the list of forms that it is in,
    place: np.ndarray  # and where.
    ending: np.ndarray
    endings: Ragged  # The letters of each ending, a tab and its tag.
    tag: np.ndarray
    origin: np.ndarray


def _compile(families: list[list[Form]]) -> _Stems:
    """The first family is the grammar's own forms."""
    listed = list(chain.from_iterable(families[1:]))
    forms = stem_forms(listed)
    rows = number_objects([*families[0], *listed, *forms])[0][-len(forms) :]
    every = Ragged.from_lengths(rows, list(map(len, families)))
    family = every.owners()[rows]
    ending, endings = number(map(_ending, forms))
    owners, firsts = number_objects([form.lemma for form in forms])
    samples = [forms[first] for first in firsts.tolist()]
    return _Stems(
        compile_morphology(listed),
        family,
        rows - every.offsets[family],
        ending,
        to_letters(["\t".join(each) for each in endings]),
        np.array([TAG_NUMBERS[_tag(form.lemma)] for form in samples])[owners],
        np.array([ORIGINS.index(_origin(form)) for form in samples])[owners],
    )


class Builtin(Source):
    has_open_stems = True

    def __init__(self, own: list[Lemma], words: WordList, groups: int) -> None:
        """With no lemmas beside the package's, the tables come from the cache."""
        lemmas = [*own, *shipped_lemmas()]
        self.glosses = _msa_glosses(lemmas)
        # Dialect speakers use the lexicon's MSA words too.
        lemmas += [Lemma(word, word, pos, "", ALL_GROUPS, 0) for word, pos in self.glosses]
        forms_of = inflector()
        makers: list[Callable[[], list[Form]]] = [grammar_forms]
        makers += (partial(forms_of, lemma) for lemma in lemmas)
        makers += _function_words, lambda: list(_msa_endings())
        self._family = cache(lambda family: makers[family]())

        def compile_all() -> _Stems:
            return _compile(list(map(self._family, range(len(makers)))))

        stems = freeze(compile_all()) if own else cached_arrays("analysis", _Stems, compile_all)
        self._stems, self.morphology = stems, stems.morphology
        self.grammar, self.words, self.groups = self.morphology.grammar, words, groups
        self.fronts = [affix_of(each.segments, each.tags) for each in clitics.prefixes()]
        self.backs = [affix_of(each.segments, each.tags) for each in clitics.suffixes()]
        self.endings = [affix_of(*each.split("\t")) for each in from_letters(stems.endings)]
        self.stem_ending, self.stem_tag, self.stem_origin = stems.ending, stems.tag, stems.origin

    def weigh(self, words: Ragged, rows: np.ndarray) -> np.ndarray:
        costs, grammar = np.empty(len(rows)), self.grammar
        runs = np.empty((len(rows), RUN_COLUMNS), np.int64)
        weigh_readings(self.morphology, self.words, words.values, rows, costs, runs)
        usual = grammar.prefixes.groups[rows[:, PREFIX]] & grammar.stems.groups[rows[:, STEM]]
        usual &= grammar.suffixes.groups[rows[:, SUFFIX]]
        costs += _OTHER_GROUP_COST * (usual & self.groups == 0)
        costs += _MSA_COST * (self.stem_origin[rows[:, STEM]] == ORIGINS.index("msa"))
        return np.where(costs < IMPOSSIBLE, costs, np.inf)

    def describe(self, prefix: int, stem: int, suffix: int) -> Details | None:
        form = self._family(self._stems.family.item(stem))[self._stems.place.item(stem)]
        front = clitics.prefixes()[prefix]
        msa = write_msa(front, form.paradigm, clitics.suffixes()[suffix])
        if not msa and form.msa and front.cell.endswith("other_case"):
            return None
        senses, sense = self.morphology.senses, self.morphology.stem_sense[stem]
        code, kind = form.slot.person, form.slot.kind
        if kind == "noun" and code == "3ms" and ANY_STEM in form.dialect:
            code = ""  # With no ending, it may as well be a broken plural.
        return Details(
            ORIGINS[self.stem_origin.item(stem)],
            form.lemma.dialect.partition("/*")[0],
            "imperfect" if kind == "elided" else kind * (kind in features.VERB_KINDS),
            code[:1] * (kind != "noun"),
            GENDERS.get(code[1:2], ""),
            NUMBERS.get(code[-1:], ""),
            "" if form.lemma.msa == _NO_MSA else msa,
            form.lemma.gloss or self.glosses.get((form.lemma.msa, form.lemma.pos), ""),
            int(senses.wants_before[sense]) | front.wants_before,
            int(senses.wants_after[sense]),
        )
