"""Reading an ARPA file, and refusing a damaged one with its line and the cause."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, build_index, find_all, hash_rows, number_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters, hash_words
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_batches, read_blocks
from dial2msa.io.progress import track
from dial2msa.lm.fields import Fields, split_fields
from dial2msa.lm.ngrams import (
    MARKERS,
    MAX_ORDER,
    UNKNOWN_WORD,
    NgramModel,
    Ngrams,
    unescape_markers,
)

_ABSENT_UNKNOWN_SCORE = -100  # As in KenLM, for a closed vocabulary.
_ZERO_SCORE = -99.0  # ARPA's log10 of 0, which some tools write as -inf.
_BACKSLASH = ord("\\")
_SIZE = re.compile(r"ngram\s+(\d{1,9})\s*=\s*(\d{1,18})")


class _LineError(Exception):
    """A cause and a line number."""


class _Run(NamedTuple):
    """Lines that are not blank, from one section and one batch."""

    section: tuple[str, int]  # its heading, and the line of that
    fields: Fields
    rows: np.ndarray  # which of the batch's lines
    lines: np.ndarray  # their numbers in the file

    def text(self, row: int) -> str:
        fields = np.arange(self.fields.offsets[row], self.fields.offsets[row + 1])
        return " ".join(from_letters(self.fields.letters(fields)))


class _Entries(NamedTuple):
    lines: np.ndarray
    words: np.ndarray  # (entries, order) hashes
    scores: np.ndarray
    backoffs: np.ndarray


def _numbers(fields: Fields, chosen: np.ndarray) -> np.ndarray:
    numbers = fields.numbers(chosen)
    numbers[fields.hashes[chosen] == hash_words(["-inf"])] = _ZERO_SCORE
    return numbers


def _refuse(faults: np.ndarray, lines: np.ndarray, cause: str) -> None:
    if faults.any():
        raise _LineError(cause, int(lines[faults.argmax()]))


def _read_runs(path: AnyPath) -> Iterator[_Run]:
    """The file, cut at its headings. An empty heading stands for the file's start and end."""
    section, done = ("", 0), 0
    for batch in track(read_batches(path), "Reading n-grams"):
        fields = split_fields(batch)
        rows = np.flatnonzero(np.diff(fields.offsets))
        headings = np.flatnonzero(fields.units[fields.starts[fields.offsets[rows]]] == _BACKSLASH)
        for start, stop in pairwise([-1, *headings.tolist(), len(rows)]):
            if start >= 0:
                section = batch[rows[start]].strip(), done + int(rows[start]) + 1
            yield _Run(section, fields, rows[start + 1 : stop], rows[start + 1 : stop] + done + 1)
        done += len(batch)
    raise _LineError("the file ends before \\end\\, so it was cut short or is not ARPA", done)


def _read_sizes(runs: Iterable[_Run], heading_line: int) -> list[int]:
    sizes: list[int] = []
    for run in runs:
        for row, line in zip(run.rows, run.lines.tolist(), strict=True):
            size = _SIZE.fullmatch(run.text(row))
            if not size or int(size[1]) != len(sizes) + 1:
                raise _LineError(f"expected 'ngram {len(sizes) + 1}=COUNT'", line)
            if len(sizes) == MAX_ORDER:
                raise _LineError(f"the order is above {MAX_ORDER}, the highest in use here", line)
            sizes.append(int(size[2]))
    if not sizes:
        raise _LineError("expected 'ngram 1=COUNT' after this line", heading_line)
    return sizes


def _parse_entries(run: _Run, order: int) -> _Entries:
    fields, firsts = run.fields, run.fields.offsets[run.rows]
    extra = fields.offsets[run.rows + 1] - firsts - 1 - order
    cause = f"expected a log probability, a {order}-gram and perhaps a back-off"
    _refuse((extra < 0) | (extra > 1), run.lines, cause)
    scores, backoffs = _numbers(fields, firsts), np.zeros(len(firsts), np.float32)
    backoffs[extra == 1] = _numbers(fields, firsts[extra == 1] + 1 + order)
    _refuse(~np.isfinite(scores), run.lines, "the log probability is not a number")
    _refuse(scores > 0, run.lines, "the log probability is above 0")
    _refuse(~np.isfinite(backoffs), run.lines, f"what follows the {order}-gram is not a number")
    words = fields.hashes[firsts[:, None] + np.arange(1, order + 1)]
    return _Entries(run.lines, words, scores, backoffs)


def _hash_ngrams(words: np.ndarray) -> np.ndarray:
    return hash_rows(words.ravel(), np.arange(len(words) + 1) * words.shape[1])


def _refuse_repeats(hashes: np.ndarray, lines: np.ndarray) -> None:
    rows, _ = number_keys(hashes)
    _refuse(rows != np.arange(len(rows)), lines, "this n-gram is listed twice")


