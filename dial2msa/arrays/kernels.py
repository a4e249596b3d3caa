"""The decorators that compile inner loops."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import register_jitable

from dial2msa.arrays.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Widens an argument, so that a kernel is not compiled again for each literal or narrower integer.
int64: Callable[[Any], int] = np.int64  # type: ignore[assignment]


def _compile(function: Function, **options: Any) -> Function:
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    compiled: Any = numba.njit(**options)(function)
    compiled._cache = KernelCache(function)
    return compiled


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and release the GIL."""
    return _compile(function)


def tight_kernel(function: Function) -> Function:
    """A kernel that allocates and returns no array, and so can skip reference counting.

    Counting is atomic: in a hot loop it makes threads fight over the model's arrays.
    It is inlined into other kernels, since a call copies seven words for each array it passes.
    """
    return _compile(function, _nrt=False, forceinline=True)


def subroutine(function: Function) -> Function:
    """A part of a tight kernel that is compiled once, whatever constants it is called with.

    Called from Python, it runs as Python.
    """
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return register_jitable(error_model="numpy", no_rewrites=True, **options)(function)
