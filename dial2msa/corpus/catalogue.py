"""The public corpora that can be fetched, as `data/corpora.toml` lists them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from dial2msa.io.errors import check_choice


class Download(NamedTuple):
    repository: str
    commit: str
    path: str  # In the repository.
    name: str  # In the corpus's folder.
    sha256: str
    unpack: str | None = None
    articles: int = 0


class Dataset(NamedTuple):
    name: str
    about: str
    licence: str
    credit: str
    downloads: list[Download]
    note: str = ""


def _dataset(name: str, sources: list[dict[str, Any]], **texts: str) -> Dataset:
    downloads = [
        Download(source["repository"], source["commit"], **{"name": file["path"], **file})
        for source in sources
        for file in source["files"]
    ]
    return Dataset(name, downloads=downloads, **texts)


@cache
def datasets() -> dict[str, Dataset]:
    listed = tomllib.loads((files("dial2msa") / "data/corpora.toml").read_text(encoding="utf-8"))
    return {name: _dataset(name, **entry) for name, entry in listed.items()}


def find_dataset(name: str) -> Dataset:
    check_choice("corpus", name.lower(), datasets())
    return datasets()[name.lower()]
