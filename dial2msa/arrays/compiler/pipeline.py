"""The passes that a kernel goes through."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering
from numba.core.untyped_passes import FixupArgs

from dial2msa.arrays.compiler.folding import FoldConstants
from dial2msa.arrays.compiler.inference import Remembering, parameter_type
from dial2msa.arrays.compiler.linking import CalleeLibrary, KernelLibrary
from dial2msa.arrays.compiler.lowering import LeanLowering

# Reports, and what serves `with`, `yield`, `literally` and `inline="always"`, which no kernel uses.
_NEEDLESS = {
    *("annotate_types", "dump_parfor_diagnostics", "with_lifting", "ir_processing"),
    *("find_literally", "literal_unroll", "LiteralPropagation", "inline_inlinables"),
}
_FOR_CLOSURES = {"inline_closure_likes", "make_function_op_code_to_jit_function"}
_FOR_NEW_ARRAYS = {"ir_legalization", "nopython_rewrites", "inline_overloads"}
_remembering = cache(Remembering)


class KernelCompiler(Compiler):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        state = self.state
        kind = CalleeLibrary if state.flags.no_cpython_wrapper else KernelLibrary
        state.library = kind(state.targetctx.codegen(), state.flags.nrt)
        state.typingctx = _remembering(state.typingctx)

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        needless = set(_NEEDLESS)
        if not any(map(inspect.iscode, self.state.func_id.code.co_consts)):
            needless |= _FOR_CLOSURES
        if not self.state.flags.nrt:
            needless |= _FOR_NEW_ARRAYS
        pipeline.passes = [
            (LeanLowering if step is NativeLowering else step, description)
            for step, description in pipeline.passes
            if step.name() not in needless
        ]
        pipeline.add_pass_after(FoldConstants, FixupArgs)
        pipeline.finalize()
        return [pipeline]


class Callee(CPUDispatcher):
    """A kernel as other kernels call it: typed and lowered, but with no machine code of its own."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        options = options | {"nopython": True, "no_cpython_wrapper": True}
        super().__init__(function, {}, options, pipeline_class=KernelCompiler)

    def get_call_template(self, arguments: Any, named: Any) -> Any:
        return super().get_call_template(tuple(map(parameter_type, arguments)), named)
