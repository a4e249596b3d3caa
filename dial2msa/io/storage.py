"""Model folders: a manifest beside arrays, replaced atomically and never executed.

Files are named by their checksums, so a new model can move in beside the old one and take over
with a single rename of the manifest.
"""

import json
import mmap
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_type_hints

import numpy as np
import xxhash

from dial2msa.io.arrayfiles import PACKED, PLAIN, read_array, write_array
from dial2msa.io.errors import InputError, naming_full_disk
from dial2msa.io.files import AnyPath, staging_path
from dial2msa.io.version import __version__

Arrays = TypeVar("Arrays")  # An array, or a NamedTuple of Arrays.

MANIFEST = "manifest.json"
_CHECKSUM = re.compile(r"\.[0-9a-f]{16}\b")
_MAX_MANIFEST_BYTES, _WRITING_THREADS = 10_000_000, 2


class Format(NamedTuple):
    name: str
    version: int


def freeze(arrays: Arrays) -> Arrays:
    """Make arrays read-only, as loaded ones are, so that kernels compile once for both."""
    for _, array in _flatten(arrays, ""):
        array.flags.writeable = False
    return arrays


def read_only(arrays: Any) -> Any:
    """`freeze` a view of an array or of a NamedTuple of arrays, and leave the original as it is."""
    is_one = isinstance(arrays, np.ndarray)
    return freeze(arrays.view() if is_one else arrays._make(each.view() for each in arrays))


def _flatten(arrays: Any, prefix: str) -> Iterator[tuple[str, np.ndarray]]:
    if isinstance(arrays, np.ndarray):
        yield prefix, arrays
    else:
        for name, part in arrays._asdict().items():
            yield from _flatten(part, f"{prefix}{name}.")


def assemble(shape: Any, prefix: str, files: Mapping[str, Path]) -> Any:
    """The array, or NamedTuple of them, whose files have names that start with `prefix`."""
    if shape in (np.ndarray, Any):  # A stored Ragged holds a plain array.
        return read_array(files.get(prefix + PACKED) or files[prefix + PLAIN])
    parts = get_type_hints(shape).items()
    return shape(*(assemble(part, f"{prefix}{name}.", files) for name, part in parts))


def checksum(path: Path) -> str:
    if not path.stat().st_size:
        return xxhash.xxh3_64_hexdigest(b"")
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return xxhash.xxh3_64_hexdigest(content)


def _seal(manifest: Mapping[str, Any]) -> str:
    content = {key: value for key, value in manifest.items() if key != "checksum"}
    return xxhash.xxh3_64_hexdigest(json.dumps(content, sort_keys=True).encode())


def stored_files(folder: AnyPath, manifest: Mapping[str, Any]) -> dict[str, Path]:
    """Where each file of a manifest is: lm.arpa is kept as lm.<checksum>.arpa."""
    return {
        name: Path(folder, Path(name).name).with_suffix(f".{digest}{Path(name).suffix}")
        for name, digest in manifest["files"].items()
    }


def _damaged(folder: AnyPath, cause: str) -> InputError:
    return InputError(f"the model is damaged ({cause}); restore it or train it again", folder)


def read_manifest(folder: AnyPath, form: Format) -> dict[str, Any]:
    path = Path(folder, MANIFEST)
    if not path.is_file():
        cause = f"it has no {MANIFEST}" if Path(folder).is_dir() else "there is no such folder"
        raise InputError(f"is not a {form.name}: {cause}", folder)
    try:
        with path.open("rb") as file:
            manifest = json.loads(file.read(_MAX_MANIFEST_BYTES))
    except (ValueError, RecursionError) as error:
        raise _damaged(folder, f"{MANIFEST} is not valid JSON") from error
    if not isinstance(manifest, dict) or manifest.get("format") != form.name:
        raise InputError(f"is not a {form.name}: its {MANIFEST} describes something else", folder)
    version = manifest.get("format_version")
    if isinstance(version, int) and version not in range(1, form.version + 1):
        cause = f"has format version {version}, and this dial2msa reads up to {form.version}"
        raise InputError(f"{cause}; upgrade dial2msa", folder)
    if not isinstance(version, int) or manifest.get("checksum") != _seal(manifest):
        raise _damaged(folder, f"{MANIFEST} was altered")
    return manifest


