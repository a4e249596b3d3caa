"""What each arc of a search graph is worth against the references: BLEU, made linear.

A word gains for each n-gram that it ends and a reference has, and pays a fixed price
(Tromble et al. 2008). A node's history is that of its best path.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.core.hashing import (
    EMPTY_HASH,
    MISSING,
    build_index,
    combine,
    extend_hash,
    find,
    number_keys,
)
from dial2msa.core.kernels import tight_kernel
from dial2msa.core.ragged import Ragged
from dial2msa.decode.search import NO_EDGE, Graph, Lattice

NGRAM_GAINS = (0.5, 0.5, 0.5, 0.5)
WORD_PRICE = 0.45
LONE_WORD_PRICE = 0.15
_AGREEMENT_WEIGHT = 0.3  # How much more an n-gram is worth if all references have it.
_NO_WORD = -1


class References(NamedTuple):
    lookup: np.ndarray  # index from the hash of a sentence's number and an n-gram, last word first
    gains: np.ndarray


def index_references(references: Ragged, sentences: np.ndarray, is_good: np.ndarray) -> References:
    """`sentences` says what each reference translates, and `is_good` which tokens to reward."""
    owners, words = references.owners(), references.values
    at, keys, gains = np.flatnonzero(is_good), [], []
    for order, gain in enumerate(NGRAM_GAINS):
        at = at[(at - order >= references.offsets[owners[at]]) & is_good[at - order]]
        keys.append(
            combine(sentences[owners[at]], *(words[at - back] for back in range(order + 1)))
        )
        gains.append(
            np.stack([np.full(len(at), gain), np.bincount(sentences)[sentences[owners[at]]]])
        )
    numbers, firsts = number_keys(np.concatenate(keys))
    full, count = np.hstack(gains)[:, firsts]
    agreement = np.minimum(np.bincount(numbers) / count, 1)
    worth = full * (1 - _AGREEMENT_WEIGHT * (1 - agreement))
    return References(build_index(np.concatenate(keys)[firsts]), worth)


@tight_kernel
def _append(references: References, sentence: int, history: np.ndarray, word: int) -> float:
    """Put the word at the front of the history, and return the gain of the n-grams it ends."""
    for back in range(len(history) - 1, 0, -1):
        history[back] = history[back - 1]
    history[0], gain, key = word, 0.0, extend_hash(np.int64(EMPTY_HASH), sentence)  # type: ignore[arg-type]
    for earlier in history:
        key = extend_hash(key, earlier)
        row = find(references.lookup, key)
        if row == MISSING:
            break
        gain += references.gains[row]
    return gain


@tight_kernel
def _fill_gains(
    graph: Graph,
    lattice: Lattice,
    references: References,
    best: np.ndarray,
    histories: np.ndarray,
    gains: np.ndarray,
) -> None:
    history, targets = histories[-1], lattice.targets
    for sentence in range(len(graph.offsets) - 1):
        for node in range(graph.heads[graph.offsets[sentence + 1] - 1] + 1):
            best[node] = -np.inf if node else 0.0
        for arc in range(graph.offsets[sentence], graph.offsets[sentence + 1]):
            tail, head, edge = graph.tails[arc], graph.heads[arc], graph.edges[arc]
            if edge == NO_EDGE:
                continue
            for back in range(len(history)):
                history[back] = histories[tail, back]
            for at in range(
                targets.offsets[lattice.options[edge]], targets.offsets[lattice.options[edge] + 1]
            ):
                gains[arc] += _append(references, sentence, history, targets.values[at])
            if best[tail] + graph.scores[arc] > best[head]:
                best[head] = best[tail] + graph.scores[arc]
                for back in range(len(history)):
                    histories[head, back] = history[back]


def arc_gains(
    graph: Graph, lattice: Lattice, references: References, in_context: bool = True
) -> np.ndarray:
    """Out of context, only single words count: a bare lattice's nodes have no one history."""
    nodes, gains = int(graph.heads.max(initial=0)) + 1, np.zeros(len(graph.edges))
    histories = np.full((nodes + 1, len(NGRAM_GAINS) if in_context else 1), _NO_WORD, np.int64)
    _fill_gains(graph, lattice, references, np.empty(nodes), histories, gains)
    price = WORD_PRICE if in_context else LONE_WORD_PRICE
    return gains - price * np.append(lattice.targets.lengths()[lattice.options], 0)[graph.edges]
