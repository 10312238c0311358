"""From a well's curves to the numbers that a classifier sees, the same way for every well."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from faciesqc.base.arrays import Bools, Floats
from faciesqc.base.progress import each
from faciesqc.base.settings import Settings
from faciesqc.wells.derived import curve_in_units
from faciesqc.wells.families import Aliases, family_of, is_logarithmic, says_log10
from faciesqc.wells.picks import Picks
from faciesqc.wells.samples import Samples
from faciesqc.wells.units import depth_factor
from faciesqc.wells.well import Well

ZONE = "ZONE"
NORMALISING_PERCENTILES = (5, 95)


class Inputs(Settings):
    """All that the training wells decided about the inputs. A saved project keeps it."""

    curves: tuple[str, ...]
    aliases: Aliases = ()
    logarithmic: tuple[str, ...] = ()
    normalised: tuple[tuple[str, float, float], ...] = ()  # curve, and the percentiles to match
    zones: tuple[str, ...] = ()  # from the top down, where the zone is an input

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.curves, ZONE) if self.zones else self.curves


def plan_inputs(
    curves: Sequence[str],
    aliases: Aliases,
    normalise: Sequence[str],
    teachers: Sequence[Well],
    tops: Sequence[Picks],
) -> Inputs:
    """Settle what is used in log10, what is normalised to, and the order of the zones."""

    def in_log10(name: str) -> bool:
        if family := family_of(name, aliases):
            return family.logarithmic and not says_log10(name)
        found = (well.curve(name) for well in teachers)
        return any(is_logarithmic(curve, None) for curve in found if curve)

    inputs = Inputs(
        curves=tuple(curves),
        aliases=aliases,
        logarithmic=tuple(filter(in_log10, curves)),
        zones=_zone_order(tops),
    )
    normalised = []
    for name in normalise:
        spans = [span for well in teachers if (span := _span(input_values(well, name, inputs)))]
        if spans:
            normalised.append((name, *np.median(spans, axis=0).tolist()))
    return inputs.but(normalised=normalised)


def input_values(well: Well, name: str, inputs: Inputs) -> Floats:
    """One input of one well: in its family's unit, impossible readings blank, log10, normalised."""
    curve = curve_in_units(well, name, inputs.aliases)
    if curve is None:
        return np.full(len(well.depth), np.nan)
    family = family_of(name, inputs.aliases)
    low, high = family.possible if family and family.possible else (-1e30, 1e30)
    values = curve.values
    if family and family.logarithmic and says_log10(name):
        low, high = np.log10([low, high])
    values = np.where((values >= low) & (values <= high), values, np.nan)
    if name in inputs.logarithmic:
        values = np.log10(np.where(values > 0, values, np.nan))
    for normalised, *target in inputs.normalised:
        if normalised == name and (span := _span(values)):
            values = target[0] + (values - span[0]) * (target[1] - target[0]) / (span[1] - span[0])
    return values


@lru_cache(maxsize=1)
def _table(wells: tuple[Well, ...], tops: tuple[Picks | None, ...], inputs: Inputs) -> Floats:
    """Cached, so that edits of the core share one table."""
    bounds = np.cumsum([0, *(len(well.depth) for well in wells)])
    x = np.full((bounds[-1], len(inputs.names)), np.nan, np.float32)

    def fill(w: int) -> None:
        rows = x[bounds[w] : bounds[w + 1]]
        for column, name in enumerate(inputs.curves):
            rows[:, column] = input_values(wells[w], name, inputs)
        if inputs.zones and (picks := tops[w]):
            zone = picks.codes_at(wells[w].depth, inputs.zones)
            # The zone alone is no reason to predict a sample.
            known = (zone >= 0) & np.isfinite(rows).any(axis=1)
            rows[known, -1] = zone[known]

    list(each(fill, range(len(wells))))
    return x


def uncored_samples(
    wells: Sequence[Well], tops: Sequence[Picks], inputs: Inputs, step: float
) -> Samples:
    """The wells as one table, with no core yet. `step` is the training wells', in metres."""
    tops_of = {picks.well: picks for picks in tops}
    x = _table(tuple(wells), tuple(tops_of.get(well.name) for well in wells), inputs)
    samples = Samples(
        wells=tuple(well.name for well in wells),
        depth_units=tuple(well.depth_unit for well in wells),
        bounds=np.cumsum([0, *(len(well.depth) for well in wells)]),
        steps=np.array([step_in_metres(well) for well in wells]),
        step=step,
        depth=np.concatenate([np.empty(0), *(well.depth for well in wells)]),
        joined=np.concatenate([np.empty(0, bool), *(well.joined for well in wells)]),
        curves=inputs.names,
        x=x,
        facies=(),
        core=np.full(len(x), -1, np.int16),
        blind=np.zeros(len(wells), bool),
    )
    return withheld(samples, np.zeros((len(wells), len(inputs.names)), bool))


def withheld(samples: Samples, curves: Bools) -> Samples:
    """Without the (well, curve) pairs that are marked, and with no run crossing a blank row."""
    if curves.any():
        blanked = np.where(curves[samples.well_of], np.float32("nan"), samples.x)
        samples = replace(samples, x=blanked)
    return replace(samples, joined=samples.joined & samples.logged & np.roll(samples.logged, 1))


def step_in_metres(well: Well) -> float:
    return well.step * depth_factor(well.depth_unit, "m")


def _span(values: Floats) -> tuple[float, float] | None:
    readings = values[np.isfinite(values)]
    if not len(readings):
        return None
    low, high = np.percentile(readings, NORMALISING_PERCENTILES).tolist()
    return (low, high) if high > low else None


def _zone_order(tops: Sequence[Picks]) -> tuple[str, ...]:
    """Zones by how often they lie below the others, which dip and missing zones do not upset."""
    below: dict[str, list[bool]] = defaultdict(list)
    for picks in tops:
        labels = list(dict.fromkeys(picks.label))
        for k, label in enumerate(labels):
            below[label] += [True] * k + [False] * (len(labels) - 1 - k)
    return tuple(
        sorted(below, key=lambda zone: (sum(below[zone]) / max(len(below[zone]), 1), zone))
    )
