import asyncio

import pytest

from dial2msa.web.batcher import Batcher


def ask_together(*requests):
    calls = []

    async def shout(texts):
        calls.append(texts)
        if "bad" in texts:
            raise KeyError
        return [text.upper() for text in texts]

    async def ask():
        batcher = Batcher(shout)
        return await asyncio.gather(*map(batcher.translate, requests), return_exceptions=True)

    return asyncio.run(ask()), calls


def test_waiting_requests_share_a_call_and_get_their_own_answers():
    answers, calls = ask_together(["a", "b"], [], ["c"])
    assert (answers, calls) == ([["A", "B"], [], ["C"]], [["a", "b", "c"]])


def test_a_large_request_closes_its_batch():
    assert list(map(len, ask_together(["a"], ["b" * 50_000], ["c"])[1])) == [2, 1]


def test_a_failure_reaches_only_its_own_request():
    first, failure, last = ask_together(["a"], ["bad"], ["c"])[0]
    assert (first, type(failure), last) == (["A"], KeyError, ["C"])


def test_a_line_is_judged_alike_in_any_company(translator):
    """Or one client's answer would depend on who else is asking."""
    lines = [f"{start} عادي ماشي ما فيه" for start in ("ازيك دلوقتي", "شو بدك", "واش كاين بزاف")]
    together = translator.explain(lines)
    assert len({line.dialect for line in together}) > 1
    for line in together:
        (alone,) = translator.explain([line.text])
        assert alone.msa == line.msa
        chances = [[span.confidence for span in each.spans] for each in (alone, line)]
        assert chances[0] == pytest.approx(chances[1], abs=0.0015)
