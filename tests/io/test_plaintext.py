import pytest

from dial2msa import InputError, reading
from dial2msa.io.plaintext import text_lines
from dial2msa.io.tables import write_table

POSTS = ["شو بدك, يا زلمة", "مش عارف"]


@pytest.mark.parametrize("has_suffix", [True, False])
@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".json", ".xlsx"])
def test_a_table_is_never_taken_for_plain_text(tmp_path, suffix, has_suffix):
    write_table(path := tmp_path / f"a{suffix}", ["id", "post"], enumerate(POSTS))
    path = path if has_suffix else path.rename(tmp_path / "a")
    with pytest.raises(InputError, match="--column"):
        list(text_lines(path))
    with reading(column="post"):
        assert list(text_lines(path)) == POSTS


@pytest.mark.parametrize("name", ["a", "a.txt", "a.csv"])
def test_sentences_with_commas_are_not_taken_for_a_table(tmp_path, name):
    lines = [*POSTS, "", "ok, تمام"]
    (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    assert list(text_lines(tmp_path / name)) == lines
