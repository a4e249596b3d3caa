"""The readings of translation's own tables, with MSA's stems and function words added."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine, number_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.io.cache import cached_arrays
from dial2msa.io.storage import freeze
from dial2msa.morphology import clitics, features
from dial2msa.morphology.analysis.cuts import STEM_TAGS, TAG_NUMBERS, affix_of
from dial2msa.morphology.analysis.sources import GENDERS, NUMBERS, ORIGINS, Details, Source
from dial2msa.morphology.derive import derive
from dial2msa.morphology.features import ALL_GROUPS, ANY_STEM
from dial2msa.morphology.generate import IMPOSSIBLE, RUN_COLUMNS, WordList, weigh_readings
from dial2msa.morphology.inflect import Form, Slot, Usage, inflect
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
    """The arrays have a row for each stem. The texts are those that they number."""

    morphology: Morphology
    ending: np.ndarray
    tag: np.ndarray
    origin: np.ndarray
    lemma: np.ndarray
    features: np.ndarray
    texts: Ragged  # JSON of the endings, lemmas, features and paradigms


def _features(slot: Slot, is_open: bool) -> tuple[str, ...]:
    code, kind = slot.person, slot.kind
    if kind == "noun" and code == "3ms" and is_open:
        code = ""  # With no ending, it may as well be a broken plural.
    form = "imperfect" if kind == "elided" else kind * (kind in features.VERB_KINDS)
    return form, code[:1] * (kind != "noun"), GENDERS.get(code[1:2], ""), NUMBERS.get(code[-1:], "")


def _compile(own: list[Lemma]) -> _Stems:
    lemmas = [*own, *shipped_lemmas()]
    glosses = _msa_glosses(lemmas)
    # Dialect speakers use the lexicon's MSA words too.
    shared = [Lemma(word, word, pos, "", ALL_GROUPS, 0) for word, pos in glosses]
    derived = (
        each for each in derive(lemmas) if each.dialect != each.msa or each[1:3] not in glosses
    )
    listed = [*inflect([*lemmas, *shared, *derived]), *_function_words(), *_msa_endings()]
    forms = stem_forms(listed)
    ending, endings = number(map(_ending, forms))
    described = cache(_features)
    kinds, kind_texts = number(described(form.slot, ANY_STEM in form.dialect) for form in forms)
    owners, firsts = number_objects([form.lemma for form in forms])
    samples = [forms[first] for first in firsts.tolist()]
    cited = [
        (word.partition("/*")[0], gloss or glosses.get((msa, pos), ""), msa != _NO_MSA)
        for word, msa, pos, gloss, *_ in (form.lemma for form in samples)
    ]
    paradigms = list(dict.fromkeys(form.paradigm for form in forms))
    texts = [endings, list(zip(*cited, strict=True)), kind_texts, [x.cells for x in paradigms]]
    return _Stems(
        compile_morphology(listed),
        ending,
        np.array([TAG_NUMBERS[_tag(form.lemma)] for form in samples], np.int8)[owners],
        np.array([ORIGINS.index(_origin(form)) for form in samples], np.int8)[owners],
        owners,
        kinds,
        to_letters([json.dumps(texts, ensure_ascii=False)]),
    )


class Builtin(Source):
    has_open_stems = True

    def __init__(self, own: list[Lemma], words: WordList, groups: int) -> None:
        """With no lemmas beside the package's, the tables come from the cache."""
        make = partial(_compile, own)
        stems = freeze(make()) if own else cached_arrays("analysis", _Stems, make)
        self._stems, self.morphology = stems, stems.morphology
        self.grammar, self.words, self.groups = self.morphology.grammar, words, groups
        self._prefixes, self._suffixes = clitics.prefixes(), clitics.suffixes()
        self.fronts = [affix_of(each.segments, each.tags) for each in self._prefixes]
        self.backs = [affix_of(each.segments, each.tags) for each in self._suffixes]
        endings, cited, kinds, self._cells = json.loads(*from_letters(stems.texts))
        self._lemmas, self._glosses, self._has_msa = np.array(cited, object)
        self._features = np.array(kinds, object)
        self.endings = [affix_of(*each) for each in endings]
        self.stem_ending, self.stem_tag, self.stem_origin = stems.ending, stems.tag, stems.origin
        self._is_case = np.array([each.cell.endswith("other_case") for each in self._prefixes])

    def weigh(self, words: Ragged, rows: np.ndarray) -> np.ndarray:
        costs, grammar = np.empty(len(rows)), self.grammar
        runs = np.empty((len(rows), RUN_COLUMNS), np.int64)
        weigh_readings(self.morphology, self.words, words.values, rows, costs, runs)
        usual = grammar.prefixes.groups[rows[:, PREFIX]] & grammar.stems.groups[rows[:, STEM]]
        usual &= grammar.suffixes.groups[rows[:, SUFFIX]]
        costs += _OTHER_GROUP_COST * (usual & self.groups == 0)
        costs += _MSA_COST * (self.stem_origin[rows[:, STEM]] == ORIGINS.index("msa"))
        # Only some nouns have another case.
        paradigms, cells = self.morphology.stem_paradigm[rows[:, STEM]], self.morphology.prefix_cell
        cells, ends = cells[rows[:, PREFIX]], self.morphology.paradigms.alone.offsets
        at = paradigms * features.CELL_COUNT + cells
        costs[self._is_case[rows[:, PREFIX]] & (ends[at] == ends[at + 1])] = IMPOSSIBLE
        return np.where(costs < IMPOSSIBLE, costs, np.inf)

    def detail_keys(self, rows: np.ndarray) -> np.ndarray:
        return combine(rows[:, STEM], self.morphology.prefix_wants[rows[:, PREFIX]])

    def describe(self, rows: np.ndarray) -> Details:
        stems, stem, senses = self._stems, rows[:, STEM], self.morphology.senses
        lemma, sense = stems.lemma[stem], self.morphology.stem_sense[stem]
        before = senses.wants_before[sense] | self.morphology.prefix_wants[rows[:, PREFIX]]
        origin, kinds = np.array(ORIGINS, object)[stems.origin[stem]], stems.features[stem]
        texts = origin, self._lemmas[lemma], *self._features[kinds].T, self._glosses[lemma]
        return Details(*texts, np.column_stack([before, senses.wants_after[sense]]))  # type: ignore[call-arg]

    def translate(self, rows: np.ndarray) -> list[str]:
        prefix, stem, suffix = rows.T
        paradigm = self.morphology.stem_paradigm[stem]
        numbers, at = number_keys(combine(prefix, paradigm, suffix))
        columns = prefix, paradigm, self.morphology.paradigms.takes_object[paradigm], suffix
        written = [
            write_msa(self._prefixes[front], (self._cells[row], is_verb), self._suffixes[back])
            for front, row, is_verb, back in zip(*(x[at].tolist() for x in columns), strict=True)
        ]
        has_msa = self._has_msa.astype(bool)[self._stems.lemma[stem]]
        return np.where(has_msa, np.array(written, object)[numbers], "").tolist()
