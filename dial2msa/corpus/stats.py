"""The figures that describe a corpus. Tokens are its Arabic words, normalised."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from statistics import fmean, median
from typing import Any

from dial2msa.corpus.check import describe_run, find_shifted_runs
from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.rows import Rows
from dial2msa.io.errors import InputError
from dial2msa.text.tokenize import normalized_words

Words = tuple[str, ...]
Figures = dict[str, Any]

ALL = "all"

_SECTIONS = ("text", "dialect", "msa")


def overlap_coefficient(first: Iterable[str], second: Iterable[str]) -> float:
    """The words that two sentences share, as a part of the words of the shorter."""
    one, other = Counter(first), Counter(second)
    return (one & other).total() / max(min(one.total(), other.total()), 1)


def _side(sentences: Sequence[Words], top: int) -> Figures:
    counts, lengths = Counter(chain.from_iterable(sentences)), list(map(len, sentences))
    return {
        "sentences": len(sentences),
        "tokens": counts.total(),
        "vocabulary": len(counts),
        "seen_once": sum(count == 1 for count in counts.values()),
        "mean_length": fmean(lengths),
        "median_length": float(median(lengths)),
        "max_length": max(lengths),
        "commonest": counts.most_common(top),
    }


def _pair_figures(pairs: Sequence[tuple[Words, ...]], top: int) -> Figures:
    translations = Counter(source for source, _ in pairs)
    return {
        "pairs": len(pairs),
        "translations_per_sentence": len(pairs) / len(translations),
        "sentences_by_translations": dict(sorted(Counter(translations.values()).items())),
        "overlap_coefficient": fmean(overlap_coefficient(*pair) for pair in pairs),
        "dialect": _side(list(translations), top),  # A tweet counts once, as in Mubarak (2018).
        "msa": _side([target for _, target in pairs], top),
    }


def _test_overlap(train: Sequence[Words], test: Sequence[Words]) -> Figures:
    known, sentences = set(chain.from_iterable(train)), set(test)
    counts = Counter(chain.from_iterable(sentences))
    unseen = [count for word, count in counts.items() if word not in known]
    return {
        "sentences": len(sentences),
        "sentences_in_training": len(sentences.intersection(train)),
        "unseen_tokens": sum(unseen) / counts.total(),
        "unseen_vocabulary": len(unseen) / len(counts),
    }


def _by_dialect(rows: Rows) -> dict[str, list[tuple[Words, ...]]]:
    """The words of each side of each usable row, under its dialect and under ALL."""
    words = cache(lambda text: tuple(normalized_words(text)))
    groups: dict[str, list[tuple[Words, ...]]] = {}
    every = []
    for row in rows.rows:
        sides = tuple(words(row[at]) for at in rows.text_columns())
        if all(sides):
            every.append(sides)
            if rows.kind == "pairs":
                groups.setdefault(row[2] or "unlabelled", []).append(sides)
    if not every:
        raise InputError("holds no Arabic sentence to count", rows.files[0])
    return {**groups, ALL: every}


def corpus_stats(rows: Rows, test: Rows | None = None, top: int = 10) -> Figures:
    """Figures for each dialect and for all. A test set is compared with the whole corpus."""
    every = list(rows.rows)
    groups = _by_dialect(rows._replace(rows=iter(every)))
    stats: Figures = {"rows": len(every), "without_arabic": len(every) - len(groups[ALL])}
    if rows.kind == "pairs":
        stats["groups"] = {name: _pair_figures(pairs, top) for name, pairs in groups.items()}
        stats["shifted"] = list(map(describe_run, find_shifted_runs([Pair(*r[:4]) for r in every])))
    else:
        stats["groups"] = {ALL: {"text": _side([text for (text,) in groups[ALL]], top)}}
    if test is not None:
        train = [sides[0] for sides in groups[ALL]]
        stats["test"] = {
            name: _test_overlap(train, [sides[0] for sides in own])
            for name, own in _by_dialect(test).items()
        }
    return stats


def _flatten(figures: Figures, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in figures.items():
        name = f"{prefix}{key}".replace("_", " ")
        if key in _SECTIONS:
            yield from _flatten(value, f"{name}: ")
        elif isinstance(value, int | float):
            yield name, f"{value:,.2f}" if isinstance(value, float) else f"{value:,}"


def stats_table(stats: Figures) -> tuple[list[str], list[list[str]], list[str]]:
    """The header and rows of a table with a column for each dialect, and the lines below it."""
    columns = {name: dict(_flatten(figures)) for name, figures in stats["groups"].items()}
    for name, figures in stats.get("test", {}).items():
        columns.setdefault(name, {}).update(_flatten(figures, "test: "))
    rows = [[key, *(column.get(key, "") for column in columns.values())] for key in columns[ALL]]
    notes = [
        f"Commonest in {name}, {side}: {' '.join(word for word, _ in figures[side]['commonest'])}"
        for name, figures in stats["groups"].items()
        for side in _SECTIONS
        if side in figures and figures[side]["commonest"]
    ]
    if stats["without_arabic"]:
        notes.append(f"Rows left out for having no Arabic: {stats['without_arabic']:,}")
    return ["", *columns], rows, notes + [f"Warning: {run}." for run in stats.get("shifted", ())]
