"""Files for the page: one sent to be translated, and the reader's corrections as a corpus.

The readers and writers take paths, so each request has a temporary folder that ends with it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from dial2msa.corpus.newcolumn.add import add_column
from dial2msa.io.errors import InputError
from dial2msa.io.files import read_batches, write_text
from dial2msa.io.omissions import quietly
from dial2msa.io.tables import read_table, write_table
from dial2msa.text.tokenize import normalized_words
from dial2msa.translate.documents.formats import is_document, translate_document
from dial2msa.translate.translator import Translator
from dial2msa.web.schemas import MAX_FILE_CHARACTERS, TABLE_SUFFIXES, Columns, FileRequest, Pair

_SAMPLE_ROWS = 200


@contextmanager
def _folder() -> Iterator[Path]:
    # Notes on what a reader passes over quote the file, and the server logs no text.
    with TemporaryDirectory(prefix="dial2msa-") as folder, quietly():
        try:
            yield Path(folder)
        except InputError as error:  # The client knows the file by another name.
            cause = re.sub(re.escape(folder) + r".\w+\.\w+", "the file", str(error))
            raise InputError(cause) from error


def _stored(folder: Path, suffix: str, content: bytes) -> Path:
    (path := folder / f"sent{suffix}").write_bytes(content)
    return path


def table_columns(suffix: str, content: bytes) -> Columns:
    with _folder() as folder:
        table = read_table(_stored(folder, suffix, content))
        names = [name for name in table.header.cells if name.strip()]
        words = Counter(dict.fromkeys(names, 0))
        for row in islice(table.rows, _SAMPLE_ROWS):
            for name, cell in zip(table.header.cells, row.cells, strict=True):
                words[name] += len(normalized_words(cell))
        del table  # Windows cannot remove a file that is open.
        return Columns(columns=names, likeliest=max(names, key=words.__getitem__, default=""))


def translate_file(translator: Translator, request: FileRequest, content: bytes) -> bytes:
    size = 0

    def within_limit(lines: list[str]) -> list[str]:
        nonlocal size
        size += sum(map(len, lines)) + len(lines)
        if size > MAX_FILE_CHARACTERS:
            cause = f"there are over {MAX_FILE_CHARACTERS:,} characters to translate"
            raise InputError(f"{cause}; use the command dial2msa translate")
        return lines

    def stream(batches: Iterable[list[str]]) -> Iterator[list[str]]:
        checked = map(within_limit, batches)
        return translator.translate_batches(checked, request.dialect, 1, request.keep_latin)

    with _folder() as folder:
        if is_document(name := str(folder / f"sent{request.suffix}")):
            return translate_document(content, name, lambda lines: list(chain(*stream([lines]))))
        path, output = _stored(folder, request.suffix, content), folder / f"msa{request.suffix}"
        if request.suffix in TABLE_SUFFIXES:
            add_column(path, output, request.column or "", stream)
        else:
            with write_text(output) as file:
                file.writelines(
                    f"{line}\n" for lines in stream(read_batches(path)) for line in lines
                )
        return output.read_bytes()


def corpus_file(pairs: Iterable[Pair]) -> bytes:
    with _folder() as folder:
        path = folder / "corrections.csv"
        write_table(path, ("dialect", "msa"), ((pair.dialect, pair.msa) for pair in pairs))
        return path.read_bytes()
