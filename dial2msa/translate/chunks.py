"""Cutting lines into the chunks that threads translate, and refusing what is past the limits."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from numbers import Integral
from operator import length_hint, not_
from typing import TypeVar

from dial2msa.arrays.forking import can_fork
from dial2msa.arrays.parallel import count_jobs, map_in_order
from dial2msa.io.arguments import has_columns, is_missing, is_several, wrong_type
from dial2msa.io.errors import InputError
from dial2msa.io.files import MAX_LINE_CHARACTERS
from dial2msa.text.varieties import AUTO, MSA, OTHER, group_of

Result = TypeVar("Result")
Dialects = str | Iterable[str | None] | None  # One for all texts, or one for each.

MAX_NBEST = 100
MAX_NBEST_CHARACTERS = 10_000_000  # In all the versions of one line.
_VERSIONS_PER_DECODING = 10  # Writing so many versions takes the memory of one search.
# Each chunk has a fixed cost, and a large one takes more memory.
_CHUNK_CHARACTERS, _LEAST_CHUNK_CHARACTERS = 300_000, 10_000
_SAMPLE_CHARACTERS = 100
_MOST_PROCESSES = 8  # Each remembers words and phrases for itself.


def several(texts: str | Iterable[str]) -> Iterable[str]:
    """Whatever is no collection counts as one text, for `map_chunks` to take or refuse."""
    if has_columns(texts):
        raise wrong_type("texts", "a string, a list of them or one column", texts)
    return texts if is_several(texts) else [texts]  # type: ignore[list-item]


def listed(texts: str | Iterable[str]) -> list[str]:
    return list(several(texts))


def _group_name(dialect: object) -> str:
    """Whatever `identify` gives will do, and so will an empty cell."""
    if is_missing(dialect):
        return AUTO
    if not isinstance(dialect, str):
        raise wrong_type("each dialect", "a code such as egy", dialect)
    return AUTO if dialect.strip().lower() in ("", AUTO, MSA, OTHER) else group_of(dialect)


def by_dialect(
    work: Callable[[list[str], str | None], list[Result]], texts: list[str], dialects: Dialects
) -> list[Result]:
    """`work` on the texts of each dialect together. The results are in the order of the texts."""
    if not is_several(dialects) or has_columns(dialects):
        return work(texts, dialects)  # type: ignore[arg-type]
    names = list(map(_group_name, dialects))
    if len(names) != len(texts):
        cause = f"there are {len(texts):,} texts but {len(names):,} dialects"
        raise InputError(f"{cause}; give one dialect for each text, or one string for all")
    shares: dict[str, list[str]] = {}
    for text, name in zip(texts, names, strict=True):
        shares.setdefault(name, []).append(text)
    done = {name: iter(work(share, name)) for name, share in shares.items()}
    return [next(done[name]) for name in names]


def _check(lines: list[str], nbest: int) -> None:
    for line in lines:
        if not isinstance(line, str):
            raise InputError(f"texts must be strings, not {type(line).__name__} ({line!r:.40})")
    if (longest := max(map(len, lines), default=0)) > MAX_LINE_CHARACTERS:
        raise InputError(f"a text is longer than {MAX_LINE_CHARACTERS:,} characters; split it")
    if longest * nbest > MAX_NBEST_CHARACTERS:
        cause = f"a text of {longest:,} characters is too long for {nbest} versions"
        raise InputError(f"{cause}; split it, or ask for {MAX_NBEST_CHARACTERS // longest}")


def _cut(lines: Iterable[str], characters: float) -> Iterator[list[str]]:
    chunk: list[str] = []
    size = 0
    for line in lines:
        chunk.append(line)
        size += length_hint(line) + 1
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def batched(lines: Iterable[str], jobs: int | None) -> Iterator[list[str]]:
    """Lines as they come, in batches of up to a chunk for each thread."""
    return _cut(lines, 0.9 * _CHUNK_CHARACTERS * count_jobs(jobs))


def _share(lines: list[str], threads: int, nbest: int) -> list[list[str]]:
    _check(lines, nbest)
    most = _CHUNK_CHARACTERS // (1 + nbest // _VERSIONS_PER_DECODING)
    total = sum(map(len, lines)) + len(lines)
    count = threads * (1 + total // (threads * most))
    return list(_cut(lines, max(total / count, _LEAST_CHUNK_CHARACTERS))) or [[]]


def _mapped(
    work: Callable[[list[str]], list[Result]], batches: Iterable[list[str]], jobs: int, nbest: int
) -> Iterator[list[Result]]:
    rest = iter(batches)
    head = list(islice(rest, 1))
    size = sum(map(length_hint, chain(*head)))
    if fork := jobs > 1 and size > _CHUNK_CHARACTERS and can_fork():
        jobs = min(jobs, _MOST_PROCESSES)
        work(
            [head[0][0][:_SAMPLE_CHARACTERS]]
        )  # So that what is loaded on first use is loaded once.
    chunks = chain.from_iterable(_share(lines, jobs, nbest) for lines in chain(head, rest))
    known = list(chunks) if isinstance(batches, list) else chunks  # One alone needs no thread.
    yield from map_in_order(lambda lines: work(lines) if lines else [], known, jobs, not_, fork)


def map_chunks(
    work: Callable[[list[str]], list[Result]],
    batches: Iterable[list[str]],
    jobs: int | None,
    nbest: int = 1,
) -> Iterator[list[Result]]:
    """Share each batch evenly among the workers, reading ahead but not past an empty batch."""
    if not isinstance(nbest, Integral) or not 1 <= nbest <= MAX_NBEST:
        raise InputError(f"nbest must be from 1 to {MAX_NBEST}, not {nbest!r}")
    return _mapped(work, batches, count_jobs(jobs), nbest)
