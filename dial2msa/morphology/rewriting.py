"""Applying learned rewrites to words, and keeping the results that the word list knows."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, MISSING, extend_hash, extend_hash_over, find
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters
from dial2msa.morphology.drafts import WordList, finish, look_up, new_pen, write, write_row
from dial2msa.morphology.rewrites import (
    INNER,
    LEAST_STEM,
    MAX_OLD_LETTERS,
    MAX_RIVALS,
    PREFIX,
    SUFFIX,
    Rewrites,
)

NO_RULE = -1
_MAX_WORD_LETTERS = 16
_MAX_TARGET_WORDS = 2
_MAX_RESULTS = 20  # Of one word, from which the best are kept.
_KEPT_PER_WORD = 5
_LEAST_SCORE = -6.0  # Of two rules together.
_ZIPF_WEIGHT = np.float32(1.2)
_MAX_INNER_SPAN = 3
_MAX_END_RULES = 1 + (MAX_OLD_LETTERS + 1) * MAX_RIVALS
_MAX_GUESSES = _MAX_END_RULES**2 + _MAX_WORD_LETTERS * _MAX_INNER_SPAN * MAX_RIVALS
_FIRST_RULE, _SECOND_RULE, _LENGTH, _TARGETS = range(4)  # The columns of a guess.
_RESULT = np.dtype(
    [
        ("key", np.int64),
        ("word", np.int32),
        ("targets", np.int32, (_MAX_TARGET_WORDS,)),
        ("length", np.int32),
        ("score", np.float32),
        ("rules", np.int32, (2,)),
        ("merit", np.float32),
    ],
    align=True,
)


class Rewritten(NamedTuple):
    targets: Ragged
    score: np.ndarray  # float32, of its rules
    rules: np.ndarray  # (results, 2), either of which may be NO_RULE


class _Scratch(NamedTuple):
    rules: np.ndarray  # (2, room): the prefix rules and the suffix rules that fit the word
    guesses: np.ndarray  # the targets are a draft, and then its vocabulary ids
    known: np.ndarray  # the rows of the guesses that give known words


@tight_kernel
def _rules_for(rewrites: Rewrites, letters: np.ndarray, start: int, stop: int, place: int) -> tuple:
    """The range of the rules that change letters[start:stop] in that place."""
    pattern = extend_hash(int64(EMPTY_HASH), extend_hash_over(EMPTY_HASH, letters, start, stop))
    row = find(rewrites.lookup, extend_hash(pattern, place))
    return (0, 0) if row == MISSING else (rewrites.offsets[row], rewrites.offsets[row + 1])


@tight_kernel
def _guess(
    rewrites: Rewrites, words: WordList, letters: np.ndarray, edit: tuple, guess: np.ndarray
) -> bool:
    """Apply a rule at `start` and one at the word's end. Returns whether they make a guess."""
    left, start, right, first, second = edit
    old, new, draft = rewrites.old.offsets, rewrites.new, guess[_TARGETS:]
    pen = write(draft, new_pen(), letters, left, start)
    size = start - left
    if first != NO_RULE:
        pen = write_row(draft, pen, new, first)
        size += new.offsets[first + 1] - new.offsets[first]
        start += old[first + 1] - old[first]
    if second != NO_RULE:
        size += new.offsets[second + 1] - new.offsets[second]
        right -= old[second + 1] - old[second]
    if right < start or size + right - start < LEAST_STEM:
        return False
    pen = write(draft, pen, letters, start, right)
    if second != NO_RULE:
        pen = write_row(draft, pen, new, second)
    guess[_FIRST_RULE], guess[_SECOND_RULE] = first, second
    guess[_LENGTH] = finish(draft, pen, words)
    return True


