"""Getting a kernel's machine code into memory. Numba is imported only if it isn't in the cache."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any
from zlib import crc32

import llvmlite
import numpy as np
from llvmlite import binding as llvm

from handrank.cache import kept

_lock = Lock()


@cache
def code_for(function: Callable[..., None], kinds: object) -> int:
    """Returns the address of the kernel's code for arguments of these kinds."""

    def compile_it() -> bytes:
        from handrank.engine.kernels.compiler import machine_code

        name, code = machine_code(function, kinds)
        return name.encode() + b"\n" + code

    with _lock:
        key = f"{function.__module__} {kinds} {_platform()}"
        name, _, code = kept(function.__name__.strip("_"), key, compile_it).partition(b"\n")
        engine = _engine_for(code)
        return int(engine.get_function_address(name.decode()))


@cache
def _engine_for(code: bytes) -> Any:
    """Links the code. Each kernel has an engine of its own, which the cache here keeps alive."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


@cache
def _platform() -> str:
    """Returns all that machine code depends on, apart from its source."""
    numba = find_spec("numba")
    # Reading Numba's version in the usual ways takes longer than the rest of a small job.
    version = Path(numba.origin or "").with_name("_version.py").read_bytes() if numba else b""
    features = llvm.get_host_cpu_features().flatten()
    processor = f"{llvm.get_process_triple()} {llvm.get_host_cpu_name()} {features}"
    return f"{crc32(version)} {llvmlite.__version__} {np.__version__} {processor}"
