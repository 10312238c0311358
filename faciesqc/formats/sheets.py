"""A table in a text file or a workbook: its title rows, header, units and cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from faciesqc.base.arrays import Array, Ints
from faciesqc.base.errors import InputError
from faciesqc.base.lazy import cached_property
from faciesqc.formats.cells import (
    as_text,
    decimal_mark,
    is_blank,
    is_comment,
    is_number,
    is_total,
    texts,
)
from faciesqc.formats.columns import role_of
from faciesqc.formats.headers import Rows, filled, heading_of, padded
from faciesqc.formats.logs import check_curve_count
from faciesqc.formats.options import AmbiguousTable, NoDepths, ReadOptions
from faciesqc.formats.text import decoded
from faciesqc.formats.workbook import CELLS, Grid, grids_of, is_workbook

HEAD = 300  # rows that the layout is read from


@dataclass(frozen=True, eq=False)
class Sheet:
    path: Path
    name: str  # of the workbook's sheet; empty for a text file
    title: Rows  # what stands above the header
    header: list[str]  # `Column 3` where there is none
    has_header: bool
    units: list[str]
    head: Rows  # the first rows of data
    top_rows: Rows  # the first rows of the file, whatever they hold
    first: int  # rows before the data
    decimal: str
    body: Callable[["Sheet", Collection[int]], pd.DataFrame]

    @property
    def place(self) -> str:
        return f"{self.path}, sheet {self.name}" if self.name else str(self.path)

    def examples(self, column: int) -> list[str]:
        """Its first cells that are not empty, however far down they start."""
        if cells := [row[column] for row in self.head if row[column]]:
            return cells
        return list(texts(self._table[column].dropna().to_numpy()[:HEAD]))

    def holds_numbers(self, column: int, test: Callable[[str], bool] = is_number) -> bool:
        cells = [cell for cell in self.examples(column) if not is_blank(cell)]
        return 2 * sum(map(test, cells)) > len(cells)

    @cached_property
    def _named(self) -> set[int]:
        roles = map(role_of, self.header)
        return {k for k, role in enumerate(roles) if role in ("well", "facies", "zone")}

    @cached_property
    def _table(self) -> pd.DataFrame:
        return self.body(self, self._named)

    def columns(self, as_typed: Iterable[int | None] = ()) -> tuple[list[Array], Ints]:
        """Every column, and each row's number.

        Wells, facies, zones and the columns in `as_typed` are never taken for numbers.
        """
        typed = self._named | {k for k in as_typed if k is not None}
        table = self._table if typed == self._named else self.body(self, typed)
        table = table[table.notna().any(axis=1)]
        columns = [
            cells.to_numpy(float) if cells.dtype.kind in "fiu" else _as_text(cells)
            for _, cells in table.items()
        ]
        # Tables that were pasted one under another repeat their header.
        kept = np.ones(len(table), bool)
        for column, name in zip(columns, self.header, strict=True):
            if role_of(name) in ("top", "depth") and column.dtype == object:
                kept &= column != name
        if len(table) > 1 and columns[0][-1] != columns[0][-2]:
            kept[-1] &= not is_total(columns[0][-1])
        return [column[kept] for column in columns], table.index.to_numpy()[kept] + self.first + 1

    def ambiguous(self, message: str, kind: type[AmbiguousTable] = AmbiguousTable) -> InputError:
        return kind(f"{self.place}: {message}", self.path, self.header, self.head[:30])


def _as_text(cells: pd.Series) -> Array:
    return np.asarray(cells.astype(object).fillna("").astype(str).to_numpy(object))


def sheets_of(raw: bytes, path: Path, options: ReadOptions) -> list[Sheet]:
    """Of a workbook, those that have rows."""
    if not is_workbook(raw):
        return [text_sheet(decoded(raw, path, options.encoding), path)]
    grids = grids_of(raw, path, options.sheet)
    found = (_grid_sheet(grid, path, name) for name, grid in grids.items() if grid)
    if not (sheets := [sheet for sheet in found if sheet.head]):
        raise NoDepths(f"{path} has no rows. Export it again.", path, [], [])
    return sheets


def _grid_sheet(grid: Grid, path: Path, name: str) -> Sheet:
    def body(sheet: Sheet, as_typed: Collection[int]) -> pd.DataFrame:
        def column(k: int, cells: Array) -> Array:
            cells = np.where(cells == "", np.nan, cells)
            if k not in as_typed and {*map(type, cells)} <= {float, int}:
                return cells.astype(float)
            return np.array([as_text(cell) or None for cell in cells], object)

        table = np.array(grid[sheet.first :], object).T[: len(sheet.header)]
        return pd.DataFrame({k: column(k, cells) for k, cells in enumerate(table)})

    check_curve_count(len(grid[0]), str(path))
    rows = [[as_text(cell) for cell in row] for row in grid[:HEAD]]
    return _sheet(path, name, rows, "", body)


def text_sheet(text: str, path: Path) -> Sheet:
    if petrel := re.search(r"(?ms)^BEGIN HEADER\s*\n(.*?)^END HEADER", text[:20_000]):
        # Petrel lists its columns one to a line. The blank lines keep the rows' numbers true.
        names = " ".join(f'"{name.split(",")[-1]}"' for name in petrel[1].splitlines())
        text = text[: petrel.start()] + "\n" * petrel[0].count("\n") + names + text[petrel.end() :]
    if not text or text.isspace():
        raise NoDepths(f"{path} is empty. Export it again.", path, [], [])
    try:
        delimiter = _delimiter(lines := _head(text, path))
        spaced = delimiter == " "
        if spaced and _is_aligned(lines):
            text, delimiter = re.sub(r"[ \t]{2,}", "\t", re.sub(r"(?m)^[ \t]+", "", text)), "\t"
        rows = _split(_head(text, path), delimiter)
    except csv.Error as error:
        message = f"{path} is no table ({error}). Give a CSV, LAS or Excel file."
        raise NoDepths(message, path, [], []) from None
    check_curve_count(max(map(filled, rows)), str(path))
    # Whole numbers and blanks at the top do not show the decimal mark.
    later = text[-200_000:] + text[len(text) // 2 :][:200_000] if len(rows) >= HEAD else ""
    marked = [] if delimiter == "," else re.findall(r"(?<![^\s;|])-?\d+[.,]\d+(?![^\s;|])", later)
    body = partial(_text_body, text, delimiter, spaced)
    if not (sheet := _sheet(path, "", rows, delimiter, body, marked[:1000])).head:
        raise NoDepths(f"{path} has no rows. Export it again.", path, [], [])
    return sheet


def _head(text: str, path: Path) -> list[str]:
    lines = text[:5_000_000].split("\n", HEAD)[:HEAD]
    widest = max(lines, key=len)
    check_curve_count(max(filled(widest.split(mark)) for mark in "\t;,"), str(path))
    return lines


def _text_body(
    text: str, delimiter: str, spaced: bool, sheet: Sheet, as_typed: Collection[int]
) -> pd.DataFrame:
    width, first = len(sheet.header), sheet.first
    # One column more than the header has shows the rows that are too long.
    spare = max(width, *map(len, sheet.top_rows[first:])) + 1
    if (count := spare * text.count("\n")) > CELLS + 2 * len(text):
        raise InputError(
            f"{sheet.path} spans {count:,} cells, nearly all of them empty; the limit is "
            f"{CELLS:,}. Delete its empty rows and columns."
        )
    try:
        table = pd.read_csv(
            io.BytesIO((re.sub(r"(?m)^#[ #].*", "", text) if "\n#" in text else text).encode()),
            sep=r"\s+" if delimiter == " " else delimiter,
            names=range(spare),
            index_col=False,
            skiprows=first,
            skip_blank_lines=False,
            skipinitialspace=True,
            dtype=dict.fromkeys(as_typed, object),
            keep_default_na=False,
            na_values=[""],
            decimal="." if delimiter == sheet.decimal else sheet.decimal,
            low_memory=False,
        )
    except (ValueError, OverflowError) as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise InputError(f"{sheet.path}: {cause}. Mend that row's separators or quotes.") from None
    if (long := table.iloc[:, width:].notna().any(axis=1)).any():
        raise InputError(
            f"{sheet.path}, row {long.idxmax() + first + 1} has more cells than the {width} of the "
            f"header. Put quotes round any cell that holds “{' ' if spaced else delimiter}”."
        )
    # With only blanks between readings, nothing shows which one a short row lacks.
    if spaced and width > 2 and role_of(sheet.header[-1]) not in ("facies", "zone"):
        counts = table.notna().sum(axis=1)
        short = counts[(counts > 1) & (counts < width)]
        starts = [str(cell) for cell in table.loc[short.index, 0][:HEAD]]
        if any(map(is_number, starts)) and sum(is_number(row[-1]) for row in sheet.head) > 1:
            row = short.index[[*map(is_number, starts)].index(True)]
            raise InputError(
                f"{sheet.path}, row {row + first + 1} has {short[row]} cells, but the header has "
                f"{width}. Write -999.25 in each blank cell."
            )
    return table.iloc[:, :width]


def _split(lines: list[str], delimiter: str) -> Rows:
    lines = [line.replace("\t", " ").strip() for line in lines] if delimiter == " " else lines
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    return [[as_text(cell) for cell in row] for row in rows]


def _delimiter(lines: list[str]) -> str:
    """The one that cuts most rows into the same number of cells. Decimal commas cut less evenly."""

    def evenness(delimiter: str) -> float:
        cut = csv.reader(
            (f"{line.strip(' ')}\n" for line in lines), delimiter=delimiter, skipinitialspace=True
        )
        rows = [row for row in cut if any(row) and not is_comment(row[0])]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        cells = [cell for row in rows[-10:] for cell in row]
        if not widths or (delimiter == "," and any(re.fullmatch(r"\d+\s+-?\d+", c) for c in cells)):
            return 0
        # Rows may stop early, so any row that is cut counts for something.
        even = (widths.most_common(1)[0][1] + widths.total()) / 2 / len(rows)
        return even * {"\t": 1, ";": 0.99, "|": 0.98, ",": 0.75, " ": 0.45}[delimiter]

    return max("\t;|, ", key=evenness)


def _is_aligned(lines: list[str]) -> bool:
    """Whether wide gaps part the columns, so that a single space is part of a cell."""
    rows = [re.split(r"\s{2,}|\t", line.strip()) for line in lines if line.strip()[:1] not in "#"]
    data = [row for row in rows if len(row) > 1]
    together = any(re.search(r'\d -?\d+\.\d|" "', cell) for row in data for cell in row)
    return len(data) > 0.7 * len(rows) and len({*map(len, data)}) == 1 and not together


def _sheet(
    path: Path,
    name: str,
    rows: Rows,
    delimiter: str,
    body: Callable[[Sheet, Collection[int]], pd.DataFrame],
    later: Iterable[str] = (),
) -> Sheet:
    heading = heading_of(rows, delimiter == " ")
    data = [row for row in rows[heading.first :] if any(row)]
    width = len(heading.names) or max(map(len, data), default=0)
    while width > 1 and not any(any(row[width - 1 : width]) for row in (heading.names, *data)):
        width -= 1
    head = [padded(row, width) for row in data]
    cells = [cell for row in head[:: 1 + len(head) * width // 3000] for cell in row]
    decimal = decimal_mark(cells) or decimal_mark(later) or ("," if delimiter == ";" else None)
    if decimal is None and (unclear := [c for c in cells if is_number(c) and c.count(",") == 1]):
        raise InputError(
            f"{path}: the comma in {unclear[0]} may mark decimals or thousands. Save the table "
            "without thousands separators, or with decimal points."
        )
    names = [" ".join(cell.split()) for cell in padded(heading.names, width)]
    return Sheet(
        path=path,
        name=name,
        title=heading.title,
        header=[cell or f"Column {k}" for k, cell in enumerate(names, 1)],
        has_header=bool(heading.names),
        units=padded(heading.units, width),
        head=head,
        top_rows=rows,
        first=heading.first,
        decimal=decimal or ".",
        body=body,
    )
