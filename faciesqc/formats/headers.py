"""Where a table's title ends and its data start, and what its columns are called."""

import re
from dataclasses import dataclass

import numpy as np

from faciesqc.formats.cells import is_blank, is_comment, is_depth, is_number
from faciesqc.formats.columns import role_of
from faciesqc.wells.units import stated_unit

Rows = list[list[str]]


@dataclass(frozen=True)
class Heading:
    title: Rows  # what stands above the header
    names: list[str]  # empty where there is no header
    units: list[str]
    first: int  # rows before the data


def heading_of(rows: Rows, spaced: bool) -> Heading:
    """From the first rows of a table. In a `spaced` one, no cell can be empty."""
    at = _header_row(rows)
    if at is None:
        first = _first_data_row(rows)
        return Heading(rows[:first], [], [], first)
    names = [cell.lstrip("#").strip() for cell in rows[at]]
    if spaced and not names[0]:
        del names[0]  # a # that stood alone
    below = [k for k in range(at + 1, len(rows)) if any(rows[k])]
    data = next((k for k in below[:4] if any(map(is_depth, rows[k]))), None)
    extra = [k for k in below if data and k < data and _heads(rows[k], rows[data])]
    # Where a header has two rows, `Depth` stands over `Top` and `Base`.
    for row in [rows[k] for k in extra] + rows[max(at - 1, 0) : at]:
        if filled(row) > 1 and any(role_of(cell) for cell in row):
            names = [_better(name, cell) for name, cell in zip_padded(names, row)]
    lines = [[cell.strip("()[]# ") for cell in rows[k]] for k in extra]
    units = max(lines, key=_unit_like, default=[])
    if data and _has_row_names(names, [rows[k] for k in below if k >= data]):
        names.insert(0, "")
    return Heading(rows[:at], names, units, max(extra, default=at) + 1)


def zip_padded(one: list[str], other: list[str]) -> list[tuple[str, str]]:
    width = max(len(one), len(other))
    return list(zip(padded(one, width), padded(other, width), strict=True))


def padded(row: list[str], width: int) -> list[str]:
    return [*row, *[""] * (width - len(row))][:width]


def filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _heads(row: list[str], data: list[str]) -> bool:
    """Whether a row of words stands over numbers, as units do."""
    above = [a for a, b in zip(row, data, strict=False) if is_depth(b) and not is_blank(a)]
    return bool(above) and not any(re.search(r"\d{3}", cell) for cell in above)


def _better(name: str, other: str) -> str:
    if role_of(name) == "depth" and role_of(other) in ("top", "base"):
        return f"{other} {name}"
    return name or other


def _unit_like(row: list[str]) -> int:
    return sum(bool(stated_unit(cell) or re.search(r"(?i)[/%]|api$|ohm", cell)) for cell in row)


def _has_row_names(names: list[str], data: Rows) -> bool:
    """R numbers the rows, and leaves that column out of the header."""
    return all(
        len(row) == len(names) + 1 and row[0] == str(k) and row[-1]
        for k, row in enumerate(data[:9], 1)
    )


def _first_data_row(rows: Rows) -> int:
    """The first that has a number and is about as full as those at the end."""
    counts = [count for row in rows if (count := filled(row))]
    usual = np.median(counts[len(counts) // 2 :] or [0])
    full = [k for k, row in enumerate(rows) if filled(row) >= max(2, 0.6 * usual)]
    data = (k for k in full if any(map(is_depth, rows[k])) and not is_comment(rows[k][0]))
    return next(data, full[0] if full else 0)


def _header_row(rows: Rows) -> int | None:
    """The row that names most roles; failing that, the words above the first numbers."""

    def roles(row: list[str]) -> int:
        found = {role_of(cell) for cell in row if len(cell) < 60} - {None, "other"}
        heads = found & {"top", "depth"} or "core" in map(str.casefold, row)
        return len(found) if heads and 2 * sum(map(is_number, row)) < filled(row) > 1 else 0

    numeric = [k for k, row in enumerate(rows) if any(map(is_depth, row))]
    # A header has numbers under it, and is no shorter than they are, as a title is.
    below = filled(rows[numeric[len(numeric) // 2]]) if numeric else 0
    named = [k for k, row in enumerate(rows[:100]) if 2 * filled(row) >= below and roles(row)]
    # `Top of coal` in a row of data is no header, unless nothing else could be one.
    named = [k for k in named if k not in numeric and (not numeric or k < numeric[-1])] or [
        k for k in named if roles(rows[k]) > 2
    ]
    if named:
        best = max(roles(rows[k]) for k in named)
        first = next(k for k in named if roles(rows[k]) == best)
        same = [k for k in named if roles(rows[k]) == best]
        same = [k for k in same if not any(first < n < k for n in numeric)]
        # A header is fuller and later than a title, and terser than a row of descriptions.
        return max(same, key=lambda k: (filled(rows[k]), -" ".join(rows[k]).count(" "), k))
    start = _first_data_row(rows)
    if not numeric:
        return start
    above = [k for k in range(start) if filled(rows[k]) >= max(2, filled(rows[start]) - 1)]
    above = [k for k in above if k not in numeric]
    if len(above) > 1 and _unit_like(rows[above[-1]]) > _unit_like(rows[above[-2]]):
        above.pop()
    return above[-1] if above else None
