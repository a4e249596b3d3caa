import pytest

from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.rows import Rows
from dial2msa.corpus.stats import corpus_stats
from dial2msa.io.errors import InputError

PAIRS = [
    Pair("انا مش عارف", "أنا لا أعرف", "egy"),
    Pair("أنا مش عارف!", "لا أدري", "egy"),
    Pair("مش هون", "ليس هون هون", "lev"),
    Pair("ok", "حسنا", "lev"),
]


def test_figures_equal_a_count_on_paper():
    test = Rows("lines", [], zip(["مش هون.", "مش كده كده"]))
    stats = corpus_stats(Rows("pairs", [], iter(PAIRS)), test, top=1)
    egy, whole = stats["groups"]["egy"], stats["groups"]["all"]
    assert (stats["rows"], stats["without_arabic"], whole["pairs"]) == (4, 1, 3)
    assert (egy["translations_per_sentence"], egy["msa"]["mean_length"]) == (2, 2.5)
    assert whole["overlap_coefficient"] == pytest.approx((1 / 3 + 0 + 1 / 2) / 3)
    side = whole["dialect"]
    assert (side["tokens"], side["vocabulary"], side["commonest"]) == (5, 4, [("مش", 2)])
    assert stats["test"]["all"] == pytest.approx(
        {
            "sentences": 2,
            "sentences_in_training": 1,
            "unseen_tokens": 0.4,
            "unseen_vocabulary": 1 / 3,
        }
    )


@pytest.mark.parametrize("lines", [[], ["", "no Arabic"]])
def test_an_empty_corpus_is_refused(lines):
    with pytest.raises(InputError, match="no Arabic sentence"):
        corpus_stats(Rows("lines", [], zip(lines), files=["a"]))
