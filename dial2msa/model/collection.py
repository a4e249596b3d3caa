"""A collection of files to translate: which they are, and which an earlier run has finished."""

import glob
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_text, write_text
from dial2msa.io.omissions import left_out

RECEIPT = ".dial2msa-run.json"


def pair_files(pattern: AnyPath, output: AnyPath) -> dict[Path, Path]:
    """The output of each file that a name, folder or glob means. Subfolders are mirrored."""
    given, target = Path(pattern).absolute(), Path(output).resolve()
    root = given if given.is_dir() else given.parent
    if given.exists():
        found = list(given.rglob("*")) if given.is_dir() else [given]
    else:
        root = next(folder for folder in given.parents if folder.is_dir())
        found = list(root.glob(str(given.relative_to(root))))
    # Spark and Hadoop leave markers such as _SUCCESS beside their parts.
    files = {
        path: target / path.relative_to(root)
        for path in sorted(found)
        if path.is_file() and not path.resolve().is_relative_to(target)
    }
    names = {path: path.relative_to(root) for path in files if path != given}
    marks = [path for path, name in names.items() if any(x[0] in "._" for x in name.parts)]
    left_out(
        pattern,
        "file",
        "named with a leading . or _",
        [str(names[path]) for path in marks],
        usual=True,
    )
    for path in marks:
        del files[path]
    if not files:
        cause = "matches no file outside the output folder"
        raise InputError(f"{cause}; give a file, a folder or a pattern in quotes", pattern)
    return files


def claim_folder(output: AnyPath, settings: Mapping[str, Any]) -> None:
    """A folder holds the outputs of one model and its settings, so any file there is finished."""
    receipt, text = Path(output, RECEIPT), json.dumps(settings, indent=1)
    if receipt.is_file():
        if read_text(receipt) != text:
            cause = "holds the output of another model or other options"
            raise InputError(f"{cause}; choose another folder, or remove this one", output)
    elif Path(output).is_file() or (Path(output).is_dir() and any(Path(output).iterdir())):
        raise InputError("is not an empty folder or that of an earlier run; choose another", output)
    else:
        with write_text(receipt) as file:
            file.write(text)


def is_finished(source: Path, target: Path) -> bool:
    """An output appears whole or not at all, and then takes its input's modification time."""
    return target.is_file() and target.stat().st_mtime_ns == source.stat().st_mtime_ns


def mark_finished(target: Path, source: os.stat_result) -> None:
    os.utime(target, ns=(source.st_atime_ns, source.st_mtime_ns))


def remove_partial(target: Path) -> None:
    """What a killed worker left behind."""
    for path in target.parent.glob(f".{glob.escape(target.name)}.*.partial"):
        path.unlink(missing_ok=True)
