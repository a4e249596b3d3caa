import random

import pytest
from nltk import edit_distance

from dial2msa.corpus import enrich
from dial2msa.corpus.enrich import dialect_vocabulary, draft_sentences, effort_by_threshold
from dial2msa.io.errors import InputError

VOCABULARY = dialect_vocabulary(["الولد راح للمدرسة", "كتير كتير كبير", "انا هون"])


@pytest.mark.parametrize("jobs", [1, 3])
def test_nearest_words_equal_those_of_nltk(monkeypatch, jobs):
    monkeypatch.setattr(enrich, "_CHUNK_CELLS", 1)
    draw = random.Random(0)
    words = ["".join(draw.choices("ابتشؤ", k=draw.randint(1, 9))) for _ in range(200)]
    found = enrich.nearest_words(words, words[:20], jobs)
    for word in words:
        best = min(words[:20], key=lambda other: edit_distance(word, other))
        assert found[word] == (best, edit_distance(word, best))


def test_drafts_are_ranked_by_the_papers_distance():
    lines = ["كثير", "أنا هون @a 3", "الولد راح كثير!", "no Arabic"]
    drafts = draft_sentences(lines, VOCABULARY)
    assert [draft.dialect for draft in drafts] == ["انا هون @a 3", "الولد راح كتير!", "كتير"]
    distances = [0, (1 / 4) / 3 / 2, (1 / 4) / enrich.EPSILON]
    assert [draft.distance for draft in drafts] == pytest.approx(distances)
    assert draft_sentences(lines, VOCABULARY, threshold=0.03) == drafts[:1]


def test_effort_and_error_rate_by_threshold():
    corrected = [("الولد مشى كتيره", "الولد راح كثير"), ("كتير", "كثير")]
    none, one, _ = effort_by_threshold(corrected, VOCABULARY, [0, 0.05, 99])
    assert none == (0, 0, 0, None, None)
    assert one == pytest.approx((0.05, 1, 0.5, (0 + 1 + 1 / 5) / 3, 4 / 15))


def test_text_without_arabic_is_refused():
    with pytest.raises(InputError, match="no vocabulary"):
        dialect_vocabulary(["abc"])
    with pytest.raises(InputError, match="no Arabic sentence"):
        draft_sentences([""], VOCABULARY)
