"""The word list of Maamouri et al.: a text's words by frequency, ready to be annotated."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from dial2msa.arrays.parallel import spans
from dial2msa.morphology.analysis.analyzer import Analyzer
from dial2msa.morphology.analysis.ranking import BATCH_WORDS
from dial2msa.text.tokenize import count_spellings

COLUMNS = ("word", "count", "coverage", "pattern", "segmentation", "pos", "lemma", "msa", "gloss")


def count_words(lines: Iterable[str]) -> Counter[str]:
    """The spellings of one word count together, under the commonest."""
    counts, spellings = count_spellings(lines)
    return Counter({spellings[key]: count for key, count in counts.items()})


def list_words(analyzer: Analyzer, counts: Counter[str]) -> Iterator[tuple[Any, ...]]:
    """A row for each word. Coverage is the share of the text that the rows so far make up."""
    ranked, total, covered = counts.most_common(), counts.total(), 0
    for start, stop in spans(len(ranked), BATCH_WORDS):
        batch = ranked[start:stop]
        analyses = analyzer.analyze([[word] for word, _ in batch], 1)
        for (word, count), (readings,) in zip(batch, analyses, strict=True):
            covered += count
            cells = ("",) * 6
            if readings:
                best = readings[0]
                cells = best.pattern, best.segmentation, best.tags, best.lemma, best.msa, best.gloss
            yield word, count, round(covered / total, 4), *cells
