"""The text of the LLVM function that is being written. One is written at a time."""

from itertools import count

import numpy as np

SCRATCH_BYTES = 1 << 17


class Function:
    """It takes the address of its arguments, and that of memory which it may overwrite.

    It returns null; or if it `checks_indexes` and finds a bad one, the address of a message.
    """

    def __init__(self) -> None:
        self.start()

    def start(self, checks_indexes: bool = False) -> None:
        self.scratch_used, self.checks_indexes = 0, checks_indexes
        self._variables, self._lines, self._declared = list[str](), list[str](), set[str]()
        self._numbers = count()

    def new_name(self) -> str:
        return f"v{next(self._numbers)}"

    def add(self, line: str) -> None:
        self._lines.append(line)

    def value(self, instruction: str) -> str:
        """Adds an instruction, and returns the name of its result."""
        self.add(f"%{(name := self.new_name())} = {instruction}")
        return f"%{name}"

    def variable(self, kind: str) -> str:
        """Returns the address of a new variable. LLVM keeps those declared first in registers."""
        self._variables.append(f"%{(name := self.new_name())} = alloca {kind}")
        return f"%{name}"

    def intrinsic(self, result: str, name: str, *arguments: tuple[str, str]) -> str:
        """Calls one of LLVM's own functions. Each argument is a type and a value."""
        kinds = ", ".join(kind for kind, _ in arguments)
        self._declared.add(f"declare {result} @llvm.{name}({kinds})")
        call = f"call {result} @llvm.{name}({', '.join(map(' '.join, arguments))})"
        if result != "void":
            return self.value(call)
        self.add(call)
        return ""

    def return_if(self, condition: str, message: str) -> None:
        """Both are names of values: a truth value, and an address."""
        leave, go_on = self.new_name(), self.new_name()
        self.add(f"br i1 {condition}, label %{leave}, label %{go_on}")
        self.add(f"{leave}:\nret ptr {message}\n{go_on}:")

    def constant(self, text: str) -> str:
        """Returns the address of some text."""
        name, data = f"@{self.new_name()}", text.encode() + b"\0"
        escaped = "".join(f"\\{byte:02X}" for byte in data)
        self._declared.add(f'{name} = private constant [{len(data)} x i8] c"{escaped}"')
        return name

    def text(self) -> str:
        # Without these, LLVM calls the C library, and splits the widest vectors in two.
        options = 'nounwind "no-builtins" "min-legal-vector-width"="512"'
        head = f"define ptr @kernel(ptr noalias %words, ptr noalias %scratch) {options} {{"
        body = *self._variables, *self._lines
        return "\n".join([head, *body, "ret ptr null", "}", *sorted(self._declared)])


function = Function()


def type_of(dtype: np.dtype, width: int = 1) -> str:
    one = {"f": "double", "b": "i1"}.get(dtype.kind, f"i{8 * dtype.itemsize}")
    return one if width == 1 else f"<{width} x {one}>"