def _read_unigrams(runs: Iterable[_Run], line: int) -> tuple[NgramModel, np.ndarray, int]:
    """A model with the markers first, the hashes of its words, and how many the file lists."""
    parts, letters = [], []
    for run in runs:
        parts.append(_parse_entries(run, 1))
        letters.append(run.fields.letters(run.fields.offsets[run.rows] + 1))
    lines, hashes, scores, backoffs = (
        np.concatenate(column).ravel() for column in zip(*parts, strict=True)
    )
    _refuse_repeats(hashes, lines)
    words, listed = from_letters(Ragged.concatenate(letters)), len(lines)
    unknown = "<UNK>" if "<unk>" not in words and "<UNK>" in words else "<unk>"
    if unknown not in words:
        words, hashes = [*words, unknown], np.append(hashes, hash_words([unknown]))
        scores = np.append(scores, np.float32(_ABSENT_UNKNOWN_SCORE))
        backoffs = np.append(backoffs, np.float32(0))
    if missing := [marker for marker in MARKERS[1:] if marker not in words]:
        raise _LineError(f"the unigrams lack {missing[0]}", line)
    markers = [words.index(marker) for marker in (unknown, *MARKERS[1:])]
    rows = np.append(markers, np.delete(np.arange(len(words)), markers))
    words = unescape_markers(" ".join(map(words.__getitem__, rows.tolist()))).split(" ")
    words[UNKNOWN_WORD] = MARKERS[UNKNOWN_WORD]
    ids = np.arange(len(words), dtype=np.int32)
    unigrams = Ngrams(np.zeros_like(ids), ids, scores[rows], backoffs[rows])
    return NgramModel(words, [unigrams]), hashes[rows], listed


def _read_ngrams(
    runs: Iterable[_Run], order: int, word_index: np.ndarray, context_hashes: np.ndarray
) -> tuple[Ngrams, np.ndarray]:
    """The n-grams of one order, and their hashes."""
    context_index, parts = build_index(context_hashes), []
    for run in runs:
        lines, words, scores, backoffs = _parse_entries(run, order)
        last_words = find_all(word_index, words[:, -1].copy())
        _refuse(last_words == MISSING, lines, "the last word is not among the unigrams")
        contexts = find_all(context_index, _hash_ngrams(words[:, :-1]))
        _refuse(contexts == MISSING, lines, f"the context is not among the {order - 1}-grams")
        parts.append((lines, _hash_ngrams(words), contexts, last_words, scores, backoffs))
    lines, hashes, *columns = map(np.concatenate, zip(*parts, strict=True))
    del context_index, parts
    _refuse_repeats(hashes, lines)
    return Ngrams(*columns), hashes


def _find_header(
    sections: Iterable[tuple[tuple[str, int], Iterable[_Run]]],
) -> tuple[Iterable[_Run], int]:
    """Anything may come before it, even lines that look like headings."""
    first = 0
    try:
        for (heading, line), runs in sections:
            if heading == "\\data\\":
                return runs, line
            first = first or line
    except _LineError:  # The file has ended.
        if not first:
            raise
    raise _LineError("expected \\data\\", first)


def _read_model(path: AnyPath) -> NgramModel:
    sections = groupby(_read_runs(path), key=lambda run: run.section)

    def expect(wanted: str) -> tuple[Iterable[_Run], int]:
        (heading, line), runs = next(sections)
        if heading != wanted:
            raise _LineError(f"expected {wanted}", line)
        return runs, line

    sizes = _read_sizes(*_find_header(sections))
    for order, size in enumerate(sizes, 1):
        runs, line = expect(f"\\{order}-grams:")
        if order == 1:
            model, word_hashes, listed = _read_unigrams(runs, line)
            word_index, hashes = build_index(word_hashes), _hash_ngrams(word_hashes[:, None])
        else:
            ngrams, hashes = _read_ngrams(runs, order, word_index, hashes)
            model.ngrams.append(ngrams)
            listed = len(hashes)
        if listed != size:
            raise _LineError(f"{listed:,} {order}-grams follow, but the header says {size:,}", line)
    expect("\\end\\")
    return model


def is_kenlm_binary(path: AnyPath) -> bool:
    return is_regular_file(path) and next(read_blocks(path), b"").startswith(b"mmap lm ")


def is_regular_file(path: AnyPath) -> bool:
    """Whether it can be read twice, as a pipe cannot."""
    return path != "-" and Path(path).is_file()


def read_arpa(path: AnyPath) -> NgramModel:
    """The model in an ARPA file, packed or not. An n-gram needs its context, not its suffix."""
    if is_kenlm_binary(path):
        raise InputError("is a KenLM binary; give the ARPA file that it was built from", path)
    try:
        return _read_model(path)
    except _LineError as error:
        cause, line = error.args
        raise InputError(f"{cause}; copy or build the ARPA file again", path, line) from None
