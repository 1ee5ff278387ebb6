"""A *record* is a result, or one of its rows: a frozen dataclass that JSON shows as an object.

A result may have a million rows, or be one of a million small answers. So two things are put off
until they are read: the rows of a long list (`rows_of`), and fields that follow from a record's
counts (`derived`).
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from more_itertools import chunked, spy

T = TypeVar("T")
AnyRecord = TypeVar("AnyRecord", bound="Record")

ColumnSlice = dict[str, list[Any]]
"""Some consecutive rows that have the same keys, stored as a list of values for each key."""
ColumnSlices = Callable[[], Iterator[ColumnSlice]]
"""A function that yields all the rows of a long list, as one `ColumnSlice` after another."""

_MOST_ROWS_KEPT = 100
_ROWS_IN_A_SLICE = 1000
_MOST_ITEMS_IN_A_REPR = 10
_LONGEST_TEXT_IN_A_REPR = 100


class Record:
    """The base of every result and row.

    A subclass is a frozen dataclass, with a field for each key of its JSON. A field that doesn't
    apply is None, and is left out of the JSON.
    """

    __slots__ = ()
    __dataclass_fields__: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        """The result as the command prints it with `--format json`."""
        return {key: _as_json(value) for key, value in self._json_items().items()}

    def _json_items(self) -> dict[str, Any]:
        """Returns the keys and values of the record's JSON, without converting the values.

        A field that is named for a Python keyword loses its underscore: `with_` is the key `with`.
        """
        items = {}
        for name in self.__dataclass_fields__:
            value = getattr(self, name)
            if value is not None:
                items[name.rstrip("_")] = value
        return items

    def __repr__(self) -> str:
        """Returns a short `repr`, without the fields that are None, "" or marked `repr=False`."""
        shown = []
        for name, field in self.__dataclass_fields__.items():
            value = getattr(self, name)
            if field.repr and value not in (None, ""):
                shown.append(f"{name}={_short_repr(value)}")
        return f"{type(self).__name__}({', '.join(shown)})"


def derived(compute: Callable[[Any], T]) -> T:
    """Declares a field that a record computes from itself, if it was made without that field.

    The value is computed when it is first read, and then kept.

    >>> from dataclasses import dataclass
    >>> @dataclass(frozen=True, repr=False)
    ... class Square(Record):
    ...     width: int
    ...     area: int = derived(lambda square: square.width**2)
    >>> record_of(Square, {"width": 3})
    Square(width=3, area=9)
    """
    return _DerivedField(compute)  # type: ignore[return-value]


class _DerivedField:
    """The descriptor behind `derived`. It is `cached_property`, without a lock to slow it."""

    def __init__(self, compute: Callable[[Any], object]) -> None:
        self._compute = compute

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, record: Record | None, owner: type | None = None) -> object:
        """Computes the field, and stores it in the record, where later reads find it first."""
        if record is None:
            raise AttributeError(self._name)  # This tells `dataclass` that there is no default.
        value = self._compute(record)
        record.__dict__[self._name] = value
        return value


def record_of(kind: type[AnyRecord], attributes: dict[str, Any]) -> AnyRecord:
    """Makes a record that has just these attributes, without calling its `__init__`.

    That is quicker, and lets fields be left out: those take their defaults, or are `derived`. The
    class must not use `slots`.
    """
    record = object.__new__(kind)
    object.__setattr__(record, "__dict__", attributes)
    return record


def fields_of(record: Record) -> dict[str, Any]:
    """Returns all of a record's fields by name, even those that are None, as for making a copy."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def json_items_of(row: Record | dict[str, Any]) -> dict[str, Any]:
    """Returns the top level of a row's JSON. Unlike `to_dict`, it builds no list below that."""
    return row if isinstance(row, dict) else row._json_items()


def rows_of(
    make_row: Callable[[int], T], count: int, slices: ColumnSlices | None = None
) -> Sequence[T]:
    """Returns `make_row(0)`, `make_row(1)` and so on. If there are many, each is made when read.

    `slices`, if given, yields the same rows' data by column, which is quicker for JSON and CSV.
    """
    if count <= _MOST_ROWS_KEPT:
        return tuple(map(make_row, range(count)))
    return _LazyRows(make_row, count, slices)


