import numpy as np
import pytest

from dial2msa.dialects.comparison import compare
from dial2msa.dialects.options import Options
from dial2msa.io.errors import InputError

LINES = {
    "msa": ["ماذا تريد", "لا أعرف"],
    "egy": ["عايز ايه", "لا اعرف"],
    "lev": ["شو تريد", "ما بعرف"],
}
ROWS = list(zip(*LINES.values(), strict=True))
PAIRS = [(code, LINES[code][at], LINES["msa"][at]) for code in ("egy", "lev") for at in (0, 1)]


def csv(header, rows):
    return "\n".join([header, *map(",".join, rows)])


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return [folder / name for name in files]


@pytest.mark.parametrize(
    "files",
    [
        {f"{name}.txt": "\n".join(lines) for name, lines in LINES.items()},
        {"wide.csv": csv("id,topic,msa,egy,lev", [("1", "talk", *row) for row in ROWS])},
        {"wide.csv": csv(",msa,egy,lev", [("one", *row) for row in ROWS])},
        {"pairs.csv": csv("variety,dialect,msa", PAIRS + PAIRS[:1])},
        {
            "egy_train.csv": csv("dialect,msa", [pair[1:] for pair in PAIRS[:2]]),
            "lev_train.csv": csv("dialect,msa", [pair[1:] for pair in PAIRS[:1:-1]]),
        },
        {"labels.csv": csv("label,text", [(n, line) for n in LINES for line in LINES[n]])},
    ],
)
def test_every_layout_gives_the_same_varieties(tmp_path, files):
    comparison = compare(write(tmp_path, files))
    assert comparison.results[0].names == list(LINES)
    assert comparison.sizes["egy"] == {"sentences": 2, "words": 4, "vocabulary": 4}
    np.testing.assert_allclose(comparison.results[0].similarity[0], [1, 2 / 6, 1 / 7])


def test_pairs_are_matched_by_their_msa_and_not_by_their_order(tmp_path):
    paths = write(tmp_path, {"p.csv": csv("variety,dialect,msa", PAIRS[2:] + PAIRS[1::-1])})
    result = compare(paths, Options(metric="cosine", only=["MSA", "egy"])).results[0]
    assert result.names == ["msa", "egy"]
    assert result.matrix[0, 1] == pytest.approx(0.5)  # One sentence is equal, one unrelated.


def test_files_of_one_stem_stay_apart(tmp_path):
    paths = write(tmp_path, {"egy/a.txt": "x", "lev/a.txt": "x y"})
    assert compare(paths).results[0].names == ["egy/a", "lev/a"]


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"a.txt": "x", "b.txt": "\n"}, Options(), "b.txt: is empty"),
        ({"a.txt": "x", "b.txt": "12 ؟"}, Options(), "b.txt: the corpus of b is empty"),
        ({"t.csv": "msa,egy,lev\nx y z,,x y z"}, Options(), "the column egy is empty"),
        ({"a.txt": "x"}, Options(), "only one variety, a,"),
        ({"a.txt": "x", "b.txt": "x\ny"}, Options(parallel=True), "has 1 lines, but .* has 2"),
        ({"a.txt": "x", "b.txt": "y"}, Options(only=["c"]), "no variety 'c'; .* are a, b"),
        ({"a.txt": "x", "b.txt": "y"}, Options(metric="bleu"), "unknown metric 'bleu'"),
        ({"a.tsv": "\tx\ty\nA\ta\tb"}, Options(metric="lsi"), "lsi needs running text"),
    ],
)
def test_bad_input_is_named(tmp_path, files, options, message):
    with pytest.raises(InputError, match=message):
        compare(write(tmp_path, files), options)


def test_corpora_with_no_word_in_common_get_a_warning(tmp_path, caplog):
    assert compare(write(tmp_path, {"a.txt": "x", "b.txt": "y"})).results[0].matrix[0, 1] == 1
    assert "a and b have no word in common" in caplog.text
