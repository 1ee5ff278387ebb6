"""This module makes a pandas DataFrame of a result's rows of CSV. Only `to_frame` imports it."""

from typing import TYPE_CHECKING, Any

from handrank.showing.records import Sheet, as_one_cell

if TYPE_CHECKING:
    import pandas


def frame_of(sheet: Sheet) -> "pandas.DataFrame":
    """Returns a DataFrame with the sheet's rows and columns."""
    try:
        import pandas
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "to_frame() needs pandas; install it with: pip install pandas", name="pandas"
        ) from error

    columns: dict[str, list[Any]] = {title: [] for title in sheet.header}
    for some_rows in sheet.slices:
        for title, cells in columns.items():
            cells.extend(map(_cell_of, some_rows[title]))
    return pandas.DataFrame(columns)


def _cell_of(value: object) -> object:
    """Returns a value as one cell. What the CSV leaves empty is NaN, as if pandas had read that."""
    cell = as_one_cell(value)
    return float("nan") if cell is None or cell == "" else cell
