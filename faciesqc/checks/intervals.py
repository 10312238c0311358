"""How far each score might be off. Neighbouring samples are not independent, so whole wells or
depth blocks are resampled, never samples."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from faciesqc.base.arrays import Array, Floats
from faciesqc.checks.tally import Tally, ratio

LEVEL = 0.9
LEAST_WELLS = 6
"""With fewer cored wells than this there are too few to resample, and depth blocks are used."""
_DRAWS = 300

Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Intervals:
    """The low and high end of each score, named as in `Scores`; NaN with a single block."""

    resampled: Literal["wells", "depth blocks"]
    accuracy: Span
    closeness: Span
    fairness_error: Span
    log_loss: Span
    bed_ratio: Span


def intervals_of(tally: Tally) -> Intervals:
    cored = _drawn(tally, tally.hits.sum(axis=2))
    count = cored.sum(axis=1)
    gaps = tally.predicted - tally.hits
    contacts = _drawn(tally, tally.contacts)
    present = tally.hits.any(axis=(0, 2))
    # A draw that misses a rare facies keeps its closeness, or the mean would change its meaning.
    closeness = ratio(_drawn(tally, tally.closeness), cored)
    whole = ratio(tally.closeness.sum(axis=0), tally.hits.sum(axis=(0, 2)))
    closeness = np.where(cored > 0, closeness, whole)[:, present]
    # Resampling adds noise, which a sum of sizes only ever grows by: centre it on the score.
    errors = ratio(np.abs(_drawn(tally, gaps)).sum(axis=(1, 2)), 2 * count)
    errors += ratio(np.abs(gaps.sum(axis=0)).sum(), 2 * tally.samples) - np.median(errors)
    draws = [
        ratio(_drawn(tally, tally.confusion.trace(axis1=1, axis2=2)), count),
        ratio(closeness.sum(axis=1), present.sum()),
        errors.clip(0, 1),
        ratio(_drawn(tally, tally.loss), count),
        contacts[:, 1] / np.maximum(contacts[:, 0], 1),
    ]
    ends = _ends(np.stack(draws, axis=1)) if len(tally.well) > 1 else np.full((2, 5), np.nan)
    return Intervals("wells" if _by_well(tally) else "depth blocks", *map(tuple, ends.T.tolist()))


def fairness_band(tally: Tally, facies: int | None = None) -> tuple[Floats, Floats]:
    """The low and high end of each bin's actual fraction, for one facies or all pooled.

    NaN where a bin rests on a single well or block, from which no spread can be learnt.
    """
    hits, counts = (
        a.sum(axis=1) if facies is None else a[:, facies] for a in (tally.hits, tally.counts)
    )
    low, high = _ends(ratio(_drawn(tally, hits), _drawn(tally, counts)))
    # A few samples that all agree resample to no spread; Wilson's interval is the least there is.
    n, z = counts.sum(axis=0), 1.645
    actual = ratio(hits.sum(axis=0), n)
    centre = (n * actual + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(n * actual * (1 - actual) + z**2 / 4) / (n + z**2)
    known = np.where((_units(tally, counts) > 0).sum(axis=0) > 1, 1, np.nan)
    return known * np.minimum(low, centre - half).clip(0), known * np.maximum(high, centre + half)


def chance_error(counts: Array, hits: Array, predicted: Floats) -> float:
    """The share that a perfectly fair model could seem to misplace on so much core.

    The arrays are sums per block and cell. Each cell's gap varies as it does between the blocks,
    and at least as it would for independent samples.
    """
    gaps, n = predicted - hits, counts.sum(axis=0)
    scatter = gaps - counts * gaps.sum(axis=0) / np.maximum(n, 1)
    blocks = np.count_nonzero(counts, axis=0)
    variance = (scatter**2).sum(axis=0) * blocks / np.maximum(blocks - 1, 1)
    expected = predicted.sum(axis=0)
    independent = (expected * (1 - expected / np.maximum(n, 1))).clip(0)
    variance = np.maximum(variance, independent)
    # The mean and deviation of a sum of half-normal sizes. Every gap shows in two cells.
    mean = np.sqrt(2 / np.pi * variance).sum()
    deviation = np.sqrt(2 * (1 - 2 / np.pi) * variance.sum())
    return float(ratio(mean + deviation, 2 * hits.sum()))


def _by_well(tally: Tally) -> bool:
    return len(tally.wells) >= LEAST_WELLS


def _units(tally: Tally, sums: Array) -> Array:
    return tally.per_well(sums) if _by_well(tally) else sums


def _drawn(tally: Tally, sums: Array) -> Floats:
    """The total of a per-block array in each resampled field."""
    units = _units(tally, sums)
    return np.tensordot(_weights(len(units)), units.astype(float), 1)


@lru_cache(maxsize=64)
def _weights(units: int) -> Floats:
    """How often each draw takes each unit. Always the same, so that intervals do not flicker."""
    taken = np.random.default_rng(0).integers(units or 1, size=(_DRAWS, units))
    cells = taken + units * np.arange(_DRAWS)[:, None]
    return np.bincount(cells.ravel(), minlength=taken.size).reshape(taken.shape).astype(float)


def _ends(draws: Floats) -> Floats:
    """The interval of each column, over the draws that are not NaN."""
    last = np.isfinite(draws).sum(axis=0) - 1
    places = np.rint(np.outer([(1 - LEVEL) / 2, (1 + LEVEL) / 2], last.clip(0))).astype(int)
    return np.take_along_axis(np.sort(draws, axis=0), places, axis=0)
