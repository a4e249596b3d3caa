"""Scoring several systems on one test set, sentence by sentence, so that they can be resampled."""

from collections.abc import Container, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from dial2msa.evaluate import statistics
from dial2msa.evaluate.bootstrap import Estimate, bootstrap
from dial2msa.evaluate.faults import Faults, find_faults
from dial2msa.evaluate.statistics import TOKENIZERS

METRICS = {"bleu": "BLEU", "chrf": "chrF++"}


class Scored(NamedTuple):
    estimates: dict[str, Estimate]  # By metric.
    sentence_chrf: list[float]
    faults: list[Faults]
    has_4grams: bool

    def fault_rates(self) -> dict[str, float | None]:
        """Percentages of the lines that could have each fault; None if no line could."""
        rates = {}
        for name, column in zip(Faults._fields, zip(*self.faults, strict=True), strict=True):
            flags = [bool(fault) for fault in column if fault is not None]
            rates[name] = 100 * sum(flags) / len(flags) if flags else None
        return rates


def _score(metric: Any, sums: np.ndarray) -> float:
    return statistics.score_of(metric, sums.tolist()).score


class ReferenceSet:
    """References by set, prepared once. All that is scored against them is resampled alike."""

    def __init__(
        self, references: Sequence[Sequence[str]], seed: int = 0, tokenize: str = TOKENIZERS[0]
    ) -> None:
        self._references, self._seed = references, seed
        golds = statistics.scored_references(references)
        self._metrics = statistics.new_metrics(tokenize, references=golds)

    def signature(self) -> str:
        return statistics.signature(self._metrics, self._references)

    def score(self, translations: Sequence[str], dialect_words: Container[str] = ()) -> Scored:
        """`dialect_words` are normalised, and count as leftover where no reference has them."""
        faults = [
            find_faults(text, list(filter(str.strip, golds)) or [""], dialect_words)
            for text, *golds in zip(translations, *self._references, strict=True)
        ]
        lines = statistics.detokenize(translations)
        metrics = {key: self._metrics[name] for key, name in METRICS.items()}
        rows = {
            key: np.array(statistics.sentence_statistics(m, lines)) for key, m in metrics.items()
        }
        estimates = {
            key: bootstrap(rows[key], partial(_score, metric), self._seed)
            for key, metric in metrics.items()
        }
        bleu = statistics.score_of(metrics["bleu"], rows["bleu"].sum(axis=0).tolist())
        sentence_chrf = [_score(metrics["chrf"], row) for row in rows["chrf"]]
        return Scored(estimates, sentence_chrf, faults, bleu.totals[-1] > 0)
