"""Faults that BLEU hardly sees: dialect left in the output, and negation lost or invented."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from dial2msa.corpus.strong import strong_words
from dial2msa.lexicon.entries import form_keys
from dial2msa.lexicon.sources import shipped_entries, shipped_pairs
from dial2msa.text.frequency import zipf
from dial2msa.text.letters import WAW
from dial2msa.text.negation import NEGATORS, WEAK_NEGATORS, with_conjunctions
from dial2msa.text.tokenize import normalized_words

# Too many dialect nouns and verbs are spelled like an unrelated MSA word.
_FUNCTION_POS = ("adv", "conj", "dem", "part", "prep", "pron", "pseudoverb")
_NEGATES = frozenset(with_conjunctions(NEGATORS))
_NEGATIVE_QUESTIONS = "اليس اليست الست الم الن"
_MAY_NEGATE = _NEGATES.union(with_conjunctions(f"{WEAK_NEGATORS} {_NEGATIVE_QUESTIONS}"))
_OFTEN_JOINED = with_conjunctions("لا ما")
_SHORTEST_JOINED_WORD = 4  # Or مالك, "owner", would be ما and لك.


class Faults(NamedTuple):
    """Of one sentence. None where the references leave no room for the fault."""

    leftover: list[str]  # Normalised dialect words.
    negation_lost: bool | None
    negation_added: bool | None


@cache
def dialect_words() -> frozenset[str]:
    """The package's function words and strong words, less any that its own MSA uses."""
    entries = shipped_entries()
    keys = {key for e in entries if e.pos in _FUNCTION_POS for key in form_keys(e.dialect)}
    words = {key for key in keys if " " not in key and len(key) > 1}
    msa_texts = [*(entry.msa for entry in entries), *(pair.target for pair in shipped_pairs())]
    msa = set(normalized_words(" ".join(msa_texts)))
    words = (words | strong_words().words) - msa - _MAY_NEGATE
    return frozenset(words | {WAW + word for word in words if len(word) > 2} - msa)


def _negates(words: list[str]) -> bool:
    return not _NEGATES.isdisjoint(words)


def _has_joined_negator(word: str) -> bool:
    """As in لايعرف, typed with no space: the rest is a commoner word than the whole."""
    rests = (word.removeprefix(each) for each in _OFTEN_JOINED if word.startswith(each))
    return any(len(rest) >= _SHORTEST_JOINED_WORD and zipf(rest) > zipf(word) for rest in rests)


def _may_negate(words: list[str]) -> bool:
    return not _MAY_NEGATE.isdisjoint(words) or any(map(_has_joined_negator, words))


def find_faults(translation: str, references: Sequence[str]) -> Faults:
    """A word that a reference also uses is not a leftover: it may be a name, or MSA after all."""
    words, *golds = map(normalized_words, (translation, *references))
    return Faults(
        [w for w in words if w in dialect_words() and not any(w in gold for gold in golds)],
        not _may_negate(words) if all(map(_negates, golds)) else None,
        None if any(map(_may_negate, golds)) else _negates(words),
    )
