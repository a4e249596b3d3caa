import json

import pytest

from dial2msa.io.errors import InputError
from dial2msa.io.extras import require


def test_an_installed_module_is_returned():
    assert require("json", "plot") is json


def test_a_missing_module_names_its_extra():
    with pytest.raises(InputError, match=r'needs not_installed.*pip install "matplotlib>=[\d.]+"$'):
        require("not_installed.figure", "plot")
