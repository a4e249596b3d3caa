"""What a file's name says that it holds. Nothing is written under another format's name."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path

from dial2msa.io.errors import InputError

PACKED_SUFFIXES = (".gz", ".bz2", ".xz")
EXCEL_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *JSON_SUFFIXES, *EXCEL_SUFFIXES)
PARQUET_SUFFIXES = (".parquet", ".pq")
HTML_SUFFIXES = (".html", ".htm")
BINARY_SUFFIXES = (
    *EXCEL_SUFFIXES,
    *PARQUET_SUFFIXES,
    *(".pdf", ".doc", ".docx", ".odt", ".ppt", ".pptx", ".epub", ".png", ".jpg", ".jpeg", ".gif"),
    *(
        ".zip",
        ".7z",
        ".rar",
        ".tar",
        ".zst",
        ".arrow",
        ".feather",
        ".db",
        ".sqlite",
        ".npy",
        ".pkl",
    ),
)
# Any other name, .tsv included, may be given to plain lines.
_FORMAT_SUFFIXES = {
    *(*BINARY_SUFFIXES, *JSON_SUFFIXES, *HTML_SUFFIXES, ".csv", ".xml", ".svg", ".rtf", ".tex"),
    *(".tbx", ".tmx", ".xlf", ".xliff", ".lift", ".tei", ".po", ".srt", ".vtt", ".yaml", ".yml"),
}


def format_suffix(path: str | PathLike[str]) -> str:
    """The suffix that says what a file holds: .csv for pairs.CSV.gz."""
    name = Path(Path(path).name.lower())
    return (Path(name.stem) if name.suffix in PACKED_SUFFIXES else name).suffix


def check_format(
    path: str | PathLike[str] | None, content: str = "plain text", suffixes: Collection[str] = ()
) -> None:
    """Refuse an output whose name promises a format other than one of `suffixes`."""
    suffix = format_suffix(path or "")
    if suffix in _FORMAT_SUFFIXES and suffix not in suffixes:
        fix = f"name it {' or '.join(suffixes or ['.txt'])}"
        raise InputError(f"cannot be written as {suffix}, since this is {content}; {fix}", path)
