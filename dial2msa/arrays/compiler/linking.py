"""From LLVM code to machine code, once for each kernel that Python calls.

Numba optimises each function with all that it calls, and emits code for them all, so it compiles
a deep kernel's parts again at every level.
"""

from graphlib import TopologicalSorter
from types import SimpleNamespace
from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary


class _Library(JITCodeLibrary):
    """Numba's early rounds of optimisation serve to prune reference counts, if there are any."""

    def __init__(self, codegen: Any, counts_references: bool) -> None:
        super().__init__(codegen, "kernel")
        self._counts_references = counts_references
        self.enable_object_caching()

    def _optimize_functions(self, module: Any) -> None:
        if self._counts_references:
            super()._optimize_functions(module)


class CalleeLibrary(_Library):
    """LLVM code that waits to be linked into a kernel."""

    codegen = SimpleNamespace(set_env=lambda name, env: None)  # It has no address to be told of.

    def finalize(self) -> None:
        self._finalized = True


class KernelLibrary(_Library):
    def add_ir_module(self, module: Any) -> None:
        """The wrapper that unpacks Python's arguments is long, and runs once a call."""
        for function in module.functions if module.name == "wrapper" else ():
            if not function.is_declaration:
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(module)

    def finalize(self) -> None:
        """Callers come first, since the linker leaves out what nothing has called yet."""
        callees: dict[Any, list[Any]] = {}
        waiting: list[Any] = [self]
        while waiting:
            if (library := waiting.pop()) not in callees:
                is_bare = isinstance(library, _Library)  # Numba's own hold their callees.
                callees[library] = library._linking_libraries if is_bare else []
                waiting += callees[library]
        self._linking_libraries = list(TopologicalSorter(callees).static_order())[-2::-1]
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = "internal"
        if self._counts_references:
            super()._optimize_final_module()
        else:
            passes, builder = self._codegen._module_pass_manager()
            passes.run(self._final_module, builder)
