"""Fuzz the table and corpus readers with atheris (pip install atheris).

    python scripts/fuzz_readers.py -max_total_time=120 -timeout=10

Any input must give pairs or an InputError, and a table must come back as it was written.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["dial2msa"]):
    from dial2msa.corpus.read import read_corpus
    from dial2msa.io.errors import InputError
    from dial2msa.io.tables import read_table, write_table

STARTS = [
    *((name, "") for name in ("a.csv", "a.tsv", "a.txt", "a.json", "a.xml", "a.xlsx", "a.csv.gz")),
    ("a.csv", "dialect,msa,variety,confidence\n"),
    ("a.tsv", "dialect\tmsa\n"),
    ("a.txt", "شو ||| ماذا\n"),
    ("a.jsonl", '{"dialect": "شو", "msa": '),
    ("a.json", '[{"dialect": "شو", "msa": "ماذا"}'),
    ("a.xml", "<padic><sentence><MSA>mA*A</MSA><ALG>"),
]
# Random bytes seldom spell these, so the bytes from 200 up stand for them.
PIECES = [*'"",,;\t\t\n\n\r\' =|{}[]:', "|||", "شو", "msa", "dialect", "\\ud83d", "\ufeff"]
PIECES += [
    "</ALG></sentence></padic>",
    '<?xml version="1.0" encoding="x"?>',
    "<!DOCTYPE a [",
    "&a;",
]


def check_reading(folder: Path, choice: int, content: bytes) -> None:
    name, start = STARTS[choice % len(STARTS)]
    (folder / name).write_bytes(start.encode() + content)
    with suppress(InputError):
        for pair in read_corpus(folder / name).pairs:
            (pair.source + pair.target).encode()


def check_round_trip(folder: Path, choice: int, content: bytes) -> None:
    # CRLF in a cell comes back as LF, and many a \x06 is taken for UTF-16.
    cells = content.decode("utf-8", "ignore").translate({13: None, 6: None}).split("\0")
    rows = [list(row) for row in zip(cells[::2], cells[1::2], strict=False) if "".join(row).strip()]
    path = folder / ("b.csv", "b.tsv", "b.jsonl")[choice % 3]
    if rows and content.count(b"\n") < 50:
        write_table(path, ["dialect", "msa"], rows)
        found = [row.cells for row in read_table(path, ["msa"]).rows]
        assert found == rows, (path.name, rows, found)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:

        def check(data: bytes) -> None:
            pieces = (
                PIECES[byte % len(PIECES)].encode() if 200 <= byte < 250 else bytes([byte])
                for byte in data[1:]
            )
            if data:
                action = check_reading if data[0] < 128 else check_round_trip
                action(Path(folder), data[0], b"".join(pieces))

        atheris.Setup(sys.argv, check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
