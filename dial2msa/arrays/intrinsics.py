"""Processor instructions that Numba has no name for. Only kernels can call them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from dial2msa.arrays.kernels import int64, tight_kernel

_READ, _ALL_LEVELS, _DATA = (ir.IntType(32)(value) for value in (0, 3, 1))


def _prefetch(typing_context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer = builder.inttoptr(values[0], context.get_value_type(types.voidptr))
        arguments = [pointer, _READ, _ALL_LEVELS, _DATA]
        shape = ir.FunctionType(ir.VoidType(), [each.type for each in arguments])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=shape), arguments)

    return types.void(types.int64), generate


def _trailing_zeros(typing_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return bits(bits), generate


_prefetch_address: Callable[..., None] = intrinsic(_prefetch)
trailing_zeros: Callable[..., int] = intrinsic(_trailing_zeros)


@tight_kernel
def prefetch(array: np.ndarray, row: int) -> None:
    """Start to load the row into the cache, and do not wait. Any row is safe."""
    _prefetch_address(int64(array.ctypes.data) + int64(row) * array.strides[0])
