"""What the results of all the public functions share."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, Self, TypeVar

Details = TypeVar("Details")
T = TypeVar("T")
R = TypeVar("R", bound="Result[Any]")
Batch = dict[str, list[Any]]
"""The JSON of some rows that have the same keys, as a column for each key."""
Batches = Callable[[], Iterator[Batch]]
_MOST_ROWS_KEPT, _MOST_ROWS_SHOWN = 100, 10


class Result(Generic[Details]):
    """The base of every result: a frozen dataclass with a field for each key of its JSON.

    A field that doesn't apply is None. A result may also carry *details*: what the command's text
    shows beyond the JSON. They are not public, and are not compared, copied or pickled.
    """

    __slots__ = ("_details",)
    __dataclass_fields__: dict[str, Any]
    _details: Details

    def to_dict(self) -> dict[str, Any]:
        """The result as the command prints it with `--format json`."""
        return {key: _plain(value) for key, value in self._entries().items()}

    def _entries(self) -> dict[str, Any]:
        """The keys and values of its JSON. The field `with_` is the key `with`."""
        fields = self.__dataclass_fields__
        return {n.rstrip("_"): v for n in fields if (v := getattr(self, n)) is not None}

    def _with(self, details: Details) -> Self:
        object.__setattr__(self, "_details", details)
        return self

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in self.__dataclass_fields__)
        shown = (f"{name}={_shown(value)}" for name, value in values if value not in (None, ""))
        return f"{type(self).__name__}({', '.join(shown)})"


def details_of(result: Result[Details]) -> Details:
    return result._details


def without_details(result: R) -> R:
    object.__delattr__(result, "_details")
    return result


def entries_of(row: Result[Any] | dict[str, Any]) -> dict[str, Any]:
    """Returns the top level of `to_dict`, without building the long lists below it."""
    return row if isinstance(row, dict) else row._entries()


def rows(make: Callable[[int], T], count: int, batches: Batches | None = None) -> Sequence[T]:
    """Returns `make(0)`, `make(1)` and so on. If they are many, each is made when it is read.

    `batches` is a quicker way to get the JSON of them all.
    """
    if count <= _MOST_ROWS_KEPT:
        return tuple(map(make, range(count)))
    return _LazyRows(make, count, batches)


def batches_of(items: Sequence[object]) -> Batches | None:
    return items.batches if isinstance(items, _LazyRows) else None


class _LazyRows(Sequence[T]):
    def __init__(self, make: Callable[[int], T], count: int, batches: Batches | None) -> None:
        self._make, self._indexes, self.batches = make, range(count), batches

    def __len__(self) -> int:
        return len(self._indexes)

    def __getitem__(self, index: Any) -> Any:
        found = self._indexes[index]
        return tuple(map(self._make, found)) if isinstance(found, range) else self._make(found)

    def __iter__(self) -> Iterator[T]:
        return map(self._make, self._indexes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | _LazyRows) and tuple(self) == tuple(other)

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return _shown(self)


def _plain(value: Any) -> Any:
    if isinstance(value, Result | dict):
        return {key: _plain(each) for key, each in entries_of(value).items()}
    return list(map(_plain, value)) if isinstance(value, tuple | _LazyRows) else value


def _shown(value: object) -> str:
    """Returns the value's `repr`. A list of results shows its first few, one on each line."""
    if not (isinstance(value, tuple | _LazyRows) and value and isinstance(value[0], Result)):
        return repr(value)
    lines = [f"{each!r}," for each in value[:_MOST_ROWS_SHOWN]]
    lines += [f"... {len(value) - len(lines):,} more"] * (len(value) > len(lines))
    return "\n".join(["(", *lines]).replace("\n", "\n    ") + "\n)"
