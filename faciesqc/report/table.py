"""A table of numbers and text. The window, the command line, the PDF and the workbook show it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

Cell = str | int | float | None

MISSING = "–"


@dataclass(frozen=True)
class Column:
    name: str
    format: str = ""  # a Python format, such as ",d", ".3f" or "+.1%"; empty for text
    tip: str = ""

    def text(self, cell: Cell) -> str:
        if cell is None:
            return MISSING if self.format else ""
        return cell if isinstance(cell, str) else format(cell, self.format)


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    colours: tuple[str, ...] = ()  # of each row's facies, where a row is a facies
    tips: tuple[str, ...] = ()  # what each row means, where a row is a score

    @classmethod
    def of(
        cls,
        title: str,
        note: str,
        columns: Iterable[Column],
        rows: Iterable[Iterable[object]],
        colours: Iterable[str] = (),
        tips: Iterable[str] = (),
    ) -> Self:
        """From rows that may hold numpy's numbers. NaN becomes None."""
        plain = tuple(tuple(map(_plain, row)) for row in rows)
        return cls(title, note, tuple(columns), plain, tuple(colours), tuple(tips))

    def only(self, columns: Sequence[int]) -> Self:
        """With the columns at those places."""
        rows = tuple(tuple(row[k] for k in columns) for row in self.rows)
        return replace(self, columns=tuple(self.columns[k] for k in columns), rows=rows)

    def texts(self) -> list[Sequence[str]]:
        """The rows as they are shown."""
        return [list(map(Column.text, self.columns, row)) for row in self.rows]


def _plain(value: object) -> Cell:
    if isinstance(value, float | np.floating):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, int | np.integer):
        return int(value)
    return None if value is None else str(value)
