"""One pass of the search over a text's candidates, and the tuning of its weights.

A pass sees the candidates through one view. It hands the probability that it finds for each
to the next pass, as a feature.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import find_all
from dial2msa.arrays.ragged import Ragged
from dial2msa.diacritize.candidates import Candidates
from dial2msa.diacritize.models import KeyedModels, weighted
from dial2msa.search.beam import Graph, Lattice, search, word_scores
from dial2msa.search.paths import arc_posteriors

_BEAM, _MARGIN = 8, 10.0
_LEAST_SHARE = 1e-6
_MODELS = 2
_NUDGE = 1e-3
_PULL = 3.0  # Toward the starting weights, in wrong letters for each squared step away.
_ITERATIONS = 25


class Pass(NamedTuple):
    lattice: Lattice
    features: np.ndarray  # (candidates, features); the weights of the models follow theirs
    models: KeyedModels

    @classmethod
    def prepare(
        cls, models: KeyedModels, keys: np.ndarray, found: Candidates, lines: np.ndarray
    ) -> "Pass":
        """`keys` has the view's hash of each candidate."""
        ids, tokens = find_all(models.lookup, keys), found.tokens()
        starts = (tokens - lines[np.searchsorted(lines, tokens, "right") - 1]).astype(np.int32)
        options = np.arange(len(ids), dtype=np.int32)
        targets = Ragged(ids, np.arange(len(ids) + 1))
        lattice = Lattice(starts, starts + 1, options, found.offsets[lines], targets)
        alone = word_scores(weighted(models.automaton, [0] * _MODELS), ids)
        return cls(lattice, np.hstack([found.features, alone]), models)

    def _edge_scores(self, weights: np.ndarray) -> np.ndarray:
        return np.einsum("ef,f->e", self.features, weights[:-_MODELS], dtype=np.float64)

    def _search(self, weights: np.ndarray) -> Graph:
        models = weighted(self.models.automaton, weights[-_MODELS:])
        scores = self._edge_scores(weights).astype(np.float32)
        return search(self.lattice, scores, models, _BEAM, _MARGIN)

    def _by_edge(self, graph: Graph, shares: np.ndarray) -> np.ndarray:
        return np.bincount(graph.edges + 1, shares, len(self.features) + 1)[1:]

    def log_shares(self, weights: np.ndarray) -> np.ndarray:
        """The log probability of each candidate, given its whole line."""
        graph = self._search(weights)
        return np.log(self._by_edge(graph, arc_posteriors(graph)) + _LEAST_SHARE)

    def tune(self, start: np.ndarray, errors: np.ndarray) -> np.ndarray:
        """The weights with the fewest expected errors, given those of each candidate."""
        from scipy.optimize import minimize

        graph = self._search(start)
        losses = np.append(errors, 0)[graph.edges]

        def expected(weights: np.ndarray) -> tuple[float, np.ndarray]:
            scores = np.append(self._edge_scores(weights), 0)[graph.edges]
            scores += np.einsum("am,m->a", graph.lm_scores, weights[-_MODELS:])
            shares = arc_posteriors(graph._replace(scores=scores))
            # The gradient is the covariance of features and errors, which is also how the
            # expected features move when the errors are added to the scores.
            nudged = arc_posteriors(graph._replace(scores=scores + _NUDGE * losses))
            moves = (nudged - shares) / _NUDGE
            own = np.einsum("e,ef->f", self._by_edge(graph, moves), self.features)
            gradient = np.concatenate([own, np.einsum("a,am->m", moves, graph.lm_scores)])
            away = weights - start
            return (shares * losses).sum() + _PULL * (away**2).sum(), gradient + 2 * _PULL * away

        options = {"maxiter": _ITERATIONS}
        return minimize(expected, start, jac=True, method="L-BFGS-B", options=options).x.round(4)
