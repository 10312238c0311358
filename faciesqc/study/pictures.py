"""The numbers behind the lecture's pictures: crossplots, probability maps and distributions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from contourpy import contour_generator
from threadpoolctl import threadpool_limits

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.base.lazy import cached_property
from faciesqc.classify.bayes import KernelBayes
from faciesqc.classify.classifier import Classifier
from faciesqc.study.inputs import input_values, plan_inputs
from faciesqc.study.prepare import Prepared
from faciesqc.study.training import Lessons, predictor
from faciesqc.wells.derived import curve_in_units
from faciesqc.wells.families import family_of
from faciesqc.wells.samples import Samples

MINERALS = {"Quartz": (4.8, 2.65), "Calcite": (13.8, 2.71), "Dolomite": (9.0, 2.87)}
"""Umaa and Rhomaa."""
MAP_CELLS = 140
MOST_ROWS = 5000  # drawn, or fitted for a map: more would not change the picture
FEWEST_POINTS = 100  # that thinning leaves of a rare facies
BINS = 50


@dataclass(frozen=True, eq=False)
class Axis:
    """A curve at every row of the samples, as a classifier would see it."""

    name: str
    family: str
    unit: str
    values: Floats
    logarithmic: bool  # the values are in log10

    @classmethod
    def of(cls, prepared: Prepared, name: str) -> Self:
        """An input, or any other curve that some well has or that can be derived."""
        inputs, samples, wells = prepared.inputs, prepared.measured, prepared.wells
        if name in samples.curves:
            values = samples.x[:, samples.curves.index(name)]
        else:
            inputs = plan_inputs([name], inputs.aliases, (), wells, ())
            values = np.concatenate([input_values(well, name, inputs) for well in wells])
        curves = (curve_in_units(well, name, inputs.aliases) for well in wells)
        family = family_of(name, inputs.aliases)
        unit = next((curve.unit for curve in curves if curve), "")
        return cls(name, family.name if family else "", unit, values, name in inputs.logarithmic)

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    def span(
        self, rows: Bools, groups: Ints, including: Sequence[float] = ()
    ) -> tuple[float, float]:
        """A range for those rows: without spikes and bad hole, but with each group's middle half.

        So a rare facies, or a small well in a wrong unit, still shows.
        """
        known = rows & np.isfinite(self.values)
        readings, groups = self.values[known], groups[known]
        if not len(readings):
            return 0.0, 1.0
        least, low, high, most = np.quantile(readings, [0.003, 0.1, 0.9, 0.997]).tolist()
        reach = high - low or np.inf
        ends = [max(least, low - reach), min(most, high + reach), *including]
        order = np.argsort(groups, kind="stable")
        for group in np.split(readings[order], np.flatnonzero(np.diff(groups[order])) + 1):
            ends += np.quantile(group, [0.25, 0.75]).tolist()
        low, high = min(ends), max(ends)
        margin = 0.08 * (high - low) or 0.5
        return low - margin, high + margin


@dataclass(frozen=True, eq=False)
class Contour:
    facies: int
    main: bool
    points: Floats  # (n, 2); a row of NaN parts one line from the next


@dataclass(frozen=True, eq=False)
class Crossplot:
    samples: Samples
    x: Axis
    y: Axis
    rows: Bools  # those that are plotted
    xs: Floats  # the map's cell centres
    ys: Floats

    @classmethod
    def of(cls, prepared: Prepared, x: str, y: str) -> Self:
        """Of the core or, where there is none, of every sample."""
        samples, across, up = prepared.measured, Axis.of(prepared, x), Axis.of(prepared, y)
        rows = np.isfinite(across.values + up.values)
        if samples.scored.any():
            rows &= samples.scored
        corners = np.array([*_minerals(across, up).values()]).reshape(-1, 2)
        xs, ys = (
            np.linspace(*axis.span(rows, samples.core, wanted), MAP_CELLS)
            for axis, wanted in zip((across, up), corners.T.tolist(), strict=True)
        )
        return cls(samples, across, up, rows, xs, ys)

    @property
    def minerals(self) -> dict[str, tuple[float, float]]:
        """The triangle's corners, where the curves are Rhomaa and Umaa."""
        return _minerals(self.x, self.y)

    @cached_property
    def drawn(self) -> list[Ints]:
        """The rows that get a point, by facies, the commonest first so that it buries no other."""
        rows = np.flatnonzero(self.rows)
        core, share = self.samples.core[rows], MOST_ROWS / max(len(rows), 1)
        groups = sorted((rows[core == k] for k in np.unique(core)), key=len, reverse=True)
        return [
            _thinned(group, max(math.ceil(share * len(group)), FEWEST_POINTS)) for group in groups
        ]

    def points(self, rows: Ints) -> Floats:
        return np.column_stack([self.x.values[rows], self.y.values[rows]])

    def probability_map(self, classifier: Classifier, seed: int = 0) -> Floats | None:
        """(ys, xs, facies), from these two curves alone; None with fewer than two facies."""
        rows = _thinned(np.flatnonzero(self.rows & self.samples.taught), MOST_ROWS)
        if len(np.unique(self.samples.core[rows])) < 2:
            return None
        cells = np.stack(np.meshgrid(self.xs, self.ys), axis=-1).reshape(-1, 2)
        with threadpool_limits(1):
            lessons = Lessons(self.samples, rows, self.points(rows))
            fitted = lessons.fit(classifier, self.rows, seed)
            predicted = predictor(classifier, fitted, len(self.samples.facies))(cells)
        return predicted.reshape(len(self.ys), len(self.xs), -1)

    def probability_contours(self, probabilities: Floats) -> list[Contour]:
        """Each facies' main contour at a half, and others at a quarter and three quarters."""
        return [
            contour
            for k in range(probabilities.shape[2])
            for contour in self._contours(probabilities[..., k], k, (0.5, 0.25, 0.75))
        ]

    def density_contours(self, bayes: KernelBayes) -> list[Contour]:
        """Round a half, and nine tenths, of each facies' product of its two curves' densities."""
        across = facies_densities(self.samples, self.x, self.xs, bayes)
        up = facies_densities(self.samples, self.y, self.ys, bayes)
        contours = []
        for k in sorted(across.keys() & up.keys()):
            surface = np.outer(up[k], across[k])
            ordered = np.sort(surface.ravel())[::-1]
            held = np.searchsorted(ordered.cumsum(), ordered.sum() * np.array([0.5, 0.9]))
            contours += self._contours(surface, k, ordered[held].tolist())
        return contours

    def _contours(self, surface: Floats, facies: int, levels: Sequence[float]) -> list[Contour]:
        tracer = contour_generator(self.xs, self.ys, surface, line_type="ChunkCombinedNan")
        traced = enumerate(tracer.lines(level)[0][0] for level in levels)
        return [Contour(facies, k == 0, np.asarray(p)) for k, p in traced if p is not None]

    def inside(self, outline: Floats) -> Bools:
        """The plotted rows within a closed outline of (n, 2) points, by the even-odd rule."""
        rows = np.flatnonzero(self.rows)
        rows = rows[np.argsort(self.y.values[rows])]
        x, y = self.points(rows).T.astype(float)
        odd = np.zeros(len(rows), bool)
        for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
            # Sorted by y, the points beside an edge are one slice.
            beside = slice(*np.searchsorted(y, sorted([y0, y1])))
            odd[beside] ^= x[beside] < x0 + (y[beside] - y0) * (x1 - x0) / (y1 - y0 or 1)
        within = np.zeros(len(self.rows), bool)
        within[rows[odd]] = True
        return within


