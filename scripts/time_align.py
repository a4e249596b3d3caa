"""Time `dial2msa align` beside its peers: whole processes, both directions, symmetrised.

Usage: python scripts/time_align.py DATA/dial2msa [--fast-align BUILD] [--peers-venv VENV]

The peers are as for measure_align.py. They are given normalised text; we normalise on the clock.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from measure_align import make_parser, peer_steps, read_labels, run_steps, score, write_keys

from dial2msa.corpus.read import read_corpus
from dial2msa.io.files import read_lines
from dial2msa.io.tables import write_table


def write_inputs(data: Path, folder: Path) -> None:
    pairs = [label.pair for label in read_labels(data)] + read_corpus(data / "train").pairs
    write_table(folder / "typed.tsv", ("source", "target"), (pair[:2] for pair in pairs))
    write_keys(pairs, folder)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    ours = [([sys.executable, "-m", "dial2msa", "align", "typed.tsv"], "links")]
    systems = {"dial2msa": ours, **peer_steps(arguments.fast_align, arguments.peers_venv)}
    labels, first = read_labels(arguments.data), None
    with TemporaryDirectory() as name:
        folder = Path(name)
        with ProcessPoolExecutor(1) as pool:  # A child's peak memory starts at its parent's.
            pool.submit(write_inputs, arguments.data, folder).result()
        run_steps(ours, folder)  # Compile.
        print(f"{'':16}  wall s   CPU s     MiB     AER  wall/ours  CPU/ours")
        for system, steps in systems.items():
            runs = [run_steps(steps, folder) for _ in range(arguments.repeats)]
            wall, cpu, memory = map(min, zip(*runs, strict=True))
            first = first or (wall, cpu)
            error = score(labels, read_lines(folder / "links"))[0]
            figures = f"{wall:8.2f}{cpu:8.2f}{memory:8.0f}{error:8.1f}"
            print(f"{system:16}{figures}{wall / first[0]:11.1f}{cpu / first[1]:10.1f}", flush=True)


if __name__ == "__main__":
    main()
