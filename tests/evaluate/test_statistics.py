import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sacremoses import MosesDetokenizer

from dial2msa.evaluate import statistics

TOKENS = st.text("شa1.,(؟$\"'&;@-中«", min_size=1, max_size=3) | st.sampled_from(["&amp;", "@-@"])


@given(st.lists(TOKENS, max_size=5))
def test_lines_that_skip_the_detokeniser_would_not_be_changed_by_it(tokens):
    assert statistics.detokenize(["  ".join(tokens)]) == [MosesDetokenizer("ar").detokenize(tokens)]


def test_the_private_methods_of_sacrebleu_still_give_its_public_results():
    system, golds = ["a b c d x", "e f g"], [["a b c d e", "e g f h"], ["a b x d", None]]
    metrics = statistics.new_metrics(ter=True)
    signature = statistics.signature(metrics, [[text or "" for text in each] for each in golds])
    for name, metric in statistics.new_metrics(ter=True).items():
        sums = np.sum(statistics.sentence_statistics(metric, system, golds), axis=0).tolist()
        assert statistics.score_of(metric, sums).score == metric.corpus_score(system, golds).score
        assert f"{name}|{metric.get_signature()}" in signature.split()
