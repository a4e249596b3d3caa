import numpy as np
import pytest
from scipy import stats

from dial2msa.evaluate.bootstrap import Estimate, bootstrap, mean_estimate, paired_difference


def mean_of(values, seed=0):
    rows = np.stack([values, np.ones(len(values))], axis=1)
    return bootstrap(rows, lambda sums: sums[0] / sums[1], seed, resamples=3000)


def test_the_interval_of_a_mean_is_the_textbook_one():
    values = np.random.default_rng(1).normal(10, 2, 400)
    estimate, reach = mean_of(values), 1.96 * stats.sem(values)
    assert estimate.value == pytest.approx(values.mean())
    assert estimate.interval() == pytest.approx(
        values.mean() + np.array([-reach, reach]), abs=0.1 * reach
    )


@pytest.mark.parametrize("gain", [0.0, 0.005, 0.01, -0.05])
def test_p_agrees_with_the_paired_t_test(gain):
    generator = np.random.default_rng(2)
    old = generator.normal(10, 2, 400)  # Sentences differ far more than the systems do.
    new = old + generator.normal(gain, 0.1, 400)
    difference = paired_difference(mean_of(new), mean_of(old))
    assert difference.p == pytest.approx(stats.ttest_rel(new, old).pvalue, abs=0.03)
    assert difference.low < (new - old).mean() < difference.high


def test_a_system_does_not_differ_from_itself():
    values = np.arange(50.0)
    assert paired_difference(mean_of(values), mean_of(values)) == (0, 0, 0, 1)


def test_the_mean_of_four_sets_has_half_the_interval():
    values = np.random.default_rng(3).normal(0, 1, 200)
    sets = [mean_of(values, seed) for seed in range(4)]
    width = np.ptp(mean_estimate(sets).interval())
    assert width == pytest.approx(np.ptp(sets[0].interval()) / 2, rel=0.1)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("below", [0, 1, 23, 24, 25, 26, 500])
def test_the_star_the_printed_p_and_the_interval_agree(below, sign):
    gaps = sign * (np.arange(1000) - below + 0.5) ** 3
    gap = paired_difference(Estimate(gaps.mean(), gaps), Estimate(0, np.zeros(1000)))
    leaves_out_zero = not gap.low <= 0 <= gap.high
    assert (gap.p < 0.05) == (float(f"{gap.p:.3f}") < 0.05) == leaves_out_zero == (below < 25)
