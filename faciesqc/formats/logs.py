"""From the columns of any log file to a well: nulls found, depths in order, names distinct."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from faciesqc.base import limits
from faciesqc.base.arrays import Bools, Floats
from faciesqc.base.errors import InputError
from faciesqc.formats.cells import NULLS
from faciesqc.formats.contents import counted
from faciesqc.wells.well import Curve, Well, joined

_HUGE = 1e29  # some programs write 1e30, or the largest float, for missing


def check_curve_count(count: int, place: str) -> None:
    if count > limits.FILE_CURVES:
        raise InputError(
            f"{place} has {count:,} columns; the limit is {limits.FILE_CURVES:,}. Export fewer."
        )


def tidied(well: Well, place: str, notes: list[str]) -> Well:
    """The well as its class promises it, from rows in the file's order. Repairs go to `notes`."""
    depth, prefix = well.depth, f"{well.name}: " if well.name else ""
    placed = np.isfinite(depth) & ~np.isin(depth, NULLS) & (np.abs(depth) < _HUGE)
    if not placed.any():
        raise InputError(f"{place}: {prefix}no row has a depth. Check the depth column.")
    curves = _without_nulls(_distinct(well.curves, notes), notes)
    if placed.all() and (np.diff(depth) > 0).all():
        return replace(well, curves=curves)
    if not placed.all():
        notes.append(f"{prefix}left out {counted(int((~placed).sum()), 'row')} with no depth.")
    rows = np.flatnonzero(placed)
    if (again := _logged_again(depth[rows])).any():
        notes.append(
            f"{prefix}a second run overlaps the first from {depth[rows][again][0]:g}. Its "
            f"{counted(int(again.sum()), 'row')} in the overlap were left out."
        )
        rows = rows[~again]
    unique, first, counts = np.unique(depth[rows], return_index=True, return_counts=True)
    if len(unique) < len(rows):
        notes.append(
            f"{prefix}{counted(int((counts > 1).sum()), 'depth')} came more than once, from "
            f"{unique[counts > 1][0]:g}. The first reading of each was kept."
        )
    later = np.delete(rows, first)[::-1]
    place_of = np.searchsorted(unique, depth[later])

    def kept(curve: Curve) -> Curve:
        values = curve.values[rows[first]]
        fills = pd.isna(values[place_of]) & pd.notna(curve.values[later])
        values[place_of[fills]] = curve.values[later[fills]]
        return replace(curve, values=values)

    return replace(well, depth=unique, curves=tuple(map(kept, curves)))


def _logged_again(depth: Floats) -> Bools:
    """Rows of a later run that fall between the rows of an earlier one, which sorting would mix."""
    again = np.zeros(len(depth), bool)
    along = depth * np.sign(np.median(np.diff(depth))) if len(depth) > 1 else depth
    starts = np.flatnonzero(np.diff(along) < 0) + 1
    if len(starts) > min(len(depth) / 10, 50):
        return again
    for start, stop in pairwise([*starts, len(depth)]):
        before, run = np.unique(along[:start][~again[:start]]), along[start:stop]
        below = np.searchsorted(before, run).clip(max=len(before) - 1)
        between = joined(before)[below] & (run < before[below])
        again[start:stop] = between if between.sum() > 2 else False
    return again


def _distinct(curves: Sequence[Curve], notes: list[str]) -> list[Curve]:
    counts = Counter(curve.name.upper() for curve in curves)
    seen: Counter[str] = Counter()
    named = []
    for curve in curves:
        key = curve.name.upper()
        seen[key] += 1
        named.append(replace(curve, name=f"{key}:{seen[key]}") if counts[key] > 1 else curve)
    notes += [
        f"{count} curves are called {key}, and are now {key}:1 to {key}:{count}."
        for key, count in counts.items()
        if count > 1
    ]
    return named


def _without_nulls(curves: Sequence[Curve], notes: list[str]) -> tuple[Curve, ...]:
    found: Counter[float] = Counter()

    def blanked(values: Floats) -> Floats:
        suspect = np.flatnonzero((values <= -999) | (values > _HUGE))
        if not len(suspect):
            return values
        # To two decimals, as a null that has been through float32 has a tail.
        rounded = values[suspect].clip(-1e30, 1e30).round(2)
        null = np.isin(rounded, NULLS) | (np.abs(rounded) > _HUGE)
        # An elevation passes through -999 on its way down.
        real = values.copy()
        real[suspect[null]] = np.nan
        for side in (-1, 1):
            null &= ~(np.abs(real.take(suspect + side, mode="clip") - rounded) < 2)
        found.update(dict(zip(*np.unique(rounded[null], return_counts=True), strict=True)))
        real[suspect[~null]] = values[suspect[~null]]
        return real

    clean = tuple(c if c.is_text else replace(c, values=blanked(c.values)) for c in curves)
    notes += [
        f"Read {counted(int(count), 'value')} of {value:.8g} as missing, though the file does not "
        "declare that as its null."
        for value, count in found.items()
    ]
    return clean