@tight_kernel
def _guess_all(
    rewrites: Rewrites,
    words: WordList,
    letters: np.ndarray,
    left: int,
    right: int,
    scratch: _Scratch,
) -> int:
    (rules, guesses, _), none, count = scratch, int64(NO_RULE), 0
    prefixes = suffixes = 1  # The first of each is NO_RULE.
    for size in range(min(MAX_OLD_LETTERS, right - left - 1), -1, -1):
        for rule in range(*_rules_for(rewrites, letters, left, left + size, int64(PREFIX))):
            rules[0, prefixes], prefixes = rule, prefixes + 1
        for rule in range(*_rules_for(rewrites, letters, right - size, right, int64(SUFFIX))):
            rules[1, suffixes], suffixes = rule, suffixes + 1
    for start in range(left, right - 1):
        for stop in range(start + 1, min(start + _MAX_INNER_SPAN + 1, right)):
            for rule in range(*_rules_for(rewrites, letters, start, stop, int64(INNER))):
                edit = left, start, right, rule, none
                count += _guess(rewrites, words, letters, edit, guesses[count])
    for second in rules[1, :suffixes]:
        least = _LEAST_SCORE - (rewrites.scores[second] if second != NO_RULE else 0)
        for first in rules[0, int64(second == NO_RULE) : prefixes]:
            if first == NO_RULE or rewrites.scores[first] >= least:
                edit = left, left, right, first, second
                count += _guess(rewrites, words, letters, edit, guesses[count])
    return count


@tight_kernel
def _keep(results: np.ndarray, first: int, end: int) -> int:
    """Sort results[-1] into results[first:end], in place of its like. Returns the new end."""
    new, place = results[-1], end
    for at in range(first, end):
        old = results[at]
        if old.key == new.key:
            if old.score >= new.score:
                return end
            place = at
    end = min(max(end, place + 1), first + _KEPT_PER_WORD)
    while place > first:
        if (results[place - 1].merit, results[place - 1].score) >= (new.merit, new.score):
            break
        results[place] = results[place - 1]
        place -= 1
    results[place] = new
    return end


@tight_kernel
def _rewrite(
    rewrites: Rewrites, words: WordList, batch: Ragged, scratch: _Scratch, results: np.ndarray
) -> int:
    new, end = results[-1], 0
    for word in range(len(batch.offsets) - 1):
        left, right, first, count = batch.offsets[word], batch.offsets[word + 1], end, 0
        if not LEAST_STEM <= right - left <= _MAX_WORD_LETTERS:
            continue
        for row in range(_guess_all(rewrites, words, batch.values, left, right, scratch)):
            scratch.known[count] = row
            count += look_up(scratch.guesses[row, _TARGETS:], scratch.guesses[row, _LENGTH], words)
        for row in scratch.known[: min(count, _MAX_RESULTS)]:
            guess, score, rarest = scratch.guesses[row], np.float32(0), np.float32(np.inf)
            for at in range(2):
                new.rules[at] = guess[_FIRST_RULE + at]
                if new.rules[at] != NO_RULE:
                    score += rewrites.scores[new.rules[at]]
            for at in range(guess[_LENGTH]):
                new.targets[at] = guess[_TARGETS + at]
                rarest = min(rarest, words.zipf[new.targets[at]])
            new.key = extend_hash_over(EMPTY_HASH, guess[_TARGETS:], int64(0), guess[_LENGTH])
            new.word, new.length, new.score = word, guess[_LENGTH], score
            new.merit = score + _ZIPF_WEIGHT * rarest
            end = _keep(results, first, end)
    return end


def rewrite(rewrites: Rewrites, words: WordList, letters: Ragged) -> Ragged:
    """The best few `Rewritten` for each word."""
    scratch = _Scratch(
        np.full((2, _MAX_END_RULES), NO_RULE),
        np.empty((_MAX_GUESSES, _TARGETS + _MAX_TARGET_WORDS), np.int64),
        np.empty(_MAX_GUESSES, np.int64),
    )
    results = np.empty(letters.row_count() * _KEPT_PER_WORD + 2, _RESULT)
    results = results[: _rewrite(rewrites, words, letters, scratch, results)]
    is_used = np.arange(_MAX_TARGET_WORDS) < results["length"][:, None]
    targets = Ragged.from_lengths(results["targets"][is_used], results["length"])
    found = Rewritten(targets, results["score"].copy(), results["rules"].copy())
    return Ragged.from_lengths(found, np.bincount(results["word"], minlength=letters.row_count()))


def describe_rewrite(rewrites: Rewrites, rules: np.ndarray) -> str:
    """Such as "prefix بي → ي, suffix و → وا"."""
    used = rules[rules != NO_RULE]
    names = [("prefix", "suffix", "letters")[place] for place in rewrites.places[used]]
    sides = from_letters(rewrites.old.take(used)), from_letters(rewrites.new.take(used))
    edits = zip(names, *sides, strict=True)
    return ", ".join(f"{name} {old or '∅'} → {new or '∅'}" for name, old, new in edits)
