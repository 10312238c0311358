"""The columns of a LAS data section. A row is never reflowed to make it fit."""

import csv
import io
import re
from contextlib import suppress
from itertools import pairwise

import numpy as np
import pandas as pd

from faciesqc.base.arrays import Array
from faciesqc.base.errors import InputError
from faciesqc.base.progress import checkpoint
from faciesqc.formats.cells import is_number, numbers
from faciesqc.formats.las_sections import Section

_PIECE = 1 << 20  # characters: parsing this much at a time reuses its memory
Row = tuple[int, list[str]]  # the line's number, and its cells


def data_columns(
    section: Section, count: int, wrapped: bool, place: str, notes: list[str]
) -> list[Array]:
    """`count` columns: floats where every cell of the section is a plain number, else text."""
    body = section.body
    if "#" in body:
        body = re.sub(r"(?m)^[ \t]*#.*| #(?= [^\"\n]*$).*", "", body)
    if not (first := re.search(r"\S[^\n]*", body)):
        raise InputError(f"{place}: the data section has no rows. Export the file again.")
    delimiter = _delimiter(first[0][:200_000], count)
    fits = len(first[0].split(delimiter, count)) == count
    if fits and (plain := _plain_columns(body, delimiter, count)) is not None:
        return plain
    rows = _rows(body, section.line, delimiter, place)
    # Mnemonics and units may stand on lines of their own.
    rows = rows[next((k for k, row in enumerate(rows[:5]) if any(map(is_number, row[1]))), 0) :]
    if len(rows) > 3 and len(rows[0][1]) == 1 and count > 2:
        wrapped = True
    if re.search(r"-(?<=\d-)", body):
        rows = [
            (k, _parted(cells) if wrapped or len(cells) < count else cells) for k, cells in rows
        ]
    lines = len(rows)
    rows = _unwrapped(rows, count) if wrapped else rows
    if len(rows) > 1 and len(rows[-1][1]) < count == len(rows[-2][1]):
        notes.append(f"The last row, on line {rows.pop()[0]}, is cut short, and was left out.")
    for line, cells in rows:
        if len(cells) > count and not any(cells[count:]):
            del cells[count:]
        if len(cells) != count:
            raise InputError(f"{place}, line {line}: {_fault(cells, count)}")
    columns = list(np.array([cells for _, cells in rows], object).T)
    if len(rows) < lines:
        way = np.sign(np.diff(numbers(columns[0], ",")[0]))
        # A splice turns the depths back now and then; records that have slipped do it often.
        turns = np.flatnonzero(way[1:] * way[:-1] < 0)
        if len(turns) > len(rows) / 5 or (turns[3:] - turns[:-3] < 10).any():
            raise InputError(
                f"{place}, line {rows[turns[0]][0]}: from here the wrapped rows do not start with "
                "their depths, so a value is missing. Write the null value in its place."
            )
    return columns


def _plain_columns(body: str, delimiter: str | None, count: int) -> list[Array] | None:
    """None unless every row has `count` plain numbers. A long one is read in pieces."""

    # A single space is the quicker separator, where no row has a tab or ends in a blank.
    blanks = r"\s+" if "\t" in body or re.search(r" \n", body[:9999] + body[-9999:]) else " "

    def parsed(span: tuple[int, int]) -> Array:
        checkpoint()
        table = pd.read_csv(
            io.BytesIO(body[slice(*span)].encode()),
            sep=delimiter or blanks,
            skipinitialspace=True,
            header=None,
            dtype=float,
            na_filter=False,
            low_memory=False,
        )
        return np.asarray(table.to_numpy().T)

    pieces = 1 + len(body) // _PIECE
    cuts = {body.rfind("\n", 0, len(body) * k // pieces) + 1 for k in range(pieces)}
    with suppress(ValueError):
        columns = np.hstack(list(map(parsed, pairwise([*sorted(cuts), len(body)]))))
        if len(columns) == count:
            return list(columns)
    return None


def _delimiter(line: str, count: int) -> str | None:
    """None for blanks. It is read off the data, as DLM is often absent or wrong."""
    line = re.sub(r'"[^"]*"', "x", line)
    for mark in ";\t,":
        cells = line.split(mark)
        spaced = any(re.fullmatch(r"[-\d.,]+(\s+[-\d.,]+)+", cell.strip()) for cell in cells)
        fits = len(cells) == count or (len(cells) > count and not "".join(cells[count:]).strip())
        if len(cells) > 1 and not spaced and (fits or (mark != "\t" and len(line.split()) == 1)):
            return mark
    return None


def _rows(body: str, first_line: int, delimiter: str | None, place: str) -> list[Row]:
    rows = []
    for number, line in enumerate(body.split("\n"), first_line):
        if number % 20_000 == 0:
            checkpoint()
        if '"' in line:
            line = line if delimiter else line.replace("\t", " ").strip()
            try:
                cells = next(csv.reader([line], delimiter=delimiter or " ", skipinitialspace=True))
            except csv.Error as error:
                raise InputError(f"{place}, line {number}: {error}. Mend its quotes.") from None
        else:
            cells = line.split(delimiter)
        if line.strip():
            rows.append((number, [cell.strip() for cell in cells] if delimiter else cells))
    return rows


def _parted(cells: list[str]) -> list[str]:
    """Fixed-width columns touch where a negative number fills its field."""
    return [
        part
        for cell in cells
        for part in (re.split(r"(?<=\d)(?=-)", cell) if "-" in cell[1:] and "." in cell else [cell])
    ]


def _unwrapped(lines: list[Row], count: int) -> list[Row]:
    """A record starts on a line of its own, so one with a cell missing comes out too long."""
    # Where the depth stands alone, the next record's depth must not fill a gap in this one.
    alone = len(lines[0][1]) == 1
    rows: list[Row] = []
    for line, cells in lines:
        if rows and (len(rows[-1][1]) < count or (alone and len(cells) > 1)):
            rows[-1][1].extend(cells)
        else:
            rows.append((line, cells))
    return rows


def _fault(cells: list[str], count: int) -> str:
    if joined := next((cell for cell in cells if re.fullmatch(r"-?\d*\.\d+\.\d+", cell)), None):
        return f"two numbers run together in {joined}. Put a space between them."
    return (
        f"the row has {len(cells)} values, but {count} curves are listed. Mend the list of curves, "
        "or write the null value in each blank cell."
    )
