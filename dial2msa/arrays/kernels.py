"""The decorators that compile inner loops."""

import threading
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numba
import numpy as np

from dial2msa.arrays.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Widens an argument, so that a kernel is not compiled again for a narrower integer.
int64: Callable[[Any], int] = np.int64  # type: ignore[assignment]

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_lock = threading.Lock()


def _compiler(*arguments: Any) -> Any:
    """A run that finds all its kernels in the cache does not import it."""
    from dial2msa.arrays.compiler.pipeline import KernelCompiler

    return KernelCompiler(*arguments)


class _Subroutine:
    """Numba's objects are made on first use, since a run needs few of them."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        update_wrapper(self, function)
        self._function, self._options = function, _OPTIONS | options

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._function(*arguments, **named)

    @cached_property
    def _numba_type_(self) -> Any:
        """Numba asks for this when it compiles a caller."""
        from dial2msa.arrays.compiler.pipeline import Callee

        self._callee = Callee(self._function, self._options)  # Its type refers to it only weakly.
        return self._callee._numba_type_


class _Kernel(_Subroutine):
    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        super().__init__(function, **options)
        self._stored, self._compiled = KernelCache(function), None

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return (self._compiled or self._dispatcher())(*arguments, **named)

    def _dispatcher(self) -> Any:
        options: Any = self._options | {"nogil": True, "pipeline_class": _compiler}
        new: Any = cast(Any, numba.njit)(**options)(self._function)
        new._cache = self._stored
        with _lock:  # Two would load the same symbols twice.
            self._compiled = self._compiled or new
        return self._compiled


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and release the GIL."""
    return cast(Function, _Kernel(function))


def tight_kernel(function: Function) -> Function:
    """A kernel that allocates and returns no array, and so can skip reference counting.

    Counting is atomic: in a hot loop it makes threads fight over the model's arrays.
    It is inlined into other kernels, since a call copies seven words for each array it passes.
    """
    return cast(Function, _Kernel(function, _nrt=False, forceinline=True))


def subroutine(function: Function) -> Function:
    """A part of a tight kernel that need not be inlined. Called from Python, it runs as Python."""
    # Unless it is told, Numba inlines whatever an inlined function calls.
    return cast(Function, _Subroutine(function, _nrt=False, forceinline=False, no_rewrites=True))
