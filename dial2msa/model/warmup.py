"""Compiling the costliest kernels on other cores, while the first run reads and trains.

Numba compiles under one lock, so it takes processes. Each runs a step on a word or two, and the
kernel cache hands the result over. If one fails, its kernels are compiled when they are needed.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from dial2msa.arrays.parallel import count_jobs
from dial2msa.io.files import cache_folder

_WORDS = ["كتاب", "جديد"]


def _morphology() -> None:
    import numpy as np

    from dial2msa.arrays.vocabulary import Vocabulary, to_letters
    from dial2msa.io.storage import freeze
    from dial2msa.morphology.propose import propose
    from dial2msa.morphology.tables import compile_morphology

    known = freeze(Vocabulary.from_words(_WORDS)), freeze(np.ones(len(_WORDS) + 1, np.float32))
    propose(compile_morphology([]), *known, to_letters(_WORDS))


def _alignment() -> None:
    from dial2msa.align.aligner import align
    from dial2msa.arrays.vocabulary import encode

    align(encode([_WORDS]), encode([_WORDS]), jobs=1)


def _grammar() -> None:
    from dial2msa.grammar.correct import correct

    correct(_WORDS)


STEPS = _morphology, _alignment, _grammar  # In the order in which they are needed.


@contextmanager
def compiling_ahead() -> Iterator[None]:
    """The block ends once all is compiled, or at once if it fails."""
    can_hand_over = sys.executable and os.access(cache_folder(), os.W_OK)
    count = min(count_jobs(None) - 1, len(STEPS)) if can_hand_over else 0
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with ExitStack() as stack:
        workers = []
        for share in range(count):
            command = [sys.executable, "-P", "-m", __name__, str(share), str(count)]
            with suppress(OSError):  # As under a limit on processes.
                workers.append(subprocess.Popen(command, **quiet))  # type: ignore[call-overload]
                stack.enter_context(workers[-1])
                stack.callback(workers[-1].terminate)
        yield
        for worker in workers:
            worker.wait()


if __name__ == "__main__":
    gc.disable()  # The compiler makes many objects, and this process is soon over.
    for step in STEPS[int(sys.argv[1]) :: int(sys.argv[2])]:
        step()
