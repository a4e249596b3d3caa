"""Mentions, links and e-mail addresses, which are aligned to their own copies alone."""

from collections.abc import Iterator, Sequence

import numpy as np

from dial2msa.align.grid import MAX_WORDS
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.text.addresses import ADDRESS


def are_addresses(words: Sequence[str]) -> np.ndarray:
    return np.array([not word.isalpha() and bool(ADDRESS.fullmatch(word)) for word in words], bool)


def _places(text: EncodedText, is_address: np.ndarray) -> dict[tuple[int, str], list[int]]:
    """The positions of each address in each sentence."""
    (ids, offsets), places = text.sentences, dict[tuple[int, str], list[int]]()
    tokens = np.flatnonzero(is_address)
    for token, pair in zip(tokens.tolist(), text.sentences.owners()[tokens].tolist(), strict=True):
        if offsets[pair + 1] - offsets[pair] <= MAX_WORDS:
            places.setdefault((pair, text.words[ids[token]]), []).append(token - offsets[pair])
    return places


def _copies(*places: dict[tuple[int, str], list[int]]) -> Iterator[tuple[int, int, int]]:
    for key, positions in places[0].items():
        yield from ((key[0], i, j) for i, j in zip(positions, places[1].get(key, ()), strict=False))


def with_address_links(links: Ragged, source: EncodedText, target: EncodedText) -> Ragged:
    """The links, with those of addresses drawn anew: the first copy to the first, and so on."""
    left, right = (are_addresses(text.words)[text.sentences.values] for text in (source, target))
    if not (left.any() or right.any()):
        return links
    pairs, (i, j) = links.owners(), links.values.T
    is_wrong = (
        left[source.sentences.offsets[pairs] + i] | right[target.sentences.offsets[pairs] + j]
    )
    copies = np.array(list(_copies(_places(source, left), _places(target, right))), np.int64)
    rows = np.vstack([np.column_stack([pairs, i, j])[~is_wrong], copies.reshape(-1, 3)])
    rows = rows[np.lexsort(rows.T[::-1])]
    lengths = np.bincount(rows[:, 0], minlength=links.row_count())
    return Ragged.from_lengths(rows[:, 1:].astype(np.int32), lengths)
