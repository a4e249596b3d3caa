import csv

import pytest

from dial2msa.io.build import DATA
from dial2msa.io.errors import InputError
from dial2msa.text.varieties import find_code, find_variety, group_of, parse_code


def test_codes_and_names_in_any_case_lead_to_a_group():
    names = ["EGY", " Annaba ", "beirut", "Mosul", "uae"]
    assert list(map(parse_code, names)) == ["egy", "anb", "bei", "mos", "uae"]
    assert list(map(group_of, names)) == ["egy", "mgr", "lev", "irq", "glf"]


@pytest.mark.parametrize(
    ("code", "names"),
    {
        "egy": "Egypt|Egyptian Arabic|EG|arz|arz_Arab|ar-EG|ar_eg|ar-arz|اللهجة المصرية|مصر",
        "sdn": "Sudan|Sudanese|SD|SDN|apd|ar-SD|سوداني|السودان",
        "yem": "Yemen|Yemeni|YE|ayn|acq_Arab|ar-Arab-YE|Sana'a|يمنية|اليمن",
        "lib": "Libya|Libyan|LY|LBY|ayl|ar-LY|ليبي|ليبيا",
        "ksa": "Saudi Arabia|saudi_arabia|SA|SAU|ars|السعودية|المملكة العربية السعودية",
        "uae": "United Arab Emirates|AE|ARE|الإمارات",
        "alg": "Algeria|DZ|DZA|الدارجة الجزائرية",
        "leb": "Lebanon|LB|LBN|apc-LB",
        "msa": "MSA|Modern Standard Arabic|arb_Arab|ar-001|arb-EG|العربية الفصحى",
    }.items(),
)
def test_the_usual_names_of_a_variety(code, names):
    assert dict.fromkeys(names.split("|"), code) == {
        name: find_variety(name) for name in names.split("|")
    }


@pytest.mark.parametrize("name", ["", "ar", "Arabic", "fr-MA", "ar-FR", "عمان", "msa", "egy lev"])
def test_what_names_no_one_dialect(name):
    assert find_code(name) is None


def test_no_name_stands_for_two_varieties():
    with (DATA / "text" / "varieties.tsv").open(encoding="utf-8") as file:
        for code, _, *cells in list(csv.reader(file, delimiter="\t"))[1:]:
            assert {find_variety(name) for name in "|".join(cells).split("|") if name} <= {code}


def test_an_unknown_dialect_lists_the_known():
    listed = r"'maltese'; use one of egy, glf, irq, lev, mgr, .*Libya \(LY\).*Sudan.*Yemen"
    with pytest.raises(InputError, match=listed):
        parse_code("maltese")
