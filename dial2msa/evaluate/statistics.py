"""Text as it is scored, and sacreBLEU's statistics for each sentence.

sacreBLEU has no public way to those, so this is the one module that calls its private methods,
as its own tests of significance do. pyproject.toml bounds its version for that reason.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

from dial2msa.io.errors import InputError

TOKENIZERS = ("13a", "intl")  # The first is the published method's.

# Moses changes only XML escapes, and the spaces beside a token that starts with a sign.
_MAY_CHANGE = re.compile("(?:^| )[^\u0621-\u064aA-Za-z0-9]|&")

References = Sequence[Sequence[str | None]]  # By set. None where a sentence has fewer.


@cache
def detokenizer() -> Any:
    from sacremoses import MosesDetokenizer

    return MosesDetokenizer("ar")


def detokenize(lines: Sequence[str]) -> list[str]:
    """Compose letters and attach punctuation, so that text scores alike however it was saved."""
    spaced = (" ".join(unicodedata.normalize("NFC", line).split()) for line in lines)
    return [
        detokenizer().detokenize(line.split()) if _MAY_CHANGE.search(line) else line
        for line in spaced
    ]


def scored_references(references: Sequence[Sequence[str]]) -> References:
    """A blank is no reference: as the shortest, it would lift BLEU's penalty for brevity.

    A sentence with only blanks keeps one, so that what was written for it still counts.
    """
    by_sentence = (
        [text or None for text in texts] if any(texts) else ["", *[None] * (len(texts) - 1)]
        for texts in zip(*map(detokenize, references), strict=True)
    )
    return list(zip(*by_sentence, strict=True))


def new_metrics(
    tokenize: str = TOKENIZERS[0], ter: bool = False, references: References | None = None
) -> dict[str, Any]:
    """By name. Those made with `references` have prepared them once."""
    from sacrebleu.metrics import BLEU, CHRF, TER

    if tokenize not in TOKENIZERS:
        raise InputError(f"unknown tokeniser {tokenize!r}; use {' or '.join(TOKENIZERS)}")
    metrics: dict[str, Any] = {
        "BLEU": BLEU(force=True, tokenize=tokenize, references=references),  # type: ignore[arg-type]
        "chrF++": CHRF(word_order=2, references=references),  # type: ignore[arg-type]
    }
    return metrics | {"TER": TER()} if ter else metrics


def sentence_statistics(
    metric: Any, lines: Sequence[str], references: References | None = None
) -> list[list[float]]:
    return metric._extract_corpus_statistics(lines, references)


def chrf_statistics(metric: Any, lines: Sequence[str], references: References) -> list[list[float]]:
    """`sentence_statistics` for chrF, whose n-grams sacreBLEU counts several times slower."""
    import numpy as np

    from dial2msa.evaluate.ngrams import shared_ngrams

    def units(texts: Sequence[str | None]) -> list[Sequence[Sequence[str]]]:
        letters = ["".join((text or "").split()) for text in texts]
        return [letters, [metric._remove_punctuation(text or "") for text in texts]]

    def against(golds: Sequence[str | None]) -> list[list[float]]:
        orders = metric.char_order, metric.word_order
        counts = np.hstack(list(map(shared_ngrams, ours, units(golds), orders)))
        counts[:, :, 0] *= counts[:, :, 1] > 0  # An order that the reference lacks is not counted.
        return counts.reshape(len(lines), -1).tolist()

    ours = units(lines)
    by_line = zip(
        zip(*map(against, references), strict=True), zip(*references, strict=True), strict=True
    )
    return [
        max(
            (row for row, gold in zip(rows, golds, strict=True) if gold is not None),
            key=lambda row: score_of(metric, row).score,
        )
        for rows, golds in by_line
    ]


def score_of(metric: Any, sums: Sequence[float]) -> Any:
    """sacreBLEU's score object, for a sum of `sentence_statistics`."""
    return metric._compute_score_from_stats(sums)


def signature(metrics: dict[str, Any], references: Sequence[Sequence[str]]) -> str:
    counts = {sum(map(bool, map(str.strip, texts))) for texts in zip(*references, strict=True)}
    counts = counts - {0} or {1}
    for metric in metrics.values():  # It knows only the lines that it saw last.
        metric.num_refs = max(counts) if len(counts) == 1 else -1
    each = (f"{name}|{metric.get_signature()}" for name, metric in metrics.items())
    return " ".join([*each, "detok:moses"])
