"""Downloading the corpora of the catalogue. No file gets its name before its checksum is right."""

import hashlib
import logging
import re
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch
import requests

from dial2msa.corpus.catalogue import Dataset, Download
from dial2msa.io.errors import InputError
from dial2msa.io.extras import require
from dial2msa.io.files import AnyPath, cache_folder, read_lines, staging_path, write_text
from dial2msa.io.progress import track

ORIGIN = "https://github.com"

_DOC_TAG = re.compile(r"\s*(?:<doc [^\n]*>|</doc>)\s*")
_TEST_FILE = re.compile(r"(?:cln\d*_tweet|gold_msa)_(?P<code>[a-z]+)_ts(?P<number>\d*)\.txt")
_log = logging.getLogger(__name__)


def fetch(dataset: Dataset, root: AnyPath | None = None, mirror: str | None = None) -> Path:
    """The corpus's folder under `root`, after downloading what it lacks.

    A mirror serves the same paths as ORIGIN.
    """
    folder = Path(root or cache_folder(), dataset.name)
    folder.mkdir(parents=True, exist_ok=True)
    for download in track(dataset.downloads, f"Fetching {dataset.name}"):
        if not _is_present(download, folder / download.name):
            with TemporaryDirectory(prefix=".", dir=folder) as scratch:
                _fetch_file(download, url_of(download, mirror), folder, Path(scratch))
    with write_text(folder / "SOURCE.txt") as file:
        file.write(describe(dataset) + "\n")
        file.writelines(f"{item.name}: {url_of(item)}\n" for item in dataset.downloads)
    return folder


def describe(dataset: Dataset) -> str:
    terms = f"{dataset.about}.\nLicence: {dataset.licence}.\nCredit: {dataset.credit}."
    return f"{terms}\n{dataset.note}".strip()


def url_of(download: Download, mirror: str | None = None) -> str:
    base = f"{(mirror or ORIGIN).rstrip('/')}/{download.repository}"
    if download.unpack == "articles":
        return f"{base}/archive/{download.commit}.tar.gz"
    return f"{base}/raw/{download.commit}/{download.path}"


def text_digest(lines: Iterable[str]) -> str:
    """GitHub's archives are not stable byte for byte, so text cut from a file is checked itself."""
    digest = hashlib.sha256()
    for line in lines:
        digest.update("".join(line.split()).encode())
    return digest.hexdigest()


def _is_present(download: Download, path: Path) -> bool:
    """A file that differs may be the user's own work, so it is never replaced."""
    if download.unpack == "test_sets" and any(path.glob("*_test.csv")):
        # These have fewer lines and other references than the authors score with.
        earlier = path.rename(staging_path(path).with_suffix(".old"))
        _log.warning("Moved the CSV files of %s to %s.", path, earlier.name)
    if not path.exists() or download.unpack == "test_sets":
        return path.exists()
    if _digest(download, path) != download.sha256:
        raise InputError("differs from the published file; move it away and fetch again", path)
    return True


def _digest(download: Download, path: Path) -> str:
    is_cut = download.unpack in ("column2", "articles")
    return text_digest(read_lines(path)) if is_cut else pooch.file_hash(str(path))


def _fetch_file(download: Download, url: str, folder: Path, scratch: Path) -> None:
    if download.unpack == "test_sets":
        try:
            require("py7zr", "archives")
        except InputError as error:  # Training needs no test set, so this is no failure.
            _log.warning("Leaving out %s: %s", download.path, error)
            return
    file = scratch / "download"
    try:
        pooch.HTTPDownloader(timeout=60, chunk_size=1 << 16)(url, str(file), None)
    except requests.RequestException as error:
        answer = error.response
        cause = type(error).__name__ if answer is None else f"HTTP {answer.status_code}"
        raise InputError(f"cannot be downloaded ({cause}); check the connection", url) from error
    if download.unpack in ("column2", "articles"):
        lines = _column2(file) if download.unpack == "column2" else _articles(file, download)
        with write_text(file := scratch / "text") as text:
            text.writelines(line + "\n" for line in lines)
    if (found := _digest(download, file)) != download.sha256:
        cause = f"has the SHA-256 {found}, not {download.sha256}"
        raise InputError(f"{cause}, and was discarded; try again, or use another mirror", url)
    if download.unpack == "test_sets":
        file = _test_sets(file, scratch)
    (folder / download.name).parent.mkdir(exist_ok=True)
    file.replace(folder / download.name)


def _column2(path: Path) -> Iterator[str]:
    return (line.split("\t")[1] for line in read_lines(path) if "\t" in line)


def _articles(archive: Path, download: Download) -> Iterator[str]:
    """The lines of the first articles of a WikiExtractor folder, without their tags."""
    name = re.compile(rf"[^/]+/{re.escape(download.path)}/doc_(\d+)\.txt")
    articles = {}
    try:
        with tarfile.open(archive, "r|gz") as members:
            for member in members:
                match = name.fullmatch(member.name)
                is_wanted = match and int(match[1]) < download.articles and member.isfile()
                if is_wanted and (content := members.extractfile(member)):
                    articles[member.name] = content.read().decode("utf-8", "replace")
    except (tarfile.TarError, EOFError) as error:
        cause = f"the archive of {download.repository} is damaged ({error})"
        raise InputError(f"{cause}; try again") from error
    for _, article in sorted(articles.items()):
        lines = article.replace("\r\n", "\n").split("\n")
        yield from (line for line in lines if line.strip() and not _DOC_TAG.fullmatch(line))


def _test_sets(archive: Path, scratch: Path) -> Path:
    """A folder of the cleaned tweets and references that Dial2MSA's authors score with."""
    with require("py7zr", "archives").SevenZipFile(archive) as members:
        members.extractall(scratch / "all")
    (folder := scratch / "sets").mkdir()
    for file in (scratch / "all").rglob("*.txt"):
        if name := _TEST_FILE.fullmatch(file.name):
            side = f"ref{name['number']}" if name["number"] else "src"
            file.replace(folder / f"{name['code']}.{side}")
    return folder
