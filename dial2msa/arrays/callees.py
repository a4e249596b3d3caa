"""Kernels as other kernels call them: typed and lowered, but given no machine code of their own.

Numba optimises each function with all that it calls, and emits code for them all, so a deep
kernel's parts are compiled again at every level. Here only the kernel that Python calls is.
Like `kernel_cache`, this rests on names that Numba does not document.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher


class _Library(JITCodeLibrary):
    """LLVM code that waits to be linked into a caller."""

    codegen = SimpleNamespace(set_env=lambda name, env: None)  # It has no address to be told of.

    def add_ir_module(self, module: Any) -> None:
        """What need not be inlined is made small, which takes LLVM far less time than fast."""
        for function in module.functions:
            if not function.is_declaration and "alwaysinline" not in function.attributes:
                function.attributes.add("minsize")
        super().add_ir_module(module)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Compiler(Compiler):
    def __init__(self, typing_context: Any, context: Any, _: Any, *rest: Any) -> None:
        super().__init__(typing_context, context, _Library(context.codegen(), "callee"), *rest)


class Callee(CPUDispatcher):
    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        options = options | {"nopython": True, "no_cpython_wrapper": True}
        super().__init__(function, {}, options, pipeline_class=_Compiler)

    def get_call_template(self, arguments: Any, named: Any) -> Any:
        """One version serves whatever constants it is called with."""
        return super().get_call_template(tuple(map(types.unliteral, arguments)), named)
