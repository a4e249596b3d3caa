import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF, TER
from sacremoses import MosesDetokenizer

from dial2msa.evaluate import statistics

TOKENS = st.text("شa1.,(؟$\"'&;@-中«", min_size=1, max_size=3) | st.sampled_from(["&amp;", "@-@"])


@given(st.lists(TOKENS, max_size=5))
def test_lines_that_skip_the_detokeniser_would_not_be_changed_by_it(tokens):
    assert statistics.detokenize(["  ".join(tokens)]) == [MosesDetokenizer("ar").detokenize(tokens)]


LINES = st.lists(st.text("ab .", max_size=14), min_size=3, max_size=3)


@given(LINES, LINES.filter(lambda lines: all(map(str.strip, lines))), LINES)
def test_the_private_methods_of_sacrebleu_still_give_its_public_results(system, first, second):
    golds = [first, [text if text.strip() else None for text in second]]
    metrics = statistics.new_metrics(ter=True)
    signature = statistics.signature(metrics, [first, second]).split()
    for (name, ours), public in zip(
        metrics.items(), (BLEU(), CHRF(word_order=2), TER()), strict=True
    ):
        sums = np.sum(statistics.sentence_statistics(ours, system, golds), axis=0).tolist()
        assert statistics.score_of(ours, sums).score == public.corpus_score(system, golds).score
        assert f"{name}|{public.get_signature()}" in signature
    rows = statistics.chrf_statistics(metrics["chrF++"], system, golds)
    assert rows == statistics.sentence_statistics(metrics["chrF++"], system, golds)
