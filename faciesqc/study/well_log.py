"""All that one well's plot shows, gathered from a study. The window and the report both draw it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from faciesqc.base.errors import InputError
from faciesqc.base.lazy import cached_property
from faciesqc.display.beds import Beds
from faciesqc.display.column import Column
from faciesqc.display.layout import Scale
from faciesqc.display.series import Probabilities, Trace
from faciesqc.study.model import Model
from faciesqc.study.prepare import Prepared
from faciesqc.study.results import Results
from faciesqc.study.study import Study
from faciesqc.wells.derived import curve_in_units
from faciesqc.wells.families import Aliases
from faciesqc.wells.legend import Legend
from faciesqc.wells.picks import Picks
from faciesqc.wells.samples import Prediction
from faciesqc.wells.well import Well

_CONFIDENCE = Scale(curve="Confidence", left=0, right=1, colour="#1565c0")


@dataclass(frozen=True, eq=False)
class WellLog:
    """Depths are in the well's own unit, and facies codes are places in `legend`."""

    well: Well
    columns: tuple[Column, ...]  # the layout's tracks, less those that have nothing to show yet
    legend: Legend
    tops: Picks
    core: Picks  # after every edit

    @cached_property
    def extent(self) -> tuple[float, float]:
        """The top and base of the logs and the core together."""
        top, base = self.well.edges
        ends = [top[0], base[-1], *self.core.top[:1], *self.core.base[-1:]]
        return float(min(ends)), float(max(ends))

    @property
    def shown_facies(self) -> list[int]:
        """The places in the legend of the facies that some column can show."""
        places: set[int] = set()
        for column in self.columns:
            if column.facies is not None:
                places.update(np.flatnonzero(np.bincount(column.facies.code)).tolist())
            if column.probabilities:
                places.update(column.probabilities.places.tolist())
        return sorted(places)


def well_log(study: Study, name: str, results: Results | None) -> WellLog:
    """The well of that name in the study's track layout, with those results if there are any."""
    prepared = study.prepared
    well = next((well for well in prepared.wells if well.name == name), None)
    if well is None:
        raise InputError(
            f"There is no well {name}. The wells are {', '.join(prepared.samples.wells)}."
        )
    nothing = Picks.of(name, [], well.depth_unit)
    # An older model may know a facies that the study has since lost.
    legend = study.legend
    for older in filter(None, [results, *(kept for _, kept in study.kept)]):
        codes = {entry.code for entry in legend}
        legend += tuple(entry for entry in older.legend if entry.code not in codes)
    return WellLog(
        well=well,
        columns=tuple(_columns(study, well, results, legend)),
        legend=legend,
        tops=prepared.tops.get(name, nothing),
        core=prepared.core.get(name, nothing),
    )


def _columns(study: Study, well: Well, results: Results | None, legend: Legend) -> Iterator[Column]:
    name = well.name
    if results and name not in results.samples.wells:
        results = None
    for place, track in enumerate(study.layout.tracks):
        column = Column(place, track, track.title, legend)
        if track.kind == "curves":
            aliases = study.prepared.preparation.aliases
            curves = tuple((scale, _trace(well, scale.curve, aliases)) for scale in track.scales)
            yield replace(column, curves=curves)
        elif track.kind == "core":
            core, unused = _core(study.prepared, name, tuple(entry.code for entry in legend))
            yield replace(column, facies=core, unused=unused)
        elif track.kind == "kept":
            for title, kept in study.kept:
                if name in kept.samples.wells:
                    yield replace(column, title=title, facies=_after(kept, name, legend).facies)
        elif results:
            yield _predicted(replace(column, outdated=study.outdated), results, name)


def _predicted(column: Column, results: Results, name: str) -> Column:
    kind, model, legend = column.track.kind, results.model, column.legend
    if kind == "before":
        return replace(column, facies=_before(model, name, legend).facies)
    if kind == "out_of_range":
        return replace(column, flags=_out_of_range(model, name), flag_names=model.samples.curves)
    after = _after(results, name, legend)
    if kind == "after":
        return replace(column, facies=after.facies)
    if kind == "probabilities":
        return replace(column, probabilities=after.probabilities)
    if kind == "mismatch":
        return replace(column, flags=after.mismatch)
    curves = ((_CONFIDENCE, after.confidence),)
    return replace(column, track=column.track.but(fill="left"), curves=curves)


@dataclass(frozen=True, eq=False)
class _Called:
    """One well's prediction, in each form that a track shows."""

    model: Model
    index: int
    prediction: Prediction
    legend: Legend

    @cached_property
    def probabilities(self) -> Probabilities:
        codes = [entry.code for entry in self.legend]
        places = np.array([codes.index(code) for code in self.model.samples.facies])
        return Probabilities(self._well, self.prediction.probabilities, places)

    @cached_property
    def facies(self) -> Beds:
        beds = Beds.from_samples(self._well, self.prediction.calls)
        return replace(beds, code=self.probabilities.places[beds.code])

    @cached_property
    def confidence(self) -> Trace:
        """The probability of the facies that is called."""
        calls = self.prediction.calls
        values = self.prediction.probabilities[np.arange(len(calls)), calls]
        return Trace(self._well, values, _CONFIDENCE.curve)

    @cached_property
    def mismatch(self) -> Beds:
        samples, calls = self.model.samples, self.prediction.calls
        core = samples.core[samples.rows(self.index)]
        return Beds.from_flags(self._well, (core >= 0) & (calls >= 0) & (core != calls))

    @property
    def _well(self) -> Well:
        return self.model.prepared.wells[self.index]


# Cached, so that an edit leaves the other columns equal to what they were, and not redrawn.
@lru_cache(maxsize=128)
def _trace(well: Well, name: str, aliases: Aliases) -> Trace | None:
    curve = curve_in_units(well, name, aliases)
    return (
        Trace(well, curve.values, curve.name, curve.unit) if curve and not curve.is_text else None
    )


@lru_cache(maxsize=16)
def _core(prepared: Prepared, name: str, codes: tuple[str, ...]) -> tuple[Beds, Beds]:
    picks = prepared.core.get(name, Picks.of(name, []))
    return Beds.from_picks(picks, codes), Beds.from_intervals(prepared.unused[name])


@lru_cache(maxsize=16)
def _before(model: Model, name: str, legend: Legend) -> _Called:
    index = model.samples.wells.index(name)
    return _Called(model, index, model.training.raw[model.samples.rows(index)], legend)


# Each step of a drag in the matrix has results of its own, which must not be kept alive here.
_smoothed: WeakKeyDictionary[Results, dict[tuple[str, Legend], _Called]] = WeakKeyDictionary()


def _after(results: Results, name: str, legend: Legend) -> _Called:
    known = _smoothed.setdefault(results, {})
    if (name, legend) not in known:
        index = results.samples.wells.index(name)
        known[name, legend] = _Called(results.model, index, results.smoothed_well(index), legend)
    return known[name, legend]


@lru_cache(maxsize=16)
def _out_of_range(model: Model, name: str) -> Beds:
    index = model.samples.wells.index(name)
    flags = model.out_of_range[model.samples.rows(index)]
    return Beds.from_samples(model.prepared.wells[index], flags)
