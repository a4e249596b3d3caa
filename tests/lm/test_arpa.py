import gzip

import numpy as np
import pytest

from dial2msa.arrays.vocabulary import encode
from dial2msa.io import files
from dial2msa.io.errors import InputError
from dial2msa.lm.arpa import read_arpa, write_arpa
from dial2msa.lm.estimate import estimate
from dial2msa.lm.scoring import load_kenlm

ARPA = """\\data\\
ngram 1=4
ngram 2=2

\\1-grams:
-0.5\t</s>
-99\t<s>\t-0.25
-1.5\t<unk>
-0.75\tنعم\t-1.25e-1

\\2-grams:
-0.2\t<s> نعم
-0.3\tنعم </s>

\\end\\
"""


@pytest.mark.parametrize("name", ["m.arpa", "m.arpa.gz", "m.arpa.bz2", "m.arpa.xz"])
def test_a_model_is_read_back_as_written(tmp_path, zipf_text, monkeypatch, name):
    odd = ["<s>", "</s>", "<unk>", "<UNK>", "<s>\\", "\\end\\", "|||", "a\xa0b", "😀", "1e5"]
    model = estimate(encode([odd, *map(str.split, zipf_text(200))]), 4)
    write_arpa(model, tmp_path / name)
    monkeypatch.setattr(files, "_BLOCK_BYTES", 5000)
    again = read_arpa(tmp_path / name)
    assert again.words == model.words
    for ours, theirs in zip(model.ngrams, again.ngrams, strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-6)


@pytest.mark.parametrize("word", ["", "a b", "a\tb", "a\nb", "a\0b", "a\fb"])
def test_a_word_that_arpa_cannot_hold_is_not_written(tmp_path, word):
    with pytest.raises(ValueError, match="white space"):
        write_arpa(estimate(encode([["x", word, "y"]])), tmp_path / "m.arpa")


@pytest.mark.parametrize(
    "content",
    [
        ARPA.encode(),
        ARPA.encode("utf-8-sig"),
        ARPA.encode("utf-16"),
        ARPA.encode("cp1256"),
        ARPA.replace("\n", "\r\n").encode(),
        ARPA.replace("\t", "  ").encode(),
        ARPA.replace("ngram 1=4", "ngram  1=     4").encode(),
        ARPA.replace("<unk>", "<UNK>").encode(),
        ARPA.replace("-99", "-inf").encode(),
        f"Made by another tool\n\n{ARPA}".rstrip().encode(),
    ],
    ids=range(10),
)
def test_forms_of_one_model_score_alike(tmp_path, content):
    (path := tmp_path / "m.arpa").write_bytes(content)
    model = load_kenlm(path)
    assert model.score("نعم") == pytest.approx(-0.2 - 0.3)
    assert model.score("نعم لا") == pytest.approx(-0.2 - 0.125 - 1.5 - 0.5)


def test_a_closed_vocabulary_gets_an_unknown_word(tmp_path):
    (path := tmp_path / "m.arpa").write_text(
        ARPA.replace("-1.5\t<unk>\n", "").replace("1=4", "1=3"), "utf-8"
    )
    model = read_arpa(path)
    assert (model.words[0], model.ngrams[0].scores[0]) == ("<unk>", -100)


@pytest.mark.parametrize("read", [read_arpa, load_kenlm])
@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("\\end\\\n", "", 14, "cut short"),
        ("\\data\\", "data", 5, r"expected \\data"),
        ("ngram 1=4\nngram 2=2\n", "", 1, "ngram 1=COUNT"),
        ("ngram 2=2", "ngram 3=2", 3, "ngram 2=COUNT"),
        ("ngram 2=2", "ngram 2=-2", 3, "ngram 2=COUNT"),
        ("ngram 2=2", "\n".join(f"ngram {n}=2" for n in range(2, 8)), 8, "order is above 6"),
        ("ngram 2=2", "ngram 2=99999999999", 11, "header says 99,999,999,999"),
        ("ngram 1=4", "ngram 1=3", 5, "4 1-grams follow"),
        ("\\2-grams:", "\\3-grams:", 11, r"expected \\2-grams"),
        ("-0.75", "nan", 9, "not a number"),
        ("-0.75", "-0,75", 9, "not a number"),
        ("-0.75", "-1e", 9, "not a number"),
        ("-0.75", "-1e99", 9, "not a number"),
        ("-0.75", "0.75", 9, "above 0"),
        ("-0.25", "x", 7, "not a number"),
        ("<s> نعم", "<s>", 12, "a 2-gram"),
        ("<s> نعم", "<s> لا", 12, "last word"),
        ("<s> نعم", "لا نعم", 12, "context"),
        ("نعم </s>", "<s> نعم", 13, "listed twice"),
        ("<unk>", "نعم", 9, "listed twice"),
        ("-0.5\t</s>", "-0.5\tلا", 5, "lack </s>"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(tmp_path, read, old, new, line, cause):
    (path := tmp_path / "m.arpa").write_text(ARPA.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=f"m.arpa, line {line}: .*{cause}"):
        read(path)


def test_a_file_cut_anywhere_is_refused(tmp_path):
    plain = ARPA.rstrip().encode()
    for name, content in {"m.arpa": plain, "m.arpa.gz": gzip.compress(plain)}.items():
        for size in range(len(content)):
            (tmp_path / name).write_bytes(content[:size])
            with pytest.raises(InputError, match=name):
                read_arpa(tmp_path / name)


@pytest.mark.parametrize(
    ("read", "cause"), [(read_arpa, "is a KenLM binary"), (load_kenlm, "KenLM cannot read it")]
)
def test_a_damaged_binary_file_is_refused(tmp_path, read, cause):
    header = b"mmap lm http://kheafield.com/code format version 4\n"
    (path := tmp_path / "m.bin").write_bytes(header + bytes(range(256)))
    with pytest.raises(InputError, match=cause):
        read(path)


def test_words_of_every_length_are_written_whole(tmp_path):
    words = ["x" * length for length in range(1, 70)]
    model = estimate(encode([words, words[::-1]]))
    write_arpa(model, tmp_path / "a.arpa")
    read = read_arpa(tmp_path / "a.arpa")
    assert read.words == model.words
    assert np.array_equal(read.word_columns(3), model.word_columns(3))
