"""The spellings that a word may stand for, by the model's word list and by the MSA lexicon."""

import re
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, hash_rows
from dial2msa.arrays.memo import Memo, text_keys
from dial2msa.arrays.ragged import Ragged, stacked, take
from dial2msa.arrays.ranking import group_by
from dial2msa.arrays.vocabulary import change_each, from_letters, to_letters
from dial2msa.decode.orthography.tags import tag_spellings
from dial2msa.grammar.tagger import NO_READING, tag_words
from dial2msa.text.spelling import Spelling, listed_variants
from dial2msa.text.variants import folded
from dial2msa.text.writers import typing_chances

_LEAST_PRIOR = -6.0
_UNLISTED_PRIOR = -5.0  # Of a spelling as typed, where the list has only others.
_LEXICON_SHARE, _UNLISTED_SHARE = 0.03, 6.0  # Of a spelling that the list has, and lacks.
_UNKNOWN_COST = 11.0  # What a reading must beat to be likelier than a name or a loan.
_LEAST_DOUBT, _TEMPERATURE = 0.05, 1.5
_GUESS_PRIOR = 2.5
_LEAST_TYPING = -50  # So that the log chance of a very long word does not underflow.
_MEMO_MEGABYTES = 24
_ENDS = {"ه": "هة", "ي": "يى"}
# Even in a name or a loan, these are seldom meant.
_UNLIKELY = (
    (re.compile("(?<=..)ى$", re.MULTILINE), "ي"),
    (re.compile("^((?:[بك]?ال|لل)...+)(?<![اي])(?<!لل)ه$", re.MULTILINE), r"\1ة"),
    (re.compile("^[أإآ](?=ل....)|(?<=[^لء\n])آ", re.MULTILINE), "ا"),
)


class Spellings(NamedTuple):
    letters: Ragged
    listed: np.ndarray  # the row of `Spelling.variants`, or MISSING
    priors: np.ndarray  # log
    traits: np.ndarray
    tags: np.ndarray
    is_own: np.ndarray  # whether it is the word as it stands
    typing: np.ndarray  # (spellings, writers) the chance that each would type the word for it


class _Found(NamedTuple):
    letters: Ragged
    owners: np.ndarray
    listed: np.ndarray
    priors: np.ndarray


def _from_list(spelling: Spelling, letters: Ragged, is_typed: np.ndarray) -> _Found:
    rows = listed_variants(spelling, letters, is_typed)
    owners, variants = rows.owners(), spelling.variants.take(rows.values)
    is_own, priors = (
        hash_rows(*variants) == hash_rows(*letters)[owners],
        spelling.priors[rows.values],
    )
    kept = np.flatnonzero(is_own | (priors > _LEAST_PRIOR))
    lacking = np.flatnonzero(np.bincount(owners, is_own, len(is_typed)) == 0)
    variants = Ragged.concatenate([variants.take(kept), letters.take(lacking)])
    return _Found(
        variants,
        np.append(owners[kept], lacking),
        np.append(rows.values[kept], np.full_like(lacking, MISSING)),
        np.append(priors[kept], _UNLISTED_PRIOR * (rows.lengths()[lacking] > 0)),
    )


def _likeliest(text: str) -> str:
    for unlikely, likely in _UNLIKELY:
        text = unlikely.sub(likely, text)
    return text


@lru_cache(1 << 12)
def _variants(key: str) -> list[str]:
    """Those of a normalised word that have one hamza on alif at most."""
    alifs = (found.start() for found in re.finditer("ا", key))
    stems = [key, *(key[:at] + alif + key[at + 1 :] for at in alifs for alif in "أإآ")]
    return [stem[:-1] + end for stem in stems for end in _ENDS.get(stem[-1], stem[-1])]


def _respelled(listed: _Found, at: np.ndarray, is_known: np.ndarray) -> _Found:
    """For words with no listed spelling that is MSA: the lexicon's, and the likeliest by shape."""
    ranked, preferred = np.argsort(listed.priors, kind="stable"), np.empty(len(is_known), np.int64)
    preferred[listed.owners[ranked]] = ranked
    words = listed.letters.take(preferred[at])
    guesses, known = change_each(_likeliest, words), np.flatnonzero(is_known[at])
    changed = np.flatnonzero(hash_rows(*guesses) != hash_rows(*words))
    variants = list(map(_variants, from_letters(folded(words.take(known)))))
    tried = Ragged.concatenate([guesses.take(changed), to_letters(list(chain(*variants)))])
    owners = at[np.append(changed, np.repeat(known, list(map(len, variants))))]
    is_guess = np.arange(len(owners)) < len(changed)
    kept = np.flatnonzero(tag_words(tried).is_exact() | is_guess)
    priors, unlisted = np.where(is_guess[kept], _GUESS_PRIOR, -np.inf), np.full_like(kept, MISSING)
    return _Found(tried.take(kept), owners[kept], unlisted, priors)


def _priors(found: _Found, costs: np.ndarray) -> np.ndarray:
    """The list knows what is common, with its slips; the lexicon knows what is a word."""
    weights = np.exp((_UNKNOWN_COST - costs) / _TEMPERATURE)
    doubts = 1 / (1 + np.bincount(found.owners, weights))[found.owners]
    shares = np.exp(found.priors) * np.where(costs < NO_READING, 1, doubts + _LEAST_DOUBT)
    trust = np.where(found.priors == -np.inf, _UNLISTED_SHARE, _LEXICON_SHARE)
    return np.log(shares + trust * weights * doubts)


def _find_spellings(spelling: Spelling, letters: Ragged, is_typed: np.ndarray) -> Ragged:
    """`Spellings` for each word, among them the word as it stands."""
    found, count = _from_list(spelling, letters, is_typed), len(is_typed)
    tagged = tag_spellings(found.letters)
    is_known, is_exact = (
        np.bincount(found.owners, each, count) > 0
        for each in (tagged.is_known, tagged.cost < NO_READING)
    )
    if len(at := np.flatnonzero(~is_exact & (letters.lengths() > 2))):
        more = _respelled(found, at, is_known)
        found, tagged = stacked([found, more]), stacked([tagged, tag_spellings(more.letters)])
    order, offsets = group_by(found.owners, count)
    found, tagged = take(found, order), take(tagged, order)
    typed = letters.take(found.owners)
    slips = typing_chances(typed, found.letters) * is_typed[found.owners, None]
    spellings = Spellings(
        found.letters,
        found.listed,
        _priors(found, tagged.cost),
        tagged.traits,
        tagged.tag,
        hash_rows(*typed) == hash_rows(*found.letters),
        np.exp(np.maximum(slips, _LEAST_TYPING)),
    )
    return Ragged(spellings, offsets)


class KnownSpellings:
    """A model's spellings, with a memory of those that it has found for each word."""

    def __init__(self, learned: Spelling) -> None:
        self.learned, self._memo = learned, Memo[Ragged](_MEMO_MEGABYTES)

    def find(self, letters: Ragged, is_typed: np.ndarray) -> Ragged:
        return self._memo.recall(
            combine(text_keys(letters), is_typed),
            lambda new: _find_spellings(self.learned, letters.take(new), is_typed[new]),
        )
