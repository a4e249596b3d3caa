import pytest

from dial2msa.io.errors import InputError
from dial2msa.text.varieties import group_of, parse_code


def test_codes_and_names_in_any_case_lead_to_a_group():
    names = ["EGY", " Annaba ", "beirut", "Mosul", "uae"]
    assert list(map(parse_code, names)) == ["egy", "anb", "bei", "mos", "uae"]
    assert list(map(group_of, names)) == ["egy", "mgr", "lev", "irq", "glf"]


def test_an_unknown_dialect_lists_the_known():
    with pytest.raises(InputError, match="'maltese'; use one of egy, glf, irq, lev, mgr"):
        parse_code("maltese")
