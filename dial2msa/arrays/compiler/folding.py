"""Fewer statements for the later passes. To Numba, `if kind & (t.NOUN | t.NAME)` is nine."""

import operator
from collections import Counter
from types import ModuleType
from typing import Any

from numba.core import ir
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions

_CONSTANTS = ir.Global, ir.Const


def _is(value: Any, kind: str) -> bool:
    return isinstance(value, ir.Expr) and value.op == kind


def _constant(value: Any, known: dict[str, Any]) -> Any:
    """A global, a member of a module, or a union of flags; else None."""
    if isinstance(value, _CONSTANTS):
        return value.value
    if _is(value, "getattr") and isinstance(owner := known.get(value.value.name), ModuleType):
        return getattr(owner, value.attr, None)
    if _is(value, "binop") and value.fn is operator.or_:
        left, right = known.get(value.lhs.name), known.get(value.rhs.name)
        return left | right if type(left) is int and type(right) is int else None
    return None


def _fold(block: Any) -> None:
    known: dict[str, Any] = {}
    for each in block.find_insts(ir.Assign):
        if each.target.is_temp:
            known[each.target.name] = value = _constant(each.value, known)
            if value is not None and isinstance(each.value, ir.Expr):
                each.value = ir.Global(each.target.name, value, each.loc)


def _branch_directly(block: Any) -> None:
    """A branch tests any value, so it needs no call of `bool`."""
    if isinstance(branch := block.terminator, ir.Branch) and len(block.body) > 2:
        named, test = (getattr(each, "value", None) for each in block.body[-3:-1])
        is_bool = isinstance(named, ir.Global) and named.value is bool and _is(test, "call")
        if is_bool and block.body[-2].target == branch.cond:
            branch.cond = test.args[0]  # type: ignore[union-attr]
            del block.body[-3:-1]


@register_pass(mutates_CFG=True, analysis_only=False)
class FoldConstants(FunctionPass):
    _name = "fold_constants"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks.values()
        for block in blocks:
            _fold(block)
            if state.flags.no_rewrites:  # Pruning finds its branches by that call.
                _branch_directly(block)
        uses = Counter(var.name for block in blocks for x in block.body for var in x.list_vars())

        def is_used(each: Any) -> bool:
            is_constant = isinstance(each, ir.Assign) and isinstance(each.value, _CONSTANTS)
            return not is_constant or uses[each.target.name] > 1

        for block in blocks:
            block.body = list(filter(is_used, block.body))
        state.func_ir._definitions = build_definitions(state.func_ir.blocks)
        return True
