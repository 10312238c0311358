"""Samples and wells unlike the training data. A classifier can be surest where it knows least."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.checks.audit_logs import input_title, is_hole, is_resistivity
from faciesqc.wells.findings import Finding
from faciesqc.wells.samples import Prediction, Samples

MARGIN = 0.05
"""How far a reading may lie past the training range, as a share of that range."""
WELL_SHARE = 0.2
"""The share of a well's readings of one curve that must be out of range for a finding."""
SPREAD_RATIO = 15
"""One curve's spread differs between wells by less than this; percent and fraction, by 100."""

MOST_LOG10 = 6
"""No rock reads a million ohm-metres, so a resistivity past this is not in log10."""
ASTRAY = 0.25
"""A well is astray when its median is this many usual 10-90% spreads past the 10-90% range of
nine training wells in ten. A range set by a few extreme beds would let it pass."""

_RANGE = (0.002, 0.998)
_PROFILE = (0.01, 0.1, 0.5, 0.9, 0.99)
_LEAST_READINGS = 20
_MOST_READINGS = 20_000
_MOST_WITNESSES = 40


@dataclass(frozen=True, eq=False)
class Reference:
    """What each training well's curves look like; NaN where it lacks one."""

    wells: tuple[str, ...]
    ranges: Floats  # (wells, curves, 2): the least and most that was trained on, less spikes
    profiles: Floats  # (wells, curves, 5): quantiles over the whole well


@dataclass(frozen=True)
class Distrust:
    """Reasons to doubt one well's prediction. `score` runs from 0 (none) to 1."""

    well: str
    score: float
    out_of_range: float  # share of the logged samples
    curve: str | None  # the one most often out of range
    absent: tuple[str, ...]  # inputs that the well lacks, or that were withheld
    confidence: float  # the mean of the highest probability


def reference_of(samples: Samples) -> Reference:
    teachers = np.unique(samples.well_of[samples.taught])
    ranges = np.empty((len(teachers), len(samples.curves), 2))
    profiles = np.empty((len(teachers), len(samples.curves), len(_PROFILE)))
    for k, rows in enumerate(map(samples.rows, teachers)):
        ranges[k] = _quantiles(samples.x[rows][samples.taught[rows]], _RANGE, least=1)
        profiles[k] = _quantiles(samples.x[rows], _PROFILE)
    # A training well in the wrong unit must not widen what counts as normal.
    for k, profile in enumerate(profiles):
        witnesses = _witnesses(np.arange(len(teachers)) != k)
        ranges[k, _alien(profile, profiles[witnesses], samples.curves)] = np.nan
    return Reference(tuple(samples.wells[w] for w in teachers), ranges, profiles)


