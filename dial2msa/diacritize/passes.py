"""One pass of the search over a text's candidates, and the tuning of its weights.

A pass sees the candidates through one view. It hands the probability that it finds for each
to the next pass, as a feature.
"""

from functools import reduce
from operator import iadd
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import find_all
from dial2msa.arrays.ragged import Ragged, owners_of
from dial2msa.diacritize.candidates import Candidates
from dial2msa.diacritize.models import KeyedModels
from dial2msa.search.beam import Graph, LanguageModels, Lattice, search, word_scores
from dial2msa.search.paths import arc_posteriors

_BEAM, _MARGIN = 8, 10.0
_HOPELESS = 2 * _MARGIN
_LEAST_SHARE = 1e-6
_MODELS = 2
_NUDGE = 1e-3
_PULL = 3.0  # Toward the starting weights, in wrong letters for each squared step away.
_ITERATIONS = 25


def contenders(found: Candidates, weights: np.ndarray) -> Candidates:
    """Without those that the pass before pruned, if that alone puts them far past the margin."""
    floor, weight = np.float32(np.log(_LEAST_SHARE)), weights[len(found.features) - 1]
    return found.select(found.features[-1] > floor) if weight * floor < -_HOPELESS else found


class Pass(NamedTuple):
    lattice: Lattice
    features: tuple[np.ndarray, ...]  # The weights of the models follow theirs.
    models: LanguageModels
    roles: np.ndarray  # The model of all the text, and that of the first. One may be both.

    @classmethod
    def prepare(
        cls, keyed: KeyedModels, texts: int, keys: np.ndarray, found: Candidates, lines: np.ndarray
    ) -> "Pass":
        """`keys` has the view's hash of each form."""
        ids = find_all(keyed.lookup, keys[found.rows.values])
        positions = np.arange(lines[-1]) - lines[owners_of(lines)]
        starts = positions.astype(np.int32).repeat(found.rows.lengths())
        options = np.arange(len(ids), dtype=np.int32)
        targets = Ragged(ids, np.arange(len(ids) + 1))
        lattice = Lattice(starts, starts + 1, options, found.rows.offsets[lines], targets)
        automaton, roles = keyed.automaton, np.arange(_MODELS) % texts
        models = LanguageModels(automaton, automaton.starts[:texts].copy(), np.zeros(texts, "f4"))
        return cls(lattice, (*found.features, *word_scores(models, ids).T[roles]), models, roles)

    def _edge_scores(self, weights: np.ndarray) -> np.ndarray:
        return reduce(iadd, map(np.multiply, self.features, weights))

    def _search(self, weights: np.ndarray) -> Graph:
        own = np.bincount(self.roles, weights[-_MODELS:]).astype(np.float32)
        scores = self._edge_scores(weights.astype(np.float32))
        return search(self.lattice, scores, self.models._replace(weights=own), _BEAM, _MARGIN)

    def _by_edge(self, graph: Graph, shares: np.ndarray) -> np.ndarray:
        return np.bincount(graph.edges + 1, shares, len(self.lattice.starts) + 1)[1:]

    def log_shares(self, weights: np.ndarray) -> np.ndarray:
        """The log probability of each candidate, given its whole line."""
        graph = self._search(weights)
        return np.log(self._by_edge(graph, arc_posteriors(graph)) + _LEAST_SHARE)

    def tune(self, start: np.ndarray, errors: np.ndarray) -> np.ndarray:
        """The weights with the fewest expected errors, given those of each candidate."""
        from scipy.optimize import minimize

        graph = self._search(start)
        losses = np.append(errors, 0)[graph.edges]
        features, lm_scores = np.column_stack(self.features), graph.lm_scores[:, self.roles]

        def expected(weights: np.ndarray) -> tuple[float, np.ndarray]:
            scores = np.append(self._edge_scores(weights), 0)[graph.edges]
            scores += np.einsum("am,m->a", lm_scores, weights[-_MODELS:])
            shares = arc_posteriors(graph._replace(scores=scores))
            # The gradient is the covariance of features and errors, which is also how the
            # expected features move when the errors are added to the scores.
            nudged = arc_posteriors(graph._replace(scores=scores + _NUDGE * losses))
            moves = (nudged - shares) / _NUDGE
            own = np.einsum("e,ef->f", self._by_edge(graph, moves), features)
            gradient = np.concatenate([own, np.einsum("a,am->m", moves, lm_scores)])
            away = weights - start
            return (shares * losses).sum() + _PULL * (away**2).sum(), gradient + 2 * _PULL * away

        options = {"maxiter": _ITERATIONS}
        return minimize(expected, start, jac=True, method="L-BFGS-B", options=options).x.round(4)
