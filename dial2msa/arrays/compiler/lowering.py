"""Less LLVM code for arithmetic, for single elements of arrays, and for variables."""

import operator
from collections import defaultdict
from typing import Any

from numba import types
from numba.core import cgutils, ir
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering
from numba.np.arrayobj import fix_integer_index, load_item, store_item

from dial2msa.arrays.compiler.inference import SCALARS

_POWERS = operator.pow, operator.ipow  # Numba unrolls a constant one.


def _index_types(index: Any) -> tuple[Any, ...]:
    return getattr(index, "types", (index,))


def _is_element(array: Any, index: Any) -> bool:
    """Whether the index picks one number or record."""
    parts = _index_types(index)
    return (
        type(array) is types.Array
        and isinstance(array.dtype, (*SCALARS, types.Record))
        and len(parts) == array.ndim
        and all(isinstance(part, types.Integer) for part in parts)
    )


class _Lower(Lower):
    def _find_singly_assigned_variable(self) -> None:
        """Where no reference is counted, a variable that is set once needs no place in memory."""
        super()._find_singly_assigned_variable()
        if not self.context.enable_nrt:
            set_in, first_seen = defaultdict(list), dict[str, int]()
            for label, block in self.blocks.items():
                for each in block.body:
                    if isinstance(each, ir.Assign):
                        set_in[each.target.name].append(label)
                    for variable in each.list_vars():
                        first_seen.setdefault(variable.name, label)
            self._singly_assigned_vars |= {x for x in set_in if set_in[x] == [first_seen[x]]}

    def lower_binop(self, result: Any, expression: Any, operation: Any) -> Any:
        signature, sides = self.fndesc.calltypes[expression], (expression.lhs, expression.rhs)
        if operation in _POWERS or not all(isinstance(each, SCALARS) for each in signature.args):
            return super().lower_binop(result, expression, operation)
        values = list(map(self._cast_var, sides, signature.args))
        value = self.context.get_function(operation, signature)(self.builder, values)
        return self.context.cast(self.builder, value, signature.return_type, result)

    def _truth(self, variable: Any) -> Any:
        """Of an integer, which Numba would ask `bool` for; else None."""
        if isinstance(kind := types.unliteral(self.typeof(variable.name)), types.Integer):
            return cgutils.is_not_null(self.builder, self._cast_var(variable, kind))
        return None

    def lower_inst(self, statement: Any) -> None:
        if isinstance(statement, ir.Branch) and (truth := self._truth(statement.cond)):
            self.builder.cbranch(
                truth, self.blkmap[statement.truebr], self.blkmap[statement.falsebr]
            )
        else:
            super().lower_inst(statement)

    def lower_expr(self, result: Any, expression: Any) -> Any:
        is_not = expression.op == "unary" and expression.fn is operator.not_
        if is_not and (truth := self._truth(expression.value)):
            return self.context.cast(self.builder, self.builder.not_(truth), types.boolean, result)
        return super().lower_expr(result, expression)

    def _address(self, array: Any, index: Any, signature: Any) -> Any:
        context, builder, (kind, index_type) = self.context, self.builder, signature.args[:2]
        fields, whole = context.data_model_manager[kind], self._cast_var(array, kind)
        shape = cgutils.unpack_tuple(builder, fields.get(builder, whole, "shape"))
        strides = cgutils.unpack_tuple(builder, fields.get(builder, whole, "strides"))
        given, places = self._cast_var(index, index_type), []
        is_tuple = isinstance(index_type, types.BaseTuple)
        parts = cgutils.unpack_tuple(builder, given) if is_tuple else [given]
        for part, part_type, size in zip(parts, _index_types(index_type), shape, strict=True):
            places.append(fix_integer_index(context, builder, part_type, part, size))
        data, is_checked = fields.get(builder, whole, "data"), context.enable_boundscheck
        return cgutils.get_item_pointer2(
            context, builder, data, shape, strides, kind.layout, places, boundscheck=is_checked
        )

    def lower_getitem(self, result: Any, expression: Any, array: Any, index: Any, call: Any) -> Any:
        if not _is_element(*call.args):
            return super().lower_getitem(result, expression, array, index, call)
        item = load_item(
            self.context, self.builder, call.args[0], self._address(array, index, call)
        )
        return self.context.cast(self.builder, item, call.return_type, result)

    def lower_setitem(self, array: Any, index: Any, value: Any, call: Any) -> None:
        if not _is_element(*call.args[:2]):
            return super().lower_setitem(array, index, value, call)
        kind = call.args[0]
        item = self.context.cast(
            self.builder, self._cast_var(value, call.args[2]), call.args[2], kind.dtype
        )
        store_item(self.context, self.builder, kind, item, self._address(array, index, call))


@register_pass(mutates_CFG=True, analysis_only=False)
class LeanLowering(NativeLowering):
    _name = "lean_lowering"
    lowering_class = _Lower
