"""The decorators that compile inner loops."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from dial2msa.io.build import build_id
from dial2msa.io.files import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Widens an argument, so that a kernel is not compiled again for each literal or narrower integer.
int64: Callable[[Any], int] = np.int64  # type: ignore[assignment]


class _Cache(FunctionCache):
    """Numba's own would first load its whole compiler, and SciPy: a quarter of our start-up.

    Compiled code needs only the runtime. On a miss, the compiler loads the rest itself.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh = partial(rtsys.initialize, target_context)
        try:
            return super().load_overload(sig, target_context)
        finally:
            del target_context.refresh


def _compile(function: Function, **options: Any) -> Function:
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    compiled = numba.njit(**options)(function)
    # Numba notices only an edit to a kernel's own file, not one to what it calls.
    usual, numba.config.CACHE_DIR = (
        numba.config.CACHE_DIR,
        str(cache_folder() / f"kernels-{build_id()}"),
    )
    with suppress(RuntimeError):  # No folder is writable.
        compiled._cache = _Cache(function)
    numba.config.CACHE_DIR = usual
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


class _CompileNotice(event.Listener):
    given = False

    def on_start(self, event: event.Event) -> None:
        if not self.given:
            self.given = True
            logging.getLogger(__name__).info("Compiling for this machine; later runs skip this.")

    def on_end(self, event: event.Event) -> None:
        pass


event.register("numba:compile", _CompileNotice())
