import pandas as pd
import pyarrow as pa
import pytest

from dial2msa import InputError, Lexicon
from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.read import read_corpora
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.files import read_lexicon

ROWS = [("شو", "ماذا"), ("هلق", "الآن")]
COLUMNS = {"MSA": ["ماذا", "الآن"], "dialect": ["شو", "هلق"]}
SHAPES = {
    "tuples": lambda: ROWS,
    "lists": lambda: list(map(list, ROWS)),
    "iterator": lambda: iter(ROWS),
    "dict": lambda: dict(ROWS),
    "dicts": lambda: [dict([row]) for row in ROWS],
    "columns": lambda: COLUMNS,
    "records": lambda: [{"source": old, "target": new} for old, new in ROWS],
    "pandas": lambda: pd.DataFrame(COLUMNS, index=[7, 3]),
    "array": lambda: pd.DataFrame(ROWS).to_numpy(),
    "arrow": lambda: pa.table(COLUMNS),
}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_every_shape_gives_the_same_pairs_and_entries(shape):
    (corpus,) = read_corpora(shape())
    assert corpus.pairs == [Pair(*row, None) for row in ROWS]
    assert Lexicon.load(shape(), lazy=True).entries == [Entry(*row) for row in ROWS]


def test_paths_and_values_mix(tmp_path):
    (tmp_path / "egy.csv").write_text("dialect,msa\nايه,ماذا\n", "utf-8")
    corpora = read_corpora([tmp_path / "egy.csv", ROWS, pd.DataFrame(COLUMNS), {"وين": "أين"}])
    assert [len(corpus.pairs) for corpus in corpora] == [1, 2, 2, 1]
    assert len(read_corpora([ROWS, ROWS])) == 2


def test_labels_weights_and_empty_cells():
    frame = pd.DataFrame({**COLUMNS, "variety": ["Syria", None], "confidence": [None, 0.5]})
    for given in (frame, frame.convert_dtypes(), [(*ROWS[0], "Syria"), (*ROWS[1], None, 0.5)]):
        assert [pair[2:] for pair in read_corpora(given)[0].pairs] == [("syr", 1), (None, 0.5)]


def test_a_word_with_several_senses():
    assert read_lexicon({"بس": ["لكن", "فقط"]}) == [Entry("بس", "لكن"), Entry("بس", "فقط")]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (3, "must be a path, a list of pairs.*not int"),
        (b"pairs.csv", "not bytes"),
        ([("شو", "ماذا"), ("هلق",)], r"row 2 of corpora must be \(dialect, msa\)"),
        ([("شو", 1)], "must be a string, not int"),
        ({"شو": 1}, "must be a string, not int"),
        ({"dialect": [b"a"], "msa": ["ماذا"]}, "must be a string, not bytes"),
        ({"dialect": ["شو"], "msa": []}, "columns of 0 and 1 rows"),
        (pd.DataFrame({"a": ["شو"], "b": ["ماذا"]}), "has the columns 'a', 'b'"),
        ([("شو", "ماذا", "klingon")], "line 1: unknown dialect"),
        ({}, "holds no pairs"),
    ],
)
def test_what_is_no_corpus_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        read_corpora(given)
