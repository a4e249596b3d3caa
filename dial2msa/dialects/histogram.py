"""How many edits lie between the aligned words of parallel text (Harrat et al., section 2)."""

from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist, cpdist

from dial2msa.align.aligner import align
from dial2msa.arrays.parallel import map_in_order, spans
from dial2msa.arrays.vocabulary import EncodedText
from dial2msa.dialects.counts import Corpora
from dial2msa.dialects.sources import find_name, is_msa
from dial2msa.io.errors import InputError

LAST_BIN = 7
BINS = [*map(str, range(LAST_BIN)), f"{LAST_BIN}+"]
_CHUNK_WORDS = 512


class Histogram(NamedTuple):
    names: tuple[str, str]
    tokens: np.ndarray  # (bins,) Every link between two words.
    types: np.ndarray  # (bins,) Each distinct pair of linked words once.
    nearest: np.ndarray  # (bins,) Each word of the first variety to its nearest in the second.

    def counts(self) -> dict[str, np.ndarray]:
        return {"tokens": self.tokens, "types": self.types, "nearest": self.nearest}

    def percentages(self) -> dict[str, np.ndarray]:
        return {kind: 100 * counts / counts.sum() for kind, counts in self.counts().items()}

    def to_json(self) -> dict[str, Any]:
        counts = {kind: counts.tolist() for kind, counts in self.counts().items()}
        return {"names": list(self.names), "edits": BINS, **counts}


def edit_histograms(
    corpora: Corpora, reference: str | None = None, jobs: int | None = None
) -> list[Histogram]:
    """Each variety against the reference, which is MSA by default; without MSA, every pair."""
    reference = reference or next(filter(is_msa, corpora.names), None)
    pivot = None if reference is None else find_name(reference, corpora.names)
    pairs = [pair for pair in corpora.shared_rows if pivot is None or pivot in pair]
    if not pairs:
        fix = "give a table of translations, or line-aligned files with --parallel"
        raise InputError(f"the histogram of aligned words needs parallel text; {fix}")
    return [_histogram(corpora, pair, pair[0] == pivot, jobs) for pair in pairs]


def _histogram(corpora: Corpora, pair: tuple[int, int], flip: bool, jobs: int | None) -> Histogram:
    sides = list(zip(pair, corpora.shared_rows[pair], strict=True))[:: -1 if flip else 1]
    names = corpora.names[sides[0][0]], corpora.names[sides[1][0]]
    source, target = (corpora.sentences[variety].take(rows) for variety, rows in sides)
    texts = EncodedText(source, corpora.words), EncodedText(target, corpora.words)
    # Only links that both directions draw: a word has one partner, or none.
    links = align(*texts, symmetrization="intersection", jobs=jobs)
    if not len(links.values):
        cause = f"no words of {names[0]} and {names[1]} could be aligned"
        raise InputError(f"{cause}; give more sentences, one on each line")
    owners = links.owners()
    linked = [
        side.values[side.offsets[owners] + positions]
        for side, positions in zip((source, target), links.values.T, strict=True)
    ]
    distinct, repeats = np.unique(linked, axis=1, return_counts=True)
    left, right = ([corpora.words[at] for at in ids] for ids in distinct)
    edits = cpdist(left, right, scorer=Levenshtein.distance)
    words, others = ([corpora.words[at] for at in np.unique(s.values)] for s in (source, target))
    nearest = _nearest_edits(words, others, jobs)
    return Histogram(names, _bin(np.repeat(edits, repeats)), _bin(edits), _bin(nearest))


def _bin(edits: np.ndarray) -> np.ndarray:
    return np.bincount(np.minimum(edits, LAST_BIN), minlength=len(BINS))


def _nearest_edits(words: list[str], others: list[str], jobs: int | None) -> np.ndarray:
    """The edits from each word to the nearest of the others, whatever that one means."""

    def search(span: tuple[int, int]) -> np.ndarray:
        chunk = words[slice(*span)]
        edits = cdist(chunk, others, scorer=Levenshtein.distance, score_cutoff=LAST_BIN)
        return edits.min(axis=1)

    return np.concatenate(list(map_in_order(search, spans(len(words), _CHUNK_WORDS), jobs)))
