"""A table of facies against facies: a transition matrix, or the costs of wrong calls."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from faciesqc.base.arrays import Floats
from faciesqc.base.errors import InputError
from faciesqc.formats.cells import decimal_mark, labels, numbers
from faciesqc.formats.csv_writer import csv_bytes
from faciesqc.formats.options import ReadOptions
from faciesqc.formats.sheets import sheets_of
from faciesqc.formats.text import read_bytes


def read_square(path: Path) -> tuple[list[str], list[str], Floats]:
    """The rows' facies, the columns' facies and the values. A blank cell is zero."""
    sheet = sheets_of(read_bytes(path), path, ReadOptions())[0]
    # Codes in the header look like numbers, so it is found here, as the first full row.
    rows = [row for row in sheet.top_rows if sum(map(bool, row)) > 1]
    used = [
        k for k in range(max(map(len, rows), default=0)) if any(row[k:] and row[k] for row in rows)
    ]
    rows = [[row[k] if k < len(row) else "" for k in used] for row in rows]
    start = next((k for k, row in enumerate(rows) if all(row[1:])), len(rows))
    if len(rows) - start < 2:
        raise InputError(
            f"{path} is no matrix. Give it a header of facies, and a row for each facies that "
            "starts with its name."
        )
    table = np.array(rows[start:], object)
    cells = table[1:, 1:].ravel()
    values, odd = numbers(cells, decimal_mark(cells) or sheet.decimal)
    if odd.any():
        row, column = divmod(int(odd.argmax()), table.shape[1] - 1)
        raise InputError(
            f"{path}, row {table[row + 1, 0]}, column {table[0, column + 1]}: “{cells[odd][0]}” "
            "is no number. Mend it."
        )
    down, across = (
        [name or "" for name in labels(names)] for names in (table[1:, 0], table[0, 1:])
    )
    return down, across, np.nan_to_num(values).reshape(len(down), len(across))


def square_bytes(corner: str, facies: Sequence[str], values: Floats) -> bytes:
    columns = {name: values[:, k] for k, name in enumerate(facies)}
    return csv_bytes({corner: np.array(facies, object)} | columns, {})
