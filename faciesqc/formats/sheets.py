"""A table in a text file or a workbook: its title rows, header, units and cells."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from faciesqc.base import limits
from faciesqc.base.arrays import Array, Ints
from faciesqc.base.errors import InputError
from faciesqc.formats.cells import as_text, decimal_mark, is_blank, is_number
from faciesqc.formats.columns import role_of
from faciesqc.formats.logs import check_curve_count
from faciesqc.formats.options import AmbiguousTable, ReadOptions
from faciesqc.formats.text import decoded

HEAD = 300  # rows that the layout is read from
Rows = list[list[str]]
Body = Callable[[int, int, Collection[int], str], pd.DataFrame]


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
    body: Body

    @property
    def place(self) -> str:
        return f"{self.path}, sheet {self.name}" if self.name else str(self.path)

    def holds_numbers(self, column: int) -> bool:
        cells = [row[column] for row in self.head if not is_blank(row[column])]
        return 2 * sum(map(is_number, cells)) > len(cells)

    def columns(self, as_typed: Collection[int]) -> tuple[list[Array], Ints]:
        """Every column, and each row's number. Those in `as_typed` are never taken for numbers."""
        table = self.body(self.first, len(self.header), as_typed, self.decimal)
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
        return [column[kept] for column in columns], table.index.to_numpy()[kept] + self.first + 1

    def ambiguous(self, message: str, kind: type[AmbiguousTable] = AmbiguousTable) -> InputError:
        return kind(f"{self.place}: {message}", self.path, self.header, self.head[:30])


def _as_text(cells: pd.Series) -> Array:
    return np.asarray(cells.astype(object).fillna("").astype(str).to_numpy(object))


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheets_of(raw: bytes, path: Path, options: ReadOptions) -> list[Sheet]:
    if is_workbook(raw):
        return _workbook(raw, path, options.sheet)
    return [text_sheet(decoded(raw, path, options.encoding), path)]


def text_sheet(text: str, path: Path) -> Sheet:
    if petrel := re.search(r"(?ms)^BEGIN HEADER\s*\n(.*?)^END HEADER", text[:20_000]):
        # Petrel lists its columns one to a line. The blank lines keep the rows' numbers true.
        names = " ".join(f'"{name.split(",")[-1]}"' for name in petrel[1].splitlines())
        text = text[: petrel.start()] + "\n" * petrel[0].count("\n") + names + text[petrel.end() :]
    lines = text[:5_000_000].split("\n", HEAD)[:HEAD]
    if not text.strip():
        raise InputError(f"{path} is empty. Export it again.")
    try:
        delimiter = _delimiter(lines)
        rows = _split(lines, delimiter)
    except csv.Error as error:
        raise InputError(f"{path} is no table ({error}). Give a CSV, LAS or Excel file.") from None

    def body(first: int, width: int, as_typed: Collection[int], decimal: str) -> pd.DataFrame:
        # One column more than the header has shows the rows that are too long.
        spare = max(width, *map(len, rows[first:])) + 1
        try:
            table = pd.read_csv(
                io.BytesIO(
                    re.sub(r"(?m)^#[ #].*", "", text).encode() if "\n#" in text else text.encode()
                ),
                sep=r"\s+" if delimiter == " " else delimiter,
                names=range(spare),
                skiprows=first,
                skip_blank_lines=False,
                skipinitialspace=True,
                dtype=dict.fromkeys(as_typed, object),
                keep_default_na=False,
                na_values=[""],
                decimal="." if delimiter == decimal else decimal,
                low_memory=False,
            )
        except ValueError as error:
            cause = str(error).rpartition("error: ")[2].strip()
            raise InputError(f"{path}: {cause}. Mend that row's separators or quotes.") from None
        if (long := table.iloc[:, width:].notna().any(axis=1)).any():
            raise InputError(
                f"{path}, row {long.idxmax() + first + 1} has more cells than the {width} of the "
                f"header. Put quotes round any cell that holds “{delimiter}”."
            )
        return table.iloc[:, :width]

    return _sheet(path, "", rows, delimiter, body)


def _split(lines: list[str], delimiter: str) -> Rows:
    lines = [line.replace("\t", " ").strip() for line in lines] if delimiter == " " else lines
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    return [[as_text(cell) for cell in row] for row in rows]


def _delimiter(lines: list[str]) -> str:
    """The one that cuts most rows into the same number of cells. Decimal commas cut less evenly."""

    def evenness(delimiter: str) -> float:
        rows = [row for row in _split(lines, delimiter) if any(row) and row[0][:1] != "#"]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        cells = [cell for row in rows[-10:] for cell in row]
        if not widths or (delimiter == "," and any(re.fullmatch(r"\d+\s+-?\d+", c) for c in cells)):
            return 0
        # Rows may stop early, so any row that is cut counts for something.
        even = (widths.most_common(1)[0][1] + widths.total()) / 2 / len(rows)
        return even * {"\t": 1, ";": 0.99, "|": 0.98, ",": 0.75, " ": 0.45}[delimiter]

    return max("\t;|, ", key=evenness)


