"""The MSA lexicon as arrays, which are compiled once and kept in the cache."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, build_index, hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged, offsets_of, owners_of
from dial2msa.arrays.vocabulary import hash_words, to_letters
from dial2msa.grammar import tags as t
from dial2msa.grammar.lemmas import Lemma, names_in, read_lemmas, table
from dial2msa.io.cache import cached_arrays
from dial2msa.text.wordlist import word_list

# A word has at most one reading in each slot: the likeliest.
FUNCTION_SLOT, NOUN_SLOT, ADJECTIVE_SLOT, NAME_SLOT = range(4)
PERFECT_SLOT, IMPERFECT_SLOT, JUSSIVE_SLOT, COMMAND_SLOT = range(4, 8)
SUFFIXED_SLOT, SLOT_COUNT = 8, 9  # A noun with a pronoun suffix has its own.
PLACE_COLUMN, PERSON_COLUMN, THING_COLUMN, OBJECT_COLUMN = range(t.WITH + 1, t.WITH + 5)
NO_PREPOSITION = -2

PROCLITIC_LETTERS = {t.WA: "و", t.FA: "ف", t.BI: "ب", t.LI: "ل", t.KA: "ك", t.SA: "س"}
_PROCLITIC_COSTS = {0: 0.0, t.WA: 1.5, t.FA: 4.0, t.BI: 2.5, t.LI: 3.0, t.KA: 5.5, t.SA: 2.5}
_SUFFIX_COST, _FEMININE_NOUN_COST = 2.0, 2.0
_FOLDS = np.arange(1 << 16, dtype=np.uint16)
_FOLDS[list(map(ord, "أإآىةؤئ"))] = list(map(ord, "ااايهءء"))


class Affixes(NamedTuple):
    # (places, letters): a bit for each affix that has the letter there, or has ended. A suffix is
    # read backwards, and the last column is for any other letter.
    fits: np.ndarray
    lengths: np.ndarray  # how much to cut off
    forms: np.ndarray
    costs: np.ndarray
    barred: np.ndarray  # the kinds that it cannot join


class Stems(NamedTuple):
    """Each spelling of each lemma, with all the forms that it stands for."""

    lookup: np.ndarray  # index from the hash of folded letters to a row of `offsets`
    offsets: np.ndarray
    lemmas: np.ndarray
    forms: np.ndarray
    slots: np.ndarray
    costs: np.ndarray
    spellings: np.ndarray  # the low bits of the hash of the letters, not folded


class Lexicon(NamedTuple):
    words: Ragged  # the letters of each lemma
    kinds: np.ndarray
    paradigms: Ragged  # the letters of each lemma's forms, with a space after each
    forms: Ragged  # those forms
    stems: Stems
    prefixes: Affixes
    suffixes: Affixes
    government: np.ndarray  # (lemmas, OBJECT_COLUMN + 1): see `_government`
    habits: np.ndarray  # how often each lemma has the ا of an accusative: see `_habits`
    not_msa: np.ndarray  # index of the folded words that MSA could spell, but only dialects do


def folded(letters: Ragged) -> Ragged:
    """Without the differences of hamza, ة and ى."""
    return letters._replace(values=_FOLDS.take(letters.values))


def _affixes(rows: list[tuple[str, int, int, float, int]]) -> Affixes:
    texts, lengths, forms, costs, barred = zip(*rows, strict=True)
    fits = np.zeros((max(map(len, texts)), ord(max("".join(texts))) + 2), np.int64)
    for bit, text in enumerate(texts):
        fits[range(len(text)), list(map(ord, text))] |= 1 << bit
        fits[len(text) :] |= 1 << bit
    return Affixes(fits, *map(np.array, (lengths, forms, costs, barred)))


def _prefixes() -> Iterator[tuple[str, int, int, float, int]]:
    for first, second in product((0, t.WA, t.FA), (0, t.BI, t.LI, t.KA, t.SA)):
        text = PROCLITIC_LETTERS.get(first, "") + PROCLITIC_LETTERS.get(second, "")
        form, cost = first | second, _PROCLITIC_COSTS[first] + _PROCLITIC_COSTS[second]
        yield text, len(text), form, cost, 0
        if second == t.LI:
            yield text + "ل", len(text) + 1, form | t.ARTICLE, cost, 0
            yield text + "ل", len(text), form | t.ARTICLE, cost - 0.1, 0  # للغة has lost a ل.
        elif second != t.SA:
            yield text + "ال", len(text) + 2, form | t.ARTICLE, cost, 0


def _suffixes() -> Iterator[tuple[str, int, int, float, int]]:
    yield "", 0, 0, 0.0, 0
    barred = {"": 0, "noun": t.VERB, "verb": t.NOUN | t.ADJECTIVE | t.QUANTIFIER | t.PREPOSITION}
    for row in table("grammar/suffixes"):
        text, form = row.text("suffix"), names_in(row, "persons") << t.SUFFIX_SHIFT | t.SUFFIXED
        yield text[::-1], len(text), form, _SUFFIX_COST, barred[row.name("host", barred)]


def _slots(kinds: np.ndarray, forms: np.ndarray) -> np.ndarray:
    is_function = kinds & (t.NOUN | t.ADJECTIVE | t.VERB | t.NAME) == 0
    tests = [is_function, kinds & t.NOUN, kinds & t.ADJECTIVE, kinds & t.NAME, forms & t.PERFECT]
    tests += [forms & (t.INDICATIVE | t.SUBJUNCTIVE), forms & t.JUSSIVE]
    return np.select([test != 0 for test in tests], range(COMMAND_SLOT), COMMAND_SLOT)


def _form_costs(kinds: np.ndarray, forms: np.ndarray) -> np.ndarray:
    """How much rarer than its lemma's commonest form each one is."""
    is_verb, is_open = kinds & t.VERB != 0, kinds & (t.NOUN | t.ADJECTIVE | t.VERB) != 0
    costs = 2.0 * (is_open & (forms & t.PERSON & ~(t.P3MD | t.P3FD) == 0))
    costs += 3.5 * (is_verb & (forms & (t.P3MD | t.P3FD | t.P3FP) != 0))
    costs += 0.8 * (is_verb & (forms & (t.P3MS | t.P3FS) == 0)) + 0.5 * (forms & t.PLURAL != 0)
    costs += 1.5 * ((kinds & t.ADJECTIVE != 0) & (forms & (t.P3MS | t.P3FS) == 0))
    costs += 2.0 * (forms & t.COMMAND != 0) + 2.0 * (forms & t.CASE == t.ACCUSATIVE)
    costs += 4.0 * (forms & (t.DUAL | t.CASE | t.INDEFINITE) == t.DUAL | t.NOMINATIVE)
    return costs + 2.0 * (forms & (t.INDEFINITE | t.ARTICLE | t.CONSTRUCT) == t.CONSTRUCT)


