"""Cutting lines into the chunks that threads translate, and refusing what is past the limits."""

from collections.abc import Iterable, Iterator

from dial2msa.core.errors import InputError
from dial2msa.core.files import MAX_LINE_CHARACTERS
from dial2msa.core.parallel import count_jobs

MAX_NBEST = 100
MAX_NBEST_CHARACTERS = 10_000_000  # In all the versions of one line.
_VERSIONS_PER_DECODING = 10  # Writing so many versions takes the memory of one search.
# Large chunks analyse fewer words twice, and take more memory.
_CHUNK_CHARACTERS, _LEAST_CHUNK_CHARACTERS = 300_000, 10_000


def listed(texts: str | Iterable[str]) -> list[str]:
    """Whatever is no collection counts as one text, for `chunks` to take or refuse."""
    is_one = isinstance(texts, str | bytes) or not isinstance(texts, Iterable)
    return [texts] if is_one else list(texts)  # type: ignore[list-item]


def _checked(lines: Iterable[str], nbest: int) -> Iterator[str]:
    for line in lines:
        if not isinstance(line, str):
            raise InputError(f"texts must be strings, not {type(line).__name__} ({line!r:.40})")
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(f"a text is longer than {MAX_LINE_CHARACTERS:,} characters; split it")
        if len(line) * nbest > MAX_NBEST_CHARACTERS:
            cause = f"a text of {len(line):,} characters is too long for {nbest} versions"
            raise InputError(f"{cause}; split it, or ask for {MAX_NBEST_CHARACTERS // len(line)}")
        yield line


def _cut(lines: Iterable[str], characters: float) -> Iterator[list[str]]:
    chunk: list[str] = []
    size = 0
    for line in lines:
        chunk.append(line)
        size += len(line) + 1
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def chunks(lines: Iterable[str], jobs: int | None, nbest: int = 1) -> Iterable[list[str]]:
    """A list is shared evenly among the threads; other lines are taken as they come."""
    if not 1 <= nbest <= MAX_NBEST:
        raise InputError(f"nbest must be from 1 to {MAX_NBEST}, not {nbest}")
    most = _CHUNK_CHARACTERS // (1 + nbest // _VERSIONS_PER_DECODING)
    if not isinstance(lines, list):
        return _cut(_checked(lines, nbest), most)
    total, threads = sum(map(len, _checked(lines, nbest))) + len(lines), count_jobs(jobs)
    count = threads * (1 + total // (threads * most))
    return list(_cut(lines, max(total / count, _LEAST_CHUNK_CHARACTERS)))
