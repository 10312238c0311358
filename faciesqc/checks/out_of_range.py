"""Samples and wells unlike the training data. A classifier can be surest where it knows least."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.wells.findings import Finding
from faciesqc.wells.samples import Prediction, Samples

MARGIN = 0.05
"""How far a reading may lie past the training range, as a share of that range."""
WELL_SHARE = 0.2
"""The share of a well's readings of one curve that must be out of range for a finding."""
SPREAD_RATIO = 15
"""One curve's spread differs between wells by less than this; percent and fraction, by 100."""

_RANGE = (0.002, 0.998)
_PROFILE = (0.01, 0.1, 0.9, 0.99)
_LEAST_READINGS = 20
_MOST_READINGS = 20_000


@dataclass(frozen=True, eq=False)
class Reference:
    """What each training well's curves look like; NaN where it lacks one."""

    wells: tuple[str, ...]
    ranges: Floats  # (wells, curves, 2): the least and most that was trained on, less spikes
    profiles: Floats  # (wells, curves, 4): quantiles over the whole well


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
    profiles = np.empty((len(teachers), len(samples.curves), 4))
    for k, rows in enumerate(map(samples.rows, teachers)):
        ranges[k] = _quantiles(samples.x[rows][samples.taught[rows]], _RANGE, least=1)
        profiles[k] = _quantiles(samples.x[rows], _PROFILE)
    # A training well in the wrong unit must not widen what counts as normal.
    for k, profile in enumerate(profiles):
        ranges[k, _alien(profile, np.delete(profiles, k, axis=0))] = np.nan
    return Reference(tuple(samples.wells[w] for w in teachers), ranges, profiles)


