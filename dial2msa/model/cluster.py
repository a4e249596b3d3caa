"""Translating a collection on a Dask cluster whose machines share a file system."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from dial2msa.corpus.newcolumn.add import add_column
from dial2msa.io.errors import InputError
from dial2msa.io.extras import require
from dial2msa.io.files import AnyPath, read_batches, write_text
from dial2msa.io.formats import PARQUET_SUFFIXES, TABLE_SUFFIXES, format_suffix
from dial2msa.io.progress import track
from dial2msa.io.reading import call_with, current_reading
from dial2msa.io.storage import checksum
from dial2msa.model import collection
from dial2msa.model.starter import STARTER
from dial2msa.text.varieties import MSA
from dial2msa.translate.pipeline import Pipeline

_CONNECT_SECONDS = 10
_FAILURES_SHOWN = 10
_log = logging.getLogger(__name__)


class _Job(NamedTuple):
    """Only names and numbers travel. Each worker opens the model once."""

    options: tuple[tuple[str, Any], ...]  # of the Pipeline
    identity: tuple[str, ...]
    column: str | None


def _identity(pipeline: Pipeline) -> tuple[str, ...]:
    model = [] if pipeline.lookup_only else [pipeline.translator.description["checksum"]]
    given = map(Path, [*pipeline.lexicons, *pipeline.keep, *pipeline.memory])
    files = (file for path in given for file in [path, *sorted(path.rglob("*"))] if file.is_file())
    return (*model, *map(checksum, files))


@lru_cache(2)
def _open(job: _Job) -> Pipeline:
    pipeline = Pipeline(**dict(job.options))
    if _identity(pipeline) != job.identity:
        raise InputError("a worker has another model or lexicon; give all machines the same")
    return pipeline


def _is_table(path: Path) -> bool:
    return format_suffix(path) in (*TABLE_SUFFIXES, *PARQUET_SUFFIXES)


def _translate_file(source: Path, target: Path, job: _Job) -> None:
    pipeline, before = _open(job), source.stat()
    if job.column is not None and _is_table(source):
        add_column(source, target, job.column, pipeline.stream, pipeline.to or MSA)
    else:
        with write_text(target) as file:
            for lines in pipeline.stream(read_batches(source)):
                file.write("\n".join([*lines, ""]))
    collection.mark_finished(target, before)


def _connect(address: str) -> Any:
    distributed = require("distributed", "dask")
    try:
        if not address.strip():  # Dask would start a cluster of its own.
            raise ValueError("the address is empty")
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        fix = "give the address that `dask scheduler` prints"
        raise InputError(f"no Dask scheduler answers at {address!r} ({error}); {fix}") from error


def _failures(client: Any, files: dict[Path, Path], job: _Job) -> Iterator[str]:
    """Dask gives a dead worker's file to another. A bad file does not stop the rest."""
    if not client.nthreads():
        _log.info("Waiting for a worker to join.")
    translate_file = partial(call_with, current_reading().encoding, _translate_file)
    largest_first = sorted(files, key=lambda path: -path.stat().st_size)
    futures = {
        client.submit(translate_file, path, files[path], job, pure=False, priority=-rank): path
        for rank, path in enumerate(largest_first)
    }
    ended = require("distributed", "dask").as_completed(futures, loop=client.loop)
    for future in track(ended, "Translating files", len(futures)):
        path = futures.pop(future)
        try:
            future.result()
        except Exception as error:  # Whatever a worker raised, or the loss of the scheduler.
            yield str(error) if str(path) in str(error) else f"{path}: {error or 'was cancelled'}"
        else:
            collection.remove_partial(files[path])
        future.release()  # Or Dask would do the file again if its worker died later.


def translate_files(
    address: str, pattern: AnyPath, output: AnyPath, pipeline: Pipeline, column: str | None = None
) -> None:
    """Translate each file that is not yet in `output`. Tables get a column beside `column`."""
    files = collection.pair_files(pattern, output)
    if column is None and (table := next(filter(_is_table, files), None)):
        raise InputError("is a table; name the column to translate with --column", table)
    is_named = pipeline.model in (None, STARTER)
    portable = replace(
        pipeline,
        model=pipeline.model if is_named else Path(pipeline.model or "").resolve(),
        lexicons=tuple(Path(path).resolve() for path in pipeline.lexicons),
        keep=tuple(Path(path).resolve() for path in pipeline.keep),
        memory=tuple(Path(path).resolve() for path in pipeline.memory),
        jobs=pipeline.jobs or 1,  # A worker runs a file on each of its threads.
    )
    job = _Job(tuple(vars(portable).items()), _identity(pipeline), column)
    settings = {"checksums": job.identity, "dialect": pipeline.dialect, "to": pipeline.to}
    with _connect(address) as client:
        collection.claim_folder(output, {**settings, "column": column})
        left = {path: out for path, out in files.items() if not collection.is_finished(path, out)}
        failures = sorted(_failures(client, left, job)) if left else []
    if failures:
        cause = f"{len(failures):,} of {len(files):,} files failed; mend them, and run this again"
        raise InputError("\n  ".join([f"{cause}:", *failures[:_FAILURES_SHOWN]]))
    _log.info(f"Translated {len(left):,} files; {len(files) - len(left):,} were done before.")
