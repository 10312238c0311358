"""A table of facies against facies: a transition matrix, or the costs of wrong calls."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from faciesqc.base import limits
from faciesqc.base.arrays import Floats, Texts
from faciesqc.base.errors import InputError
from faciesqc.formats.cells import decimal_mark, is_number, is_total, labels, numbers
from faciesqc.formats.csv_writer import csv_bytes
from faciesqc.formats.headers import filled, padded
from faciesqc.formats.options import ReadOptions
from faciesqc.formats.sheets import Sheet, sheets_of
from faciesqc.formats.text import read_bytes


def read_square(path: Path) -> tuple[list[str], list[str], Floats]:
    """The rows' facies, the columns' facies and the values. An empty cell is zero."""
    sheets = sheets_of(read_bytes(path), path, ReadOptions())
    found = [(sheet, table) for sheet in sheets if len(table := _table(sheet)) > 1]
    if not found:
        raise InputError(
            f"{path} is no matrix. Give it a header of facies, and a row for each facies that "
            "starts with its name."
        )
    sheet, table = found[0]
    if max(table.shape) > limits.FACIES + 1:
        raise InputError(f"{path} has over {limits.FACIES} rows or columns, the limit of facies.")
    cells = table[1:, 1:].ravel()
    values = numbers(cells, decimal_mark(cells) or sheet.decimal)[0]
    if (odd := np.isnan(values) & ~np.isin(cells, ["", "-", "–", "—"])).any():
        row, column = divmod(int(odd.argmax()), table.shape[1] - 1)
        raise InputError(
            f"{path}, row {table[row + 1, 0]}, column {table[0, column + 1]}: “{cells[odd][0]}” "
            "is no number. Mend it."
        )
    down, across = labels(table[1:, 0]).tolist(), labels(table[0, 1:]).tolist()
    if None in down + across:
        raise InputError(f"{path} has a row or a column with no facies. Name it, or remove it.")
    return down, across, np.nan_to_num(values).reshape(len(down), len(across))


def _table(sheet: Sheet) -> Texts:
    """From the header down, without margins, units and totals."""
    rows = [row for row in sheet.top_rows if filled(row) > 1 and not is_total(row[0])]
    width = max(map(len, rows), default=0)
    # R leaves the corner out.
    if rows and filled(rows[0]) == len(rows[0]) == len(rows) - 1 == width - 1:
        rows[0] = ["", *rows[0]]
    table = np.array([padded(row, width) for row in rows], object).reshape(len(rows), width)
    table = table[:, (table != "").any(axis=0)]
    # Codes in the header look like numbers, so it is found here, as the first full row.
    start = next((k for k, row in enumerate(table) if all(row[1:])), len(table))
    body = [row for row in table[start + 1 :] if row[0] or any(map(is_number, row))]
    if not body:
        return table[:0]
    return np.vstack([table[start], *body])[:, [not is_total(name) for name in table[start]]]


def square_bytes(corner: str, facies: Sequence[str], values: Floats) -> bytes:
    columns = {name: values[:, k] for k, name in enumerate(facies)}
    return csv_bytes({corner: np.array(facies, object)} | columns, {})
