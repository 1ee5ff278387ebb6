"""The LLVM function that is being written. One is written at a time."""

from typing import Any

import numpy as np

SCRATCH_BYTES = 1 << 17
_ATTRIBUTES = "nounwind", '"no-builtins"', '"min-legal-vector-width"="512"'
"""Without the last two, LLVM calls the C library, and splits the widest vectors in two."""

Ir = Any
"""A value or a type of `llvmlite.ir`."""


class Function:
    """It takes the address of its arguments, and that of memory which it may overwrite.

    It returns null; or if it `checks_indexes` and finds a bad one, the address of a message.
    """

    def start(self, checks_indexes: bool) -> None:
        # This is slow to import, and isn't needed for code that is in the cache.
        from llvmlite import ir

        self.ir, self.checks_indexes, self.scratch_used = ir, checks_indexes, 0
        self.pointer_type, self._module = ir.PointerType(), ir.Module()
        self.null = ir.Constant(self.pointer_type, None)
        self.signature = ir.FunctionType(self.pointer_type, [self.pointer_type] * 2)
        code = ir.Function(self._module, self.signature, "kernel")
        code.attributes.update(_ATTRIBUTES)
        self.words, self.scratch = code.args
        for each in code.args:
            each.add_attribute("noalias")
        # LLVM keeps a variable in a register only if it is declared in the first block.
        self._variables = ir.IRBuilder(code.append_basic_block())
        self._body = code.append_basic_block()
        self.builder = ir.IRBuilder(self._body)

    def finish(self) -> str:
        """Returns the module's text."""
        self._variables.branch(self._body)
        self.builder.ret(self.null)
        return str(self._module)

    def type_of(self, dtype: np.dtype, width: int = 1) -> Ir:
        bits = 1 if dtype.kind == "b" else 8 * dtype.itemsize
        one = self.ir.DoubleType() if dtype.kind == "f" else self.ir.IntType(bits)
        return one if width == 1 else self.ir.VectorType(one, width)

    def constant(self, value: object, dtype: np.dtype, width: int = 1) -> Ir:
        return self.ir.Constant(self.type_of(dtype, width), value)

    def variable(self, kind: Ir) -> Ir:
        """Returns the address of a new variable."""
        return self._variables.alloca(kind)

    def moved(self, pointer: Ir, offset: Ir) -> Ir:
        """Returns the address that is so many bytes further on."""
        # With `inbounds`, LLVM could assume that a check of an index passes.
        options = {"inbounds": not self.checks_indexes, "source_etype": self.ir.IntType(8)}
        return self.builder.gep(pointer, [offset], **options)

    def intrinsic(self, name: str, result: Ir | None, *arguments: Ir) -> Ir:
        """Calls one of LLVM's own functions."""
        kind = self.ir.FunctionType(result or self.ir.VoidType(), [it.type for it in arguments])
        return self.builder.call(self._module.declare_intrinsic(name, fnty=kind), arguments)

    def return_if(self, condition: Ir, message: Ir) -> None:
        with self.builder.if_then(condition):
            self.builder.ret(message)

    def text(self, text: str) -> Ir:
        """Returns the address of a constant that has this text."""
        data = bytearray(text.encode() + b"\0")
        kind = self.ir.ArrayType(self.ir.IntType(8), len(data))
        stored = self.ir.GlobalVariable(self._module, kind, self._module.get_unique_name("text"))
        stored.linkage, stored.global_constant = "private", True
        stored.initializer = self.ir.Constant(kind, data)
        return stored


function = Function()
