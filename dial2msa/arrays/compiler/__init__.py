"""Numba's compiler, less the work that kernels do not need, since the first run waits for it.

Like `kernel_cache`, this rests on names that Numba does not document. Each shortcut takes only
the plainest cases and leaves the rest to Numba, and tests/arrays/test_compiler.py compares the two.
"""
