"""ARPA files, the text form of n-gram models that KenLM, SRILM and Moses share."""

from functools import partial
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.parallel import map_in_order, spans
from dial2msa.io.files import AnyPath, write_bytes
from dial2msa.io.progress import track
from dial2msa.lm.arpa_reader import read_arpa
from dial2msa.lm.fields import SEPARATORS
from dial2msa.lm.ngrams import DECIMALS, MARKERS, NgramModel, escape_markers

__all__ = ["read_arpa", "write_arpa"]

_CHUNK_ROWS = 1 << 14
_MAX_NUMBER_BYTES = len("-99.\t") + DECIMALS
_HEAD_PARTS = 3  # of eight bytes; few words are longer
_HEAD_BYTES = 8 * _HEAD_PARTS
_SCALE = 10**DECIMALS
_TAB, _LINE_END, _MINUS, _POINT, _ZERO = b"\t\n-.0"


class _Spellings(NamedTuple):
    """Each word in UTF-8, with a space after it."""

    heads: np.ndarray  # (words, _HEAD_PARTS + 1) uint64: its first bytes, then its length
    starts: np.ndarray  # (words,) positions in `wide_letters`
    wide_letters: np.ndarray


@tight_kernel
def _put_number(out: np.ndarray, at: int, value: float) -> int:
    """Write a number between -99 and 99, and return where it ends."""
    rest = np.uint32(min(abs(np.float64(value)), 99.0) * _SCALE + 0.5)
    if rest == 0:
        out[at] = _ZERO
        return at + 1
    out[at] = _MINUS
    point = at + (value < 0) + 1 + (rest >= 10 * _SCALE)
    for place in range(DECIMALS, -1, -1):
        out[np.uint32(point + place - (place == 0))] = _ZERO + rest % np.uint32(10)
        rest = np.uint32(rest // np.uint32(10))
    out[point] = _POINT
    if rest:
        out[point - 2] = _ZERO + rest
    return point + 1 + DECIMALS


def _wide(letters: np.ndarray) -> np.ndarray:
    """The eight bytes from each position on, so that one move copies them all."""
    return np.ndarray((len(letters) - 7,), np.uint64, letters, strides=(1,))


@tight_kernel
def _put_lines(
    out: np.ndarray,
    wide_out: np.ndarray,
    spellings: _Spellings,
    words: np.ndarray,
    heads: np.ndarray,
    numbers: np.ndarray,
) -> int:
    at = 0
    for row in range(words.shape[1]):
        at = _put_number(out, at, numbers[0, row]) + 1
        out[at - 1] = _TAB
        for column in range(len(words)):
            # Copying too much is cheaper than a branch on the length; what follows covers it.
            for part in range(_HEAD_PARTS):
                wide_out[np.uint64(at + 8 * part)] = heads[column, row, part]
            length = int64(heads[column, row, _HEAD_PARTS])
            for step in range(_HEAD_BYTES, length, 8):
                start = spellings.starts[words[column, row]]
                wide_out[at + step] = spellings.wide_letters[start + step]
            at += length
        if len(numbers) > 1:
            out[at - 1] = _TAB
            at = _put_number(out, at, numbers[1, row]) + 1
        out[at - 1] = _LINE_END
    return at


def _format(
    model: NgramModel, spellings: _Spellings, order: int, span: tuple[int, int]
) -> memoryview:
    rows, ngrams = slice(*span), model.ngrams[order - 1]
    words = model.word_columns(order, rows)
    # Fetched in a loop of their own, the words' cache misses overlap.
    heads = spellings.heads.take(words, axis=0)
    numbers = np.stack([ngrams.scores[rows], ngrams.backoffs[rows]][: 1 + (order < model.order)])
    size = int(heads[..., _HEAD_PARTS].sum()) + numbers.size * _MAX_NUMBER_BYTES
    out = np.empty(size + _HEAD_BYTES, np.uint8)
    return out[: _put_lines(out, _wide(out), spellings, words, heads, numbers)].data


def _spell(words: list[str]) -> _Spellings:
    text = " ".join([*MARKERS, escape_markers(" ".join([*words[len(MARKERS) :], ""]))])
    letters = np.frombuffer(text.encode("utf-8", "replace"), np.uint8)
    ends = np.flatnonzero(letters == ord(" ")) + 1
    if len(ends) != len(words) or any(gap in text for gap in ["  ", *SEPARATORS.strip(" ")]):
        raise ValueError("a word of an ARPA file cannot be empty or hold white space")
    starts, wide_letters = np.append(0, ends[:-1]), _wide(np.pad(letters, (0, _HEAD_BYTES)))
    parts = [wide_letters[starts + step] for step in range(0, _HEAD_BYTES, 8)]
    heads = np.column_stack([*parts, (ends - starts).astype(np.uint64)])
    return _Spellings(heads, starts, wide_letters)


def write_arpa(model: NgramModel, path: AnyPath, jobs: int | None = None) -> None:
    """Write a model. One of order 1 gets an empty list of bigrams, since KenLM needs one."""
    spellings = _spell(model.words)
    sizes = [len(ngrams.words) for ngrams in model.ngrams] + [0] * (model.order == 1)
    with write_bytes(path) as stream:
        stream.write(b"\\data\\\n")
        stream.writelines(b"ngram %d=%d\n" % entry for entry in enumerate(sizes, 1))
        for order, size in enumerate(sizes, 1):
            stream.write(b"\n\\%d-grams:\n" % order)
            chunks = spans(size, _CHUNK_ROWS)
            lines = map_in_order(partial(_format, model, spellings, order), chunks, jobs)
            stream.writelines(track(lines, f"Writing {order}-grams", len(chunks)))
        stream.write(b"\n\\end\\\n")
