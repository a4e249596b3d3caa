import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from dial2msa.corpus.newcolumn.add import add_columns
from dial2msa.translate.explain import Span, Translation
from dial2msa.translate.review import review_columns


class Doubter:
    """Its confidence in a word is a tenth of the word's length."""

    def explain_batches(self, batches, dialect, jobs, keep_latin):
        for lines in batches:
            yield [
                Translation(line, line.upper(), "egy" if "x" in line else "lev", spans, [])
                for line in lines
                for spans in [[Span(0, 0, w, 0, 0, w, "", "", len(w) / 10) for w in line.split()]]
            ]


HEADER = ["text", "msa", "detected_dialect", "msa_confidence", "doubtful_words", "n"]
ROWS = [["ab\nxyz abcdef", "AB\nXYZ ABCDEF", "egy", 0.2, "ab، xyz", 1], [None] * 5 + [2]]
GIVEN = [{"text": row[0], "n": row[-1]} for row in ROWS]


def write_xlsx(path):
    book = openpyxl.Workbook()
    for row in [GIVEN[0].keys(), *(each.values() for each in GIVEN)]:
        book.active.append(list(row))
    book.save(path)


def read_xlsx(path):
    header, *rows = openpyxl.load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


FORMATS = {
    ".xlsx": (write_xlsx, read_xlsx),
    ".json": (
        lambda path: path.write_text(json.dumps(GIVEN)),
        lambda p: json.loads(p.read_bytes()),
    ),
    ".parquet": (
        lambda path: pq.write_table(pa.Table.from_pylist(GIVEN), path),
        lambda path: pq.read_table(path).to_pylist(),
    ),
}


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_confidence_is_a_number_and_the_other_columns_move_over(tmp_path, suffix):
    (write, read), old, new = FORMATS[suffix], tmp_path / f"a{suffix}", tmp_path / f"b{suffix}"
    write(old)
    add_columns(old, new, "text", review_columns(Doubter(), "auto"))
    assert read(new) == [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def test_a_title_widens_with_the_table(tmp_path):
    (tmp_path / "a.csv").write_text("Posts;\ntext;n\nab;1\n")
    add_columns(tmp_path / "a.csv", tmp_path / "b.csv", "text", review_columns(Doubter(), "auto"))
    assert (
        tmp_path / "b.csv"
    ).read_text() == f"Posts;;;;;\n{';'.join(HEADER)}\nab;AB;lev;0.2;ab;1\n"
