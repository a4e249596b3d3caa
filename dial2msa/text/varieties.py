"""Dialect codes, their other names, and the group that each finer variety belongs to.

In data/text/varieties.tsv, a code, a country and its `names` count wherever they stand. A `region`
of ISO 3166 and the `labels` count only as a whole label, since `ma` and `are` mean much else.
"""

import csv
import re
from functools import cache, lru_cache
from typing import NamedTuple

from dial2msa.io.build import DATA
from dial2msa.io.errors import InputError
from dial2msa.text.normalize import normalize

GROUPS = ("egy", "glf", "irq", "lev", "mgr")
MSA = "msa"
OTHER = "other"  # Of a line that is not Arabic.
AUTO = "auto"  # In place of a code: identify each line.

_ARTICLE = re.compile("^(?:ب?ال|لل)")
_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_](?:arab|latn))?[-_]([a-z]{2,3}|\d{3})")
_ARABIC_TAGS = ("ar", "ara")
# As `_words` gives them. They add nothing to a name: Egyptian Arabic, اللهجة المصرية.
_FILLERS = {"arabic", "arab", "latn", "dialect", "colloquial", "spoken", "the"}
_FILLERS |= {"لهج", "عامي", "دارج", "لغ", "عربي"}


class _Varieties(NamedTuple):
    groups: dict[str, str]  # by code
    names: dict[str, str]  # the code for each
    labels: dict[str, str]  # the names too
    regions: dict[str, str]
    countries: list[str]


def arabic_stems(text: str) -> list[str]:
    return [_ARTICLE.sub("", word) for word in re.findall("[\u0621-\u064a]+", normalize(text))]


def _words(name: str) -> list[str]:
    """A feminine adjective is found by its masculine."""
    latin = re.findall(r"[a-z\d]+", name.lower().replace("'", ""))
    return [*latin, *(stem.removesuffix("ه") for stem in arabic_stems(name))]


def _key(name: str) -> str:
    return " ".join(word for word in _words(name) if word not in _FILLERS)


@cache
def _varieties() -> _Varieties:
    with (DATA / "text" / "varieties.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))

    def codes_by(*columns: str) -> dict[str, str]:
        cells = ((row[column], row["code"]) for row in rows for column in columns)
        return {_key(name): code for cell, code in cells for name in cell.split("|") if name}

    names, regions = codes_by("code", "country", "names"), codes_by("region")
    countries = [f"{row['country']} ({row['region'].upper()})" for row in rows if row["country"]]
    groups = {row["code"]: row["group"] for row in rows}
    return _Varieties(groups, names, names | regions | codes_by("labels"), regions, countries)


@lru_cache(1024)
def find_variety(label: str) -> str | None:
    """The code, or `msa`, for a whole label such as Egypt, EG, arz_Arab, ar-EG or مصري."""
    labels, regions = _varieties().labels, _varieties().regions
    if tag := _LANGUAGE_TAG.fullmatch(label.strip().lower()):
        language, rest = tag.groups()
        if language in _ARABIC_TAGS:
            return labels.get(rest)
        if len(language) == 3 and language in labels and rest in regions:
            spoken, local = labels[language], regions[rest]
            return local if _varieties().groups[local] == spoken else spoken
    return labels.get(_key(label))


def find_code(label: str) -> str | None:
    """`find_variety`, for dialects alone."""
    return None if (code := find_variety(label)) == MSA else code


def named_code(word: str) -> str | None:
    """The dialect that a word names even among other words, as in the name of a file."""
    return None if (code := _varieties().names.get(_key(word))) == MSA else code


def unknown_dialect(label: str, *others: str) -> str:
    """The message. `others` are further codes that would do."""
    return (
        f"unknown dialect {label[:40]!r}; use one of {', '.join([*GROUPS, *others])}, a tag such"
        " as ar-EG or arz, or the English or Arabic name or the ISO code of "
        + ", ".join(sorted(_varieties().countries))
    )


def parse_code(name: str) -> str:
    if code := find_code(name):
        return code
    raise InputError(unknown_dialect(name))


def group_of(code: str) -> str:
    return _varieties().groups[parse_code(code)]
