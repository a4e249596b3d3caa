import pytest

from dial2msa import InputError, reading
from dial2msa.corpus.labels import dialect_in, parse_label
from dial2msa.corpus.read import read_corpus

PAIRS = [("شو بدك تعمل هلق", "ماذا تريد أن تفعل الآن"), ("مش عارف اعمل ايه", "لا أعرف ماذا أفعل")]


def read(path, header, row="{0},{1}", pairs=PAIRS):
    lines = [header, *(row.format(*pair) for pair in pairs)]
    path.write_text("\n".join(lines).lstrip(), encoding="utf-8")
    return read_corpus(path).pairs


def texts(pairs):
    return [pair[:2] for pair in pairs]


@pytest.mark.parametrize("name", ["a.csv", "a"])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("0,1", "{0},{1}"),
        (",0,1", "7,{0},{1}"),
        ("input,output", "{0},{1}"),
        ("source_lang,target_lang", "{0},{1}"),
        ("source_lang,target_lang,source,target", "ar,ar,{0},{1}"),
        ("dialect,msa,source", "{0},{1},twitter"),
        ("النص,الترجمة", "{0},{1}"),
        ("الجملة بالفصحى,الجملة بالعامية", "{1},{0}"),
        ("اللغة العربية الفصحى,النص باللهجة", "{1},{0}"),
    ],
)
def test_usual_titles_are_read(tmp_path, name, header, row):
    assert texts(read(tmp_path / name, header, row)) == PAIRS


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("dialect,msa,variety", "{0},{1},مصري"),
        ("اللهجة,العامية,الفصحى", "اللهجة المصرية,{0},{1}"),
        ("العامية المصرية,الفصحى", "{0},{1}"),
        ("", "3,{0},{1},EGY"),
    ],
)
def test_labels_may_be_arabic(tmp_path, header, row):
    assert [pair[:3] for pair in read(tmp_path / "a.csv", header, row)] == [
        (*pair, "egy") for pair in PAIRS
    ]


@pytest.mark.parametrize(
    ("header", "row"),
    [("", "{},{}"), ("", "{}\t{}"), ("", "{} ||| {}"), ("0,1", "{},{}"), ("src,tgt", "{},{}")],
)
def test_the_dialect_side_is_recognised(tmp_path, caplog, header, row):
    path = tmp_path / ("a.txt" if "|" in row else "a.csv")
    assert texts(read(path, header, row)) == PAIRS and not caplog.text
    assert texts(read(path, header, row, [pair[::-1] for pair in PAIRS])) == PAIRS
    assert "the MSA comes first" in caplog.text


def test_the_dialect_side_is_recognised_with_no_strong_word(tmp_path):
    words = ["الطوموبيل", "الكوزينة", "السبيطار", "الماكلة", "الدراري", "البيرو", "الفرملي"]
    msa = ["السيارة", "المطبخ", "المستشفى", "الطعام", "الأولاد", "المكتب", "الممرض"]
    pairs = list(zip(words, msa, strict=True))
    assert texts(read(tmp_path / "a.csv", "", "{1},{0}", pairs)) == pairs


@pytest.mark.parametrize("columns", ["Said,meant,where", "3,1,2", [3, 1, 2]])
def test_columns_are_given_by_name_or_position(tmp_path, columns):
    table = tmp_path / "a.csv", "meant,where,said", "{1},lev,{0}"
    with pytest.raises(InputError, match="--columns"):
        read(*table)
    with reading(columns=columns):
        assert read(*table) == [(*pair, "lev", 1.0) for pair in PAIRS]


def test_given_columns_are_obeyed_where_the_text_says_otherwise(tmp_path):
    with reading(columns="2,1"):
        assert texts(read(tmp_path / "a.csv", "")) == [pair[::-1] for pair in PAIRS]


def test_a_misspelt_column_is_refused_but_a_later_table_may_have_the_usual_ones(tmp_path):
    with reading(columns="said,meant"):
        with pytest.raises(InputError, match="has no column 'said'"):
            read(tmp_path / "a.csv", "dialect,msa")
        assert read(tmp_path / "a.csv", "said,meant") == read(tmp_path / "b.csv", "dialect,msa")


def test_labels_are_not_taken_for_the_dialect_text(tmp_path):
    with pytest.raises(InputError, match="--columns"):
        read(tmp_path / "a.csv", "utterance,msa,dialect", "{0},{1},lev")


def test_a_row_with_neither_text_is_counted(tmp_path, caplog):
    read(tmp_path / "a.csv", "id,dialect,msa", "5,{},{}", [*PAIRS, ("", "")])
    assert "left out 1 row with neither text, by line: 4" in caplog.text


@pytest.mark.parametrize(
    ("name", "code"),
    [
        *((name, None) for name in ["pairs-mar-2024.csv", "15Mar.csv", "2024_MAR.tsv", "jan-mar"]),
        *((name, "mar") for name in ["mar.csv", "train_mar.tsv", "MAR2MSA.xls", "v2.mar"]),
        ("egy-mar-24.csv", "egy"),
        ("جمل_مصرية.csv", "egy"),
    ],
)
def test_a_date_is_no_label(name, code):
    assert dialect_in(name) == code


@pytest.mark.parametrize(
    "name",
    ["train-de.csv", "so-far.csv", "we-are-done.tsv", "ma-thesis.csv", "ar-ps.tsv", "ssh", "جدة"],
)
def test_a_short_code_in_a_file_name_is_no_label(name):
    assert dialect_in(name) is None


def test_a_country_or_a_language_tag_in_a_file_name_is_a_label():
    names = ["Yemen_train.csv", "chats.ar-LY.tsv", "ar_SD.csv", "جمل_السودان.csv", "saudi-arabia"]
    assert list(map(dialect_in, names)) == ["yem", "lib", "sdn", "sdn", "ksa"]


def test_moroccan_is_not_maghrebi():
    assert [parse_label(name) for name in ("مغربية", "مغاربي")] == ["mar", "mgr"]


def test_an_empty_margin_is_no_column_and_a_late_cell_in_it_is_named(tmp_path, caplog):
    caplog.set_level("INFO")
    rows = [(*PAIRS[0], "")] * 100 + [(*PAIRS[1], "check")]
    read(tmp_path / "a.csv", "dialect,msa,", "{},{},{}", rows)
    assert [text.split(": ", 1)[1] for text in caplog.messages] == [
        "left out 1 cell in a column with no title: 'check'."
    ]
