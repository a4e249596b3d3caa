"""From text files to word ids, tokenising each distinct chunk between spaces only once."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from dial2msa.core.files import AnyPath, read_batches
from dial2msa.core.hashing import number_keys
from dial2msa.core.parallel import map_in_order
from dial2msa.core.progress import track
from dial2msa.core.ragged import Ragged
from dial2msa.core.vocabulary import EncodedText, encode, from_letters
from dial2msa.lm.fields import split_fields


class _Batch(NamedTuple):
    lines: Ragged  # positions in the two below
    hashes: np.ndarray  # of the batch's distinct chunks
    letters: Ragged


def _encode_batch(lines: list[str]) -> _Batch:
    fields = split_fields(lines)
    ids, firsts = number_keys(fields.hashes)
    return _Batch(Ragged(ids, fields.offsets), fields.hashes[firsts], fields.letters(firsts))


def _expand(lines: Ragged, tokens_of_chunks: Ragged) -> Ragged:
    tokens = tokens_of_chunks.take(lines.values)
    return Ragged(tokens.values, tokens.offsets[lines.offsets])


def read_encoded(
    paths: Iterable[AnyPath], tokens: Callable[[str], list[str]] | None, jobs: int | None = None
) -> EncodedText:
    """One sentence for each line of the files, blank lines included.

    `tokens` gives the tokens of a chunk between spaces. With None, a chunk is a token.
    """
    lines = chain(chain.from_iterable(map(read_batches, paths)), [[]])
    batches = list(track(map_in_order(_encode_batch, lines, jobs), "Reading text"))
    ids, firsts = number_keys(np.concatenate([batch.hashes for batch in batches]))
    chunks = from_letters(Ragged.concatenate(batch.letters for batch in batches).take(firsts))
    batch_ids = Ragged.from_lengths(ids, [len(batch.hashes) for batch in batches])
    parts = [
        Ragged(batch_ids.row(number)[batch.lines.values], batch.lines.offsets)
        for number, batch in enumerate(batches)
    ]
    if tokens is None:
        return EncodedText(Ragged.concatenate(parts), chunks)
    tokens_of_chunks, words = encode(map(tokens, chunks))
    return EncodedText(Ragged.concatenate(_expand(part, tokens_of_chunks) for part in parts), words)
