"""Text as it is scored, and sacreBLEU's statistics for each sentence.

sacreBLEU has no public way to those, so this is the one module that calls its private methods,
as its own tests of significance do. pyproject.toml bounds its version for that reason.
"""

import re
import unicodedata
from collections import Counter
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


def _shared_ngrams(ours: Counter[str], theirs: Counter[str]) -> list[int]:
    """What chrF counts for one order, with no loop in Python: its own is the slowest step."""
    shared, totals = ours.keys() & theirs.keys(), (ours.total(), theirs.total())
    if totals[0] == len(ours) or totals[1] == len(theirs):  # No n-gram repeats on one side.
        matches = len(shared)
    else:
        matches = sum(map(min, map(ours.__getitem__, shared), map(theirs.__getitem__, shared)))
    return [totals[0] if theirs else 0, totals[1], matches]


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
    metrics["chrF++"]._get_match_statistics = _shared_ngrams
    return metrics | {"TER": TER()} if ter else metrics


def sentence_statistics(
    metric: Any, lines: Sequence[str], references: References | None = None
) -> list[list[float]]:
    return metric._extract_corpus_statistics(lines, references)


def score_of(metric: Any, sums: Sequence[float]) -> Any:
    """sacreBLEU's score object, for a sum of `sentence_statistics`."""
    return metric._compute_score_from_stats(sums)


def signature(metrics: dict[str, Any], references: Sequence[Sequence[str]]) -> str:
    counts = {
        sum(bool(text.strip()) for text in texts) or 1 for texts in zip(*references, strict=True)
    }
    for metric in metrics.values():  # It knows only the lines that it saw last.
        metric.num_refs = max(counts) if len(counts) == 1 else -1
    each = (f"{name}|{metric.get_signature()}" for name, metric in metrics.items())
    return " ".join([*each, "detok:moses"])
