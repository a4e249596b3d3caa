"""Dialect to MSA by lookup alone: each word's first sense, with no regard to its context."""

from collections.abc import Iterator
from functools import partial
from math import log10

from dial2msa.io.cache import cached_arrays
from dial2msa.lexicon.entries import key_of
from dial2msa.lexicon.form_index import FormIndex, StoredForms
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.substitute import Substitution
from dial2msa.morphology.features import group_bits
from dial2msa.morphology.reader import Choice, Reading
from dial2msa.text.frequency import frequency, zipf
from dial2msa.text.varieties import parse_code

MAX_COST = 2.0
# In Zipf. No dialect word is as common in writing as على or لم, which are also dialect verbs.
SURELY_MSA = 6.0
PERHAPS_MSA = 4.5  # From here up, only a headword is replaced, and only by a commoner word.
LEAST_GAIN = 0.5  # What a rarer word must gain, if it is read as an inflection or with clitics.


def _headword(reading: Reading) -> str:
    """As the lexicon spells it, if the reading is of the bare citation form; else empty."""
    if reading.prefix.segments or reading.suffix.segments:
        return ""
    cited = reading.form.lemma.dialect.split("/")[0]
    return cited if key_of(cited) == reading.form.dialect else ""


def _readings(forms: FormIndex, key: str, choices: list[Choice]) -> Iterator[Reading]:
    """Headwords first. Only a word that may be replaced as an inflection is cut."""
    prefixes, suffixes = forms.prefixes, forms.suffixes
    whole = (x for x in choices if not (prefixes[x[0]].segments or suffixes[x[2]].segments))
    yield from filter(_headword, map(forms.reading, whole))
    if " " in key or zipf(key) < PERHAPS_MSA:
        yield from map(forms.reading, choices)


def _to_msa(forms: FormIndex, word: str, choices: list[Choice]) -> str:
    key = key_of(word)
    for reading in _readings(forms, key, choices):
        if msa := reading.msa():
            if key_of(msa) == key:
                return ""
            if " " in key or _is_dialect(word, _headword(reading), key_of(msa)):
                return msa
    return ""


def _spelled_zipf(word: str) -> float:
    return round(log10(frequency(word) * 1e9 or 1), 2)


def _is_dialect(word: str, headword: str, msa: str) -> bool:
    own = zipf(key_of(word))
    if own < PERHAPS_MSA:
        return bool(headword) or zipf(msa) >= own + LEAST_GAIN
    if own >= SURELY_MSA or not headword or zipf(msa) < own:
        return False
    # A far commoner spelling is another word: بأن is not بان, nor دولة دوله.
    return _spelled_zipf(word) < _spelled_zipf(headword) + LEAST_GAIN


def _shipped_forms() -> StoredForms:
    return Lexicon.load(lazy=True).forms.stored


def word_for_word(lexicon: Lexicon | None = None, variety: str | None = None) -> Substitution:
    """A function from a dialect line to MSA, by default from the shipped lexicon.

    With no variety, it uses the entries of all.
    """
    code = parse_code(variety) if variety else None
    stored = (
        lexicon.forms.stored if lexicon else cached_arrays("lookup", StoredForms, _shipped_forms)
    )
    forms = FormIndex(stored)
    return Substitution(forms, group_bits(code), MAX_COST, partial(_to_msa, forms))
