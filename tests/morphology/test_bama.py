"""Importing BAMA tables, tried on a small dictionary written in that format."""

import pytest

from dial2msa.io.errors import InputError
from dial2msa.morphology.analysis.bama import BamaSource
from dial2msa.morphology.analysis.candidates import find_candidates
from dial2msa.morphology.analysis.cuts import cut_word
from dial2msa.morphology.analysis.entries import Catalogue
from dial2msa.morphology.analysis.sources import Details

FILES = {
    "dictPrefixes": """; prefixes
||Pref-0|
w|wa|Pref-0|and <pos>wa/CONJ+</pos>
f|fa|Pref-0|so <pos>fa/CONJ+</pos>
Al|Al|NPref-Al|the <pos>Al/DET+</pos>
ll|lil|NPref-Al|to the <pos>li/PREP+Al/DET+</pos>
fbAl|fabiAl|NPref-Al|so by the <pos>fa/CONJ+bi/PREP+Al/DET+</pos>
y|ya|IVPref-y|he <pos>ya/IV3MS+</pos>
>|>a|IVPref-y|I <pos>>a/IV1S+</pos>
""",
    "dictStems": """;--- ktb
;; katab-u_1
ktb|katab|PV|write
ktb|kotub|IV|write
;; kitAb_1
ktb|kutub|N|books
""",
    "dictSuffixes": """||Suff-0|
t|at|PVSuff-t|she <pos>+at/PVSUFF_SUBJ:3FS</pos>
thn|athun~a|PVSuff-t|she them <pos>+at/PVSUFF_SUBJ:3FS+hun~a/PVSUFF_DO:3FP</pos>
th|athu|PVSuff-t|she it <pos>+at/PVSUFF_SUBJ:3FS+hu/PVSUFF_DO:3MS</pos>
h|hu|NSuff-h|his <pos>+hu/POSS_PRON_3MS</pos>
""",
    "tableAB": "Pref-0 PV\nPref-0 N\nNPref-Al N\nIVPref-y IV\n",
    "tableBC": "PV Suff-0\nPV PVSuff-t\nIV Suff-0\nN Suff-0\nN NSuff-h\n",
    "tableAC": "Pref-0 Suff-0\nPref-0 PVSuff-t\nPref-0 NSuff-h\nNPref-Al Suff-0\nIVPref-y Suff-0\n",
}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text.replace("|", "\t"), encoding="utf-8")
    return tmp_path


def entries(source, word):
    found = find_candidates([source], [word])
    catalogue = Catalogue([source])
    _, cuts, *_, choices = catalogue.readings(found)
    every = list(catalogue.cuts)
    details = map(Details._make, zip(*source.describe(choices[:, 1:]), strict=True))
    return [(every[cut], each) for cut, each in zip(cuts, details, strict=True)]


def readings(source, word):
    found = entries(source, word)
    return {("+".join(text for text, _ in cut_word(word, cut)), cut.tag) for cut, _ in found}


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("وكتب", {("و+كتب", "V"), ("و+كتب", "NOUN")}),
        ("للكتب", {("ل+ال+كتب", "NOUN")}),
        ("يكتب", {("يكتب", "V")}),
        # Each of the three tables rules one out.
        ("يكتبت", set()),
        ("الكتبه", set()),
        ("كتبه", {("كتب+ه", "NOUN")}),
        # Deleted, with every affix that holds it.
        ("فكتب", set()),
        ("فبالكتب", set()),
        ("كتبتهن", set()),
        # Added, and for verbs alone.
        ("وماكتبتوش", {("و+ما+كتب+ت+و+ش", "V")}),
        ("كتبش", {("كتب+ش", "V")}),
        ("نكتب", {("نكتب", "V")}),
    ],
)
def test_readings_follow_the_tables_and_the_rules(folder, word, expected):
    assert readings(BamaSource(folder), word) == expected


def test_features_come_from_the_tags(folder):
    ((_, details),) = entries(BamaSource(folder), "كتبت")
    assert details[:7] == ("bama", "كَتَب", "perfect", "3", "feminine", "singular", "write")


def test_own_rules_replace_those_for_algiers(folder):
    rules = folder / "rules.csv"
    rules.write_text("action,table,match,form\ndelete,prefix,CONJ,\nkeep,prefix,CONJ,ف\n", "utf-8")
    source = BamaSource(folder, rules)
    assert [bool(readings(source, word)) for word in ("فكتب", "وكتب", "كتبش")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("name", "row", "message"),
    [
        ("dictStems", "qlm\tqalam\tNx\tpen", "dictStems, line 7: unknown category 'Nx'"),
        ("dictStems", "qlm qalam N pen", "dictStems, line 7: has 1 tab-separated fields"),
        ("tableAB", "Pref-0", "tableAB, line 5: has 1 categories"),
    ],
)
def test_a_bad_row_is_reported_with_its_line(folder, name, row, message):
    with (folder / name).open("a") as file:
        file.write(row)
    with pytest.raises(InputError, match=message):
        BamaSource(folder)


def test_a_pair_that_nothing_uses_is_a_warning(folder, caplog):
    with (folder / "tableBC").open("a") as file:
        file.write("Ndu Suff-0")
    assert readings(BamaSource(folder), "يكتب")
    assert "tableBC, line 6: unknown category 'Ndu'" in caplog.text


def test_a_missing_file_is_named(folder):
    (folder / "tableAC").unlink()
    with pytest.raises(InputError, match="has no file tableAC"):
        BamaSource(folder)


def test_rules_are_read_in_any_letter_case(folder):
    (folder / "rules.tsv").write_text("action\ttable\tmatch\nDelete\tPREFIX\tdet\n", "utf-8")
    spellings = {entry.spelling() for entry in BamaSource(folder, folder / "rules.tsv").prefixes}
    assert spellings == {"", "و", "ف", "ي", "ا"}


def test_an_empty_table_is_refused(folder):
    (folder / "tableAB").write_text("", "utf-8")
    with pytest.raises(InputError, match="tableAB: has no pairs"):
        BamaSource(folder)
