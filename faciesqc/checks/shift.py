"""Depth mismatch: slide the core along the blind probabilities, and see where it fits best."""

from dataclasses import dataclass

import numpy as np

from faciesqc.base.arrays import Floats, Ints
from faciesqc.wells.findings import Finding
from faciesqc.wells.samples import Prediction, Samples
from faciesqc.wells.units import depth_factor

REACH_METRES = 4.0
LEAST_SAMPLES = 40
LEAST_STEPS = 2
"""A contact is only known to a step, so a shift of one says nothing."""
LEAST_GAIN = 0.02
LEAST_CLARITY = 2.5
"""A shift is suggested when its gain is this many standard errors."""

_MOST_SHIFTS = 60  # each way
_UNITLESS_STEPS = 27  # the reach in half feet, which depths with no unit may be in
_BLOCK_METRES = 1.5
_PRIOR_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class ShiftCurve:
    """The blind log likelihood per sample at each shift, less that at no shift."""

    shifts: Floats  # to add to the core's depths, in the well's unit
    gain: Floats
    suggested: float | None  # the peak, where it is clear


def shift_curve(samples: Samples, blind: Prediction, well: int) -> ShiftCurve | None:
    """From the well's blind, unsmoothed probabilities; None where it has too little core."""
    rows, metres = samples.rows(well), samples.steps[well]
    depth, core = samples.depth[rows], samples.core[rows]
    cored = np.flatnonzero((core >= 0) & (blind.calls[rows] >= 0))
    if len(cored) < LEAST_SAMPLES or np.ptp(core[cored]) == 0:
        return None
    step = metres * depth_factor("m", samples.depth_units[well])
    least = 2 * LEAST_STEPS if samples.depth_units[well] else _UNITLESS_STEPS
    reach = max(int(np.ceil(REACH_METRES / metres)), least)
    stride = -(-reach // _MOST_SHIFTS)
    shifts = np.arange(-(reach // stride), reach // stride + 1) * stride * step
    evidence = _evidence(blind.probabilities[rows], cored)

    def fit(shift: float) -> Floats:
        """NaN where the core would lie off the logs."""
        nearest = _nearest(depth, depth[cored] + shift)
        there = np.abs(depth[nearest] - depth[cored] - shift) < step
        return np.where(there, evidence[nearest, core[cored]], np.nan)

    unshifted = fit(0.0)
    gain = np.array([np.nansum(fit(shift) - unshifted) for shift in shifts]) / len(cored)
    best = int(gain.argmax())
    blocks = np.arange(0, len(cored), max(round(_BLOCK_METRES / metres), 3))
    sums = np.add.reduceat(np.nan_to_num(fit(shifts[best]) - unshifted), blocks)
    clear = (
        abs(shifts[best]) > (LEAST_STEPS - 0.5) * step
        and 0 < best < len(shifts) - 1
        and gain[best] >= LEAST_GAIN
        and sums.sum() > LEAST_CLARITY * sums.std() * np.sqrt(len(sums))
        and np.nanmean(fit(shifts[best])) > 0
    )
    return ShiftCurve(shifts, gain, round(float(shifts[best]), 4) if clear else None)


def _evidence(probabilities: Floats, cored: Ints) -> Floats:
    """ln(p / its mean over the core), softened so that one wild zero cannot outvote the rest."""
    usual = np.maximum(probabilities[cored].mean(axis=0), 1e-3)
    return np.log((1 - _PRIOR_SHARE) * probabilities / usual + _PRIOR_SHARE)


def _nearest(depth: Floats, wanted: Floats) -> Ints:
    return np.rint(np.interp(wanted, depth, np.arange(len(depth)))).astype(int)


def suggest_shifts(samples: Samples, blind: Prediction) -> list[Finding]:
    findings = []
    for well, name in enumerate(samples.wells):
        curve = shift_curve(samples, blind, well)
        if curve is None or curve.suggested is None:
            continue
        depth = samples.depth[samples.rows(well)][samples.scored[samples.rows(well)]]
        amount = f"{abs(curve.suggested):.3g} {samples.depth_units[well] or 'depth units'}"
        findings.append(
            Finding(
                kind="depth_shift",
                well=name,
                top=depth[0],
                base=depth[-1],
                shift=curve.suggested,
                message=f"The core of {name} fits the logs clearly better {amount} "
                f"{'deeper' if curve.suggested > 0 else 'shallower'}. Check the depth match; "
                "no shift has been applied.",
            )
        )
    return findings
