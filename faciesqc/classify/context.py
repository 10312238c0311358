"""Each curve in its setting: the readings around a sample, from the next bed to the formation.

Scales are in metres and distances come from the depths, so gaps and other steps need no care.
Nothing is ranked within the whole well, as that would change with the logged interval.
"""

from collections.abc import Iterator

import numpy as np

from faciesqc.base.arrays import Array, Bools, Floats, Ints
from faciesqc.base.progress import checkpoint
from faciesqc.wells.samples import Samples

PER_CURVE = 17  # features, side by side
LEVELS = 2  # the first few move with a tool's calibration; the rest are differences, and do not
LOCAL = 6  # the first few look no further than a metre or so
NEAR = 0.3  # metres


def context(samples: Samples, well: int, wanted: Bools | None = None) -> Floats:
    """The features of the wanted rows of a well. They are missing where their curve is."""
    rows = samples.rows(well)
    wanted = np.ones(rows.stop - rows.start, bool) if wanted is None else wanted
    table = np.full((len(samples.curves), PER_CURVE, wanted.sum()), np.nan, np.float32)
    metres = _metres(samples.depth[rows], samples.steps[well])
    for block, values in zip(table, samples.x[rows].T, strict=True):
        checkpoint()
        known = np.isfinite(values)
        places, own = known[wanted], np.flatnonzero(wanted[known])
        if len(own):
            features = _features(metres[known], values[known].astype(np.float64), own)
            for column, feature in zip(block, features, strict=True):
                column[places] = feature
    return table.reshape(PER_CURVE * len(table), -1).T


def curves_and_kinds(width: int) -> tuple[Ints, Ints]:
    """Each column's curve, and its place among that curve's features."""
    # A table that did not come from `context` has a column for each curve.
    return np.divmod(np.arange(width), 1 if width % PER_CURVE else PER_CURVE)


def _metres(depth: Floats, step: float) -> Floats:
    usual = np.median(np.diff(depth)) if len(depth) > 1 else 1
    return (depth - depth[0]) * step / usual


def _features(metres: Floats, values: Floats, rows: Array) -> Iterator[Floats]:
    from faciesqc.classify.blur import blurred

    middle = values.mean()
    centred = values - middle
    moments = np.column_stack([np.ones(len(values)), centred, centred**2])
    gaps, here = np.diff(metres, prepend=metres[0]), centred[rows]
    # Where a curve is flat, a wiggle in its last digit must not count as a bed.
    least = 0.05 * centred.std() or 1

    def around(scale: float) -> tuple[Floats, Floats]:
        weight, total, squares = blurred(moments, gaps, scale).take(rows, axis=0).T
        mean = total / weight
        return mean, np.sqrt(np.maximum(squares / weight - mean**2, 0))

    mean, spread = {}, {}
    for scale in (0.4, 1, 3, 6, 20, 100):
        mean[scale], spread[scale] = around(scale)
    yield from (values[rows], mean[0.4] + middle)
    yield from (np.interp(metres[rows] + way, metres, centred) - here for way in (NEAR, -NEAR))
    yield from (here - mean[0.4], spread[1], spread[6], spread[20], mean[3] - mean[100])
    yield from (here - mean[scale] for scale in (1, 6, 20, 100))
    yield from ((here - mean[scale]) / (spread[scale] + least) for scale in (1, 3, 20, 100))