def verify_folder(folder: AnyPath, form: Format) -> tuple[dict[str, Path], dict[str, Any]]:
    """The files and manifest of a folder, after checking every byte of it."""
    manifest = read_manifest(folder, form)
    files = stored_files(folder, manifest)
    for name, path in files.items():
        if not path.is_file():
            raise _damaged(folder, f"{path.name} is missing")
        if checksum(path) != manifest["files"][name]:
            raise _damaged(folder, f"{path.name} was cut short or altered")
    return files, manifest


def load_folder(
    folder: AnyPath, form: Format, shape: type[Arrays]
) -> tuple[Arrays, dict[str, Any]]:
    files, manifest = verify_folder(folder, form)
    try:
        return assemble(shape, "", files), manifest
    except (KeyError, ValueError) as error:
        raise _damaged(folder, f"an array is missing or unreadable: {error}") from error


def check_destination(folder: AnyPath, form: Format) -> list[Path]:
    """Refuse a destination that holds anything but such a model. Returns that model's files."""
    path = Path(folder)
    if file := next(filter(Path.is_file, path.parents), None):
        raise InputError("is a file, not a folder; choose another place for the model", file)
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return []
    try:
        return list(stored_files(folder, read_manifest(folder, form)).values())
    except InputError as error:
        cause = f"exists and is not a readable {form.name}"
        raise InputError(f"{cause}; choose another folder, or remove it first", folder) from error


@contextmanager
def _staged(folder: AnyPath) -> Iterator[Path]:
    staging = staging_path(Path(folder).resolve())
    try:
        with naming_full_disk(folder):
            staging.mkdir()
            yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _move_in(staging: Path, destination: Path, new_names: list[str], old_files: list[Path]) -> None:
    """Windows can neither replace nor remove a mapped file, so a model in use needs neither."""
    for name in new_names:
        there = destination / name
        if not there.is_file() or checksum(there) != checksum(staging / name):
            (staging / name).replace(there)
    (staging / MANIFEST).replace(destination / MANIFEST)
    # By pattern, so that what an earlier save could not remove goes now.
    kinds = {_CHECKSUM.sub("", name) for name in [*new_names, *(path.name for path in old_files)]}
    for path in list(destination.iterdir()):
        kind, is_stored = _CHECKSUM.subn("", path.name)
        if is_stored and kind in kinds and path.name not in new_names:
            with suppress(PermissionError, FileNotFoundError):
                path.unlink()


def save_folder(
    folder: AnyPath,
    form: Format,
    arrays: Any,
    description: Mapping[str, Any],
    writers: Mapping[str, Callable[[Path], None]] | None = None,
    kind: str = PLAIN,
) -> None:
    """Store a NamedTuple of arrays, with a JSON description and any files that `writers` make."""
    old_files = check_destination(folder, form)
    destination = Path(folder).resolve()
    with _staged(folder) as staging:
        with ThreadPoolExecutor(_WRITING_THREADS) as pool:
            named = _flatten(arrays, "")
            written = pool.map(lambda each: write_array(staging / (each[0] + kind), each[1]), named)
            for name, write in (writers or {}).items():
                write(staging / name)
            list(written)
        manifest = {
            "format": form.name,
            "format_version": form.version,
            "package_version": __version__,
            **json.loads(json.dumps(description)),
            "files": {path.name: checksum(path) for path in sorted(staging.iterdir())},
        }
        manifest["checksum"] = _seal(manifest)
        new_names = [
            (staging / name).rename(path).name
            for name, path in stored_files(staging, manifest).items()
        ]
        (staging / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
        if destination.exists():
            _move_in(staging, destination, new_names, old_files)
        else:
            staging.rename(destination)
