"""The probability of each link in one pair and one direction, under IBM 1, IBM 2 and the HMM.

Each of m observed words comes from one of n words on the other side (its origin), or from none.
`links` is an (m, n + 1) matrix whose last column is the null word. It comes in holding
p(observed word | origin) and is left holding the posteriors, each row summing to 1.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel

# The HMM steps from -BACK to +AHEAD words, or leaps to any word with equal probability.
# That makes forward-backward linear in n, where a full table of jumps is quadratic.
BACK, AHEAD = 2, 3
LEAP = BACK + AHEAD + 1
FIRST_JUMPS = (0.02, 0.04, 0.12, 0.55, 0.12, 0.04, 0.11)


class Trellis(NamedTuple):
    """Scratch space. Origin i is at BACK + 1 + i; the padding saves tests for the edges."""

    forward: np.ndarray  # (m + 1, width) p(words so far, latest origin)
    scales: np.ndarray  # (m,) what made each row of `forward` sum to 1
    exits: np.ndarray  # (width,) p(not null) over the total weight of the jumps from an origin
    backward: np.ndarray  # (width,) p(later words | latest origin)
    weighted: np.ndarray  # (width,)


def new_trellis(longest: int) -> Trellis:
    width = longest + LEAP + 1
    return Trellis(np.zeros((longest + 1, width)), *np.zeros((4, width)))


@tight_kernel
def diagonal_posteriors(links: np.ndarray, m: int, n: int, null: float, tension: float) -> None:
    """IBM 2 with fast_align's prior, exp(-tension * distance from the diagonal). 0 gives IBM 1."""
    step, row_step = np.exp(tension / n), np.exp(-tension / m)
    step_back, first = 1 / step, np.exp(tension * (0.5 / n + 0.5 / m))
    for j in range(m):
        first *= row_step
        rising, falling = first, 1 / first
        priors = total = 0.0
        for i in range(n):
            prior = rising if rising < falling else falling
            rising, falling = rising * step, falling * step_back
            links[j, i] *= prior
            priors += prior
            total += links[j, i]
        links[j, n] *= priors * null / (1 - null)
        scale = 1 / (total + links[j, n])
        for i in range(n + 1):
            links[j, i] *= scale


@tight_kernel
def _run_forward(
    links: np.ndarray, m: int, n: int, null: float, jumps: np.ndarray, trellis: Trellis
) -> None:
    forward, exits, leaving = trellis.forward, trellis.exits, trellis.weighted
    for at in range(n + LEAP + 1):
        forward[0, at] = leaving[at] = 0
    forward[0, BACK] = 1
    for j in range(m):
        leap = 0.0
        for at in range(BACK, BACK + n + 1):
            leaving[at] = forward[j, at] * exits[at]
            leap += leaving[at]
        leap *= jumps[LEAP] / n
        stay = null * links[j, n]
        total = forward[j + 1, BACK] = forward[j, BACK] * stay
        for i in range(n):
            arriving = leap
            for jump in range(LEAP):
                arriving += leaving[np.uint64(i + 2 * BACK + 1 - jump)] * jumps[jump]
            at = BACK + 1 + i
            forward[j + 1, at] = arriving * links[j, i] + forward[j, at] * stay
            total += forward[j + 1, at]
        scale = trellis.scales[j] = 1 / total
        for at in range(BACK, BACK + n + 1):
            forward[j + 1, at] *= scale


@tight_kernel
def hmm_posteriors(
    links: np.ndarray,
    m: int,
    n: int,
    null: float,
    jumps: np.ndarray,
    jump_counts: np.ndarray,
    trellis: Trellis,
) -> None:
    """Forward-backward, adding to `jump_counts`. A null word keeps the latest origin."""
    forward, _, exits, backward, arriving = trellis
    for origin in range(-1, n):
        total = jumps[LEAP]
        for jump in range(LEAP):
            total += jumps[jump] * (0 <= origin + jump - BACK < n)
        exits[BACK + 1 + origin] = (1 - null) / total
        backward[BACK + 1 + origin] = 1
    _run_forward(links, m, n, null, jumps, trellis)
    arriving[BACK] = 0
    for j in range(m - 1, -1, -1):
        stay = null * links[j, n] * trellis.scales[j]
        leap = linked = 0.0
        for i in range(n):
            at = BACK + 1 + i
            arriving[at] = links[j, i] * backward[at] * trellis.scales[j]
            leap += arriving[at]
            posterior = (forward[j + 1, at] - forward[j, at] * stay) * backward[at]
            links[j, i] = posterior if posterior > 0 else 0.0
            linked += posterior
        links[j, n] = 1 - linked if linked < 1 else 0.0
        leap *= jumps[LEAP] / n
        for at in range(BACK, BACK + n + 1):
            leaving, onward = forward[j, at] * exits[at], leap
            jump_counts[LEAP] += leaving * leap
            for jump in range(LEAP):
                flow = jumps[jump] * arriving[np.uint64(at + jump - BACK)]
                jump_counts[jump] += leaving * flow
                onward += flow
            backward[at] = onward * exits[at] + backward[at] * stay
