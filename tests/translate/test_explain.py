import json

import numpy as np
import pytest

from dial2msa import InputError
from dial2msa.decode.edits import NEW_TEXT, surround
from dial2msa.decode.source import STOP

LINE = "انا مش عارف اعمل ايه في الموضوع ده. بس صحابي شايفين الحكاية سهلة وعايزين يخلصوها"


def test_each_span_names_its_origin(translator):
    (found,) = translator.explain("دلوقتي، هنزرع، ققغغظ", "egy")
    assert [(span.source, span.msa, span.origin) for span in found.spans] == [
        ("دلوقتي", "الآن", "lexicon"),
        ("هنزرع", "سنزرع", "morphology"),
        ("ققغغظ", "ققغغظ", "copied"),
    ]
    assert "future" in found.spans[1].reason


def test_a_moved_word_keeps_its_place_in_the_source(translator):
    (found,) = translator.explain("😀 التلسكوب ده", "egy")
    places = [(span.msa, span.start, span.end, span.msa_start) for span in found.spans]
    assert places == [("هذا", 11, 13, 2), ("التلسكوب", 2, 10, 6)]


def test_runners_up_differ_and_share_what_is_left(translator):
    spans = translator.explain(LINE)[0].spans
    assert any(span.alternatives for span in spans)
    for span in spans:
        texts, chances = ([each[at] for each in span.alternatives] for at in (0, 1))
        assert len({span.msa, *texts}) == 1 + len(texts)
        assert chances == sorted(chances, reverse=True) and sum(chances) < 1


def test_an_ambiguous_word_is_less_sure_than_a_plain_one(translator):
    plain, ambiguous = (each.spans[0] for each in translator.explain(["دلوقتي", "عايزين"], "egy"))
    assert plain.confidence > max(0.9, ambiguous.confidence) and ambiguous.alternatives


def test_versions_are_distinct_and_ranked(translator):
    few, many = (translator.explain(LINE, nbest=count)[0].nbest for count in (4, 30))
    texts, scores = zip(*many, strict=True)
    assert len(few) == 4 and len(set(texts)) == len(many) > 12
    assert list(scores) == sorted(scores, reverse=True) and scores[0] == 0
    assert [version.score for version in few] == list(scores[:4])


def test_the_versions_of_a_line_are_the_best_sums_of_its_sentences(translator, monkeypatch):
    # One sentence is no evidence of the next one's variety.
    monkeypatch.setattr(
        "dial2msa.decode.labels.surround",
        lambda words, breaks: surround(words, np.where(breaks == STOP, NEW_TEXT, breaks)),
    )
    sentence = LINE.split(". ")[0]
    whole, first = translator.explain([f"{sentence}. {sentence}", sentence], "egy", nbest=8)
    sums = [one.score + other.score for one in first.nbest for other in first.nbest]
    expected = sorted(sums, reverse=True)[:8]
    assert [version.score for version in whole.nbest] == pytest.approx(expected, abs=0.002)


def test_msa_has_one_version_and_is_only_spelled(translator):
    (found,) = translator.explain("سوف يذهب الوزير الى العاصمه", nbest=5)
    assert (found.dialect, found.nbest) == ("msa", [("سوف يذهب الوزير إلى العاصمة", 0)])
    assert {span.origin for span in found.spans} == {"copied"}


def test_an_explanation_is_plain_json(translator):
    for found in translator.explain([LINE, "", "ذهب الوزير"], nbest=2):
        assert json.loads(json.dumps(found.to_json(), allow_nan=False)) == found.to_json()


@pytest.mark.parametrize("count", [0, 101])
def test_the_size_of_a_list_is_limited(translator, count):
    with pytest.raises(InputError, match="from 1 to 100"):
        translator.explain(LINE, nbest=count)


def test_a_long_line_may_have_only_a_few_versions(translator):
    with pytest.raises(InputError, match="too long for 100 versions; split it, or ask for 20"):
        translator.explain("فين " * 125_000, nbest=100)