def _merged(lemma: Lemma) -> Iterator[tuple[str, int]]:
    """One entry for the forms that are spelled alike. It keeps only the first one's cases."""
    entries: dict[tuple[str, int], int] = {}
    for text, form in lemma.forms:
        if form & t.MOOD:
            key = text, form & (t.PERFECT | t.COMMAND | t.P3FP)
            # تمشي is a jussive only as a feminine, so it must not pass for one unchecked.
            lost = t.JUSSIVE * (form & t.PERSON == t.P2FS and entries.get(key, 0) & t.P2MS > 0)
            entries[key] = entries.get(key, 0) | form & ~lost
        elif form & t.STATE == t.CONSTRUCT | t.ARTICLE and (text, form & t.NUMBER) in entries:
            entries[text, form & t.NUMBER] |= t.CONSTRUCT * (form & t.PERSON > 0)
            entries[text, -form] = form & ~t.CONSTRUCT
        else:
            key = text, form & t.NUMBER
            entries[(text, -form) if key in entries else key] = form
    return ((text, form | t.JOINED) for (text, _), form in entries.items())


def _is_feminine_noun(
    lemmas: list[Lemma], stems: Ragged, kinds: np.ndarray, forms: np.ndarray
) -> np.ndarray:
    """Which are adjectives such as مرة and مدينة, far more often the nouns that they look like."""
    things = [each.word for each in lemmas if each.kind & (t.NOUN | t.HUMAN) == t.NOUN]
    is_feminine = (kinds & t.ADJECTIVE > 0) & (forms & t.P3MS == 0)
    return is_feminine & np.isin(hash_rows(*stems), hash_words(things))