def _quantiles(x: Floats, levels: tuple[float, ...], least: int = _LEAST_READINGS) -> Floats:
    result = np.full((x.shape[1], len(levels)), np.nan)
    for c, column in enumerate(x.T):
        readings = column[np.isfinite(column)]
        if len(readings) >= least:
            ordered = np.sort(readings[:: 1 + len(readings) // _MOST_READINGS])
            result[c] = ordered[np.rint(np.multiply(levels, len(ordered) - 1)).astype(int)]
    return result


def _others(reference: Reference, samples: Samples, well: int) -> Reference:
    """The reference without the well itself, where it is one of several training wells."""
    name = samples.wells[well]
    if len(reference.wells) < 2 or not samples.taught[samples.rows(well)].any():
        return reference
    keep = np.array([other != name for other in reference.wells])
    return replace(reference, ranges=reference.ranges[keep], profiles=reference.profiles[keep])


def alien_curves(reference: Reference, samples: Samples) -> Bools:
    """(wells, curves): so far off through a whole well that it cannot be the same measurement."""
    alien = np.zeros((len(samples.wells), len(samples.curves)), bool)
    for well in range(len(alien)):
        alien[well] = _alien_in(reference, samples, well)
    return alien


def _alien_in(reference: Reference, samples: Samples, well: int) -> Bools:
    profile = _quantiles(samples.x[samples.rows(well)], _PROFILE)
    return _alien(profile, _others(reference, samples, well).profiles)


def _alien(profile: Floats, others: Floats) -> Bools:
    """Which curves lie apart from, or spread quite unlike, those of most of the other wells."""
    least, low, high, most = profile.T
    their_least, their_low, their_high, their_most = np.moveaxis(others, -1, 0)
    # Codes, such as a zone or a flag, may rightly differ from well to well.
    codes = (profile % 1 == 0).all(axis=-1) & (profile.max(axis=-1) - least < 20)
    codes = codes & (others % 1 == 0).all(axis=-1)
    apart = (low > their_most) | (high < their_least)
    wider = high - low > SPREAD_RATIO * (their_most - their_least)
    narrower = SPREAD_RATIO * (most - least) < their_high - their_low
    unlike = (apart | wider | narrower) & ~codes
    return np.asarray(2 * unlike.sum(axis=0) > np.isfinite(their_least).sum(axis=0))


def _limits(reference: Reference) -> tuple[Floats, Floats]:
    low = np.fmin.reduce(reference.ranges[..., 0], initial=np.nan)
    high = np.fmax.reduce(reference.ranges[..., 1], initial=np.nan)
    return low, high


def _outside(reference: Reference, samples: Samples, well: int) -> tuple[Floats, Bools]:
    """How far each reading is out of range (0: it is not), and which curves are alien."""
    low, high = _limits(_others(reference, samples, well))
    x, alien = samples.x[samples.rows(well)], _alien_in(reference, samples, well)
    past = np.maximum(low - x, x - high) / np.maximum(high - low, 1e-9) - MARGIN
    past[:, alien] = np.where(np.isnan(x[:, alien]), 0, np.inf)
    return np.fmax(past, 0), alien


def out_of_range(reference: Reference, samples: Samples) -> Ints:
    """For each row, the place in `samples.curves` of the curve furthest out of range, or -1.

    Give the samples as measured, before alien curves are withheld.
    """
    flags = np.full(len(samples), -1, np.int16)
    for well in range(len(samples.wells)):
        past, _ = _outside(reference, samples, well)
        flags[samples.rows(well)] = np.where(past.any(axis=1), past.argmax(axis=1), -1)
    return flags


def range_findings(reference: Reference, samples: Samples) -> list[Finding]:
    """At most two findings for a well, besides one for each curve that was withheld."""
    findings = []
    for well, name in enumerate(samples.wells):
        rows = samples.rows(well)
        past, alien = _outside(reference, samples, well)
        findings += [_withheld(reference, samples, well, int(c)) for c in np.flatnonzero(alien)]
        outside, read = (past > 0) & ~alien, np.isfinite(samples.x[rows])
        cored = samples.scored[rows]
        parts = {"cored ": cored, "uncored ": ~cored} if cored.any() else {"": ~cored}
        for part, within in parts.items():
            count = outside[within].sum(axis=0)
            share = count / np.maximum(read[within].sum(axis=0), _LEAST_READINGS)
            far = [c for c in np.argsort(-share) if share[c] >= WELL_SHARE]
            if not far:
                continue
            depth = samples.depth[rows][within & outside[:, far[0]]]
            listed = ", ".join(f"{samples.curves[c]} ({share[c]:.0%} of readings)" for c in far)
            kind, level, meaning = _PARTS[part]
            findings.append(
                Finding(
                    kind=kind,
                    level=level,
                    well=name,
                    curve=samples.curves[far[0]],
                    top=depth[0],
                    base=depth[-1],
                    message=f"The {part}section of {name} lies outside the training range in "
                    f"{listed}. {meaning}",
                )
            )
    return findings


_PARTS: dict[str, tuple[str, Literal["note", "warning"], str]] = {
    "": (
        "out_of_range",
        "warning",
        "Either it holds rock that was never cored, or the unit or calibration differs: "
        "distrust the flagged samples.",
    ),
    "cored ": ("out_of_range", "warning", "Check the unit and calibration, or normalise it."),
    "uncored ": (
        "beyond_core",
        "note",
        "That is usual for rock far from the core, such as overburden, but the blind scores do "
        "not speak for it.",
    ),
}


def _withheld(reference: Reference, samples: Samples, well: int, curve: int) -> Finding:
    name, mnemonic = samples.wells[well], samples.curves[curve]
    _, low, high, _ = _quantiles(samples.x[samples.rows(well), curve, None], _PROFILE)[0]
    usual = np.nanmedian(_others(reference, samples, well).profiles[:, curve], axis=0)
    return Finding(
        kind="out_of_range",
        well=name,
        curve=mnemonic,
        message=f"As an input, {mnemonic} runs from {low:.3g} to {high:.3g} in {name}, and from "
        f"{usual[1]:.3g} to {usual[2]:.3g} in the training wells. It cannot be the same "
        "measurement, so the well is predicted without it. Check its unit.",
    )


def distrust_of(
    reference: Reference, samples: Samples, prediction: Prediction, well: int = 0
) -> Distrust:
    """One less the product of: mean confidence, share of samples in range, share of inputs held."""
    rows = samples.rows(well)
    past, alien = _outside(reference, samples, well)
    read = np.isfinite(samples.x[rows][samples.logged[rows]]) & ~alien
    predicted = prediction.probabilities[rows][prediction.calls[rows] >= 0]
    confidence = float(predicted.max(axis=1).mean()) if len(predicted) else 0.0
    share = float(past.any(axis=1).sum() / max(len(read), 1))
    return Distrust(
        well=samples.wells[well],
        score=1 - confidence * (1 - share) * float(read.sum() / max(read.size, 1)),
        out_of_range=share,
        curve=samples.curves[(past > 0).sum(axis=0).argmax()] if share else None,
        absent=tuple(c for c, has in zip(samples.curves, read.any(axis=0), strict=True) if not has),
        confidence=confidence,
    )
