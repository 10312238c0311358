"""Logs and probabilities reduced to rows of pixels, so that spikes and thin beds survive.

`edges` are always the depths of the rows' boundaries: evenly spaced, one more than the rows.
"""

from dataclasses import dataclass, field

import numpy as np

from faciesqc.base.arrays import Floats, Ints
from faciesqc.base.lazy import cached_property
from faciesqc.wells.well import Well

# A facies that is likelier than not anywhere in a row keeps this much of the row's width.
THIN_SHARE = 0.08


@dataclass(frozen=True, eq=False)
class _Pyramid:
    """Values with ever coarser copies, so that a row costs the same at any zoom."""

    combine: np.ufunc
    depth: Floats
    values: Floats
    step: float
    _copies: dict[int, tuple[Floats, Floats]] = field(default_factory=dict)

    def _coarser(self, size: int) -> tuple[Floats, Floats]:
        """The depths and values of blocks of that many samples, none of which spans a gap."""
        if size not in self._copies:
            first = np.append(True, np.diff(self.depth) > 1.5 * self.step)
            first[::size] = True
            starts = np.flatnonzero(first)
            self._copies[size] = self.depth[starts], self.combine.reduceat(self.values, starts)
        return self._copies[size]

    def rows(self, edges: Floats) -> tuple[Ints, Floats]:
        """The rows that hold a sample, and their combined values."""
        size = 1
        # A coarser copy moves a sample by about a quarter of a row at most.
        while edges[1] - edges[0] > 32 * size * self.step:
            size *= 8
        depth, values = self._coarser(size) if size > 1 else (self.depth, self.values)
        bounds = depth.searchsorted(edges)
        held = np.flatnonzero(bounds[1:] > bounds[:-1])
        return held, self.combine.reduceat(values[: bounds[-1]], bounds[held])


def samples_at(well: Well, depth: Floats) -> Ints:
    """The sample that stands for each depth, or -1 in a gap and beyond the ends."""
    top, base = well.edges
    index = top.searchsorted(depth, side="right") - 1
    return np.where(depth < base[index], index, -1)


@dataclass(frozen=True, eq=False)
class Trace:
    """One value per sample of a well."""

    well: Well
    values: Floats
    name: str
    unit: str = ""

    @cached_property
    def _broken(self) -> tuple[Floats, Floats]:
        """With a blank in each gap, so that no line crosses it."""
        depth, gaps = self.well.depth, 1 + np.flatnonzero(~self.well.joined[1:])
        if not len(gaps):
            return depth, self.values
        middles = (depth[gaps - 1] + depth[gaps]) / 2
        return np.insert(depth, gaps, middles), np.insert(self.values, gaps, np.nan)

    @cached_property
    def _extremes(self) -> list[_Pyramid]:
        return [_Pyramid(pick, *self._broken, self.well.step) for pick in (np.fmin, np.fmax)]

    def at(self, depth: float) -> float:
        """The reading of the sample at that depth, or NaN."""
        index = samples_at(self.well, np.array([depth]))[0]
        return float(self.values[index]) if index >= 0 else np.nan

    def envelope(self, edges: Floats) -> tuple[Floats, Floats]:
        """The least and the greatest value in each row. A row between samples is interpolated."""
        depth, values = self._broken
        middles = (edges[1:] + edges[:-1]) / 2
        below = np.minimum(depth.searchsorted(middles), len(depth) - 1)
        above = np.maximum(below - 1, 0)
        share = (middles - depth[above]) / np.maximum(depth[below] - depth[above], 1e-12)
        low = values[above] + share * (values[below] - values[above])
        low[(middles < depth[0]) | (middles > depth[-1])] = np.nan
        high = low.copy()
        for ends, pyramid in zip((low, high), self._extremes, strict=True):
            held, found = pyramid.rows(edges)
            ends[held] = found
        return low, high

    def line(self, edges: Floats) -> tuple[Floats, Floats]:
        """The depths and values of a line to draw, broken by NaN: two points a row at most."""
        depth, values = self._broken
        first, last = depth.searchsorted(edges[[0, -1]])
        if last - first <= 2 * len(edges):
            near = slice(max(first - 1, 0), last + 1)
            return depth[near], values[near]
        points = np.column_stack(self.envelope(edges))
        # Each row is crossed the other way from the last, which halves the ink. Counting rows
        # from depth zero keeps the pattern still while the view scrolls.
        odd = (round(edges[0] / (edges[1] - edges[0])) + 1) % 2
        points[odd::2] = points[odd::2, ::-1]
        return np.repeat((edges[1:] + edges[:-1]) / 2, 2), points.ravel()


@dataclass(frozen=True, eq=False)
class Probabilities:
    """Facies probabilities for each sample of a well; `places` are the facies' in the legend."""

    well: Well
    values: Floats
    places: Ints

    @cached_property
    def _pyramids(self) -> list[_Pyramid]:
        known = np.fmax(self.values, 0)
        return [_Pyramid(f, self.well.depth, known, self.well.step) for f in (np.add, np.maximum)]

    def shares(self, edges: Floats) -> Floats:
        """(rows, facies): the mean in each row, but see `THIN_SHARE`. Zeros where there is none."""
        index = samples_at(self.well, (edges[1:] + edges[:-1]) / 2)
        shares = np.fmax(self.values[index], 0) * (index >= 0)[:, None]
        if edges[1] - edges[0] > self.well.step / 2:
            (held, total), (_, peak) = (pyramid.rows(edges) for pyramid in self._pyramids)
            shares[held] = _normalised(np.maximum(_normalised(total), THIN_SHARE * (peak > 0.5)))
        return shares


def _normalised(rows: Floats) -> Floats:
    return rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-30)
