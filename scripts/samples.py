"""Inputs for the benchmarks, drawn from the public corpora."""

import random
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from dial2msa.corpus.pairs import Pair
from dial2msa.io.files import read_lines, write_text
from dial2msa.io.tables import read_table, write_table

_SENTENCE_END = re.compile(r"(?<=[.!?:\u061b\u061f])\s+")
SHORT, LONG = range(1, 21), range(21, 101)  # Words in a line.


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with write_text(path) as file:
        file.writelines(" ".join(line.split()) + "\n" for line in lines)


def write_pairs(path: Path, pairs: Iterable[Pair]) -> None:
    rows = ((pair.source, pair.target, pair.dialect or "") for pair in pairs)
    write_table(path, ("source", "target", "dialect"), rows)


def sample(pairs: list[Pair], count: int) -> list[Pair]:
    return random.Random(0).sample(pairs, min(count, len(pairs)))


def _column(path: Path, name: str) -> Iterator[str]:
    table = read_table(path, [name])
    return (cells[table.header.cells.index(name)] for _, cells in table.rows)


def dialect_sentences(data: Path, count: int, sizes: Container[int] = range(1, 101)) -> list[str]:
    """Distinct sentences of four corpora, shuffled. No model was tuned on them."""
    shami = [data / "shami" / f"{name}.txt" for name in ("Lebanees", "Palestinian", "jordinian")]
    texts = map(read_lines, (*shami, data / "egyptian-wikipedia/wikipedia.txt.xz"))
    paired = [_column(data / f"padic/{split}.tsv", "dialect") for split in ("train", "dev")]
    paired.append(_column(data / "emirati/Emi-NADI.csv", "uae_tweet_cleaned"))
    sentences = dict.fromkeys(
        " ".join(words)
        for line in chain(*texts, *paired)
        for words in map(str.split, _SENTENCE_END.split(line))
        if len(words) in sizes
    )
    if len(sentences) < count:
        raise SystemExit(f"the texts have only {len(sentences):,} distinct sentences")
    return random.Random(0).sample(list(sentences), count)


def reviews_and_comments(data: Path) -> list[str]:
    """Real texts as they are, long and short, with their repeats and their MSA."""
    paths = (*sorted(data.glob("reviews/*.tsv")), data / "comments/dev.tsv")
    return [text for path in paths for text in _column(path, "text")]


def _recombinations(pairs: Sequence[Pair]) -> Iterator[Pair]:
    generator, seen = random.Random(0), set()
    by_dialect: dict[str | None, list[Pair]] = {}
    for pair in pairs:
        by_dialect.setdefault(pair.dialect, []).append(pair)
    while True:
        first = generator.choice(pairs)
        second, share = generator.choice(by_dialect[first.dialect]), generator.uniform(0.2, 0.8)
        source, target = (
            " ".join(head[: round(share * len(head))] + tail[round(share * len(tail)) :])
            for head, tail in ((first[side].split(), second[side].split()) for side in (0, 1))
        )
        if source not in seen:
            seen.add(source)
            yield Pair(source, target, first.dialect)


def recombined(pairs: Sequence[Pair], count: int) -> Iterator[Pair]:
    """Distinct synthetic pairs of the usual length: the start of one pair and the end of another.

    They bring new phrases but no new words, so real text of this size would cost somewhat more.
    """
    return islice(_recombinations(pairs), count)
