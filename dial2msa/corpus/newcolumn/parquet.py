"""Parquet: the new column joins each batch of rows, and the others keep their types."""

from pathlib import Path
from typing import Any

from dial2msa.corpus.newcolumn.cells import NewColumns, new_names, with_cells
from dial2msa.io.errors import InputError
from dial2msa.io.extras import require
from dial2msa.io.files import AnyPath, write_bytes
from dial2msa.io.formats import PARQUET_SUFFIXES
from dial2msa.io.tables import Row, Table

_BATCH_ROWS = 20_000


def _extend(source: Any, table: Table, sink: Any, column: str, added: NewColumns) -> None:
    arrow, at, old = require("pyarrow", "parquet"), table.column(column), source.schema_arrow
    kind = old[at].type.value_type if arrow.types.is_dictionary(old[at].type) else old[at].type
    if kind not in (arrow.string(), arrow.large_string(), arrow.string_view(), arrow.null()):
        cause = f"column {old[at].name!r} holds {kind}, not text; choose another column"
        raise InputError(cause, table.path)
    kinds = [arrow.string() if each is str else arrow.float64() for each in added.kinds.values()]
    fields = list(old)
    fields[at + 1 : at + 1] = map(arrow.field, new_names(table, column, added), kinds)
    schema, nulls = arrow.schema(fields, old.metadata), [None] * len(kinds)
    with require("pyarrow.parquet", "parquet").ParquetWriter(sink, schema) as writer:
        for batch in source.iter_batches(_BATCH_ROWS):
            cells = with_cells(batch.column(at).to_pylist(), lambda text: text or "", added)
            columns = batch.columns
            new = [nulls if text is None else each for text, each in cells]
            columns[at + 1 : at + 1] = map(arrow.array, zip(*new, strict=True), kinds)
            writer.write_batch(arrow.record_batch(columns, schema=schema))


def extend_parquet(path: AnyPath, output: AnyPath, column: str, added: NewColumns) -> None:
    """A null stays null."""
    for each in (path, output):
        if Path(each).suffix.lower() not in PARQUET_SUFFIXES:
            raise InputError("Parquet is written only from and to Parquet; name a .parquet", each)
    parquet, arrow = require("pyarrow.parquet", "parquet"), require("pyarrow", "parquet")
    # Opened here, since pyarrow would take a name such as s3://... for an address.
    with Path(path).open("rb") as file:
        try:
            source = parquet.ParquetFile(file)
            table = Table(path, Row(1, source.schema_arrow.names), iter(()))
            with write_bytes(output) as sink:
                _extend(source, table, sink, column, added)
        except (arrow.ArrowException, OSError, UnicodeDecodeError) as error:
            if getattr(error, "errno", None):  # The system's own, such as a full disk.
                raise
            cause = " ".join(str(error).split()).rstrip(".")
            raise InputError(f"is not sound Parquet ({cause}); write it again", path) from error
