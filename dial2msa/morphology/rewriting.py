"""Applying learned rewrites to words, and keeping the results that the word list knows."""

from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import (
    EMPTY_HASH,
    MISSING,
    combine,
    extend_hash,
    extend_hash_over,
    find,
    number_keys,
)
from dial2msa.core.kernels import int64, tight_kernel
from dial2msa.core.ragged import Ragged
from dial2msa.core.ranking import group_by, top_in_rows
from dial2msa.core.vocabulary import from_letters
from dial2msa.morphology.generate import WordList, look_up
from dial2msa.morphology.rewrites import (
    INNER,
    LEAST_STEM,
    MAX_OLD_LETTERS,
    PREFIX,
    SUFFIX,
    Rewrites,
)

NO_RULE = -1
_MAX_WORD_LETTERS = 16
_MAX_TARGET_WORDS = 2
_ROOM_PER_WORD = 20
_KEPT_PER_WORD = 5
_LEAST_SCORE = -6.0  # Of two rules together.
_ZIPF_WEIGHT = 1.2
_WORD, _FIRST_RULE, _SECOND_RULE, _LENGTH, _TARGETS = range(5)


class Rewritten(NamedTuple):
    """The best few results for each word, in order of words."""

    word: np.ndarray
    targets: Ragged
    score: np.ndarray  # float32, of its rules
    rules: np.ndarray  # (results, 2), either of which may be NO_RULE


class _Scratch(NamedTuple):
    rules: np.ndarray  # (2, room): the prefix rules and the suffix rules that fit the word
    text: np.ndarray
    ids: np.ndarray
    found: np.ndarray  # (room, columns) int32


@tight_kernel
def _rules_for(rewrites: Rewrites, letters: np.ndarray, start: int, stop: int, place: int) -> tuple:
    """The range of the rules that change letters[start:stop] in that place."""
    pattern = extend_hash(int64(EMPTY_HASH), extend_hash_over(EMPTY_HASH, letters, start, stop))
    row = find(rewrites.lookup, extend_hash(pattern, place))
    return (0, 0) if row == MISSING else (rewrites.offsets[row], rewrites.offsets[row + 1])


@tight_kernel
def _copy(text: np.ndarray, size: int, letters: np.ndarray, start: int, stop: int) -> int:
    for at in range(start, stop):
        text[size + at - start] = letters[at]
    return size + stop - start


@tight_kernel
def _try(
    rewrites: Rewrites, words: WordList, batch: Ragged, scratch: _Scratch, edit: tuple, count: int
) -> int:
    """Apply a rule at `start` and one at the word's end. Returns the new number of results."""
    word, start, first, second = edit
    old, new, text = rewrites.old.offsets, rewrites.new, scratch.text
    left, right = batch.offsets[word], batch.offsets[word + 1]
    size = _copy(text, int64(0), batch.values, left, start)
    if first != NO_RULE:
        size = _copy(text, size, new.values, new.offsets[first], new.offsets[first + 1])
        start += old[first + 1] - old[first]
    if second != NO_RULE:
        right -= old[second + 1] - old[second]
    if right < start or count == (word + 1) * _ROOM_PER_WORD:
        return count
    size = _copy(text, size, batch.values, start, right)
    if second != NO_RULE:
        size = _copy(text, size, new.values, new.offsets[second], new.offsets[second + 1])
    length = look_up(words, text, size, scratch.ids) if size >= LEAST_STEM else MISSING
    if length == MISSING:
        return count
    row = scratch.found[count]
    row[_WORD], row[_FIRST_RULE], row[_SECOND_RULE], row[_LENGTH] = word, first, second, length
    for at in range(_MAX_TARGET_WORDS):
        row[_TARGETS + at] = scratch.ids[min(at, length - 1)]
    return count + 1


@tight_kernel
def _rewrite(rewrites: Rewrites, words: WordList, batch: Ragged, scratch: _Scratch) -> None:
    letters, rules, none = batch.values, scratch.rules, int64(NO_RULE)
    for word in range(len(batch.offsets) - 1):
        left, right, count = batch.offsets[word], batch.offsets[word + 1], word * _ROOM_PER_WORD
        if not LEAST_STEM <= right - left <= _MAX_WORD_LETTERS:
            continue
        prefixes = suffixes = 1  # The first of each is NO_RULE.
        for size in range(min(MAX_OLD_LETTERS, right - left - 1), -1, -1):
            for rule in range(*_rules_for(rewrites, letters, left, left + size, int64(PREFIX))):
                rules[0, prefixes], prefixes = rule, prefixes + 1
            for rule in range(*_rules_for(rewrites, letters, right - size, right, int64(SUFFIX))):
                rules[1, suffixes], suffixes = rule, suffixes + 1
        for start in range(left, right - 1):
            for stop in range(start + 1, min(start + 4, right)):
                for rule in range(*_rules_for(rewrites, letters, start, stop, int64(INNER))):
                    count = _try(rewrites, words, batch, scratch, (word, start, rule, none), count)
        for second in rules[1, :suffixes]:
            least = _LEAST_SCORE - (rewrites.scores[second] if second != NO_RULE else 0)
            for first in rules[0, int64(second == NO_RULE) : prefixes]:
                if first == NO_RULE or rewrites.scores[first] >= least:
                    count = _try(
                        rewrites, words, batch, scratch, (word, left, first, second), count
                    )


def rewrite(rewrites: Rewrites, words: WordList, letters: Ragged) -> Rewritten:
    scratch = _Scratch(
        np.full((2, 64), NO_RULE),
        np.empty(4 * _MAX_WORD_LETTERS, np.uint16),
        np.empty(_MAX_TARGET_WORDS, np.int32),
        np.zeros((letters.row_count() * _ROOM_PER_WORD, _TARGETS + _MAX_TARGET_WORDS), np.int32),
    )
    _rewrite(rewrites, words, letters, scratch)
    found = scratch.found[scratch.found[:, _LENGTH] > 0]
    rules = found[:, _FIRST_RULE:_LENGTH]
    scores = np.append(rewrites.scores, np.float32(0))[rules].sum(axis=1)
    order = np.argsort(-scores, kind="stable")
    order = order[number_keys(combine(found[order, _WORD], *found[order, _LENGTH:].T))[1]]
    groups = group_by(found[order, _WORD], letters.row_count())
    order = order[groups.values]
    merits = scores[order] + _ZIPF_WEIGHT * words.zipf[found[order, _TARGETS:]].min(axis=1)
    kept = order[top_in_rows(Ragged(merits, groups.offsets), _KEPT_PER_WORD).values]
    lengths = found[kept, _LENGTH]
    targets = found[kept, _TARGETS:][np.arange(_MAX_TARGET_WORDS) < lengths[:, None]]
    return Rewritten(
        found[kept, _WORD], Ragged.from_lengths(targets, lengths), scores[kept], rules[kept]
    )


def describe_rewrite(rewrites: Rewrites, rules: np.ndarray) -> str:
    """Such as "prefix بي → ي, suffix و → وا"."""
    used = rules[rules != NO_RULE]
    names = [("prefix", "suffix", "letters")[place] for place in rewrites.places[used]]
    sides = from_letters(rewrites.old.take(used)), from_letters(rewrites.new.take(used))
    edits = zip(names, *sides, strict=True)
    return ", ".join(f"{name} {old or '∅'} → {new or '∅'}" for name, old, new in edits)
