"""Selecting posts as Mubarak (2018) does, and dropping poor pairs. Both stream."""

import heapq
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import xxhash

from dial2msa.corpus.rows import Cells, Rows, row_writer
from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, refuse_shared_output
from dial2msa.io.progress import track
from dial2msa.io.tables import table_writer
from dial2msa.text.tokenize import normalized_words

POST_CHARACTERS = (25, 90)
LENGTH_RATIO = 3.0
NATURALNESS = -5.0
KEPT, NOT_SAMPLED = "kept", "not sampled"

WordTest = Callable[[Sequence[str]], bool]  # Do these normalised words hold dialect?


@dataclass(frozen=True)
class Criteria:
    """None turns a rule off."""

    strong: WordTest | None = None  # The post, or the dialect side, must pass this.
    min_characters: int | None = None  # Of its Arabic words, and the spaces between them.
    max_characters: int | None = None
    keep_duplicates: bool = False
    sample: int | None = None
    seed: int = 0
    naturalness: Callable[[list[str]], Iterable[float]] | None = None  # Of MSA lines.
    min_naturalness: float = NATURALNESS
    # For pairs only.
    min_confidence: float | None = None
    max_length_ratio: float | None = None
    untranslated: WordTest | None = None  # The MSA side must fail this.


class _Item(NamedTuple):
    row: Cells
    source: list[str]  # Normalised words.
    target: list[str]


_Rule = Callable[[list[_Item]], list[bool]]  # Which of these items stay?


def _each(stays: Callable[[_Item], bool]) -> _Rule:
    return lambda items: list(map(stays, items))


def _first_time(is_pair: bool) -> Callable[[_Item], bool]:
    seen: set[int] = set()

    def is_new(item: _Item) -> bool:
        key = f"{' '.join(item.source)}\t{' '.join(item.target)}\t{is_pair and item.row[2]}"
        digest = xxhash.xxh3_64_intdigest(key.encode())
        if digest in seen:
            return False
        seen.add(digest)
        return True

    return is_new


def _pair_rules(wanted: Criteria) -> Iterator[tuple[str, _Rule]]:
    if (least := wanted.min_confidence) is not None:
        yield "low confidence", _each(lambda item: item.row[3] >= least)
    if (ratio := wanted.max_length_ratio) is not None:

        def is_balanced(item: _Item) -> bool:
            # One is added to each side, because معرفش is rightly three or four words of MSA.
            shorter, longer = sorted((len(item.source) + 1, len(item.target) + 1))
            return longer <= ratio * shorter

        yield "length ratio", _each(is_balanced)
    if holds_dialect := wanted.untranslated:
        yield "untranslated dialect", _each(lambda item: not holds_dialect(item.target))


def _rules(wanted: Criteria, rows: Rows) -> Iterator[tuple[str, _Rule]]:
    """In order. Duplicates come last, so that only the hashes of good rows are held."""
    is_pair = rows.kind == "pairs"
    yield "no Arabic", _each(lambda item: bool(item.source and (item.target or not is_pair)))
    if is_strong := wanted.strong:
        yield "no strong word", _each(lambda item: is_strong(item.source))
    if shortest := wanted.min_characters:
        yield "too short", _each(lambda item: len(" ".join(item.source)) >= shortest)
    if longest := wanted.max_characters:
        yield "too long", _each(lambda item: len(" ".join(item.source)) <= longest)
    if (pair_rules := list(_pair_rules(wanted))) and not is_pair:
        cause = f"holds no pairs, so the rule '{pair_rules[0][0]}' cannot apply"
        raise InputError(f"{cause}; leave its option out", rows.files[0])
    yield from pair_rules
    if score := wanted.naturalness:

        def are_natural(items: list[_Item]) -> list[bool]:
            scores = score([item.row[rows.text_columns()[-1]] for item in items])
            return [value >= wanted.min_naturalness for value in scores]

        yield "unnatural", are_natural
    if not wanted.keep_duplicates:
        yield "duplicate", _each(_first_time(is_pair))


def _sample(
    rows: Iterable[Cells], size: int, seed: int, drop: Callable[[Cells], None]
) -> list[Cells]:
    """The rows with the highest random tickets, in their first order."""
    draw = random.Random(seed).random
    heap: list[tuple[float, int, Cells]] = []
    for number, row in enumerate(rows):
        if len(heap) < size:
            heapq.heappush(heap, (draw(), number, row))
        else:
            drop(heapq.heappushpop(heap, (draw(), number, row))[2])
    return [row for _, _, row in sorted(heap, key=lambda ticket: ticket[1])]


def filter_rows(
    rows: Rows,
    wanted: Criteria,
    keep: Callable[[Cells], object],
    reject: Callable[[Cells], object] | None = None,
) -> dict[str, int]:
    """Count what each rule removes. `reject` gets each such row, with the rule's name in front."""
    rules = dict(_rules(wanted, rows))
    counts = Counter(dict.fromkeys([*rules, *[NOT_SAMPLED] * bool(wanted.sample), KEPT], 0))

    def drop(row: Cells, reason: str = NOT_SAMPLED) -> None:
        counts[reason] += 1
        if reject:
            reject([reason, *row])

    def survivors() -> Iterator[Cells]:
        for batch in track(rows.batches(), "Filtering"):
            sources = (normalized_words(row[rows.column]) for row in batch)
            targets = (normalized_words(row[1]) if rows.kind == "pairs" else [] for row in batch)
            items = list(map(_Item, batch, sources, targets))
            for reason, rule in rules.items():
                verdicts = rule(items) if items else []
                for item, stays in zip(items, verdicts, strict=True):
                    if not stays:
                        drop(item.row, reason)
                items = list(compress(items, verdicts))
            yield from (item.row for item in items)

    kept = _sample(survivors(), wanted.sample, wanted.seed, drop) if wanted.sample else survivors()
    for row in kept:
        keep(row)
        counts[KEPT] += 1
    if not counts.total():
        raise InputError("is empty; there is nothing to filter", rows.files[0])
    return dict(counts)


def filter_to_files(
    rows: Rows, wanted: Criteria, output: AnyPath, rejects: AnyPath | None = None
) -> dict[str, int]:
    refuse_shared_output([output, rejects])
    with (
        row_writer(output, rows) as keep,
        table_writer(rejects, ["reason", *rows.header]) if rejects else nullcontext() as reject,
    ):
        return filter_rows(rows, wanted, keep, reject)
