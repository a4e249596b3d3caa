import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dial2msa.text.tokenize import change_words, normalized_tokens, split_words, tokenize

PROTECTED = [
    *("https://example.org/a?b=1&c=2", "www.example.org/مصر", "@user_1", "#يوم_حلو", "a@b.org"),
    *("ﷺ", "٢٠٢٤", "3.5", "10:30", "2024م", "ب100", "👨\u200d👩\u200d👧", "🇪🇬", "👍🏽", "café"),
]


@pytest.mark.parametrize("span", PROTECTED)
def test_a_protected_span_is_one_token_and_no_word(span):
    assert normalized_tokens(f"إيه {span} دَه") == ["ايه", span, "ده"]
    assert split_words(f"إيه {span} دَه") == (["إيه", "دَه"], ["", f" {span} ", ""])


def test_punctuation_is_split_from_words_and_marks_are_not():
    assert tokenize("شو؟هيك، (كتـ\u200fير)") == ["شو", "؟", "هيك", "،", "(", "كتـ\u200fير", ")"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*PROTECTED, *"شوـ \n.\u200d\u0651"]) | st.text(max_size=2)))
def test_words_and_gaps_make_up_the_text(pieces):
    assert change_words("".join(pieces), str) == "".join(pieces)


@pytest.mark.parametrize("piece", ["a", "1.", "و", "@", " ", "ـ", "\u200d", "ال1", "www."])
def test_a_very_long_line_does_not_stall(piece):
    assert split_words(piece * 100_000 + " شو")[0][-1] == "شو"
