import pytest
from hypothesis import given
from hypothesis import strategies as st

from dial2msa.io import files
from dial2msa.lm.text import read_encoded, read_normalized
from dial2msa.text.tokenize import normalized_tokens, normalized_words

LINES = [
    "شو؟ هيك، إلى المدرسةِ (الكبيرة).",
    "",
    " \t ",
    "كتـــير ﻻ هههههه الللله جمييييل اااه ه\u200fذا \u0627\u0654نا \u0640\u0640 \u064e",
    "@user_1 #يوم_حلو https://example.org/a?b=1&c=2 ب100 3.5 ٢٠٢٤م ﷺ 👨\u200d👩\u200d👧 🇪🇬",
    "<s> </s> <unk> ||| [X] &amp; ((( a\xa0b\u2028c \u200f",
    "إلى الى أَلَى",
]


def decoded(text):
    return [[text.words[word] for word in row] for row in text.sentences.to_rows()]


@pytest.mark.parametrize("tokens", [normalized_tokens, normalized_words, None])
@pytest.mark.parametrize("block", [1 << 20, 4096])
def test_equals_tokenising_line_by_line(tmp_path, monkeypatch, zipf_text, tokens, block):
    monkeypatch.setattr(files, "_BLOCK_BYTES", block)
    lines = [*LINES, *zipf_text(900, words=5000), *LINES]
    (path := tmp_path / "a.txt").write_text("\n".join(lines), "utf-8")
    text = read_encoded([path, path], tokens, jobs=2)
    split = tokens or (lambda line: [word.decode() for word in line.encode().split()])
    assert decoded(text) == list(map(split, lines)) * 2
    assert len(set(text.words)) == len(text.words)


@pytest.mark.parametrize("tokens", [normalized_tokens, None])
def test_no_text(tmp_path, tokens):
    (path := tmp_path / "a.txt").touch()
    assert decoded(read_encoded([path], tokens)) == decoded(read_encoded([], tokens)) == []
    assert decoded(read_normalized([path])) == []


@given(st.lists(st.text(sorted(set("".join(LINES))), max_size=30), max_size=8))
def test_normalising_in_bulk_changes_nothing(tmp_path_factory, lines):
    lines, path = [*lines, *LINES], tmp_path_factory.getbasetemp() / "bulk.txt"
    path.write_text("\n".join(lines), "utf-8")
    text = read_normalized([path])
    assert decoded(text) == list(map(normalized_tokens, lines))
    assert len(set(text.words)) == len(text.words)
