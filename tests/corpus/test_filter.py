import tracemalloc
from collections import Counter

import pytest

from dial2msa.corpus.filter import Criteria, filter_rows
from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.rows import Rows
from dial2msa.corpus.strong import StrongWords, strong_words
from dial2msa.io.errors import InputError
from dial2msa.text.buckwalter import from_buckwalter
from dial2msa.text.tokenize import normalized_words


def posts(lines):
    return Rows("lines", ["text"], zip(lines), files=["posts"])


def numbered(count):
    letters = str.maketrans("0123456789", from_buckwalter("btjdrsfqkl"))
    return ("و".join(str(number).translate(letters)) for number in range(count))


def verdicts(rows, **wanted):
    found = {}
    counts = filter_rows(
        rows,
        Criteria(**wanted),
        lambda row: found.update({row[0]: "kept"}),
        lambda row: found.update({row[1]: row[0]}),
    )
    assert +Counter(counts) == Counter(found.values())
    return found


def test_mubaraks_selection():
    expected = {
        "@a https://example.org": "no Arabic",
        "لا أعرف #مفيش": "no strong word",
        "مفيش @a_long_name": "too short",
        "مفيش حاجة هنا خالص": "too long",
        "مفيش حاجة https://example.org/1": "kept",
        "RT @b: مفيـش حاجه!": "duplicate",
        "ومفيش حد": "kept",
    }
    wanted = {"strong": StrongWords(["مفيش"]), "min_characters": 8, "max_characters": 9}
    assert verdicts(posts(expected), **wanted) == expected


def test_the_rules_for_pairs():
    expected = {
        Pair("معرفش", "أنا لا أعرف ذلك", "egy"): "kept",
        Pair("معرفش!", "انا لا اعرف ذلك", "egy"): "duplicate",
        Pair("معرفش.", "لا أدري", "egy"): "kept",
        Pair("ايه", " ", "egy"): "no Arabic",
        Pair("فين", "أين", "egy", 0.4): "low confidence",
        Pair("ليه", "لماذا فعلت هذا كله يا أخي", "egy"): "length ratio",
        Pair("مفيش حد", "مفيش أحد", "egy"): "untranslated dialect",
        Pair("ازاي", "كيف كيف", "egy"): "unnatural",
    }
    found = verdicts(
        Rows("pairs", [], iter(expected)),
        min_confidence=0.5,
        max_length_ratio=3,
        untranslated=strong_words(),
        naturalness=lambda lines: [-9 if line == "كيف كيف" else -1 for line in lines],
    )
    assert found == {pair.source: reason for pair, reason in expected.items()}


def test_a_sample_is_seeded_ordered_and_drawn_from_the_whole():
    lines = list(numbered(1000))

    def sample(seed):
        found = verdicts(posts(lines), sample=100, seed=seed)
        return [lines.index(line) for line, verdict in found.items() if verdict == "kept"]

    assert sample(0) == sorted(sample(0)) != sample(1)
    assert len(sample(0)) == 100 and 35 < sum(at < 500 for at in sample(0)) < 65


def test_memory_grows_by_a_hash_for_each_post_and_not_by_its_text(monkeypatch):
    monkeypatch.setattr("dial2msa.corpus.rows._BATCH_ROWS", 50)

    def peak(count):
        tracemalloc.start()
        filter_rows(posts(line + " " * 1000 for line in numbered(count)), Criteria(), len)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert (peak(2000) - peak(1000)) / 1000 < 300


def test_strong_words_by_dialect_and_from_a_file(tmp_path):
    assert strong_words(dialect="tun")(["برشا"]) and not strong_words(dialect="egy")(["برشا"])
    (path := tmp_path / "words.txt").write_bytes("إيش بيك\rشصار \r\n".encode("cp1256"))
    texts = ["طيب ايش بيك", "وشصار", "ايش بيكم", "برشا"]
    assert [strong_words([path])(normalized_words(t)) for t in texts] == [True, True, False, False]


def test_no_input_or_a_rule_that_cannot_apply_is_refused():
    with pytest.raises(InputError, match="nothing to filter"):
        verdicts(posts([]))
    with pytest.raises(InputError, match="'low confidence' cannot apply"):
        verdicts(posts(["شو"]), min_confidence=0.5)