def _quantiles(x: Floats, levels: tuple[float, ...], least: int = _LEAST_READINGS) -> Floats:
    result = np.full((x.shape[1], len(levels)), np.nan)
    for c, column in enumerate(x.T):
        readings = column[np.isfinite(column)]
        if len(readings) >= least:
            ordered = np.sort(readings[:: 1 + len(readings) // _MOST_READINGS])
            result[c] = ordered[np.rint(np.multiply(levels, len(ordered) - 1)).astype(int)]
    return result


def _others(reference: Reference, samples: Samples, well: int) -> Bools:
    """The training wells, without the well itself where it is one of several."""
    if len(reference.wells) < 2 or not samples.taught[samples.rows(well)].any():
        return np.ones(len(reference.wells), bool)
    return np.array([other != samples.wells[well] for other in reference.wells])


def _witnesses(others: Bools) -> Ints:
    """Enough wells to say what is usual. Setting every well against every other would be slow."""
    return np.flatnonzero(others)[:: 1 + others.sum() // _MOST_WITNESSES]


def alien_curves(reference: Reference, samples: Samples) -> Bools:
    """(wells, curves): so far off through a whole well that it cannot be the same measurement."""
    alien = np.zeros((len(samples.wells), len(samples.curves)), bool)
    for well in range(len(alien)):
        others = reference.profiles[_witnesses(_others(reference, samples, well))]
        alien[well] = _alien(_profile(samples, well), others, samples.curves)
    return alien


def _profile(samples: Samples, well: int) -> Floats:
    return _quantiles(samples.x[samples.rows(well)], _PROFILE)


def _is_code(profiles: Floats) -> Bools:
    """Codes, such as a zone or a flag, may rightly differ from well to well."""
    return np.asarray((profiles % 1 == 0).all(axis=-1) & (np.ptp(profiles, axis=-1) < 20))


def _alien(profile: Floats, others: Floats, curves: Sequence[str]) -> Bools:
    """Which curves lie apart from, or spread quite unlike, those of most of the other wells."""
    least, low, _, high, most = profile.T
    their_least, their_low, _, their_high, their_most = np.moveaxis(others, -1, 0)
    apart = (low > their_most) | (high < their_least)
    wider = high - low > SPREAD_RATIO * (their_most - their_least)
    narrower = SPREAD_RATIO * (most - least) < their_high - their_low
    unlogged = (
        (most > MOST_LOG10)
        & (their_most <= MOST_LOG10)
        & np.array([*map(is_resistivity, curves)], bool)
    )
    unlike = (apart | wider | narrower | unlogged) & ~(_is_code(profile) & _is_code(others))
    # A curve that is stuck through a whole well is no witness against another well's.
    witness = (their_most > their_least) | _is_code(others)
    return np.asarray(2 * (unlike & witness).sum(axis=0) > witness.sum(axis=0))


def _across_wells(values: Floats, level: float) -> Floats:
    """A quantile of (wells, curves) for each curve, over the wells that have it."""
    ordered = np.sort(np.vstack([values, np.full(values.shape[1], np.nan)]), axis=0)
    place = np.rint(level * (np.isfinite(values).sum(axis=0) - 1)).astype(int)
    return ordered[place, np.arange(len(place))]


def _past(x: Floats, low: Floats, high: Floats) -> Floats:
    """How far each reading is outside a range and its margin, in widths of the range."""
    return np.fmax(np.maximum(low - x, x - high) / np.maximum(high - low, 1e-9) - MARGIN, 0)


@dataclass(frozen=True, eq=False)
class _Outside:
    past: Floats  # (rows, curves): how far each reading is out of range; 0 where it is not
    unseen: Bools  # the same: not even the uncored depths of the training wells read so
    alien: Bools  # per curve


def _outside(reference: Reference, samples: Samples, well: int) -> _Outside:
    others, profile = _others(reference, samples, well), _profile(samples, well)
    ranges, witnesses = reference.ranges[others], _witnesses(others)
    profiles = reference.profiles[witnesses]
    x, alien = samples.x[samples.rows(well)], _alien(profile, profiles, samples.curves)
    sound = np.where(np.isnan(reference.ranges[witnesses, :, :1]), np.nan, profiles)
    least, low, _, high, most = np.moveaxis(sound, -1, 0)
    slack = ASTRAY * _across_wells(high - low, 0.5)
    lowest, highest = _across_wells(low, 0.1), _across_wells(high, 0.9)
    # Readings that are ten times too small crowd in under the usual ones, within any slack.
    slack[profile[:, 3] < lowest] = 0
    usual = lowest - slack, highest + slack
    astray = ((profile[:, 2] < usual[0]) | (profile[:, 2] > usual[1])) & ~_is_code(profile)
    astray &= ~np.array([*map(is_hole, samples.curves)], bool)

    def limits(lows: Floats, highs: Floats) -> tuple[Floats, Floats]:
        widest = np.fmin.reduce(lows, initial=np.nan), np.fmax.reduce(highs, initial=np.nan)
        low, high = np.where(astray, usual, widest).astype(np.float32)
        return low, high

    past = _past(x, *limits(ranges[..., 0], ranges[..., 1]))
    past[:, alien] = np.where(np.isnan(x[:, alien]), 0, np.inf)
    return _Outside(past, (past > 0) & (_past(x, *limits(least, most)) > 0), alien)


def out_of_range(reference: Reference, samples: Samples) -> Ints:
    """For each row, the place in `samples.curves` of the curve furthest out of range, or -1.

    Give the samples as measured, before alien curves are withheld.
    """
    flags = np.full(len(samples), -1, np.int16)
    for well in range(len(samples.wells)):
        past = _outside(reference, samples, well).past
        flags[samples.rows(well)] = np.where(past.any(axis=1), past.argmax(axis=1), -1)
    return flags


def range_findings(reference: Reference, samples: Samples) -> list[Finding]:
    """One finding for each curve that was withheld from a well, and at most one more a well."""
    findings = []
    for well in range(len(samples.wells)):
        found = _outside(reference, samples, well)
        findings += [_withheld(reference, samples, well, c) for c in np.flatnonzero(found.alien)]
        cored, outside = samples.scored[samples.rows(well)], found.past > 0
        cases = [(cored, outside, _CORED)]
        # In a well that is cored throughout, the rest is only the ragged ends of the logs.
        if cored.sum() < (1 - WELL_SHARE) * samples.logged[samples.rows(well)].sum():
            cases += [(~cored, found.unseen, _UNSEEN), (~cored, outside, _BEYOND_CORE)]
        told = (_far(samples, well, rows, at & ~found.alien, *case) for rows, at, case in cases)
        findings += islice(filter(None, told), 1)
    return findings


_CORED = "out_of_range", "cored", "Check the unit and calibration, or normalise it."
_UNSEEN = (
    "out_of_range",
    "uncored",
    "Either the rock is new, or the unit or calibration differs: distrust the flagged samples.",
)
_BEYOND_CORE = (
    "beyond_core",
    "uncored",
    "That is usual far from the core, as in overburden, but the blind scores do not speak for it.",
)


def _far(
    samples: Samples, well: int, within: Bools, outside: Bools, kind: str, part: str, meaning: str
) -> Finding | None:
    rows, outside = samples.rows(well), outside[within]
    read = np.isfinite(samples.x[rows])[within].sum(axis=0)
    share = outside.sum(axis=0) / np.maximum(read, _LEAST_READINGS)
    if not (far := [c for c in np.argsort(-share) if share[c] >= WELL_SHARE]):
        return None
    depth = samples.depth[rows][within][outside[:, far[0]]]
    listed = ", ".join(f"{samples.curves[c]} ({share[c]:.0%} of readings)" for c in far)
    return Finding(
        kind=kind,
        level="warning" if kind == "out_of_range" else "note",
        well=samples.wells[well],
        curve=samples.curves[far[0]],
        top=depth[0],
        base=depth[-1],
        message=f"The {part} section of {samples.wells[well]} lies outside the training range in "
        f"{listed}. {meaning}",
    )


def _withheld(reference: Reference, samples: Samples, well: int, curve: np.intp) -> Finding:
    name, mnemonic = samples.wells[well], samples.curves[curve]
    least, low, _, high, most = _profile(samples, well)[curve]
    usual = np.nanmedian(reference.profiles[_others(reference, samples, well), curve], axis=0)
    mend = "Check its unit, or normalise it." if least < most else "It was probably filled in."
    reads = f"runs from {low:.3g} to {high:.3g}" if least < most else f"stays at {low:.3g}"
    return Finding(
        kind="out_of_range",
        well=name,
        curve=mnemonic,
        message=f"In {name}, {input_title(mnemonic)} {reads}, against {usual[1]:.3g} to "
        f"{usual[3]:.3g} in the training wells. It cannot be the same measurement, so the well is "
        f"predicted without it. {mend}",
    )


def distrust_of(
    reference: Reference, samples: Samples, prediction: Prediction, well: int = 0
) -> Distrust:
    """One less the product of: mean confidence, share of samples in range, share of inputs held."""
    rows = samples.rows(well)
    found = _outside(reference, samples, well)
    past, alien = found.past, found.alien
    read = np.isfinite(samples.x[rows][samples.logged[rows]]) & ~alien
    predicted = prediction.probabilities[rows][prediction.calls[rows] >= 0]
    confidence = float(predicted.max(axis=1).mean()) if len(predicted) else 0.0
    share = float(past.any(axis=1).sum() / max(len(read), 1))
    return Distrust(
        well=samples.wells[well],
        score=1 - confidence * (1 - share) * float(read.sum() / max(read.size, 1)),
        out_of_range=share,
        curve=samples.curves[(past > 0).sum(axis=0).argmax()] if share else None,
        absent=tuple(name for c, name in enumerate(samples.curves) if not read[:, c].any()),
        confidence=confidence,
    )
