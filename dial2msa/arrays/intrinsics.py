"""Processor instructions that Numba has no name for. Only kernels can call them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic

_READ, _ALL_LEVELS, _DATA = (ir.IntType(32)(value) for value in (0, 3, 1))


@intrinsic
def _prefetch(typing_context: Any, array: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        fields = context.make_array(array)(context, builder, values[0])
        offset = builder.mul(values[1], builder.extract_value(fields.strides, 0))
        address = cgutils.pointer_add(builder, fields.data, offset, cgutils.voidptr_t)
        arguments = [address, _READ, _ALL_LEVELS, _DATA]
        shape = ir.FunctionType(ir.VoidType(), [each.type for each in arguments])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, arguments)

    return types.void(array, types.intp), generate


# prefetch(array, row) starts to load the row into the cache, and does not wait. Any row is safe.
prefetch: Callable[[np.ndarray, int], None] = _prefetch  # type: ignore[assignment]
trailing_zeros: Callable[[int], int] = numbers.trailing_zeros  # type: ignore[assignment]
