"""Faults that BLEU hardly sees: dialect left in the output, and negation lost or invented."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from dial2msa.text.frequency import zipf
from dial2msa.text.negation import NEGATORS, WEAK_NEGATORS, with_conjunctions
from dial2msa.text.tokenize import normalized_words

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


def _negates(words: list[str]) -> bool:
    return not _NEGATES.isdisjoint(words)


def _has_joined_negator(word: str) -> bool:
    """As in لايعرف, typed with no space: the rest is a commoner word than the whole."""
    rests = (word.removeprefix(each) for each in _OFTEN_JOINED if word.startswith(each))
    return any(len(rest) >= _SHORTEST_JOINED_WORD and zipf(rest) > zipf(word) for rest in rests)


def _may_negate(words: list[str]) -> bool:
    return not _MAY_NEGATE.isdisjoint(words) or any(map(_has_joined_negator, words))


def find_faults(
    translation: str, references: Sequence[str], dialect_words: Container[str] = ()
) -> Faults:
    """A word that a reference also uses is not a leftover: it may be a name, or MSA after all."""
    words, *golds = map(normalized_words, (translation, *references))
    return Faults(
        [w for w in words if w in dialect_words and not any(w in gold for gold in golds)],
        not _may_negate(words) if all(map(_negates, golds)) else None,
        None if any(map(_may_negate, golds)) else _negates(words),
    )
