"""The titles that people give to the columns of pairs, and those that `--columns` names."""

import re
from dataclasses import replace
from pathlib import Path

from dial2msa.io.build import DATA
from dial2msa.io.errors import InputError
from dial2msa.io.reading import current_reading
from dial2msa.io.tables import Row, Table, column_name
from dial2msa.text.varieties import arabic_stems, named_code

# Each in order of preference. These say which side is the dialect.
_DIALECT_SIDES = ("colloquial", "dialect_text", "dialectal", "cleanedtweet2", "cleanedtweet")
_MSA_SIDES = ("msa_verified", "msa", "msa_text", "msa_translation", "fusha", "arb")
# These only say which side came first.
FIRST_SIDES = ("source", "src", "source_text", "src_text", "original", "input", "source_lang")
SECOND_SIDES = ("target", "tgt", "target_text", "tgt_text", "translation", "output", "target_lang")
SOURCES = (*FIRST_SIDES[:2], *_DIALECT_SIDES, "uae_tweet_cleaned", "tweet", "da", *FIRST_SIDES[2:])
TARGETS = (*_MSA_SIDES[:2], *SECOND_SIDES[:2], *_MSA_SIDES[2:], *SECOND_SIDES[2:])
TEXTS = ("text", "sentence")
LABELS = ("variety", "dialect_code", "dialect")

ARABIC_LETTER = re.compile("[\u0621-\u064a]")

# An Arabic title is made of these stems alone, and takes the first meaning that one of them has.
_ARABIC_TITLES = {
    "msa": "فصحي فصيح فصيحه معياريه",
    "target": "ترجمه مترجم مترجمه هدف مقابل مخرج مخرجات",
    "variety": "نوع اسم رمز بلد دوله",
    "colloquial": "عاميه عامي دارجه محكيه",
    "dialect": "لهجه",
    "original": "مصدر اصل اصلي اصليه مدخل مدخلات",
    "text": "نص جمله عباره تغريده",
    "word": "كلمه لفظ",
    "": "لغه عربيه عربي حديثه ي في",
}
_MEANINGS = {stem: name for name, stems in _ARABIC_TITLES.items() for stem in stems.split()}


def english_title(name: str) -> str:
    """msa for الترجمة_بالفصحى, and egy for اللهجة_المصرية. Any other name is itself."""
    if name.isascii() or len(name) > 60:
        return name
    stems = arabic_stems(name)
    if not all(stem in _MEANINGS or named_code(stem) for stem in stems):
        return name
    meanings = {_MEANINGS.get(stem) for stem in stems}
    if "variety" not in meanings and {"dialect", "text"} <= meanings:
        meanings.add("colloquial")
    code = None if "msa" in meanings else next(filter(None, map(named_code, stems)), None)
    return code or next((each for each in _ARABIC_TITLES if each in meanings), "") or name


def in_english(table: Table) -> Table:
    """The same rows, for finding columns by their English names."""
    return replace(table, header=Row(table.header.line, list(map(english_title, table.names))))


def has_given_columns(names: list[str]) -> bool:
    given = current_reading().columns
    return bool(given) and set(map(column_name, given)) <= set(names)


def is_header(names: list[str]) -> bool:
    """A word such as هدف may be an entry, so most titles count only beside another."""
    if has_given_columns(names):
        return True
    titles = list(map(english_title, names))
    if len(names) < 2 or not any(title in TARGETS for title in titles):
        return False
    is_sure = any(name in ("فصحى", "الفصحى", *TARGETS) for name in names)
    return is_sure or len({title for title in titles if title.isascii()} - {""}) > 1


def given_columns(table: Table, needed: bool = True) -> list[int] | None:
    """The positions that `--columns` names. Once a table has had them, others need not."""
    reading = current_reading()
    if not reading.columns or Path(table.path).is_relative_to(DATA):
        return None
    if has_given_columns(table.names):
        reading.are_columns_found = True
        return [table.column(name) for name in reading.columns]
    places = [str(at) for at in range(1, len(table.names) + 1)]
    if set(reading.columns) <= set(places):
        return list(map(places.index, reading.columns))
    if reading.are_columns_found or not needed:
        return None
    missing = next(name for name in reading.columns if column_name(name) not in table.names)
    cause = f"has no column {missing!r}; give --columns two of {table.describe_columns()}"
    raise InputError(cause, table.place, table.header.line)
