"""A table of facies probabilities, made by any tool, with the core beside them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from faciesqc.base import limits
from faciesqc.base.arrays import Array, Floats, Ints, Texts
from faciesqc.base.errors import InputError
from faciesqc.formats.cells import filled_down, labels, numbers, texts
from faciesqc.formats.columns import role_of
from faciesqc.formats.options import ReadOptions
from faciesqc.formats.sheets import Sheet, sheets_of
from faciesqc.formats.text import read_bytes
from faciesqc.wells.legend import label_key

GAPS = ("NA", "None")  # as R and Python write them, unless they have a column of probabilities
ROUNDING = 0.006  # of each probability, where two decimals were saved


@dataclass(frozen=True, eq=False)
class Probabilities:
    """The rows of the table. `core` and `calls` are places in `facies`, or -1."""

    facies: tuple[str, ...]
    values: Floats  # a row of NaN where nothing is predicted
    core: Ints
    calls: Ints | None
    wells: Texts | None
    depth: Floats | None


def read_probabilities(path: Path) -> Probabilities:
    """A facies of the core that has no column gets a probability of zero."""
    sheets = sheets_of(read_bytes(path), path, ReadOptions())
    sheet = next((sheet for sheet in sheets if _place(sheet, "core") is not None), sheets[0])
    given = [k for k, name in enumerate(sheet.header) if re.match(r"(?i)p[_ ].", name)]
    core_at, calls_at = _place(sheet, "core"), _place(sheet, "facies")
    if core_at is None or not given:
        raise InputError(
            f"{sheet.place} needs a column core, and a column p_<facies> for each facies. Its "
            f"columns are {', '.join(sheet.header[:20])}. Rename them."
        )
    roles = [None if k in given else role_of(name) for k, name in enumerate(sheet.header)]
    well_at, depth_at = (roles.index(r) if r in roles else None for r in ("well", "depth"))
    columns, lines = sheet.columns([core_at, calls_at, well_at])
    # Units, in whatever words, are no row of probabilities.
    if len(lines) > 1 and all(numbers(columns[k][:1])[1][0] for k in given):
        columns, lines = [column[1:] for column in columns], lines[1:]
    named = labels(np.array([sheet.header[k][2:] for k in given], object)).tolist()
    if twice := [name for name in named if name is None or named.count(name) > 1]:
        raise InputError(f"{sheet.place}: p_{twice[0]} must name one facies, once. Rename it.")
    facies = list(named)
    core = _codes(labels(columns[core_at]), facies, sheet)
    if not ((core >= 0) & (core < len(named))).any():
        raise InputError(
            f"{sheet.place}: no facies in the column core ({', '.join(facies[len(named) :][:8])}) "
            f"has a column of probabilities ({', '.join(named[:8])}). Spell them alike."
        )
    calls = None if calls_at is None else _codes(labels(columns[calls_at]), facies, sheet)
    values = _shares(
        np.column_stack([_numbers(sheet, k, columns, lines) for k in given]), sheet, lines
    )
    absent = np.repeat(values[:, :1] * 0, len(facies) - len(named), axis=1)
    return Probabilities(
        facies=tuple(facies),
        values=np.hstack([values, absent]),
        core=core,
        calls=calls,
        wells=None if well_at is None else filled_down(texts(columns[well_at])),
        depth=None if depth_at is None else _numbers(sheet, depth_at, columns, lines),
    )


def _place(sheet: Sheet, name: str) -> int | None:
    return next((k for k, cell in enumerate(sheet.header) if cell.casefold() == name), None)


def _codes(column: Texts, facies: list[str], sheet: Sheet) -> Ints:
    """Adds to `facies` any that is not yet there, in any spelling."""
    places: dict[str | None, int] = {None: -1}
    for label in dict.fromkeys(column[np.not_equal(column, np.array(None))]):
        # R turns the spaces and signs of a header into dots.
        keys = label_key(label), label_key(re.sub(r"[^\w.]", ".", label))
        alike = (name for key in keys for name in facies if label_key(name) == key)
        if (name := label if label in facies else next(alike, label)) not in facies:
            if name in GAPS:
                places[label] = -1
                continue
            facies.append(name)
        if len(facies) > limits.FACIES:
            raise InputError(
                f"{sheet.place} has over {limits.FACIES} facies, such as {label}. Check that the "
                "columns core and facies hold facies, and not readings."
            )
        places[label] = facies.index(name)
    return np.array([places[label] for label in column], np.int16)


def _numbers(sheet: Sheet, column: int, columns: Sequence[Array], lines: Ints) -> Floats:
    values, odd = numbers(columns[column], sheet.decimal)
    if odd.any():
        raise InputError(
            f"{sheet.place}, row {lines[odd][0]}: {sheet.header[column]} is "
            f"“{columns[column][odd][0]}”, which is no number. Mend it."
        )
    return values


def _shares(values: Floats, sheet: Sheet, lines: Ints) -> Floats:
    """From fractions or percentages. In a row that has some, a blank is zero."""
    blank = ~(values > -999).any(axis=1) | ~np.nan_to_num(values).any(axis=1)
    if blank.all():
        raise InputError(f"{sheet.place} has no probabilities in its p_ columns. Export it again.")
    values = np.nan_to_num(values)
    whole = 100 if np.median(values[~blank].sum(axis=1)) > 50 else 1
    values /= whole
    values[blank] = np.nan
    off = np.abs(values.sum(axis=1) - 1) > 0.01 + ROUNDING * values.shape[1]
    if (wrong := off | (values < 0).any(axis=1)).any():
        listed = ", ".join(f"{value * whole:g}" for value in values[wrong][0])
        raise InputError(
            f"{sheet.place}, row {lines[wrong][0]}: the probabilities ({listed}) must be zero or "
            f"more, and sum to {whole}. Give every facies a column, or rescale the rows."
        )
    return values
