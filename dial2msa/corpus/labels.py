"""The dialect that a label, or the name of a file, folder, sheet or column, stands for."""

import re
from functools import cache

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.text.varieties import arabic_stems, find_code, named_code, unknown_dialect

# The region is in capitals, as BCP 47 writes it: ar-ps is Arabic and Pashto.
_LANGUAGE_TAG = re.compile(r"(?<![A-Za-z])ar[-_][A-Z]{2}(?![A-Za-z])")
_MONTH = "(?:jan|feb|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# Mar is a month beside a day, a year or another month. As the suffix of a file, it is not.
_MARCH = re.compile(
    rf"(?:\d(?:st|nd|rd|th)?|(?<![a-z]){_MONTH})(?:[-_ ]*|\.(?!mar$))mar(?![a-z])"
    rf"|(?<![a-z])mar[-_. ,']*(?:\d(?!\d*msa)|{_MONTH})",
    re.IGNORECASE,
)


def dialect_in(name: str) -> str | None:
    """The dialect that a name such as egy_train.csv or EGY2MSA.xls mentions, if just one."""
    words = [*re.findall("[A-Za-z]+", _MARCH.sub(" ", name)), *arabic_stems(name)]
    codes = {*map(named_code, words), *map(find_code, _LANGUAGE_TAG.findall(name))} - {None}
    return codes.pop() if len(codes) == 1 else None


@cache
def find_label(label: str) -> str | None:
    return find_code(label) or dialect_in(label)


def is_label(text: str) -> bool:
    """Whether a cell names a dialect and says no more, as a sentence about Egypt would."""
    return len(text) < 40 and (find_code if arabic_stems(text) else find_label)(text) is not None


def parse_label(label: str, path: AnyPath | None = None, line: int | None = None) -> str | None:
    if (code := find_label(label)) or not label.strip():
        return code
    raise InputError(f"{unknown_dialect(label)}; or leave it empty", path, line)
