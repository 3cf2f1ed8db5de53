"""A value of 16 floats for kernels, with ``+``, ``-`` and ``*``.

LLVM maps it to whatever vector registers the processor has. Numba's own vectoriser cannot keep
a row of a block in registers across an irregular loop, which makes a sparse product several
times slower.
"""

# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

LANES = 16  # In single precision, one cache line.

intrinsic: Any = extending.intrinsic  # Callers do not pass the first argument, `typing`.

_ARITHMETIC = {
    "fadd": (operator.add, operator.iadd),
    "fsub": (operator.sub, operator.isub),
    "fmul": (operator.mul, operator.imul),
}


class Lanes(types.Type):
    """The Numba type of `LANES` floats."""

    def __init__(self, dtype):
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager, lanes):
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, LANES))


def _address(context, builder, signature, arguments):
    array_type = signature.args[0]
    array = context.make_array(array_type)(context, builder, arguments[0])
    first, run = (
        context.cast(builder, arguments[i], signature.args[i], types.intp) for i in (1, 2)
    )
    stride = builder.extract_value(array.strides, 0)
    pointer_type = context.get_value_type(Lanes(array_type.dtype)).as_pointer()
    start = builder.gep(
        builder.bitcast(array.data, cgutils.voidptr_t), [builder.mul(first, stride)]
    )
    return builder.gep(builder.bitcast(start, pointer_type), [run])


@intrinsic
def load(typing, array, first, run):
    """The `run`-th run of 16 numbers in ``array[first]``, for a C-contiguous array."""

    def emit(context, builder, signature, arguments):
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return Lanes(array.dtype)(array, first, run), emit


@intrinsic
def pick(typing, array, first, run, lane):
    """One of the numbers that `load` reads, without Numba's test for negative indices."""

    def emit(context, builder, signature, arguments):
        offset = context.cast(builder, arguments[3], lane, types.intp)
        lanes = _address(context, builder, signature, arguments)
        numbers = builder.bitcast(lanes, context.get_value_type(array.dtype).as_pointer())
        return builder.load(builder.gep(numbers, [offset]))

    return array.dtype(array, first, run, lane), emit


@intrinsic
def store(typing, array, first, run, value):
    """Write `value` where `load` reads."""

    def emit(context, builder, signature, arguments):
        lanes = _convert(context, builder, arguments[3], value, Lanes(array.dtype))
        builder.store(lanes, _address(context, builder, signature, arguments), align=4)

    return types.void(array, first, run, value), emit


@intrinsic
def zeros(typing, array):
    """Sixteen zeros in the precision of `array`."""

    def emit(context, builder, signature, arguments):
        return ir.Constant(context.get_value_type(signature.return_type), None)

    return Lanes(array.dtype)(array), emit


@intrinsic
def rounded(typing, value, dtype):
    """`value` in the precision `dtype`."""

    def emit(context, builder, signature, arguments):
        return _convert(context, builder, arguments[0], value, signature.return_type)

    return Lanes(dtype.dtype)(value, dtype), emit


@intrinsic
def choose(typing, left, right, if_less, otherwise):
    """``np.where(left < right, if_less, otherwise)``"""

    def emit(context, builder, signature, arguments):
        return builder.select(builder.fcmp_ordered("<", *arguments[:2]), *arguments[2:])

    return if_less(left, right, if_less, otherwise), emit


def _convert(context, builder, value, source, target):
    """`value` as lanes of type `target`. A scalar is repeated."""
    vector = context.get_value_type(target)
    if source == target:
        return value
    if isinstance(source, Lanes):
        resize = builder.fpext if source.dtype < target.dtype else builder.fptrunc
        return resize(value, vector)
    scalar = context.cast(builder, value, source, target.dtype)
    single = builder.insert_element(ir.Constant(vector, None), scalar, cgutils.int32_t(0))
    first_lane = ir.Constant(ir.VectorType(cgutils.int32_t, LANES), None)
    return builder.shuffle_vector(single, single, first_lane)


def _result_type(left, right):
    """Lanes on the right keep their precision, unless those on the left have more."""
    if not isinstance(right, Lanes):
        return None
    return left if isinstance(left, Lanes) and left.dtype > right.dtype else right


def _define(operation, instruction):
    def emit(context, builder, signature, arguments):
        operands = (
            _convert(context, builder, value, source, signature.return_type)
            for value, source in zip(arguments, signature.args, strict=True)
        )
        return getattr(builder, instruction)(*operands, flags=["contract"])

    type_callable(operation)(lambda context: _result_type)
    for left in Lanes, types.Float:
        lower_builtin(operation, left, Lanes)(emit)


for _instruction, _operations in _ARITHMETIC.items():
    for _operation in _operations:
        _define(_operation, _instruction)
