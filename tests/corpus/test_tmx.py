import pytest

from dial2msa import InputError
from dial2msa.corpus.read import read_corpus

DIALECT, MSA = "مش عايز اروح", "لا أريد أن أذهب"


def read(folder, *units, source="*all*", encoding="utf-8", doctype='SYSTEM "tmx14.dtd"'):
    body = "".join(
        "<tu><note>x</note>"
        + "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in unit)
        + "</tu>"
        for unit in units
    )
    (folder / "a.tmx").write_text(
        f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE tmx {doctype}>\n'
        f'<tmx version="1.4"><header srclang="{source}"/><body>{body}</body></tmx>',
        encoding=encoding,
    )
    return [pair[:3] for pair in read_corpus(folder / "a.tmx").pairs]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("dialect", "msa", "label"),
    [
        ("ar-EG", "ar", "egy"),
        ("apc", "ARB", "lev"),
        ("ar_MA", "ar-SA", "mar"),
        ("ar", "ar-SA", None),
        ("ar", "ar", None),
    ],
)
def test_the_sides_are_found_in_any_order(tmp_path, dialect, msa, label, step):
    unit = [(dialect, DIALECT), ("en", "No"), (msa, MSA)][::step]
    assert read(tmp_path, unit, encoding="utf-16") == [(DIALECT, MSA, label)]


def test_the_markup_of_the_original_is_left_out(tmp_path):
    marked = '<bpt i="1">&lt;b></bpt>مش<ept i="1">&lt;/b></ept>\n <hi>عايز</hi> اروح<ph>x</ph>'
    assert read(tmp_path, [("arz", marked), ("ar", MSA)], [("ar", MSA)]) == [(DIALECT, MSA, "egy")]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("No", {}, "two Arabic texts"),
        ("&a;", {"doctype": '[<!ENTITY a "b">]'}, "entities"),
        ("<hi>" * 60 + "</hi>" * 60, {}, "levels deep"),
        ("<hi>", {}, "not well-formed"),
    ],
)
def test_bad_files_are_refused(tmp_path, text, options, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, [("en", text), ("ar", MSA)], **options)
