"""BLEU, chrF++ and TER by sacreBLEU, after the Moses detokeniser, as Dial2MSA's authors score."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from dial2msa.corpus.read import aligned_lines
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath

# TER's search for shifts takes minutes on a line of some thousand words.
MAX_TER_WORDS = 500
_LINES_AT_ONCE = 16


@dataclass(frozen=True)
class Scores:
    bleu: float
    chrf: float  # chrF++
    ter: float | None  # None where it was left out.
    signature: str


@cache
def _detokenizer() -> Any:
    from sacremoses import MosesDetokenizer

    return MosesDetokenizer("ar")


def detokenize(lines: Sequence[str]) -> list[str]:
    """Attach punctuation, so that tokenised and plain text score alike."""
    return [_detokenizer().detokenize(line.split()) for line in lines]


def _check_shape(hypotheses: Sequence[str], references: Sequence[Sequence[str]]) -> None:
    if isinstance(hypotheses, str) or not all(isinstance(line, str) for line in hypotheses):
        raise InputError("hypotheses must be a list of sentences, each a string")
    if not len(hypotheses) or not len(references):
        raise InputError("there is nothing to score; give a translation and its reference")
    shape = "pass references by set, as [[first of each sentence], [second of each], ...]"
    for number, lines in enumerate(references, 1):
        if isinstance(lines, str) or not all(isinstance(line, str) for line in lines):
            raise InputError(f"reference set {number} is not a list of strings; {shape}")
        if len(lines) != len(hypotheses):
            cause = f"{len(hypotheses):,} hypotheses, but {len(lines):,} in reference set {number}"
            raise InputError(f"{cause}; {shape}")
    if len(references) == len(hypotheses) > 1 and _looks_transposed(references):
        raise InputError(f"the references seem to be listed by sentence; {shape}")


def _looks_transposed(square: Sequence[Sequence[str]]) -> bool:
    """Its shape cannot tell, but one sentence's references share more words than a set's do."""

    def distinct_words(groups: Any) -> int:
        return sum(len(set(" ".join(group).split())) for group in groups)

    return distinct_words(square) < distinct_words(zip(*square, strict=True))


def evaluate(
    hypotheses: Sequence[str], references: Sequence[Sequence[str]], ter: bool = True
) -> Scores:
    """Score translations. `references[k][i]` is the k-th reference of `hypotheses[i]`."""
    _check_shape(hypotheses, references)
    return _score(hypotheses, references, ter)


def evaluate_files(hypothesis: AnyPath, references: Sequence[AnyPath], ter: bool = True) -> Scores:
    """Score a file of translations against files of references, line for line."""
    lines = list(aligned_lines(hypothesis, *references))
    if not references or not any(text.strip() for _, *texts in lines for text in texts):
        raise InputError("there is nothing to score; the references are empty", hypothesis)
    hypotheses, *golds = zip(*lines, strict=True)
    return _score(hypotheses, golds, ter)


def _corpus_score(metric: Any, system: list[str], golds: list[list[str]]) -> float:
    """`metric.corpus_score` a few lines at a time, so that it holds only their n-grams."""
    rows = []
    for start in range(0, len(system), _LINES_AT_ONCE):
        own, *others = (lines[start : start + _LINES_AT_ONCE] for lines in (system, *golds))
        rows += metric._extract_corpus_statistics(own, others)
    return metric._aggregate_and_compute(rows).score


def _score(hypotheses: Sequence[str], references: Sequence[Sequence[str]], ter: bool) -> Scores:
    from sacrebleu.metrics import BLEU, CHRF, TER

    system, *golds = map(detokenize, (hypotheses, *references))
    metrics: dict[str, Any] = {"BLEU": BLEU(force=True), "chrF++": CHRF(word_order=2)}
    if ter:
        if max(line.count(" ") for lines in (system, *golds) for line in lines) >= MAX_TER_WORDS:
            cause = f"TER takes lines of up to {MAX_TER_WORDS} words"
            raise InputError(f"{cause}; split the text into sentences, or leave TER out (--no-ter)")
        metrics["TER"] = TER()
    scores = {name: _corpus_score(metric, system, golds) for name, metric in metrics.items()}
    signatures = [f"{name}|{metric.get_signature()}" for name, metric in metrics.items()]
    signature = " ".join([*signatures, "detok:moses"])
    return Scores(scores["BLEU"], scores["chrF++"], scores.get("TER"), signature)
