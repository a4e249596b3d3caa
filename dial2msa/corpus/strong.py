"""Strong dialect words: those that MSA does not have, so that one of them marks a text."""

from collections.abc import Iterable, Sequence
from importlib.resources import files

from dial2msa.io.errors import InputError
from dial2msa.io.files import AnyPath, read_text
from dial2msa.io.formats import TABLE_SUFFIXES, format_suffix
from dial2msa.io.tables import read_table
from dial2msa.text.letters import WAW
from dial2msa.text.tokenize import normalized_words
from dial2msa.text.varieties import group_of

_SHORTEST_AFTER_WAW = 3  # Or وده, "his affection", would be "and this".


class StrongWords:
    """Called with a text's normalised words, it says whether they hold a listed expression."""

    def __init__(self, expressions: Iterable[str]) -> None:
        keys = {" ".join(normalized_words(text)) for text in expressions} - {""}
        keys |= {WAW + key for key in keys if len(key) >= _SHORTEST_AFTER_WAW}
        self.words = {key for key in keys if " " not in key}
        self.phrases = [f" {key} " for key in keys - self.words]

    def __call__(self, words: Sequence[str]) -> bool:
        if not self.words.isdisjoint(words):
            return True
        return any(map(f" {' '.join(words)} ".__contains__, self.phrases))


def _listed(path: AnyPath, dialect: str | None) -> list[str]:
    if format_suffix(path) not in TABLE_SUFFIXES:
        return read_text(path).splitlines()
    table = read_table(path, ["word"])
    word, variety = table.find("word") or 0, table.find("variety")
    return [
        cells[word]
        for _, cells in [table.header, *table.rows]  # A list needs no header.
        if dialect is None or variety is None or cells[variety].lower() == group_of(dialect)
    ]


def strong_words(paths: Sequence[AnyPath] = (), dialect: str | None = None) -> StrongWords:
    """From lists of one expression a line; by default, the package's own list for the dialect."""
    paths = paths or [str(files("dial2msa") / "data/strong_words.tsv")]
    strong = StrongWords(text for path in paths for text in _listed(path, dialect))
    if not strong.words and not strong.phrases:
        raise InputError("holds no Arabic word; write one expression on each line", paths[0])
    return strong
