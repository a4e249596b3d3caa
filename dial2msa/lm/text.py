"""From text files to word ids, tokenising each distinct chunk between spaces only once."""

from collections.abc import Callable, Iterable
from itertools import chain

import numpy as np

from dial2msa.arrays.hashing import MISSING, empty_index, find_slot
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.parallel import map_in_order, spans
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText, from_letters
from dial2msa.io.files import AnyPath
from dial2msa.io.plaintext import text_batches
from dial2msa.io.progress import track
from dial2msa.lm.counts import tally
from dial2msa.lm.fields import split_fields
from dial2msa.text.chunks import normalize_chunks

_BATCH_WORDS = 1 << 15


@tight_kernel
def _number_on(index: np.ndarray, count: int, keys: np.ndarray, ids: np.ndarray) -> None:
    """Number keys, with `count` in the index already. A first appearance gets its id inverted."""
    for at, key in enumerate(keys):
        slot = find_slot(index, key)
        ids[at] = index[slot, 1]
        if ids[at] == MISSING:
            index[slot, 0], index[slot, 1], ids[at] = key, count, ~count
            count += 1


def _encode_lines(batches: Iterable[list[str]], jobs: int | None) -> EncodedText:
    """Number the chunks as they first appear, holding only a few batches of text at a time."""
    words: list[str] = []
    index, capacity, hashes, parts = empty_index(0), 0, [np.empty(0, np.int64)], []
    for fields in map_in_order(split_fields, chain(batches, [[]]), jobs):
        if len(words) + len(fields.hashes) > capacity:
            capacity = 2 * len(words) + len(fields.hashes)
            index = empty_index(capacity)
            _number_on(index, 0, np.concatenate(hashes), np.empty(len(words), np.int32))
        ids = np.empty(len(fields.hashes), np.int32)
        _number_on(index, len(words), fields.hashes, ids)
        firsts = np.flatnonzero(ids < 0)
        ids[firsts] = ~ids[firsts]
        words += from_letters(fields.letters(firsts))
        hashes.append(fields.hashes[firsts])
        parts.append(Ragged(ids, fields.offsets))
    return EncodedText(Ragged.concatenate(parts), words)


@tight_kernel
def _expand(lines: Ragged, tokens_of_words: Ragged, result: Ragged) -> None:
    tokens, starts = tokens_of_words
    count = 0
    for line in range(len(lines.offsets) - 1):
        for word in lines.values[lines.offsets[line] : lines.offsets[line + 1]]:
            for at in range(starts[word], starts[word + 1]):
                result.values[count] = tokens[at]
                count += 1
        result.offsets[line + 1] = count


def _rewrite(words: list[str], rewrite: Callable[[list[str]], list[str]]) -> EncodedText:
    """A sentence for each word. `rewrite` turns each of a batch into tokens between spaces."""
    batches = [words[start:stop] for start, stop in spans(len(words), _BATCH_WORDS)]
    return _encode_lines(map(rewrite, track(batches, "Tokenising")), jobs=1)


def replace_words(lines: Ragged, replacements: EncodedText) -> EncodedText:
    tokens_of_words, words = replacements
    size = tally(lines.values, tokens_of_words.row_count()) @ tokens_of_words.lengths()
    result = Ragged(np.empty(size, tokens_of_words.values.dtype), np.zeros_like(lines.offsets))
    _expand(lines, tokens_of_words, result)
    return EncodedText(result, words)


def read_encoded(
    paths: Iterable[AnyPath], tokens: Callable[[str], list[str]] | None, jobs: int | None = None
) -> EncodedText:
    """One sentence for each line of the files, blank lines included.

    `tokens` gives the tokens of a chunk between spaces. With None, a chunk is a token.
    """
    text = _encode_lines(track(chain.from_iterable(map(text_batches, paths)), "Reading text"), jobs)
    if tokens is None:
        return text
    split = _rewrite(text.words, lambda chunks: [" ".join(tokens(chunk)) for chunk in chunks])
    return replace_words(text.sentences, split)


def read_normalized(paths: Iterable[AnyPath], jobs: int | None = None) -> EncodedText:
    """`read_encoded` with `normalized_tokens`, but faster, since it normalises words in bulk."""
    lines, chunks = read_encoded(paths, None, jobs)
    return replace_words(lines, _rewrite(chunks, normalize_chunks))
