"""From text files to word ids, tokenising each distinct chunk between spaces only once."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress

import numpy as np

from dial2msa.core.files import AnyPath, read_batches
from dial2msa.core.hashing import MISSING, empty_index, find_slot
from dial2msa.core.kernels import tight_kernel
from dial2msa.core.parallel import map_in_order, spans
from dial2msa.core.progress import track
from dial2msa.core.ragged import Ragged
from dial2msa.core.vocabulary import EncodedText, from_letters
from dial2msa.lm.fields import split_fields
from dial2msa.text.normalize import normalize
from dial2msa.text.tokenize import is_word, tokenize

_BATCH_WORDS = 1 << 15
_BATCH_LINES = 1 << 12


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


def _expand(lines: Ragged, tokens_of_words: Ragged) -> Iterator[Ragged]:
    for start, stop in spans(lines.row_count(), _BATCH_LINES) or [(0, 0)]:
        offsets = lines.offsets[start : stop + 1]
        tokens = tokens_of_words.take(lines.values[offsets[0] : offsets[-1]])
        yield Ragged(tokens.values, tokens.offsets[offsets - offsets[0]])


def _rewrite(words: list[str], rewrite: Callable[[list[str]], list[str]]) -> EncodedText:
    """A sentence for each word. `rewrite` turns each of a batch into tokens between spaces."""
    batches = [words[start:stop] for start, stop in spans(len(words), _BATCH_WORDS)]
    return _encode_lines(map(rewrite, track(batches, "Tokenising")), jobs=1)


def replace_words(lines: Ragged, replacements: EncodedText) -> EncodedText:
    tokens_of_words, words = replacements
    return EncodedText(Ragged.concatenate(_expand(lines, tokens_of_words)), words)


def read_encoded(
    paths: Iterable[AnyPath], tokens: Callable[[str], list[str]] | None, jobs: int | None = None
) -> EncodedText:
    """One sentence for each line of the files, blank lines included.

    `tokens` gives the tokens of a chunk between spaces. With None, a chunk is a token.
    """
    text = _encode_lines(track(chain.from_iterable(map(read_batches, paths)), "Reading text"), jobs)
    if tokens is None:
        return text
    split = _rewrite(text.words, lambda chunks: [" ".join(tokens(chunk)) for chunk in chunks])
    return replace_words(text.sentences, split)


def _split_chunks(chunks: list[str]) -> list[str]:
    return [chunk if is_word(chunk) else " ".join(tokenize(chunk)) for chunk in chunks]


def _normalize_words(tokens: list[str]) -> list[str]:
    are_words = list(map(is_word, tokens))
    words = iter(normalize(" ".join(compress(tokens, are_words))).split(" "))
    return [next(words) if mark else token for token, mark in zip(tokens, are_words, strict=True)]


def read_normalized(paths: Iterable[AnyPath], jobs: int | None = None) -> EncodedText:
    """`read_encoded` with `normalized_tokens`, but faster, since it normalises words in bulk."""
    lines, words = read_encoded(paths, None, jobs)
    chunks, words = _rewrite(words, _split_chunks)
    return replace_words(lines, replace_words(chunks, _rewrite(words, _normalize_words)))