def _workbook(raw: bytes, path: Path, wanted: str | None) -> list[Sheet]:
    import python_calamine

    try:
        if raw.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(raw)) as archive:
                if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
                    raise InputError(f"{path} unpacks to over 1 GB. Save it as CSV, or split it.")
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = [n for n in book.sheet_names if not wanted or n.casefold() == wanted.casefold()]
        grids = {n: book.get_sheet_by_name(n).to_python(skip_empty_area=False) for n in names}
    except (python_calamine.CalamineError, zipfile.BadZipFile, NotImplementedError) as error:
        raise InputError(f"{path} is no readable workbook ({error}). Save it again.") from None
    if not names:
        raise InputError(f"{path} has no sheet {wanted}. It has {', '.join(book.sheet_names)}.")

    def sheet(name: str, rows: Rows) -> Sheet:
        def body(first: int, width: int, as_typed: Collection[int], decimal: str) -> pd.DataFrame:
            table = pd.DataFrame(rows[first:], dtype=object).iloc[:, :width]
            return table.mask(table == "")

        return _sheet(path, name, rows[:HEAD], "", body)

    filled = {
        name: [[as_text(cell) for cell in row] for row in grid] for name, grid in grids.items()
    }
    sheets = [sheet(name, rows) for name, rows in filled.items() if any(map(any, rows))]
    if not sheets:
        raise InputError(f"{path} is empty. Export it again.")
    return sheets


def _sheet(path: Path, name: str, rows: Rows, delimiter: str, body: Body) -> Sheet:
    check_curve_count(max(map(len, rows)), str(path))
    at = _header_row(rows)
    first = _first_data_row(rows) if at is None else at + 1
    header = [] if at is None else [cell.lstrip("#").strip() for cell in rows[at]]
    if delimiter == " " and header and not header[0]:
        del header[0]  # a # that stood alone
    data = [(k, row) for k, row in enumerate(rows) if k >= first and any(row)]
    units: list[str] = []
    if header and len(data) > 1 and _is_units(data[0][1], data[1][1]):
        first, units = data[0][0] + 1, [cell.strip("()[]# ") for cell in data.pop(0)[1]]
    if not data:
        raise InputError(f"{path}{f', sheet {name},' * bool(name)} has no rows. Export it again.")
    width = len(header) or max(len(row) for _, row in data)
    head = [_padded(row, width) for _, row in data]
    cells = [cell for row in head[:: 1 + len(head) * width // 3000] for cell in row]
    decimal = decimal_mark(cells) or ("," if delimiter == ";" else None)
    if decimal is None and (unclear := [c for c in cells if is_number(c) and c.count(",") == 1]):
        raise InputError(
            f"{path}: the comma in {unclear[0]} may mark decimals or thousands. Save the table "
            "without thousands separators, or with decimal points."
        )
    return Sheet(
        path=path,
        name=name,
        title=rows[: first if at is None else at],
        header=[cell or f"Column {k}" for k, cell in enumerate(_padded(header, width), 1)],
        has_header=at is not None,
        units=_padded(units, width),
        head=head,
        top_rows=rows,
        first=first,
        decimal=decimal or ".",
        body=body,
    )


def _padded(row: list[str], width: int) -> list[str]:
    return [*row, *[""] * (width - len(row))][:width]


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _first_data_row(rows: Rows) -> int:
    """The first that has a number and is about as full as those at the end."""
    counts = [count for row in rows if (count := _filled(row))]
    usual = np.median(counts[len(counts) // 2 :] or [0])
    full = [k for k, row in enumerate(rows) if _filled(row) >= max(2, 0.6 * usual)]
    data = (k for k in full if any(map(is_number, rows[k])) and rows[k][0][:1] != "#")
    return next(data, full[0] if full else 0)


def _header_row(rows: Rows) -> int | None:
    """The row that names most roles; failing that, the words above the first numbers."""

    def roles(row: list[str]) -> int:
        found = {role_of(cell) for cell in row if len(cell) < 60} - {None, "other"}
        depths = found & {"top", "depth"} and _filled(row) > 1
        return len(found) if depths and 2 * sum(map(is_number, row)) < _filled(row) else 0

    numeric = [k for k, row in enumerate(rows) if any(map(is_number, row))]
    # A header has numbers under it, and is no shorter than they are, as a title is.
    below = _filled(rows[numeric[len(numeric) // 2]]) if numeric else 0
    named = [k for k, row in enumerate(rows[:100]) if roles(row) and 2 * _filled(row) > below]
    named = [k for k in named if k not in numeric] or [k for k in named if roles(rows[k]) > 1]
    if named:
        best = max(roles(rows[k]) for k in named)
        first = next(k for k in named if roles(rows[k]) == best)
        # Of a title and a header that say as much, the header is the later.
        return max(
            k for k in named if roles(rows[k]) == best and not any(first < n < k for n in numeric)
        )
    start = _first_data_row(rows)
    if not numeric:
        return start
    above = [k for k in range(start) if _filled(rows[k]) >= max(2, _filled(rows[start]) - 1)]
    above = [k for k in above if k not in numeric]
    return above[-1] if above else None


def _is_units(row: list[str], following: list[str]) -> bool:
    pairs = list(zip(row, following, strict=False))
    return not any(map(is_number, row)) and any(is_number(b) and not is_blank(a) for a, b in pairs)
