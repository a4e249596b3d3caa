"""From a matrix of distances to a tree and to points on a plane."""

import re
from typing import NamedTuple

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from dial2msa.dialects.matrix import Distances
from dial2msa.dialects.options import LINKAGES
from dial2msa.io.errors import check_choice

MAX_GROUPS = 7
_BARE_NEWICK_NAME = re.compile(r"[^\s()\[\]':;,_]+")


class Tree(NamedTuple):
    names: list[str]
    linkage: str
    merges: np.ndarray  # (varieties - 1, 4): two nodes, their distance, the leaves below.

    def order(self) -> list[int]:
        return hierarchy.leaves_list(self.merges).tolist()

    def groups(self, count: int | None = None) -> np.ndarray:
        """The group of each variety, from 0, after cutting the tree into at most `count`."""
        count = count or min(MAX_GROUPS, max(2, round(len(self.names) ** 0.5)))
        return hierarchy.fcluster(self.merges, count, "maxclust") - 1

    def newick(self) -> str:
        """The path between two leaves is as long as the distance at which they merge."""
        nodes = [(_newick_name(name), 0.0) for name in self.names]
        for left, right, distance, _ in self.merges:
            children = nodes[int(left)], nodes[int(right)]
            branches = (f"{text}:{max(distance / 2 - height, 0):.6f}" for text, height in children)
            nodes.append((f"({','.join(branches)})", distance / 2))
        return nodes[-1][0] + ";"


def _newick_name(name: str) -> str:
    if _BARE_NEWICK_NAME.fullmatch(name):
        return name
    return "'" + " ".join(name.split()).replace("'", "''") + "'"


def cluster(distances: Distances, linkage: str = "average") -> Tree:
    check_choice("linkage", linkage, LINKAGES)
    condensed = squareform(distances.matrix, checks=False)
    merges = hierarchy.linkage(condensed, linkage, optimal_ordering=True)
    return Tree(distances.names, linkage, merges)


class Plane(NamedTuple):
    points: np.ndarray  # (varieties, 2)
    fit: float | None  # The correlation of the distances on the plane with the true ones.


def project(distances: Distances) -> Plane:
    """Classical multidimensional scaling, which needs no seed."""
    squares = distances.matrix**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    strengths, axes = np.linalg.eigh(-centred / 2)
    points = axes[:, :-3:-1] * np.sqrt(np.maximum(strengths[:-3:-1], 0))
    # An axis has no direction of its own; fix one, so that the picture is the same everywhere.
    points *= np.sign(points[np.abs(points).argmax(axis=0), [0, 1]])
    true, drawn = squareform(distances.matrix, checks=False), pdist(points)
    is_defined = min(np.ptp(true), np.ptp(drawn)) > 1e-9
    return Plane(points, float(np.corrcoef(true, drawn)[0, 1]) if is_defined else None)
