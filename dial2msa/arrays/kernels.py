"""The decorators that compile inner loops."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import numba
import numpy as np

from dial2msa.arrays.compiler.pipeline import Callee, KernelCompiler
from dial2msa.arrays.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Widens an argument, so that a kernel is not compiled again for a narrower integer.
int64: Callable[[Any], int] = np.int64  # type: ignore[assignment]

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_lock = threading.Lock()


def _for_kernels(called: Any, function: Callable[..., Any], **options: Any) -> Any:
    """Make a kernel that calls `called` link to the compiled `function`."""
    called.callee = Callee(function, _OPTIONS | options)  # Its type refers to it only weakly.
    called._numba_type_ = called.callee._numba_type_
    return called


def _compile(function: Function, **options: Any) -> Function:
    stored, compiled = KernelCache(function), None

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        nonlocal compiled
        if compiled is None:  # Made only now, since most kernels are called only by others.
            new: Any = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_OPTIONS, **options)(
                function
            )
            new._cache = stored
            with _lock:  # Two would load the same symbols twice.
                compiled = compiled or new
        return compiled(*arguments, **named)

    return _for_kernels(call, function, **options)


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
    """A part of a tight kernel that need not be inlined. Called from Python, it runs as Python."""
    # Unless it is told, Numba inlines whatever an inlined function calls.
    return _for_kernels(function, function, _nrt=False, forceinline=False, no_rewrites=True)
