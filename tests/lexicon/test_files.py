import json
import re

import pytest

from dial2msa.io.errors import InputError
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.export import export_lexicon
from dial2msa.lexicon.files import read_lexicon
from dial2msa.lexicon.sources import load_entries

ENTRIES = [
    Entry("كتير", "كثير", "lev", "adj", "much", 0.75, 0.5, 1200, "word form", 'a, "b"', "c", "d"),
    Entry("-لك", "=لك", "egy", example="@user +1"),
]


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.jsonl", "out.tsv.gz"])
def test_round_trip(tmp_path, name):
    export_lexicon(tmp_path / name, ENTRIES)
    assert read_lexicon(tmp_path / name) == ENTRIES


@pytest.mark.parametrize(
    ("encoding", "tab"), [("utf-8-sig", ";"), ("cp1256", ";"), ("utf-16", "\t")]
)
def test_as_excel_saves_it(tmp_path, encoding, tab):
    text = (
        "My words;;;\r\n;;;\r\n MSA ;Count;Dialect;Probability\r\nكثير;1.200;كتير;0,75\r\n;;;\r\n"
    )
    (tmp_path / "egy.csv").write_bytes(text.replace(";", tab).encode(encoding))
    expected = Entry("كتير", "كثير", "egy", probability=0.75, count=1200)
    assert read_lexicon(tmp_path / "egy.csv") == [expected]


def test_every_bad_row_is_named(tmp_path):
    rows = ["dialect,msa,probability", "بس,لكن,", "كتير,,", "شو,ماذا,7", "???,????,"]
    (tmp_path / "words.csv").write_text("\n".join(rows), "utf-8")
    with pytest.raises(InputError) as error:
        read_lexicon(tmp_path / "words.csv")
    assert re.findall(r"line (\d)", str(error.value)) == ["3", "4", "5"]


def test_maknuune_layout(tmp_path):
    rows = [
        "entry,lemma,form,pos,features,gloss_msa,gloss_en",
        "1,حكى,حكى,VERB,p.,,speak",
        "1,حكى,احكي,VERB,c.,,",
        "1,حكى,يحكي,VERB,i.,يتكلم; يقول,",
        "1,حكى,حكي فاضي,PHRASE,,,nonsense",
    ]
    (tmp_path / "m.tsv").write_text("\n".join(rows).replace(",", "\t"), "utf-8")
    assert [entry[:5] for entry in load_entries(tmp_path / "m.tsv")] == [
        ("حكى/يحكي", "يتكلم", "pal", "verb", "speak"),
        ("حكى/يحكي", "يقول", "pal", "verb", "speak"),
        ("حكي فاضي", "", "pal", "phrase", "nonsense"),
    ]


def test_markup_stays_text_in_the_page(tmp_path):
    markup = "</script><script>alert(1)</script>"
    export_lexicon(tmp_path / "page.html", [Entry("إيه", "ماذا", example=markup)])
    page = (tmp_path / "page.html").read_text("utf-8")
    (row,) = json.loads(re.search('type="application/json">(.*?)</script>', page)[1])
    assert row["example"] == markup
    assert row["keys"][:2] == ["ايه", "ماذا"]
