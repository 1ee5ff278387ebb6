"""A *record* is a result, or one of its rows: what JSON shows as an object."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from more_itertools import chunked, spy

T = TypeVar("T")
R = TypeVar("R", bound="Record")
Batch = dict[str, list[Any]]
"""The JSON of some rows that have the same keys, as a column for each key."""
Batches = Callable[[], Iterator[Batch]]
_MOST_ROWS_KEPT, _MOST_ITEMS_SHOWN, _LONGEST_TEXT_SHOWN = 100, 10, 100
_ROWS_IN_A_BATCH = 1000


class Record:
    """A subclass is a frozen dataclass, with a field for each key of its JSON.

    A field that doesn't apply is None.
    """

    __slots__ = ()
    __dataclass_fields__: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        """The result as the command prints it with `--format json`."""
        return {key: _plain(value) for key, value in self._entries().items()}

    def _entries(self) -> dict[str, Any]:
        """The keys and values of its JSON. The field `with_` is the key `with`."""
        fields = self.__dataclass_fields__
        return {n.rstrip("_"): v for n in fields if (v := getattr(self, n)) is not None}

    def __repr__(self) -> str:
        names = (name for name, field in self.__dataclass_fields__.items() if field.repr)
        values = ((name, getattr(self, name)) for name in names)
        shown = (f"{name}={_shown(value)}" for name, value in values if value not in (None, ""))
        return f"{type(self).__name__}({', '.join(shown)})"


def record_of(kind: type[R], fields: dict[str, Any]) -> R:
    """Like `kind(**fields)`, for a record without slots. It is far quicker if most are left out."""
    record = object.__new__(kind)
    vars(record).update(fields)
    return record


def entries_of(row: Record | dict[str, Any]) -> dict[str, Any]:
    """Returns the top level of `to_dict`, without building the long lists below it."""
    return row if isinstance(row, dict) else row._entries()


def fields_of(record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def rows(make: Callable[[int], T], count: int, batches: Batches | None = None) -> Sequence[T]:
    """Returns `make(0)`, `make(1)` and so on. If they are many, each is made when it is read.

    `batches` is a quicker way to get the JSON of them all.
    """
    if count <= _MOST_ROWS_KEPT:
        return tuple(map(make, range(count)))
    return _LazyRows(make, count, batches)


def batches_of(items: Sequence[object]) -> Batches | None:
    return items.batches if isinstance(items, _LazyRows) else None


class Sheet(NamedTuple):
    header: list[str]
    batches: Iterable[Batch]


def sheet_of(rows: Iterable[dict[str, Any]], are_alike: bool = False) -> Sheet:
    """If all the rows have the same keys, they needn't be kept in memory."""
    typical, rows = spy(rows) if are_alike else (every := list(rows), every)
    header = list(dict.fromkeys(chain.from_iterable(typical)))
    parts = chunked(rows, _ROWS_IN_A_BATCH)
    return Sheet(
        header, ({key: [row.get(key) for row in part] for key in header} for part in parts)
    )


def spread(row: dict[str, Any]) -> dict[str, Any]:
    """Returns a row of CSV, with a column for each of its `points` and `categories`."""
    for key, kind in ("points", "points"), ("categories", "category"):
        if key in row:
            named = (row := dict(row)).pop(key)
            # Such a name must not take the place of another column.
            row |= {f"{name} ({kind})" if name in row else name: it for name, it in named.items()}
    return row


def is_list_of_rows(value: Any) -> bool:
    is_list = isinstance(value, tuple | _LazyRows) and len(value) > 0
    return is_list and isinstance(value[0], Record | dict)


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
    if isinstance(value, Record | dict):
        return {key: _plain(each) for key, each in entries_of(value).items()}
    return list(map(_plain, value)) if isinstance(value, tuple | _LazyRows) else value


def _shown(value: Any) -> str:
    """Returns the value's `repr`, cut short. A list of records has a line for each."""
    if isinstance(value, str) and len(value) > _LONGEST_TEXT_SHOWN:
        return repr(value[:_LONGEST_TEXT_SHOWN] + "...")
    if not isinstance(value, tuple | dict | _LazyRows):
        return repr(value)
    more = [f"... {left:,} more"] if (left := len(value) - _MOST_ITEMS_SHOWN) > 0 else []
    if isinstance(value, dict):
        items = (f"{k!r}: {_shown(v)}" for k, v in islice(value.items(), _MOST_ITEMS_SHOWN))
        return f"{{{', '.join([*items, *more])}}}"
    shown = list(map(_shown, value[:_MOST_ITEMS_SHOWN]))
    if is_list_of_rows(value):
        return "\n".join(["(", *(f"{it}," for it in shown), *more]).replace("\n", "\n    ") + "\n)"
    return f"({', '.join([*shown, *more])}{',' if len(value) == 1 else ''})"
