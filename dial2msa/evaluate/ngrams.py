"""Counting the n-grams that translations share with their references, many lines at once."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

import numpy as np


def shared_ngrams(
    ours: Sequence[Sequence[str]], theirs: Sequence[Sequence[str]], order: int
) -> np.ndarray:
    """(lines, order, 3): our n-grams, theirs, and those in both, each as often as both have it.

    A line is a string of letters or a list of words.
    """
    lines, numbers = [*ours, *theirs], defaultdict[str, int](count().__next__)
    tokens = np.fromiter(map(numbers.__getitem__, chain(*lines)), int)
    lengths = np.array(list(map(len, lines)))
    owners, ends = np.repeat(np.arange(len(lines)), lengths), np.cumsum(lengths)
    counts = np.zeros((len(ours), order, 3), int)
    # A line and its reference start with one id, so n-grams share an id only within that pair.
    starts, ids = np.arange(len(tokens)), owners % len(ours)
    for n in range(order):
        fits = starts + n < ends[owners[starts]]
        starts = starts[fits]
        keys, ids = np.unique(ids[fits] * len(numbers) + tokens[starts + n], return_inverse=True)
        is_ours, line_of = owners[starts] < len(ours), np.empty(len(keys), int)
        line_of[ids] = owners[starts] % len(ours)
        uses = [np.bincount(ids[side], minlength=len(keys)) for side in (is_ours, ~is_ours)]
        for column, each in enumerate([*uses, np.minimum(*uses)]):
            counts[:, n, column] = np.bincount(line_of, each, len(ours))
    return counts
