"""Counting n-grams, by sorting the positions of a text one word deeper for each order."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.parallel import map_in_order
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.io.errors import InputError
from dial2msa.lm.ngrams import MARKERS, SENTENCE_END, SENTENCE_START, UNKNOWN_WORD

MAX_TOKENS = 2**31 - 1
_BRANCH_POSITIONS = 1 << 17


class Counts(NamedTuple):
    """The distinct n-grams of one order, sorted by context. All arrays are (rows,) int32."""

    contexts: np.ndarray  # the row of "a b" in the order below, for "a b c"
    words: np.ndarray
    suffixes: np.ndarray  # the row of "b c" in the order below
    counts: np.ndarray


class _Branch(NamedTuple):
    """The n-grams that start with some range of words: the work of one thread."""

    positions: np.ndarray  # where they start in the text, n-gram by n-gram
    counts: np.ndarray  # how many of the positions each has
    first_row: int


@tight_kernel
def _count_each(ids: np.ndarray, counts: np.ndarray) -> None:
    for each in ids:
        counts[each] += 1


def tally(ids: np.ndarray, size: int) -> np.ndarray:
    """`np.bincount`, without its 64-bit copy of the ids."""
    counts = np.zeros(size, np.int32)
    _count_each(ids, counts)
    return counts


@tight_kernel
def _join_sentences(sentences: Ragged, ids: np.ndarray, tokens: np.ndarray) -> None:
    values, offsets = sentences
    for row in range(len(offsets) - 1):
        tokens[offsets[row] + 2 * row] = SENTENCE_START
        for at in range(offsets[row], offsets[row + 1]):
            tokens[at + 2 * row + 1] = ids[values[at]]
        tokens[offsets[row + 1] + 2 * row + 1] = SENTENCE_END


def mark_sentences(text: EncodedText, max_words: int | None = None) -> tuple[np.ndarray, list[str]]:
    """The text as one run of <s> ... </s>, and the words that its ids stand for.

    Words that do not occur get no id. Those past the `max_words` commonest become <unk>.
    """
    values, offsets = text.sentences
    if len(values) + 2 * len(offsets) > MAX_TOKENS:
        raise InputError(f"the text has over {MAX_TOKENS:,} tokens; train on a part of it")
    counts = tally(values, len(text.words))
    used = np.flatnonzero(counts)
    if max_words is not None:
        used = np.sort(used[np.argsort(-counts[used], kind="stable")[:max_words]])
    ids = np.full(len(counts), UNKNOWN_WORD, np.int32)
    ids[used] = np.arange(len(used)) + len(MARKERS)
    tokens = np.empty(len(values) + 2 * text.sentences.row_count(), np.int32)
    _join_sentences(text.sentences, ids, tokens)
    return tokens, [*MARKERS, *map(text.words.__getitem__, used.tolist())]


@tight_kernel
def _sort_positions(
    positions: np.ndarray, rows: np.ndarray, free: np.ndarray, ordered: np.ndarray
) -> None:
    for at in range(len(rows)):
        ordered[free[rows[at]]] = positions[at]
        free[rows[at]] += 1


def _group(positions: np.ndarray, rows: np.ndarray, counts: np.ndarray) -> Ragged:
    """The positions of each row, by a counting sort."""
    groups = Ragged.from_lengths(np.empty(len(rows), np.int32), counts)
    _sort_positions(positions, rows, groups.offsets.copy(), groups.values)
    return groups


@tight_kernel
def _number_extensions(
    branch: _Branch, following: np.ndarray, latest_rows: np.ndarray, found: Counts, rows: np.ndarray
) -> tuple[int, int]:
    """Give a row to each n-gram and following word. Returns how many rows and positions remain.

    Positions that end a sentence are dropped from the branch, in place.
    """
    row_count = kept = stop = 0
    for context in range(len(branch.counts)):
        start, stop, first_row = stop, stop + branch.counts[context], row_count
        if following[start] == SENTENCE_START:
            continue
        for at in range(start, stop):
            word = following[at]
            if stop - start > 1 and latest_rows[word] >= first_row:
                row = latest_rows[word]
            else:
                row = latest_rows[word] = row_count
                row_count += 1
                found.contexts[row], found.words[row] = branch.first_row + context, word
                found.suffixes[row] = branch.positions[at] + 1
            found.counts[row] += 1
            branch.positions[kept], rows[kept] = branch.positions[at], row
            kept += 1
    return row_count, kept


def _extend(
    tokens: np.ndarray,
    rows_at: np.ndarray,
    word_count: int,
    length: int,
    is_last: bool,
    branch: _Branch,
) -> Counts:
    """Count the n-grams of one more word than `length`, and sort the positions by them in place."""
    size = len(branch.positions)
    found, rows = Counts(*np.zeros((4, size), np.int32)), np.empty(size, np.int32)
    words = tokens.take(branch.positions + length, mode="wrap")  # <s> follows the last </s> too.
    row_count, kept = _number_extensions(
        branch, words, np.full(word_count, -1, np.int32), found, rows
    )
    found = Counts(*(column[:row_count] for column in found))
    if not is_last:
        branch.positions[:kept] = _group(branch.positions, rows[:kept], found.counts).values
    return found._replace(suffixes=rows_at.take(found.suffixes))


def _join(parts: Iterable[Counts], branches: list[_Branch]) -> tuple[Counts, list[_Branch]]:
    """The counts of one order, and the branches for the next, holding one part at a time."""
    most = sum(len(branch.positions) for branch in branches)
    found = Counts(*(np.empty(most, np.int32) for _ in Counts._fields))  # Free until written.
    longer, start = [], 0
    for branch, part in zip(branches, parts, strict=True):
        stop = start + len(part.counts)
        for column, values in zip(found, part, strict=True):
            column[start:stop] = values
        if stop > start:
            positions = branch.positions[: part.counts.sum()]
            longer.append(_Branch(positions, found.counts[start:stop], start))
        start = stop
    return Counts(*(column[:start] for column in found)), longer


def _note_rows(rows_at: np.ndarray, branch: _Branch) -> None:
    rows = np.arange(len(branch.counts), dtype=np.int32) + branch.first_row
    rows_at[branch.positions] = np.repeat(rows, branch.counts)


def _split_by_first_word(tokens: np.ndarray, counts: np.ndarray) -> list[_Branch]:
    positions, offsets = _group(np.arange(len(tokens), dtype=np.int32), tokens, counts)
    first_word = 0 if counts[UNKNOWN_WORD] else 1
    cuts = np.searchsorted(offsets, np.arange(_BRANCH_POSITIONS, len(tokens), _BRANCH_POSITIONS))
    return [
        _Branch(positions[offsets[start] : offsets[stop]], counts[start:stop], start)
        for start, stop in pairwise(sorted({first_word, *cuts.tolist(), len(counts)}))
    ]


def count_ngrams(
    tokens: np.ndarray, word_count: int, order: int, jobs: int | None = None
) -> Iterator[Counts]:
    """The counts of each order from 1 up, for a text from `mark_sentences`."""
    counts, zeros = tally(tokens, word_count), np.zeros(word_count, np.int32)
    yield Counts(zeros, np.arange(word_count, dtype=np.int32), zeros, counts)
    branches = _split_by_first_word(tokens, counts)
    rows_at = tokens.copy()  # The row of the n-gram that starts at each position.
    for length in range(1, order):
        if length > 1:
            list(map_in_order(partial(_note_rows, rows_at), branches, jobs))
        extend = partial(_extend, tokens, rows_at, word_count, length, length + 1 == order)
        found, branches = _join(map_in_order(extend, branches, jobs), branches)
        yield found
