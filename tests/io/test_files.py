import bz2
import gzip
import lzma
import subprocess
import sys
from pathlib import Path

import pytest

from dial2msa.io import files
from dial2msa.io.errors import InputError
from dial2msa.io.files import read_lines, refuse_overwrite, write_text

LINES = ["مش عارف اعمل ايه", "", "شو؟ ok"]
TEXT = "\n".join(LINES) + "\n"


def lines_of(path, content):
    path.write_bytes(content)
    return list(read_lines(path))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1256"])
def test_every_usual_encoding_reads_alike(tmp_path, encoding, ending):
    assert lines_of(tmp_path / "a", TEXT.replace("\n", ending).encode(encoding)) == LINES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1256"])
@pytest.mark.parametrize("block", [4096, 4097, 4099, 4100])
def test_blocks_may_end_inside_a_character_or_a_crlf(tmp_path, monkeypatch, encoding, block):
    monkeypatch.setattr(files, "_BLOCK_BYTES", block)
    content = (TEXT * 3000).replace("\n", "\r\n").encode(encoding)
    assert lines_of(tmp_path / "a", content) == LINES * 3000


@pytest.mark.parametrize("ending", ["\r", "\r\r\n"])
@pytest.mark.parametrize("block", [7, 1 << 20])
def test_other_line_ends_read_alike(tmp_path, monkeypatch, ending, block):
    monkeypatch.setattr(files, "_BLOCK_BYTES", block)
    monkeypatch.setattr(files, "MAX_LINE_CHARACTERS", 50)
    assert lines_of(tmp_path / "a", (TEXT * 9).replace("\n", ending).encode()) == LINES * 9
    assert files.split_lines(ending.join(LINES)) == LINES


def test_beside_a_line_feed_nothing_else_ends_a_line(tmp_path):
    line = "a\rb\x0bc\x0cd\x1ce\x85f\u2028g"
    assert lines_of(tmp_path / "a", f"{line}\nlast".encode()) == [line, "last"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1256"])
def test_stretched_letters_are_not_taken_for_misread_text(tmp_path, encoding):
    line = "فقططططططططططط ظطظطظطظطظطظ"
    assert lines_of(tmp_path / "a", line.encode(encoding)) == [line]


def test_damaged_text_is_refused_rather_than_misread(tmp_path):
    with pytest.raises(InputError, match="line 4: is not valid utf-8"):
        lines_of(tmp_path / "a", TEXT.encode() + b"\xff\n")
    for encoding in ("utf-16-le", "utf-16-be"):
        with pytest.raises(InputError, match="no byte order mark"):
            lines_of(tmp_path / "a", TEXT.encode(encoding))
    with pytest.raises(InputError, match="absent: cannot be read"):
        list(read_lines(tmp_path / "absent"))


@pytest.mark.parametrize(("suffix", "packer"), [(".gz", gzip), (".bz2", bz2), (".XZ", lzma)])
def test_packed_files_are_read_written_and_checked(tmp_path, suffix, packer):
    path = tmp_path / f"a{suffix}"
    with write_text(path) as file:
        file.write(TEXT)
    assert packer.decompress(path.read_bytes()).decode() == TEXT
    assert lines_of(path, packer.compress(TEXT.encode("utf-16"))) == LINES
    with pytest.raises(InputError, match="cannot be read"):
        lines_of(path, path.read_bytes()[:-9])


def test_the_line_limit_is_exact(tmp_path):
    longest = "a" * files.MAX_LINE_CHARACTERS
    assert lines_of(tmp_path / "a", f"x\n{longest}\n".encode()) == ["x", longest]
    with pytest.raises(InputError, match="line 2: is longer than 2,000,000"):
        lines_of(tmp_path / "a", f"x\n{longest}a\n".encode())


def test_a_file_that_unpacks_without_end_is_refused(tmp_path):
    path = tmp_path / "a.gz"
    path.write_bytes(gzip.compress(bytes(10_000_000)) * 100)
    read = 0
    with pytest.raises(InputError, match="unpacks to over 200 times"):
        for block in files.read_blocks(path):
            read += len(block)
    assert read <= files.UNPACKED_FLOOR_BYTES


def test_an_interrupted_write_leaves_the_old_file_whole(tmp_path):
    (path := tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), write_text(path) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_input_is_not_overwritten_under_another_name(tmp_path):
    (tmp_path / "a").write_text("mine")
    (tmp_path / "link").symlink_to(tmp_path / "a")
    with pytest.raises(InputError, match="is also an input"):
        refuse_overwrite(tmp_path / "link", [None, "-", tmp_path / "a"])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gives_one_message(cli):
    result = cli("corpus", "convert", "-", "-o", "/dev/full", stdin=TEXT)
    assert (result.returncode, result.stderr) == (
        1,
        "dial2msa: /dev/full: No space left on device\n",
    )


def test_a_reader_that_stops_early_causes_no_traceback(tmp_path):
    (tmp_path / "a").write_text(TEXT * 20_000, encoding="utf-8")
    command = [sys.executable, "-m", "dial2msa", "corpus", "convert", tmp_path / "a"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().decode() == LINES[0] + "\n"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_file_on_standard_input_is_an_input(tmp_path):
    (path := tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    command = [sys.executable, "-m", "dial2msa", "corpus", "convert", "-", "-o", path]
    with path.open("rb") as stdin:
        done = subprocess.run([*command, "--to-buckwalter"], stdin=stdin, capture_output=True)
    assert b"is also an input" in done.stderr
    assert path.read_text("utf-8") == TEXT
