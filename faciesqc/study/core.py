"""The core as the preparation leaves it: edited, lumped, and limited to the depths in use."""

from collections.abc import Iterable

import numpy as np

from faciesqc.base.arrays import Bools, Floats, runs
from faciesqc.study.facies_names import no_core_codes
from faciesqc.study.preparation import Correction, Interval, Preparation
from faciesqc.wells.derived import curve_in_units
from faciesqc.wells.field import Field
from faciesqc.wells.findings import Finding
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Well

# With no bit size logged, the gauge is read off the caliper over this many samples.
_GAUGE_SAMPLES = 400


def edited_core(field: Field, preparation: Preparation) -> tuple[dict[str, Picks], list[Finding]]:
    """Each well's picks after shifts, corrections, lumps and ignored facies."""
    # An open last pick says where a facies starts, and not how far the core goes.
    core = {picks.well: picks.take(np.isfinite(picks.base)) for picks in field.core}
    units = {well.name: well.depth_unit for well in field.wells}
    for edit in preparation.core_edits:
        picks = core.get(edit.well, Picks.of(edit.well, [], units[edit.well]))
        if isinstance(edit, Correction):
            core[edit.well] = picks.painted(edit.top, edit.base, edit.facies)
        else:
            top = -np.inf if edit.top is None else edit.top
            core[edit.well] = picks.shifted(
                edit.amount, top, np.inf if edit.base is None else edit.base
            )
    joins: dict[str, str] = {}
    for source, other in preparation.lumps:
        into = joins.get(other, other)
        joins = {old: into if new == source else new for old, new in joins.items()} | {source: into}
    known = {*joins.values(), *(label for picks in core.values() for label in picks.label.tolist())}
    named = {"lump": [pair[0] for pair in preparation.lumps], "ignore": preparation.ignore_facies}
    findings = [
        Finding(kind="unknown_facies", message=f"There is no facies {name} to {verb}.")
        for verb, names in named.items()
        for name in names
        if core and name not in known
    ]
    gaps = [c for c in no_core_codes(field, preparation) if c not in preparation.ignore_facies]
    findings += [
        Finding(
            kind="no_core",
            level="note",
            message=f"The label {code} was taken to mean no core, and is neither trained on nor "
            "scored. If it is a facies, keep it (--keep-facies).",
        )
        for code in gaps
    ]
    ignored = [*preparation.ignore_facies, *gaps]
    for well, picks in core.items():
        # Before lumping too, so that an ignored facies does not come back under another's name.
        lumped = picks.take(~np.isin(picks.label, ignored)).relabelled(joins)
        core[well] = lumped.take(~np.isin(lumped.label, ignored))
    return core, findings


def in_use(well: Well, tops: Picks | None, preparation: Preparation) -> Bools:
    """The samples whose core may be trained and scored on."""
    used = ~_within(well, preparation.exclusions) & ~bad_hole(well, preparation)
    limits = [limit for limit in preparation.ranges if limit.well in (None, well.name)]
    if limits:
        used &= _within(well, limits)
    if preparation.zones:
        used &= tops.codes_at(well.depth, preparation.zones) >= 0 if tops else False
    return used


def unused_intervals(
    well: Well, tops: Picks | None, preparation: Preparation
) -> list[tuple[float, float]]:
    first, last = runs(~in_use(well, tops, preparation))
    return list(zip(well.edges[0][first].tolist(), well.edges[1][last - 1].tolist(), strict=True))


def _within(well: Well, intervals: Iterable[Interval]) -> Bools:
    inside = np.zeros(len(well.depth), bool)
    for interval in intervals:
        if interval.well in (None, well.name):
            inside[slice(*np.searchsorted(well.depth, [interval.top, interval.base]))] = True
    return inside


def bad_hole(well: Well, preparation: Preparation) -> Bools:
    bad = np.zeros(len(well.depth), bool)
    aliases = preparation.aliases
    if preparation.washout and (caliper := curve_in_units(well, "CALI", aliases)):
        gauge = _gauge(caliper.values)
        if bit := curve_in_units(well, "BS", aliases):
            gauge = np.where(np.isnan(bit.values), gauge, bit.values)
        bad |= caliper.values - gauge > preparation.washout
    if preparation.density_correction and (correction := curve_in_units(well, "DRHO", aliases)):
        bad |= np.abs(correction.values) > preparation.density_correction
    return bad


def _gauge(caliper: Floats) -> Floats:
    """The narrowest tenth of each stretch of hole, taken as its bit size."""
    gauge = np.full(len(caliper), np.nan)
    logged = np.flatnonzero(np.isfinite(caliper))
    for rows in np.array_split(logged, max(len(logged) // _GAUGE_SAMPLES, 1)):
        gauge[rows] = np.quantile(caliper[rows], 0.1)
    return gauge
