"""What to measure, and how."""

from collections.abc import Sequence
from dataclasses import dataclass

CORPUS_METRICS = ("jaccard", "cosine", "lsi", "hellinger", "pearson")
LEVENSHTEIN = "levenshtein"
LINKAGES = ("average", "weighted", "complete", "single", "ward")


@dataclass(frozen=True)
class Options:
    """The options of `dial2msa distance`. None leaves a choice to the input."""

    metric: str | None = None
    only: Sequence[str] = ()
    without: Sequence[str] = ()
    normalize: bool | None = None
    # Corpora.
    parallel: bool | None = None
    top: int = 30  # Frequent words of each variety, for Pearson.
    topics: int | None = None
    sample: int = 2000  # Sentences that LDA is fitted on, shared equally between the varieties.
    seed: int = 0
    seeds: int = 3
    histogram: bool = False
    reference: str | None = None
    jobs: int | None = None
    # Word lists.
    notation: str | None = None
    by_length: bool = False
    variants: str | None = None
    transpose: bool | None = None