class _LazyRows(Sequence[T]):
    """A long list of rows, none of which is stored. It compares and pickles as a tuple."""

    def __init__(
        self, make_row: Callable[[int], T], count: int, slices: ColumnSlices | None
    ) -> None:
        self._make_row = make_row
        self._indexes = range(count)
        self.slices = slices

    def __len__(self) -> int:
        return len(self._indexes)

    def __getitem__(self, key: Any) -> Any:
        # A range deals with slices, negative indexes and `IndexError` as a tuple would.
        chosen = self._indexes[key]
        if isinstance(chosen, range):
            return tuple(map(self._make_row, chosen))
        return self._make_row(chosen)

    def __iter__(self) -> Iterator[T]:
        return map(self._make_row, self._indexes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | _LazyRows) and tuple(self) == tuple(other)

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return _short_repr(self)


def column_slices_of(rows: Sequence[object]) -> ColumnSlices | None:
    """Returns the function that yields a long list's data by column, for writing it quickly.

    Returns None unless the rows came from `rows_of`, are many, and were given `slices`.
    """
    return rows.slices if isinstance(rows, _LazyRows) else None


def is_list_of_rows(value: Any) -> bool:
    """Whether a field's value is a list of records or dicts, and not empty."""
    if not isinstance(value, tuple | _LazyRows) or len(value) == 0:
        return False
    return isinstance(value[0], Record | dict)


class Sheet(NamedTuple):
    """The contents of a CSV file: the columns' names, and the rows."""

    header: list[str]
    slices: Iterable[ColumnSlice]


def sheet_of(rows: Iterable[dict[str, Any]], are_alike: bool = False) -> Sheet:
    """Returns a sheet with a column for each key that any row has.

    If the rows `are_alike`, the first has every key, so they needn't all be kept in memory.
    """
    if are_alike:
        rows_with_every_key, rows = spy(rows)
    else:
        rows = list(rows)
        rows_with_every_key = rows
    header = list(dict.fromkeys(chain.from_iterable(rows_with_every_key)))
    slices = (
        {key: [row.get(key) for row in some_rows] for key in header}
        for some_rows in chunked(rows, _ROWS_IN_A_SLICE)
    )
    return Sheet(header, slices)


def as_one_cell(value: object) -> object:
    """Returns a value for one cell of a sheet, where a tuple, such as a hand's cards, is text."""
    return " ".join(map(str, value)) if isinstance(value, tuple) else value


def with_a_column_each(row: dict[str, Any]) -> dict[str, Any]:
    """Returns a hand's row for CSV, in which each of its `points` and `categories` is a column.

    Those two keys hold dicts, which would not fit in a cell. A row with neither is unchanged.

    >>> with_a_column_each({"name": "Ann", "points": {"runs": 3, "name": 2}})
    {'name': 'Ann', 'runs': 3, 'name (points)': 2}
    """
    for key, kind in ("points", "points"), ("categories", "category"):
        if key in row:
            row = dict(row)
            figures = row.pop(key)
            # A ruleset's own name for something must not take the place of another column.
            row |= {
                f"{name} ({kind})" if name in row else name: figure
                for name, figure in figures.items()
            }
    return row


def _as_json(value: Any) -> Any:
    """Returns a field's value, with dicts in place of records and lists in place of tuples."""
    if isinstance(value, Record | dict):
        return {key: _as_json(item) for key, item in json_items_of(value).items()}
    if isinstance(value, tuple | _LazyRows):
        return list(map(_as_json, value))
    return value


def _short_repr(value: Any) -> str:
    """Returns the `repr` of a field's value, cut short. A list of rows has a line for each."""
    if isinstance(value, str) and len(value) > _LONGEST_TEXT_IN_A_REPR:
        return repr(value[:_LONGEST_TEXT_IN_A_REPR] + "...")
    if not isinstance(value, tuple | dict | _LazyRows):
        return repr(value)

    left_out = len(value) - _MOST_ITEMS_IN_A_REPR
    more = [f"... {left_out:,} more"] if left_out > 0 else []
    if isinstance(value, dict):
        first_items = islice(value.items(), _MOST_ITEMS_IN_A_REPR)
        items = [f"{key!r}: {_short_repr(item)}" for key, item in first_items]
        return "{" + ", ".join(items + more) + "}"

    items = [_short_repr(item) for item in value[:_MOST_ITEMS_IN_A_REPR]]
    if is_list_of_rows(value):
        lines = "\n".join(["(", *(f"{item}," for item in items), *more])
        return lines.replace("\n", "\n    ") + "\n)"
    lone_comma = "," if len(value) == 1 else ""
    return f"({', '.join(items + more)}{lone_comma})"
