"""Which files the arguments of `distance` stand for, and which of their varieties to keep."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from dial2msa.corpus.layout import find_parts
from dial2msa.io.errors import InputError
from dial2msa.io.files import PACKERS, AnyPath
from dial2msa.io.formats import TABLE_SUFFIXES, format_suffix
from dial2msa.text.varieties import MSA, find_variety

REMARK_COLUMNS = ("remarks", "notes", "comments", "ملاحظات")
_SUFFIXES_IN_FOLDERS = ("", ".txt", ".xml", *TABLE_SUFFIXES)


def list_files(paths: Sequence[AnyPath]) -> list[Path]:
    """The files named, and the texts and tables in the folders named."""
    found = []
    for path in map(Path, paths):
        if not path.is_dir():
            found.append(path)
            continue
        inside = [f for part in find_parts(path, "train") for f in (part.path, *part.translations)]
        readable = [file for file in dict.fromkeys(inside) if _is_readable(file)]
        if not readable:
            raise InputError("holds no text file or table; give one for each variety", path)
        found += readable
    if repeated := [path for path, count in Counter(found).items() if count > 1]:
        raise InputError("is given twice; give each variety once", repeated[0])
    return found


def _is_readable(path: Path) -> bool:
    suffix = format_suffix(path)
    return suffix in _SUFFIXES_IN_FOLDERS or is_variety_name(suffix[1:])


def file_names(paths: Sequence[Path]) -> dict[Path, str]:
    """A name for each file: its stem, or as much more as tells the files apart."""
    plain = [path.with_suffix("") if path.suffix.lower() in PACKERS else path for path in paths]
    for names in (
        [path.stem for path in plain],
        [path.name for path in plain],
        [f"{path.parent.name}/{path.stem}" for path in plain],
    ):
        if len(set(names)) == len(names):
            return dict(zip(paths, names, strict=True))
    return {path: str(path) for path in paths}


def is_msa(name: str) -> bool:
    return find_variety(name) == MSA


def is_variety_name(name: str) -> bool:
    return find_variety(name) is not None


def find_name(name: str, names: Sequence[str]) -> int:
    """The position of a variety that the user names, in any letter case."""
    if name in names:
        return names.index(name)
    folded = [known.casefold() for known in names]
    if name.casefold() not in folded:
        shown = ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
        raise InputError(f"there is no variety {name!r}; the varieties are {shown}")
    return folded.index(name.casefold())


def choose(names: Sequence[str], only: Sequence[str], without: Sequence[str]) -> list[int]:
    """The positions of the varieties to compare, of which there must be two."""
    wanted = [find_name(name, names) for name in only] or range(len(names))
    unwanted = {find_name(name, names) for name in without}
    kept = [at for at in dict.fromkeys(wanted) if at not in unwanted]
    if len(kept) < 2:
        found = f"only one variety, {names[kept[0]]}" if kept else "no variety"
        fix = "give a file for each variety, or a table that holds several"
        raise InputError(f"there is {found}, and a distance needs at least two; {fix}")
    return kept
