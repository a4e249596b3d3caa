import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from dial2msa import InputError
from dial2msa.corpus.newcolumn.add import add_column


def shout(batches):
    return ([line.upper() for line in lines] for lines in batches)


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.dictionary(pa.int8(), "str")])
def test_the_new_column_follows_its_source_and_the_rest_is_kept(tmp_path, kind):
    table = pa.table({"Text": pa.array(["a\nb", None, ""], kind), "tags": [[1], [], None]})
    pq.write_table(table, tmp_path / "in.parquet")
    add_column(tmp_path / "in.parquet", tmp_path / "out.parquet", "text", shout)
    written = pq.read_table(tmp_path / "out.parquet")
    assert written.column_names == ["Text", "msa", "tags"]
    assert written["msa"].to_pylist() == ["A\nB", None, ""]
    assert written.drop_columns("msa") == pq.read_table(tmp_path / "in.parquet")


@pytest.mark.parametrize(
    ("size", "column", "output", "cause"),
    [
        (None, "id", "out.parquet", "holds int64, not text"),
        (None, "tweet", "out.parquet", "tweet"),
        (None, "text", "out.csv", "only from and to Parquet"),
        (100, "text", "out.parquet", "is not sound Parquet"),
        (0, "text", "out.parquet", "is not sound Parquet"),
    ],
)
def test_refusals(tmp_path, size, column, output, cause):
    pq.write_table(pa.table({"id": [1], "text": ["a"]}), path := tmp_path / "in.parquet")
    path.write_bytes(path.read_bytes()[:size])
    with pytest.raises(InputError, match=cause):
        add_column(path, tmp_path / output, column, shout)
    assert not (tmp_path / output).exists()
