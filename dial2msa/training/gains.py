"""What each arc of a search graph is worth against the references: BLEU, made linear.

A word gains for each n-gram that it ends and a reference has, and pays a fixed price
(Tromble et al. 2008). A node's history is that of its best path. BLEU's clipping is stood in for
by two rules on a word that matches alone: it must be near its place, and not be a repeat.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays import hashing
from dial2msa.arrays.hashing import EMPTY_HASH, MISSING, extend_hash, find
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.search.beam import NO_EDGE, Graph, Lattice

NGRAM_GAINS = (0.5, 0.5, 0.5, 0.5)
WORD_PRICE = 0.52
LONE_WORD_PRICE = 0.15
AGREEMENT_WEIGHT = 0.7  # How much of its gain an n-gram loses if only few references have it.
LINKED_REACH, UNLINKED_REACH = 1, 3  # Source words on either side of a reference word's place.
_LAST_BIT = 62
_NO_WORD = -1


class References(NamedTuple):
    lookup: np.ndarray  # index from the hash of a sentence's number and an n-gram, last word first
    gains: np.ndarray
    places: np.ndarray  # a bit for each source position at which the n-gram may end


def place_bits(first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """A bit for each source position from the first to the last."""
    return (np.int64(2) << last.clip(0, _LAST_BIT)) - (np.int64(1) << first.clip(0, _LAST_BIT))


def reference_places(sources: Ragged, targets: Ragged, links: Ragged) -> np.ndarray:
    """For each target token, the source positions near its links, or else near the diagonal."""
    owners = targets.owners()
    steps = np.arange(len(owners)) - targets.offsets[owners]
    diagonal = steps * sources.lengths()[owners] // targets.lengths()[owners]

    def near(positions: np.ndarray, reach: int) -> np.ndarray:
        return place_bits(positions - reach, positions + reach)

    places = np.zeros(len(owners), np.int64)
    linked = targets.offsets[links.owners()] + links.values[:, 1]
    np.bitwise_or.at(places, linked, near(links.values[:, 0].astype(np.int64), LINKED_REACH))
    return np.where(places, places, near(diagonal, UNLINKED_REACH))


def index_references(references: Ragged, sentences: np.ndarray, places: np.ndarray) -> References:
    """`sentences` says what each reference translates. A token with no place earns nothing."""
    owners, words, at = references.owners(), references.values, np.flatnonzero(places)
    found = []
    for order in range(len(NGRAM_GAINS)):
        at = at[(at - order >= references.offsets[owners[at]]) & (places[at - order] != 0)]
        ngrams = (words[at - back] for back in range(order + 1))
        found.append((hashing.combine(sentences[owners[at]], *ngrams), at, np.full(len(at), order)))
    keys, ends, orders = map(np.concatenate, zip(*found, strict=True))
    numbers, firsts = hashing.number_keys(keys)
    agreement = np.bincount(numbers) / np.bincount(sentences)[sentences[owners[ends[firsts]]]]
    gains = np.take(NGRAM_GAINS, orders[firsts]) * (
        1 - AGREEMENT_WEIGHT * (1 - agreement.clip(0, 1))
    )
    allowed = np.zeros(len(firsts), np.int64)
    np.bitwise_or.at(allowed, numbers, places[ends])
    return References(hashing.build_index(keys[firsts]), gains, allowed)


@tight_kernel
def _append(
    references: References, sentence: int, history: np.ndarray, word: int, place: int
) -> float:
    """Put the word at the front of the history, and return the gain of the n-grams it ends."""
    is_repeat = False
    for back in range(len(history) - 1, 0, -1):
        history[back] = history[back - 1]
        is_repeat |= history[back] == word
    history[0], gain, key = word, 0.0, extend_hash(int64(EMPTY_HASH), sentence)
    counts = False
    for back in range(len(history)):
        key = extend_hash(key, history[back])
        row = find(references.lookup, key)
        if row == MISSING:
            break
        gain += references.gains[row]
        counts = back > 0 or (references.places[row] & place != 0 and not is_repeat)
    return gain * counts


@tight_kernel
def _fill_gains(
    graph: Graph,
    lattice: Lattice,
    places: np.ndarray,
    references: References,
    best: np.ndarray,
    histories: np.ndarray,
    gains: np.ndarray,
) -> None:
    history, targets = histories[-1], lattice.targets
    for sentence in range(len(graph.offsets) - 1):
        if graph.offsets[sentence] == graph.offsets[sentence + 1]:  # All its words are plain MSA.
            continue
        for node in range(graph.heads[graph.offsets[sentence + 1] - 1] + 1):
            best[node] = -np.inf if node else 0.0
        for arc in range(graph.offsets[sentence], graph.offsets[sentence + 1]):
            tail, head, edge = graph.tails[arc], graph.heads[arc], graph.edges[arc]
            if edge == NO_EDGE:
                continue
            for back in range(len(history)):
                history[back] = histories[tail, back]
            option = lattice.options[edge]
            for at in range(targets.offsets[option], targets.offsets[option + 1]):
                gains[arc] += _append(
                    references, sentence, history, targets.values[at], places[edge]
                )
            if best[tail] + graph.scores[arc] > best[head]:
                best[head] = best[tail] + graph.scores[arc]
                for back in range(len(history)):
                    histories[head, back] = history[back]


def arc_gains(
    graph: Graph,
    lattice: Lattice,
    places: np.ndarray,
    references: References,
    in_context: bool = True,
) -> np.ndarray:
    """Out of context, only single words count: a bare lattice's nodes have no one history."""
    nodes, gains = int(graph.heads.max(initial=0)) + 1, np.zeros(len(graph.edges))
    histories = np.full((nodes + 1, len(NGRAM_GAINS) if in_context else 1), _NO_WORD, np.int64)
    _fill_gains(graph, lattice, places, references, np.empty(nodes), histories, gains)
    price = WORD_PRICE if in_context else LONE_WORD_PRICE
    return gains - price * np.append(lattice.targets.lengths()[lattice.options], 0)[graph.edges]
