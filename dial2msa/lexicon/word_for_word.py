"""Dialect to MSA by lookup alone: each word's first sense, with no regard to its context."""

from functools import partial

from dial2msa.core.varieties import parse_code
from dial2msa.lexicon.entries import key_of
from dial2msa.lexicon.forms import Reading
from dial2msa.lexicon.frequency import zipf
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.substitute import Substitution

MAX_COST = 2.0
# A word that is not listed as it stands may be MSA, unless its reading is far commoner than it.
LEAST_GAIN = 0.5


def _is_headword(reading: Reading) -> bool:
    form = reading.form
    return form.dialect == key_of(form.lemma.dialect.split("/")[0]) == reading.segments()


def _to_msa(lexicon: Lexicon, variety: str | None, word: str) -> str:
    key = key_of(word)
    readings = [r for r in lexicon.forms.readings(key, variety) if r.cost() <= MAX_COST]
    readings.sort(key=lambda reading: not _is_headword(reading))
    for reading in readings:
        if msa := reading.msa():
            if key_of(msa) == key:
                return ""
            if _is_headword(reading) or " " in key or _is_likelier(key_of(msa), key):
                return msa
    return ""


def _is_likelier(msa: str, dialect: str) -> bool:
    return zipf(msa) >= zipf(dialect) + LEAST_GAIN


def word_for_word(lexicon: Lexicon, variety: str | None = None) -> Substitution:
    """A function from a dialect line to MSA. With no variety, it uses the entries of all."""
    code = parse_code(variety) if variety else None
    return Substitution(partial(_to_msa, lexicon, code), lexicon.forms.by_dialect)
