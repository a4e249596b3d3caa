"""Time word-list distances against a plain loop over rapidfuzz, and check that they agree.

Usage: python scripts/time_distances.py DATA/dialectometry/Nederlands-xsampa.txt
"""

import argparse
import time
from collections.abc import Callable
from itertools import combinations
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Indel

from dial2msa.dialects.comparison import compare
from dial2msa.dialects.options import Options
from dial2msa.dialects.sounds import SPLITTERS


def plain_loop(path: Path, notation: str) -> np.ndarray:
    """At its quickest: first variants only, coded once as strings, with rapidfuzz's Indel."""
    codes: dict[str, str] = {}

    def code(cell: str) -> str:
        sounds = SPLITTERS[notation](cell.split(" / ")[0])
        return "".join(codes.setdefault(sound, chr(len(codes))) for sound in sounds)

    lines = path.read_text(encoding="utf-8").splitlines()[1:]
    sites = [list(map(code, line.split("\t")[1:])) for line in lines]
    matrix, distance = np.zeros((len(sites), len(sites))), Indel.distance
    for a, b in combinations(range(len(sites)), 2):
        costs = [distance(x, y) for x, y in zip(sites[a], sites[b], strict=True) if x and y]
        matrix[a, b] = matrix[b, a] = sum(costs) / len(costs)
    return matrix


def best_time(name: str, work: Callable[[], np.ndarray], repeats: int) -> tuple[float, np.ndarray]:
    times = []
    for _ in range(repeats):
        cpu, wall = time.process_time(), time.perf_counter()
        matrix = work()
        times.append((time.process_time() - cpu, time.perf_counter() - wall))
    cpu, wall = map(min, zip(*times, strict=True))
    print(f"{name:28} {cpu:6.2f} s CPU {wall:6.2f} s wall")
    return cpu, matrix


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--notation", default="xsampa", choices=list(SPLITTERS))
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    path, notation, repeats = arguments.table, arguments.notation, arguments.repeats
    baseline, expected = best_time("plain loop", lambda: plain_loop(path, notation), repeats)
    for rule in ("first", "nearest"):
        options = Options(notation=notation, variants=rule)
        seconds, matrix = best_time(
            f"dial2msa --variants {rule}",
            lambda options=options: compare([path], options).results[0].matrix,
            repeats,
        )
        print(f"  {baseline / seconds:.1f} times as fast")
        if rule == "first":
            np.testing.assert_allclose(matrix, expected, rtol=0, atol=1e-12)
            print(f"  all {len(matrix)} x {len(matrix)} distances equal the loop's")


if __name__ == "__main__":
    main()
