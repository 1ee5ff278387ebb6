"""Compiles a kernel to machine code, keeps that in the cache, and loads it into memory.

A *kernel* is a Python function that, when called on stand-ins for its arguments, writes LLVM
instructions into the shared `function`. It is compiled once for each *kind* of its arguments, and
reads their values, when it runs, from a flat list of 64-bit *words*. `steps.py` works out both from
the real arguments.

    argument      its kind                            its words
    an integer    `int`                               the integer
    None          None                                none
    an array      (dtype, number of dimensions)       its address, and then its shape
    a tuple       (its class, the items' kinds)       those of each item in turn

If indexes are checked, an array has two more words: the start and end of the memory that it owns.
"""

import os
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from threading import Lock
from typing import Any, NamedTuple

import llvmlite
import numpy as np
from llvmlite import binding as llvm

from handrank.cache import cached_bytes
from handrank.engine.jit.function import KERNEL_SYMBOL, function
from handrank.engine.jit.memory import Memory, OwnedBytes
from handrank.engine.jit.operands import RuntimeNumber
from handrank.errors import InputError

Kernel = Callable[..., None]

_compiling = Lock()
"""All kernels are written into the one `function`, so only one thread may compile at a time."""


@cache
def code_address(kernel: Kernel, kinds: object, checks_indexes: bool) -> int:
    """Returns the address of the kernel's machine code, which it compiles unless that is cached.

    `kinds` is the kind of the tuple of all the arguments.
    """
    with _compiling:
        name = kernel.__name__.strip("_")
        versions = f"{llvmlite.__version__} {np.__version__} {_host_processor()}"
        key = f"{kernel.__module__} {kinds} {checks_indexes} {versions}"
        object_file = cached_bytes(name, key, lambda: _compile(kernel, kinds, checks_indexes))
        return int(_link(bytes(object_file)).get_function_address(KERNEL_SYMBOL))


def _compile(kernel: Kernel, kinds: object, checks_indexes: bool) -> bytes:
    """Returns an object file with the kernel's optimised machine code."""
    machine = _target_machine()
    module = llvm.parse_assembly(_llvm_text(kernel, kinds, checks_indexes))
    module.triple = machine.triple
    module.data_layout = str(machine.target_data)
    module.verify()

    # The kernels say which loops are vectors, so LLVM's slower passes would add nothing.
    options = llvm.create_pipeline_tuning_options(speed_level=1)
    options.loop_vectorization = False
    options.loop_unrolling = False
    options.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _llvm_text(kernel: Kernel, kinds: object, checks_indexes: bool) -> str:
    """Calls the kernel on stand-ins for its arguments. Returns the instructions that it writes."""
    function.start(checks_indexes)
    words = Memory(np.int64, function.words, shape=(0,))  # The shape of this array is never read.
    arguments = _stand_in(kinds, (words[index] for index in count()))
    kernel(*arguments)
    return function.finish()


def _stand_in(kind: Any, words: Iterator[RuntimeNumber]) -> Any:
    """Returns what a kernel sees for an argument of this kind, made from the next `words`."""
    if kind is None:
        return None
    if kind is int:
        return next(words)
    if isinstance(kind[0], np.dtype):  # An array. The module's docstring lists the kinds.
        dtype, dimensions = kind
        pointer = function.builder.inttoptr(next(words).code, function.pointer_type)
        shape = tuple(next(words) for _ in range(dimensions))
        owned = OwnedBytes(next(words), next(words)) if function.checks_indexes else None
        return Memory(dtype, pointer, shape, owned)
    tuple_class, item_kinds = kind
    items = [_stand_in(item_kind, words) for item_kind in item_kinds]
    return tuple.__new__(tuple_class, items)  # This works for plain and named tuples alike.


@cache
def _link(object_file: bytes) -> Any:
    """Loads an object file into executable memory, and returns the LLVM engine that holds it.

    The code lasts only as long as its engine, which `@cache` keeps alive.
    """
    try:
        llvm.check_jit_execution()
    except OSError:
        raise InputError(
            "this job needs compiled code, but this system doesn't let memory be made executable;"
            " expected that to be allowed (see SELinux's execmem, or systemd's"
            " MemoryDenyWriteExecute)"
        ) from None
    # An engine must be made from some module, so it gets an empty one.
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
    engine.finalize_object()
    return engine


def _target_machine() -> Any:
    """Returns a new LLVM code generator for this processor. Each engine must own a separate one."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    processor = _host_processor()
    target = llvm.Target.from_triple(processor.triple)
    return target.create_target_machine(processor.name, processor.features, jit=True)


class _Processor(NamedTuple):
    """A processor and operating system, in LLVM's terms."""

    triple: str
    """The architecture and system, such as "x86_64-unknown-linux-gnu"."""
    name: str
    features: str
    """The optional instructions that it has and lacks, such as "+avx2,-avx512f"."""


@cache
def _host_processor() -> _Processor:
    """Describes this machine's processor, for which the kernels are compiled and cached."""
    features = llvm.get_host_cpu_features().flatten()
    if os.environ.get("HANDRANK_NO_AVX512"):  # To test and time the code that most machines get.
        features = features.replace("+avx512", "-avx512")
    return _Processor(llvm.get_process_triple(), llvm.get_host_cpu_name(), features)
