import hashlib
import io
import sys
import tarfile

import py7zr
import pytest

from dial2msa.corpus.catalogue import Dataset, Download, datasets, find_dataset
from dial2msa.corpus.fetch import fetch, text_digest, url_of
from dial2msa.corpus.testsets import read_test_sets
from dial2msa.io.errors import InputError
from dial2msa.io.files import read_lines

TABLE = "dialect,msa\nشو بدك,ماذا تريد\n".encode()


def publish(server, content, name="train/lev.csv", sha256=None, **more):
    digest = sha256 or hashlib.sha256(content).hexdigest()
    download = Download("owner/repo", "abc", "in/repo", name, digest, **more)
    server.files[url_of(download, server.url)] = content
    return Dataset("tiny", "A corpus", "For tests", "Nobody", [download])


def test_a_file_is_downloaded_once_with_its_licence(server, tmp_path):
    dataset = publish(server, TABLE)
    for _ in range(2):
        folder = fetch(dataset, tmp_path, server.url)
    assert (folder / "train/lev.csv").read_bytes() == TABLE
    assert "Licence: For tests" in (folder / "SOURCE.txt").read_text()
    assert server.asked == ["/owner/repo/raw/abc/in/repo"]


def test_a_wrong_checksum_or_a_missing_file_leaves_nothing(server, tmp_path):
    dataset = publish(server, TABLE, sha256="0" * 64)
    with pytest.raises(InputError, match=r"SHA-256 .* discarded"):
        fetch(dataset, tmp_path, server.url)
    server.files.clear()
    with pytest.raises(InputError, match="HTTP 404"):
        fetch(dataset, tmp_path, server.url)
    assert not list((tmp_path / "tiny").iterdir())


def test_an_edited_file_is_not_replaced(server, tmp_path):
    dataset = publish(server, TABLE)
    edited = fetch(dataset, tmp_path, server.url) / "train/lev.csv"
    edited.write_text("mine")
    with pytest.raises(InputError, match="differs from the published file"):
        fetch(dataset, tmp_path, server.url)
    assert edited.read_text() == "mine"


def test_a_column_is_cut_out(server, tmp_path):
    content = "Hi.\tمرحبا.\tCC-BY\r\nGo!\tاذهب!\tCC-BY\r\n".encode()
    dataset = publish(server, content, "t.txt", text_digest(["مرحبا.", "اذهب!"]), unpack="column2")
    assert (fetch(dataset, tmp_path, server.url) / "t.txt").read_text("utf-8") == "مرحبا.\nاذهب!\n"


def test_the_first_articles_are_cut_out_in_order(server, tmp_path):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for folder, number in (("in/repo", 1), ("in/repo", 2), ("in/other", 0), ("in/repo", 0)):
            content = f'<doc id="7">\n{folder} {number}\n\n</doc>\n'.encode()
            member = tarfile.TarInfo(f"repo-abc/{folder}/doc_{number:06}.txt")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    lines = ["in/repo 0", "in/repo 1"]
    more = {"unpack": "articles", "articles": 2}
    dataset = publish(server, packed.getvalue(), "w.txt", text_digest(lines), **more)
    assert (fetch(dataset, tmp_path, server.url) / "w.txt").read_text().splitlines() == lines


def test_the_test_set_is_unpacked_if_the_extra_is_there(server, tmp_path, monkeypatch, caplog):
    packed = io.BytesIO()
    references = [["ما الذي تريده", "أين", "إلى أين"], ["ماذا تريد", "أين هو", "أين"]]
    with py7zr.SevenZipFile(packed, "w") as archive:
        archive.writestr(TABLE, "test/lev/lev_test.csv")
        archive.writestr("@a شو بدك\r\nوين\r\nوين\r\n", "test/lev/tweet_lev_ts.txt")
        archive.writestr("شو بدك\r\nوين\r\nوين\r\n", "test/lev/cln2_tweet_lev_ts.txt")
        for number, lines in enumerate(references, 1):
            archive.writestr("\r\n".join(lines), f"test/lev/gold_msa_lev_ts{number}.txt")
    dataset = publish(server, packed.getvalue(), "test", unpack="test_sets")
    (earlier := tmp_path / "with/tiny/test").mkdir(parents=True)
    (earlier / "lev_test.csv").write_bytes(TABLE)
    [found] = read_test_sets(fetch(dataset, tmp_path / "with", server.url) / "test")
    assert (found.dialect, found.sources) == ("lev", ["شو بدك", "وين", "وين"])
    assert found.references == references
    assert [file.read_bytes() for file in earlier.parent.glob(".test*/*")] == [TABLE]
    monkeypatch.setitem(sys.modules, "py7zr", None)
    assert not (fetch(dataset, tmp_path / "without", server.url) / "test").exists()
    assert 'pip install "py7zr' in caplog.text


def test_the_catalogue_pins_the_public_files(shared_data):
    for dataset in datasets().values():
        folder = shared_data / dataset.name.replace("wikipedia", "msa")
        notes = (folder / "SOURCE.txt").read_text("utf-8")
        for download in dataset.downloads:
            assert download.repository in notes and download.commit in notes
            path = folder / download.name
            if download.unpack == "test_sets":
                assert download.sha256 in notes
            elif download.unpack == "articles":
                assert f"first {download.articles:,} of" in notes
            elif download.unpack:
                assert text_digest(read_lines(path)) == download.sha256
            else:
                assert hashlib.sha256(path.read_bytes()).hexdigest() == download.sha256


def test_the_command_shows_the_licence_and_prints_the_folder(server, shared_data, cli, tmp_path):
    [download] = find_dataset("emirati").downloads
    content = (shared_data / "emirati" / download.name).read_bytes()
    server.files[url_of(download, server.url)] = content
    result = cli("data", "fetch", "Emirati", "-o", tmp_path, "--mirror", server.url)
    assert result.stdout == f"{tmp_path / 'emirati'}\n"
    assert "Licence: None stated" in result.stderr
    assert (tmp_path / "emirati" / download.name).read_bytes() == content


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match="use one of dial2msa, emirati"):
        find_dataset("madar")
