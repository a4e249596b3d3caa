"""Scoring several systems on one test set, sentence by sentence, so that they can be resampled."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sacrebleu.metrics import BLEU, CHRF

from dial2msa.evaluate.bootstrap import Estimate, bootstrap
from dial2msa.evaluate.faults import Faults, find_faults
from dial2msa.evaluate.metrics import detokenize

METRICS = {"bleu": "BLEU", "chrf": "chrF++"}


class Scored(NamedTuple):
    estimates: dict[str, Estimate]  # By metric.
    sentence_chrf: list[float]
    faults: list[Faults]

    def fault_rates(self) -> dict[str, float | None]:
        """Percentages of the lines that could have each fault; None if no line could."""
        rates = {}
        for name, column in zip(Faults._fields, zip(*self.faults, strict=True), strict=True):
            flags = [bool(fault) for fault in column if fault is not None]
            rates[name] = 100 * sum(flags) / len(flags) if flags else None
        return rates


# sacreBLEU has no public way to its sentence statistics; its own tests of significance use these.
def _statistics(metric: Any, lines: Sequence[str]) -> np.ndarray:
    return np.array(metric._extract_corpus_statistics(lines, None))


def _score(metric: Any, sums: np.ndarray) -> float:
    return metric._compute_score_from_stats(sums.tolist()).score


class ReferenceSet:
    """References by set, prepared once. All that is scored against them is resampled alike."""

    def __init__(self, references: Sequence[Sequence[str]], seed: int = 0) -> None:
        golds = list(map(detokenize, references))
        self._by_sentence, self._seed = list(zip(*references, strict=True)), seed
        self._metrics = {
            "bleu": BLEU(force=True, references=golds),
            "chrf": CHRF(word_order=2, references=golds),
        }

    def signature(self) -> str:
        each = (f"{METRICS[key]}|{metric.get_signature()}" for key, metric in self._metrics.items())
        return " ".join([*each, "detok:moses"])

    def score(self, translations: Sequence[str]) -> Scored:
        faults = [find_faults(*row) for row in zip(translations, self._by_sentence, strict=True)]
        lines, metrics = detokenize(translations), self._metrics
        rows = {key: _statistics(metric, lines) for key, metric in metrics.items()}
        estimates = {
            key: bootstrap(rows[key], partial(_score, metric), self._seed)
            for key, metric in metrics.items()
        }
        return Scored(estimates, [_score(metrics["chrf"], row) for row in rows["chrf"]], faults)