def _index_stems(lemmas: list[Lemma], kinds: np.ndarray) -> Stems:
    entries = [list(_merged(lemma)) for lemma in lemmas]
    letters = to_letters([text for each in entries for text, _ in each])
    forms = np.array([form for each in entries for _, form in each])
    owners = owners_of(offsets_of(list(map(len, entries)))).astype(np.int32)
    costs = np.array([lemma.cost for lemma in lemmas])[owners] + _form_costs(kinds[owners], forms)
    costs += _FEMININE_NOUN_COST * _is_feminine_noun(lemmas, letters, kinds[owners], forms)
    keys = hash_rows(*folded(letters))
    numbers, firsts = number_keys(keys)
    slots, spellings = _slots(kinds[owners], forms), hash_rows(*letters).astype(np.int16)
    columns = owners, forms.astype(np.uint32), slots.astype(np.int8), costs.astype(np.float32)
    order, offsets = np.argsort(numbers, kind="stable"), offsets_of(np.bincount(numbers))
    index = build_index(keys[firsts])
    return Stems(index, offsets.astype(np.int32), *(each[order] for each in (*columns, spellings)))


def _government(lemmas: list[Lemma]) -> np.ndarray:
    """For each verb, the lemma that MSA has for each preposition of the dialects, or MISSING.

    Further columns give the preposition before a bare place, person or thing, and the verb that
    takes an object.
    """
    columns = (*t.NAMED_LEMMAS[:PLACE_COLUMN], "place", "person", "thing", "object")
    government = np.full((len(lemmas), len(columns)), MISSING, np.int16)
    prepositions = dict(zip(columns, range(PLACE_COLUMN), strict=False), none=NO_PREPOSITION)
    verbs = defaultdict(list)
    for number, lemma in enumerate(lemmas):
        verbs[lemma.word].extend([number] * (lemma.kind & (t.VERB | t.ADJECTIVE) > 0))
    for row in table("grammar/government"):
        msa = row.text("msa")
        for name in row.names("dialect", columns):
            found = verbs[msa] if name == "object" else [prepositions[msa]]
            government[verbs[row.text("verb")], columns.index(name)] = min(found, default=MISSING)
    return government


def _habits(lemmas: list[Lemma]) -> np.ndarray:
    """From 0, for a loan such as كيك that is hardly seen with the ا, to 7 for an adverb."""
    words, values = word_list()
    zipf = dict(zip(words, values.tolist(), strict=True))
    gaps = [zipf.get(each.word + "ا", 0) - zipf.get(each.word, 0) for each in lemmas]
    return np.digitize(gaps, (-2.5, -1.8, -1.3, -0.9, -0.6, -0.3, 0.1)).astype(np.int8)


def _not_msa() -> np.ndarray:
    words = [start + row.text("word") for row in table("grammar/not_msa") for start in ("", "و")]
    return build_index(np.unique(hash_rows(*folded(to_letters(words)))))


def _compile() -> Lexicon:
    lemmas = read_lemmas()
    kinds = np.array([lemma.kind for lemma in lemmas])
    return Lexicon(
        to_letters([lemma.word for lemma in lemmas]),
        kinds,
        to_letters([" ".join(text for text, _ in lemma.forms) for lemma in lemmas]),
        Ragged.from_rows([[form for _, form in lemma.forms] for lemma in lemmas], np.uint32),
        _index_stems(lemmas, kinds),
        _affixes(list(_prefixes())),
        _affixes(list(_suffixes())),
        _government(lemmas),
        _habits(lemmas),
        _not_msa(),
    )


@cache
def msa_lexicon() -> Lexicon:
    return cached_arrays("msa-lexicon", Lexicon, _compile)