def _minerals(x: Axis, y: Axis) -> dict[str, tuple[float, float]]:
    if {x.family, y.family} != {"UMAA", "RHOMAA"}:
        return {}
    return {
        name: (u, rho) if x.family == "UMAA" else (rho, u) for name, (u, rho) in MINERALS.items()
    }


def _thinned(rows: Ints, most: int) -> Ints:
    return rows[np.linspace(0, len(rows), min(most, len(rows)), endpoint=False, dtype=int)]


def facies_densities(
    samples: Samples, axis: Axis, at: Floats, bayes: KernelBayes
) -> dict[int, Floats]:
    """The kernel densities that naive Bayes multiplies, for each facies that has the curve."""
    rows = samples.taught & np.isfinite(axis.values)
    if not rows.any():
        return {}
    seen, y = np.unique(samples.core[rows], return_inverse=True)
    fitted = bayes.but(priors="equal").fit(axis.values[rows, None], y, seen.astype(str).tolist())
    densities = bayes.densities(fitted, 0)
    return {int(k): density.at(at) for k, density in zip(seen, densities, strict=False)}


@dataclass(frozen=True, eq=False)
class Histograms:
    """One curve in each well that has readings of it."""

    axis: Axis
    wells: tuple[str, ...]
    edges: Floats
    shares: Floats  # (wells, bins)
    medians: Floats

    @classmethod
    def of(cls, prepared: Prepared, name: str, cored: bool) -> Self:
        samples, axis = prepared.measured, Axis.of(prepared, name)
        known = np.isfinite(axis.values) & (samples.scored | (not cored))
        readings = {
            well: values
            for w, well in enumerate(samples.wells)
            if len(values := axis.values[samples.rows(w)][known[samples.rows(w)]])
        }
        medians = np.array([np.median(values) for values in readings.values()])
        edges = np.linspace(*axis.span(known, samples.well_of), BINS + 1)
        shares = [np.histogram(values, edges)[0] / len(values) for values in readings.values()]
        return cls(axis, tuple(readings), edges, np.reshape(shares, (-1, BINS)), medians)
