"""The dialect that a label, or the name of a file, folder, sheet or column, stands for."""

import re
from functools import cache

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath
from dial2msa.text.normalize import normalize
from dial2msa.text.varieties import GROUPS, find_code

# Normalised and without the article. A feminine adjective is found by its masculine.
_ARABIC_NAMES = {
    "egy": "مصري مصر",
    "cai": "قاهري قاهره",
    "glf": "خليجي خليج قطري بحريني",
    "uae": "اماراتي امارات",
    "ksa": "سعودي نجدي حجازي",
    "kwt": "كويتي كويت",
    "yem": "يمني يمن",
    "irq": "عراقي عراق",
    "lev": "شامي شام",
    "pal": "فلسطيني فلسطين",
    "syr": "سوري سوريا",
    "leb": "لبناني لبنان",
    "jor": "اردني اردن",
    "mgr": "مغاربي",
    "mar": "مغربي مغرب",
    "alg": "جزائري جزائر",
    "tun": "تونسي تونس",
    "lib": "ليبي ليبيا",
}
_CODE_OF = {name: code for code, names in _ARABIC_NAMES.items() for name in names.split()}
_ARTICLE = re.compile("^(?:ب?ال|لل)")
_MONTH = "(?:jan|feb|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# Mar is a month beside a day, a year or another month. As the suffix of a file, it is not.
_MARCH = re.compile(
    rf"(?:\d(?:st|nd|rd|th)?|(?<![a-z]){_MONTH})(?:[-_ ]*|\.(?!mar$))mar(?![a-z])"
    rf"|(?<![a-z])mar[-_. ,']*(?:\d(?!\d*msa)|{_MONTH})",
    re.IGNORECASE,
)


def arabic_stems(text: str) -> list[str]:
    return [_ARTICLE.sub("", word) for word in re.findall("[\u0621-\u064a]+", normalize(text))]


def arabic_code(stem: str) -> str | None:
    return _CODE_OF.get(stem) or _CODE_OF.get(stem.removesuffix("ه"))


def dialect_in(name: str) -> str | None:
    """The dialect that a name such as egy_train.csv or EGY2MSA.xls mentions, if just one."""
    words = re.findall("[A-Za-z]+", _MARCH.sub(" ", name))
    codes = {*map(find_code, words), *map(arabic_code, arabic_stems(name))} - {None}
    return codes.pop() if len(codes) == 1 else None


@cache
def _find_label(label: str) -> str | None:
    return find_code(label) or dialect_in(label)


def is_label(text: str) -> bool:
    """Whether a cell names a dialect and says no more, as a sentence about Egypt would."""
    stems = (stem for stem in arabic_stems(text) if stem not in ("لهجه", "عاميه", "دارجه"))
    return len(text) < 40 and all(map(arabic_code, stems)) and _find_label(text) is not None


def parse_label(label: str, path: AnyPath | None = None, line: int | None = None) -> str | None:
    if (code := _find_label(label)) or not label.strip():
        return code
    cause = f"unknown dialect {label[:40]!r}; use one of {', '.join(GROUPS)}, or leave it empty"
    raise InputError(cause, path, line)
