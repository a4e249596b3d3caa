import io
import json
import tempfile

import openpyxl
import pytest
from fastapi.testclient import TestClient

from dial2msa.corpus.read import read_corpus
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.web import files
from dial2msa.web.app import create_app
from dial2msa.web.arabic import in_arabic

DIALECT, MSA = "مش عارف اعمل ايه", "لا أعرف ماذا أفعل"


@pytest.fixture(scope="module")
def client(translator):
    with TestClient(create_app(translator, Lexicon([], lazy=True))) as client:
        yield client


@pytest.fixture
def send(client, tmp_path, monkeypatch, caplog):
    """No request leaves a file behind, or logs one."""
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    caplog.set_level("INFO", "dial2msa.io")
    yield lambda content, path="/file", **query: client.post(path, params=query, content=content)
    assert not list((tmp_path / "temporary").iterdir())
    assert not [each for each in caplog.get_records("call") if each.name.startswith("dial2msa.io")]


@pytest.mark.parametrize(
    ("suffix", "column", "text", "expected"),
    [
        (".TXT", None, "{0}\n\n{0}\n", "{1}\n\n{1}\n"),
        (
            ".srt",
            None,
            "1\n00:00:01,000 --> 00:00:02,000\n{0}\n",
            "1\n00:00:01,000 --> 00:00:02,000\n{1}\n",
        ),
        (".md", None, "# {0}\n\n`{0}`\n", "# {1}\n\n`{0}`\n"),
        (".html", None, '<p class="a">{0}</p>', '<p class="a">{1}</p>'),
        (".csv", "post", "id;post\n1;{0}\n", "id;post;msa\n1;{0};{1}\n"),
        (".jsonl", "post", '{{"post": "{0}"}}\n', '{{"post": "{0}", "msa": "{1}"}}\n'),
    ],
)
def test_a_file_comes_back_in_its_format(send, suffix, column, text, expected):
    query = {"suffix": suffix} | ({"column": column} if column else {})
    response = send(text.format(DIALECT).encode(), **query)
    assert response.content.decode() == expected.format(DIALECT, MSA)
    assert response.headers["content-disposition"].startswith("attachment")


def test_a_workbook_names_its_columns_and_keeps_its_title(send):
    book, rows = openpyxl.Workbook(), [["Posts"], ["id", "نص"], [1, DIALECT], [2, DIALECT]]
    for row in rows:
        book.active.append(row)
    book.save(content := io.BytesIO())
    columns = send(content.getvalue(), "/file/columns", suffix=".xlsx").json()
    assert columns == {"columns": ["id", "نص"], "likeliest": "نص"}
    done = send(content.getvalue(), suffix=".xlsx", column="نص").content
    sheet = openpyxl.load_workbook(io.BytesIO(done)).active
    assert (sheet["A1"].value, sheet["C3"].value) == ("Posts", MSA)


@pytest.mark.parametrize(
    ("content", "query", "status", "cause"),
    [
        (b"a", {"suffix": "/../x.txt"}, 422, "must be one of .txt"),
        (b"a,b\n1,2", {"suffix": ".csv"}, 422, "give column"),
        (b"a,b\n1,2", {"suffix": ".csv", "column": "c"}, 422, "the file, line 1: has no column"),
        (b"not a workbook", {"suffix": ".xlsx", "column": "a"}, 422, "the file: "),
        (b"not a document", {"suffix": ".docx"}, 422, "the file: "),
        (f"{DIALECT} ".encode() * 99, {"suffix": ".md"}, 422, "over 1,000 characters"),
        (b"a\n" * 600, {"suffix": ".txt"}, 422, "over 1,000 characters"),
        (b"a" * 20_000_001, {"suffix": ".txt"}, 413, "over 20,000,000 bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause(send, monkeypatch, content, query, status, cause):
    monkeypatch.setattr(files, "MAX_FILE_CHARACTERS", 1000)
    response = send(content, **query)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True), (
        response.text
    )


def test_corrections_serve_as_a_memory(send, cli, tmp_path):
    body = json.dumps({"pairs": [{"dialect": f"{DIALECT}.", "msa": "لا أدري ما العمل."}]})
    (path := tmp_path / "corrections.csv").write_bytes(send(body, "/corrections").content)
    done = cli("translate", f"{DIALECT}.", "--memory", path, "--format", "jsonl")
    line = json.loads(done.stdout)
    assert line["msa"] == "لا أدري ما العمل."
    assert all(in_arabic(span["reason"]) != span["reason"] for span in line["spans"]), line


def test_corrections_read_back_as_a_corpus_and_hold_no_formula(send, tmp_path):
    pairs = [('@sara شو "بدك"، هلق', '@sara ماذا "تريدين"، الآن'), ("=1+1 مش كده", "=1+1 ليس كذلك")]
    body = json.dumps({"pairs": [{"dialect": one, "msa": other} for one, other in pairs]})
    (path := tmp_path / "corrections.csv").write_bytes(send(body, "/corrections").content)
    assert [(pair.source, pair.target) for pair in read_corpus(path).pairs] == pairs
    assert "\n=" not in path.read_text(encoding="utf-8")
