"""Types: Numba tries every overload at each `+`, and passes a NamedTuple word by word."""

import operator
from functools import cache
from typing import Any

from numba import types
from numba.core.typeconv import Conversion
from numba.extending import lower_cast, models, register_model

SCALARS = types.Number, types.Boolean
_NUMERIC = {bool, min, max, abs, range, *(getattr(operator, name) for name in operator.__all__)}


class Remembering:
    """A typing context that answers each question about numbers, fields and elements once."""

    def __init__(self, context: Any) -> None:
        self._context = context
        self._resolve = cache(lambda *call: context.resolve_function_type(*call, {}))
        self.resolve_setitem = cache(context.resolve_setitem)
        self.resolve_getattr = cache(context.resolve_getattr)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, arguments: Any, named: Any) -> Any:
        """Other calls compile as they are typed, for one way of counting references."""
        called = function.typing_key if isinstance(function, types.Function) else function
        if called is operator.getitem and isinstance(arguments[0], types.Array):
            return self._resolve(function, tuple(arguments))
        is_numeric = called in _NUMERIC or isinstance(function, types.NumberClass)
        if is_numeric and not named and all(isinstance(each, SCALARS) for each in arguments):
            return self._resolve(function, tuple(map(types.unliteral, arguments)))
        return self._context.resolve_function_type(function, arguments, named)


class _Whole(types.NamedTuple):
    """A NamedTuple as one argument, and not as seven for each of its arrays."""

    def __init__(self, named: Any) -> None:
        super().__init__(named.types, named.instance_class)
        self.name = named.instance_class.__name__

    def can_convert_from(self, context: Any, other: Any) -> Any:
        is_same = isinstance(other, types.NamedTuple) and other.key == self.key
        return Conversion.safe if is_same else None


@register_model(_Whole)
class _WholeModel(models.TupleModel):
    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, builder: Any, value: Any) -> Any:
        return value

    from_argument = as_argument


@lower_cast(types.NamedTuple, _Whole)
def _as_whole(context: Any, builder: Any, old: Any, new: Any, value: Any) -> Any:
    return value


def parameter_type(argument: Any) -> Any:
    """What a callee takes. One version serves whatever constants it is called with."""
    return _Whole(argument) if isinstance(argument, types.NamedTuple) else types.unliteral(argument)
