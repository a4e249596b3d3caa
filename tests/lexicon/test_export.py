import json
from xml.etree import ElementTree

from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.export import export_lexicon

SEE = {"variety": "egy", "pos": "verb", "gloss": "see", "lemma": "شاف", "msa_lemma": "رأى"}
ENTRIES = [
    Entry("بيشوف", "يرى", **SEE, example="<b>\x0bبيشوف & كده", status="checked"),
    Entry("شفت", "رأيت", **SEE, notes=(("comment", "ask"),)),
    Entry("شفت", "شفيت", **SEE, status="rejected"),
    Entry("عربية/عربيات", "سيارة/سيارات", "egy", "noun"),
    Entry("#أه, طيب", "نعم => \\حسنا", "lev"),
    Entry("طب", "...", "lev"),
]
RULES = [
    "بيشوف => بيشوف, يرى",
    "شفت => شفت, رأيت",
    "عربية, عربيه => عربية, عربيه, سيارة",
    "عربيات => عربيات, سيارات",
    "\\#أه\\, طيب, \\#اه\\, طيب => \\#أه\\, طيب, \\#اه\\, طيب, نعم \\=> \\\\حسنا",
]


def test_synonyms(tmp_path):
    export_lexicon(tmp_path / "s.txt", ENTRIES, "solr")
    assert (tmp_path / "s.txt").read_text("utf-8").splitlines() == RULES
    export_lexicon(tmp_path / "s.json", ENTRIES, "elasticsearch")
    body = json.loads((tmp_path / "s.json").read_bytes())
    assert body == {"synonyms_set": [{"synonyms": rule} for rule in RULES]}


def lift(path, entries):
    export_lexicon(path, entries)
    return ElementTree.parse(path).findall("entry")


def test_lift_has_an_entry_for_each_lemma(tmp_path):
    see, car, *_ = lift(tmp_path / "words.lift", ENTRIES)

    def texts(entry, path):
        return [each.text for each in entry.findall(f"{path}/text")]

    assert texts(see, "lexical-unit/form[@lang='ar-x-egy']") == ["شاف"]
    assert texts(see, "variant/form") == ["بيشوف", "شفت"]
    assert texts(see, "variant/field/form") == ["يرى", "رأيت"]
    assert texts(see, "sense/gloss") == ["رأى", "see"]
    assert texts(see, "sense/example/form") == ["<b>\ufffdبيشوف & كده"]
    assert texts(see, "sense/note[@type='comment']/form") == ["ask"]
    assert [len(see.findall(f"{each}/trait")) for each in ("variant", "sense")] == [1, 0]
    assert texts(car, "*/form") == ["عربية", "عربيات"]
    assert lift(tmp_path / "fewer.lift", ENTRIES[3:])[0].attrib == car.attrib
