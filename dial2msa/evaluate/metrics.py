"""BLEU, chrF++ and TER by sacreBLEU, after the Moses detokeniser, as Dial2MSA's authors score."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from dial2msa.corpus.read import aligned_lines
from dial2msa.evaluate import statistics
from dial2msa.evaluate.causes import find_causes, warn_of
from dial2msa.evaluate.statistics import TOKENIZERS
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath

# TER's search for shifts takes minutes on a line of some thousand words.
MAX_TER_WORDS = 500
_LINES_AT_ONCE = 200  # Their n-grams are all held together.
_LINES_A_PROCESS = 1000  # Fewer are scored sooner than a process starts.

Line = Sequence[str]  # A translation, and then its references.


@dataclass(frozen=True)
class Scores:
    bleu: float
    chrf: float  # chrF++
    ter: float | None  # None where it was left out.
    signature: str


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
    hypotheses: Sequence[str],
    references: Sequence[Sequence[str]],
    ter: bool = True,
    tokenize: str = TOKENIZERS[0],
    jobs: int | None = 1,
) -> Scores:
    """Score translations. `references[k][i]` is the k-th reference of `hypotheses[i]`.

    `tokenize` is BLEU's. `jobs` are processes, and None is one for each core.
    """
    _check_shape(hypotheses, references)
    return _score(list(zip(hypotheses, *references, strict=True)), ter, tokenize, jobs)


def evaluate_files(
    hypothesis: AnyPath,
    references: Sequence[AnyPath],
    ter: bool = True,
    tokenize: str = TOKENIZERS[0],
    jobs: int | None = 1,
) -> Scores:
    """Score a file of translations against files of references, line for line."""
    lines = list(aligned_lines(hypothesis, *references))
    if not references or not any(text.strip() for _, *texts in lines for text in texts):
        raise InputError("there is nothing to score; the references are empty", hypothesis)
    return _score(lines, ter, tokenize, jobs)


def _statistics(tokenize: str, ter: bool, lines: Sequence[Line]) -> list[list[list[float]]]:
    """For each metric, a row for each line."""
    hypotheses, *references = zip(*lines, strict=True)
    system, golds = statistics.detokenize(hypotheses), statistics.scored_references(references)
    own_ways = {"chrF++": statistics.chrf_statistics}
    return [
        own_ways.get(name, statistics.sentence_statistics)(metric, system, golds)
        for name, metric in statistics.new_metrics(tokenize, ter).items()
    ]


def _score(lines: Sequence[Line], ter: bool, tokenize: str, jobs: int | None) -> Scores:
    from concurrent.futures import ProcessPoolExecutor

    from dial2msa.arrays.parallel import count_jobs, spans

    if ter and max(len(text.split()) for line in lines for text in line) > MAX_TER_WORDS:
        cause = f"TER takes lines of up to {MAX_TER_WORDS} words"
        raise InputError(f"{cause}; split the text into sentences, or leave TER out (--no-ter)")
    lines = [line for line in lines if "".join(line).strip()] or lines
    metrics = statistics.new_metrics(tokenize, ter)
    parts = (lines[start:stop] for start, stop in spans(len(lines), _LINES_AT_ONCE))
    count = partial(_statistics, tokenize, ter)
    if (workers := min(count_jobs(jobs), len(lines) // _LINES_A_PROCESS)) > 1:
        # sacreBLEU is plain Python, which threads would not speed up. Ctrl-C is the parent's.
        ignore = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
        with ProcessPoolExecutor(workers, initializer=ignore) as pool:
            done = list(pool.map(count, parts))
    else:
        done = list(map(count, parts))
    scores = {
        name: statistics.score_of(metric, list(map(sum, zip(*chain(*rows), strict=True))))
        for (name, metric), rows in zip(metrics.items(), zip(*done, strict=True), strict=True)
    }
    hypotheses, *references = zip(*lines, strict=True)
    warn_of(find_causes(hypotheses, references, tokenize, scores["BLEU"].totals[-1] > 0))
    values = {name: each.score for name, each in scores.items()}
    signature = statistics.signature(metrics, references)
    return Scores(values["BLEU"], values["chrF++"], values.get("TER"), signature)
