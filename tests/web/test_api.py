import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from dial2msa import Translator
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.web.app import create_app

TEXTS = ["مش عارف اعمل ايه", "", "😀 شو بدك؟\r\n\n@user_1 هلق"]


@pytest.fixture(scope="module")
def client(translator):
    lexicon = Lexicon([Entry("عربية", "سيارة", "egy", "noun", "car")])
    with TestClient(create_app(translator, lexicon)) as client:
        yield client


def test_one_text_or_a_batch(client, translator):
    def post(**body):
        return client.post("/translate", json=body).json()

    assert post(text=TEXTS[0]) == {"msa": "لا أعرف ماذا أفعل"}
    assert post(texts=TEXTS, dialect="LEV") == {"msa": translator.translate(TEXTS, "lev")}
    assert (post(text=""), post(texts=[])) == ({"msa": ""}, {"msa": []})


def test_spans_and_versions_of_each_line(client, translator):
    answer = client.post("/translate", json={"texts": TEXTS, "nbest": 3}).json()
    assert answer["msa"] == translator.translate(TEXTS)
    assert list(map(len, answer["lines"])) == [1, 1, 3]
    assert answer["lines"][0][0] == translator.explain(TEXTS[0], nbest=3)[0].to_json()


def test_identify(client, translator):
    (expected,) = translator.identify([TEXTS[0]])
    assert client.post("/identify", json={"text": TEXTS[0]}).json() == expected._asdict()
    assert client.post("/identify", json={"texts": TEXTS}).json()["dialect"] == [
        "egy",
        "other",
        "lev",
    ]


def test_lookup(client):
    answer = client.post("/lookup", json={"word": "وعربيتك"}).json()
    assert [match["msa"] for match in answer["matches"]] == ["سيارة"]
    assert client.get("/lookup", params={"word": "وعربيتك"}).json() == answer
    assert client.post("/lookup", json={"word": "عربية", "dialect": "lev"}).json()["matches"] == []
    assert client.post("/lookup", json={"word": ""}).json()["matches"] == []


def test_the_stated_limits_are_allowed(client):
    limits = client.get("/health").json()["limits"]
    texts = ["a" * (limits["characters"] // limits["texts"])] * limits["texts"]
    assert client.post("/translate", json={"texts": texts}).json() == {"msa": texts}
    assert client.post("/translate", json={"text": "شو", "nbest": limits["nbest"]}).is_success


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 422, 'give either "text"'),
        ({"text": "a", "texts": ["a"]}, 422, 'give either "text"'),
        ({"text": 5}, 422, "text: Input should be a valid string"),
        ({"text": "a", "dialekt": "egy"}, 422, "dialekt"),
        ({"text": "a", "dialect": "xyz"}, 422, "unknown dialect 'xyz'; use one of egy"),
        ({"text": "\ud83d"}, 422, "text: "),
        ({"text": "a", "nbest": 101}, 422, "less than or equal to 100"),
        ({"text": "a" * 100_001}, 422, "at most 100000 characters"),
        ({"texts": ["a" * 60_000] * 2}, 422, "120,000 characters are over the limit of 100,000"),
        ({"text": "a" * 1001, "nbest": 100}, 422, "over the limit of 1,000"),
        ({"texts": [""] * 1001}, 422, "at most 1000 items"),
        ({"text": "a" * 1_000_000}, 413, "over 1,000,000 bytes"),
        (b"not json", 422, "must be a JSON object"),
        (b"[1]", 422, "must be a JSON object"),
        (b"", 422, "must be a JSON object"),
        (b"[" * 200_000, 400, "parsing the body"),
    ],
    ids=lambda value: str(value)[:24].encode("unicode_escape").decode(),
)
def test_refusals_are_short_and_name_the_cause(client, body, status, cause):
    content = body if isinstance(body, bytes) else json.dumps(body)
    response = client.post("/translate", content=content)
    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert len(response.content) < 500


def test_a_failure_is_logged_without_the_text(client, monkeypatch, caplog):
    def fail(self, lines, *_, **__):
        raise KeyError(lines[0])

    monkeypatch.setattr(Translator, "identify", fail)
    assert client.post("/identify", json={"text": "private"}).status_code == 500
    assert "KeyError" in caplog.text
    assert "private" not in caplog.text


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_pages_load_only_from_this_server(client, path):
    page = client.get(path)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    links = set(re.findall(r'(?:src|href)="([^"]*)"', page.text)) - {"data:,"}
    assert links
    for link in links:
        assert "//" not in link
        assert client.get(link).is_success


def test_the_documented_examples_work(client):
    api = client.get("/openapi.json").json()
    for path in ("/translate", "/identify", "/lookup"):
        schema = api["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]
        examples = api["components"]["schemas"][schema["$ref"].split("/")[-1]]["examples"]
        assert {client.post(path, json=example).status_code for example in examples} == {200}


@pytest.mark.parametrize("explain", [False, True])
def test_a_short_request_passes_long_ones(client, monkeypatch, explain):
    started, released = threading.Event(), threading.Event()
    method = "explain_batches" if explain else "translate_batches"
    real = getattr(Translator, method)

    def held(self, batches, *options, **named):
        if len(batches[0][0]) > 1000:
            started.set()
            assert released.wait(60)
        return real(self, batches, *options, **named)

    def post(text):
        return client.post("/translate", json={"text": text, "explain": explain})

    monkeypatch.setattr(Translator, method, held)
    with ThreadPoolExecutor(40) as pool:
        long = [pool.submit(post, "a" * 5000) for _ in range(40)]
        assert started.wait(60)
        short = post(TEXTS[0])
        assert not any(each.done() for each in long)
        released.set()
    assert short.json()["msa"] == "لا أعرف ماذا أفعل"
    assert all(each.result().is_success for each in long)
