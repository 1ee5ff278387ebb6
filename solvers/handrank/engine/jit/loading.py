"""Getting a kernel's machine code into memory, from the cache if it is there."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any

import llvmlite
import numpy as np
from llvmlite import binding as llvm

from handrank.cache import kept
from handrank.engine.jit.compiler import machine_code
from handrank.errors import InputError

_lock = Lock()


@cache
def code_for(kernel: Callable[..., None], kinds: object, checked: bool) -> int:
    """Returns the address of the kernel's code for arguments of these kinds.

    If it is `checked`, it checks every index.
    """
    with _lock:
        versions = f"{llvmlite.__version__} {np.__version__} {_processor()}"
        key = f"{kernel.__module__} {kinds} {checked} {versions}"
        code = kept(
            kernel.__name__.strip("_"),
            key,
            lambda: machine_code(kernel, kinds, checked, _machine()),
        )
        return int(_engine_for(bytes(code)).get_function_address("kernel"))


@cache
def _engine_for(code: bytes) -> Any:
    """Links the code. Each kernel has an engine of its own, which the cache here keeps alive."""
    try:
        llvm.check_jit_execution()
    except OSError:
        raise InputError(
            "this job needs compiled code, but this system doesn't let memory be made executable;"
            " expected that to be allowed (see SELinux's execmem, or systemd's"
            " MemoryDenyWriteExecute)"
        ) from None
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


def _machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, name, features = _processor()
    return llvm.Target.from_triple(triple).create_target_machine(name, features, jit=True)


@cache
def _processor() -> tuple[str, str, str]:
    features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features
