import pickle
from functools import partial

import pytest

from dial2msa import InputError, reading
from dial2msa.arrays.parallel import in_background
from dial2msa.io.files import read_text
from dial2msa.io.reading import call_with
from dial2msa.lexicon.sources import shipped_pairs

TEXT = "مش عارف اعمل ايه دلوقتي\nشو بدك تعمل هلق؟\nذهب الولد إلى المدرسة، ثم عاد\n"


def saved(path, text, encoding):
    # Python's MacArabic would write even a space as a byte over 127, as no Mac does.
    single = (c.encode("ascii" if c.isascii() else encoding, "ignore") for c in text)
    path.write_bytes(text.encode(encoding) if "utf" in encoding else b"".join(single))
    return path


@pytest.mark.parametrize(
    "encoding", ["iso-8859-6", "mac-arabic", "cp720", "utf-16-le", "utf-16-be"]
)
def test_another_encoding_is_refused_until_it_is_named(tmp_path, encoding):
    text = TEXT.replace("؟", "").replace("،", "") if encoding == "cp720" else TEXT
    path = saved(tmp_path / "a", text, encoding)
    with pytest.raises(InputError, match="--encoding"):
        read_text(path)
    with reading(encoding=encoding):
        assert read_text(path) == in_background(read_text, 2)(path).result() == text


@pytest.mark.parametrize("filler", [10, (1 << 20) - 1, 1 << 20, 3 << 20])
def test_windows_1256_is_read_after_any_amount_of_ascii(tmp_path, filler):
    text = ("ascii row\n" * 400_000)[:filler] + TEXT
    (path := tmp_path / "a").write_bytes(text.encode("cp1256"))
    assert read_text(path) == text


@pytest.mark.parametrize(
    "text", ["راني في l'école déjà à côté\n", "dialect,msa\nشو بدك,ماذا تريد\n"]
)
def test_short_or_mixed_windows_1256_is_read(tmp_path, text):
    assert read_text(saved(tmp_path / "a", text, "cp1256")) == text


@pytest.mark.parametrize("named", ["cp720", "utf-16-le"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_files_beside_it_are_not_read_in_the_named_encoding(tmp_path, named, encoding):
    first = shipped_pairs()[0]
    with reading(encoding=named, columns="x,y"):
        assert read_text(saved(tmp_path / "a", TEXT, encoding)) == TEXT
        assert read_text(saved(tmp_path / "b", "order = 3\n", encoding)) == "order = 3\n"
        assert shipped_pairs()[0] == first


@pytest.mark.parametrize(
    "given", [{"encoding": "arabic-9"}, {"encoding": "hex"}, {"columns": "a"}, {"columns": "a,a"}]
)
def test_bad_options_are_refused(given):
    with pytest.raises(InputError), reading(**given):
        pass


def test_an_encoding_reaches_work_for_another_process(tmp_path):
    texts, path = [], saved(tmp_path / "a", TEXT, "iso-8859-6")
    work = pickle.loads(pickle.dumps(partial(call_with, "iso-8859-6")))
    work(lambda file: texts.append(read_text(file)), path)
    assert texts == [TEXT]
