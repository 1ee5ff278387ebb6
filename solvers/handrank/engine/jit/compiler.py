"""Compiling a kernel for the *kinds* of its arguments.

A kind is `int`, None, an array's dtype and number of dimensions, or a tuple's class and the kinds
of its items.
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import numpy as np
from llvmlite import binding as llvm

from handrank.engine.jit.function import function
from handrank.engine.jit.memory import Memory, Owned
from handrank.engine.jit.operands import Number


def machine_code(kernel: Callable[..., None], kinds: object, checked: bool, machine: Any) -> bytes:
    """Returns an object file whose function `kernel` takes a step's `words`."""
    function.start(checked)
    words = Memory(np.int64, function.words, (0,))
    kernel(*_argument(kinds, (words[index] for index in count())))
    module = llvm.parse_assembly(function.finish())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    # The kernels say which loops are vectors, so LLVM's slower passes would add nothing.
    options = llvm.create_pipeline_tuning_options(speed_level=1)
    options.loop_vectorization = options.loop_unrolling = options.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _argument(kind: Any, words: Iterator[Number]) -> Any:
    if kind is None or kind is int:
        return kind and next(words)
    first, second = kind
    if isinstance(first, np.dtype):
        pointer = function.builder.inttoptr(next(words).code, function.pointer_type)
        shape = tuple(next(words) for _ in range(second))
        owned = Owned(next(words), next(words)) if function.checks_indexes else None
        return Memory(first, pointer, shape, owned)
    return tuple.__new__(first, [_argument(each, words) for each in second])
