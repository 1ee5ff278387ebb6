"""Holds the LLVM function that a kernel is writing, while that kernel is being compiled.

A *kernel* is a Python function that emits machine code (see `__init__.py`). There is one shared
writer, `function`, so that an expression such as `a + b` in a kernel can add its instruction
without being told where. In C, every kernel would be declared as

    const char *kernel(int64_t *words, char *scratch);

`words` has the kernel's arguments, and `scratch` is memory that it may overwrite. It returns null,
or, if it checks indexes and finds a bad one, a message.
"""

from typing import Any

import numpy as np

KERNEL_SYMBOL = "kernel"
"""The name of the one function in each object file."""

SCRATCH_BYTES = 1 << 17
"""The most scratch memory that one kernel may use."""

_ATTRIBUTES = (
    "nounwind",
    '"no-builtins"',  # Without this, LLVM turns some loops into calls of the C library.
    '"min-legal-vector-width"="512"',  # Without this, it splits the widest vectors in two.
)

Ir = Any
"""A value or a type in LLVM's intermediate representation, from `llvmlite.ir`."""


class FunctionWriter:
    """Writes one LLVM function at a time: call `start`, add instructions, and call `finish`."""

    builder: Any
    """The `llvmlite.ir.IRBuilder` that adds instructions at the current point of the function."""
    words: Ir
    """The address of the kernel's arguments."""
    scratch: Ir
    """The address of its scratch memory."""
    scratch_used: int
    """How many bytes of the scratch memory have been given out."""

    def start(self, checks_indexes: bool) -> None:
        """Begins a new, empty function, and forgets the last one."""
        # This is slow to import, and isn't needed for code that is in the cache.
        from llvmlite import ir

        self.ir = ir
        self.checks_indexes = checks_indexes
        self.scratch_used = 0
        self.pointer_type = ir.PointerType()
        self.null = ir.Constant(self.pointer_type, None)
        self.signature = ir.FunctionType(self.pointer_type, [self.pointer_type] * 2)

        self._module = ir.Module()
        definition = ir.Function(self._module, self.signature, KERNEL_SYMBOL)
        definition.attributes.update(_ATTRIBUTES)
        self.words, self.scratch = definition.args
        for argument in definition.args:
            argument.add_attribute("noalias")  # This promises LLVM that the two don't overlap.

        # LLVM keeps a variable in a register only if it is declared in the first basic block.
        self._declarations = ir.IRBuilder(definition.append_basic_block())
        self._body = definition.append_basic_block()
        self.builder = ir.IRBuilder(self._body)

    def finish(self) -> str:
        """Ends the function, and returns it as the text of an LLVM module."""
        self._declarations.branch(self._body)
        self.builder.ret(self.null)
        return str(self._module)

    def type_of(self, dtype: np.dtype, width: int = 1) -> Ir:
        """Returns LLVM's type for a NumPy dtype, or for a vector of `width` such items."""
        if dtype.kind == "f":
            assert dtype == np.float64, "the only floats in kernels have 64 bits"
            item_type = self.ir.DoubleType()
        elif dtype.kind == "b":
            item_type = self.ir.IntType(1)
        else:
            item_type = self.ir.IntType(8 * dtype.itemsize)
        return item_type if width == 1 else self.ir.VectorType(item_type, width)

    def constant(self, value: object, dtype: np.dtype, width: int = 1) -> Ir:
        """Returns an LLVM constant. For a vector, `value` is a list, or None for all zeros."""
        return self.ir.Constant(self.type_of(dtype, width), value)

    def text_constant(self, text: str) -> Ir:
        """Returns the address of a constant C string with this text, such as an error message."""
        data = bytearray(text.encode() + b"\0")
        string_type = self.ir.ArrayType(self.ir.IntType(8), len(data))
        name = self._module.get_unique_name("text")
        string = self.ir.GlobalVariable(self._module, string_type, name)
        string.linkage = "private"
        string.global_constant = True
        string.initializer = self.ir.Constant(string_type, data)
        return string

    def declare_variable(self, llvm_type: Ir) -> Ir:
        """Returns the address of a new local variable."""
        return self._declarations.alloca(llvm_type)

    def add_bytes(self, pointer: Ir, offset: Ir) -> Ir:
        """Returns the address that is `offset` bytes after `pointer`."""
        # With `inbounds`, LLVM could assume that a check of an index passes, and drop the check.
        return self.builder.gep(
            pointer, [offset], inbounds=not self.checks_indexes, source_etype=self.ir.IntType(8)
        )

    def call_intrinsic(self, name: str, result_type: Ir | None, *arguments: Ir) -> Ir:
        """Writes a call of one of LLVM's built-in functions, and returns its result."""
        argument_types = [argument.type for argument in arguments]
        signature = self.ir.FunctionType(result_type or self.ir.VoidType(), argument_types)
        return self.builder.call(self._module.declare_intrinsic(name, fnty=signature), arguments)

    def return_if(self, condition: Ir, message: Ir) -> None:
        """Makes the kernel stop, and return the address of a message, if the condition holds."""
        with self.builder.if_then(condition):
            self.builder.ret(message)


function = FunctionWriter()
