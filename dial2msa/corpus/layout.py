"""Which files a CORPUS argument stands for, and how they belong together."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from dial2msa.corpus.releases import MADAR_NAME
from dial2msa.io.errors import InputError
from dial2msa.io.files import PACKERS
from dial2msa.io.formats import TABLE_SUFFIXES, format_suffix
from dial2msa.io.omissions import counted, note
from dial2msa.text.varieties import find_code, named_code

Split = Literal["train", "dev", "test"]
Item = TypeVar("Item")

_SPLITS: dict[str, Split] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "development", "val", "valid", "validation", "tune"), "dev"),
    **dict.fromkeys(("test", "tests", "testing", "testset", "devtest", "tst"), "test"),
}
_SOURCE_SIDES = ("src", "source", "da", "dialect")
_TARGET_SIDE = re.compile(r"(?:msa|tgt|trg|target|arb|ref)\d*")
_NOTES = re.compile(r"(?i:readme|licen[cs]e|copying|citation|changelog)\b.*|SOURCE\.txt")


class Part(NamedTuple):
    """A file of pairs, or a file of dialect sentences and the files that translate it."""

    path: Path
    translations: tuple[Path, ...] = ()


def split_in(name: str) -> Split | None:
    """The last split that a name mentions: dev for train/egy_dev.csv."""
    words = re.findall("[a-z]+", name.lower())
    return next((_SPLITS[word] for word in reversed(words) if word in _SPLITS), None)


def choose_split(
    items: Sequence[tuple[Split | None, Item]], wanted: Split, place: Path
) -> list[Item]:
    """All the items if they are of one split, or else those of the wanted one, with a notice."""
    present = {split for split, _ in items}
    if len(present) < 2 or present == {None, "train"}:
        return [item for _, item in items]
    if wanted == "dev" and "dev" not in present:
        raise InputError("holds several splits but no dev split; name the file to tune on", place)
    if wanted == "test" and "test" not in present:
        wanted = "dev"
    kept = {"train", None} if wanted == "train" else {wanted}
    if not present & kept:
        raise InputError("holds dev and test data but no train split; name one of them", place)
    others = " and ".join(sorted(split or "unnamed" for split in present - kept))
    chosen = [item for split, item in items if split in kept]
    count = counted(len(items) - len(chosen), "file" if place.is_dir() else "row")
    note(place, f"reading the {wanted} split only, and leaving out {others} ({count})")
    return chosen


def _sides(path: Path) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each word of a name, after what surrounds it. Aligned files differ in one such word."""
    name = path.stem if path.suffix.lower() in PACKERS else path.name
    if format_suffix(path) not in (*TABLE_SUFFIXES, ".xml", ".tmx"):
        for word in re.finditer("[a-z0-9]+", name.lower()):
            yield (str(path.parent), name[: word.start()], name[word.end() :]), word[0]


def _group(paths: list[Path]) -> list[Part]:
    translations: dict[tuple[str, ...], list[Path]] = {}
    for path in sorted(paths, key=lambda path: len(path.name)):  # ref2 comes before ref10.
        for frame, side in _sides(path):
            if _TARGET_SIDE.fullmatch(side):
                translations.setdefault(frame, []).append(path)
    parts = []
    for path in paths:
        if (madar := MADAR_NAME.fullmatch(path.name)) and not find_code(madar["city"]):
            continue  # MSA, and the English and French originals.
        if madar:
            parts.append(Part(path, (path.with_name("MADAR.corpus.MSA.tsv"),)))
            continue
        frames = (f for f, side in _sides(path) if side in _SOURCE_SIDES or named_code(side))
        parts.append(
            Part(path, next((tuple(translations[f]) for f in frames if f in translations), ()))
        )
    used = {path for part in parts for path in part.translations}
    return [part for part in parts if part.path not in used]


def _is_visible(path: Path) -> bool:
    return not any(name.startswith((".", "~$", "__MACOSX")) for name in path.parts)


def find_parts(path: Path, split: Split) -> list[Part]:
    if not path.exists():
        raise InputError("there is no such file or folder", path)
    if path.is_dir():
        found = (file for file in sorted(path.rglob("*")) if _is_visible(file.relative_to(path)))
        parts = _group([f for f in found if f.is_file() and not _NOTES.fullmatch(f.name)])
        splits = [split_in(str(part.path.relative_to(path))) for part in parts]
        return choose_split(list(zip(splits, parts, strict=True)), split, path)
    if not any(_sides(path)) and not MADAR_NAME.fullmatch(path.name):
        return [Part(path)]
    parts = _group([file for file in sorted(path.parent.iterdir()) if file.is_file()])
    return [part for part in parts if path in (part.path, *part.translations)] or [Part(path)]
