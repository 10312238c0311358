"""One pass over the predictions, leaving sums from which every check follows.

The sums are kept per depth block, so that a well's checks and a resampled field cost next to
nothing.
"""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike

from faciesqc.base.arrays import Array, Floats, Ints
from faciesqc.wells.samples import Prediction, Samples

BINS = 10
LEAST_PROBABILITY = 1e-6
"""The floor under a probability in the log loss."""
RULED_OUT = 1e-3
"""A facies given less than this has been ruled out."""

BLOCK_METRES = 5.0
BLOCK_SAMPLES = 25
"""A block is at least this long: several beds, and far more than a tool averages over."""
_MOST_BLOCKS = 300

# In bin widths. 0.7 is 0.69999999 in single precision, yet belongs to the bin that starts at 0.7.
_ROUNDING = 5e-7


@dataclass(frozen=True, eq=False)
class Tally:
    """Sums over the samples that have both core and a prediction. The first axis is the block."""

    facies: tuple[str, ...]
    well: Ints
    counts: Ints  # (blocks, facies, bins): samples whose probability of the facies is in the bin
    hits: Ints  # (blocks, facies, bins): those of them whose core is that facies
    predicted: Floats  # (blocks, facies, bins): the sum of those probabilities
    closeness: Floats  # (blocks, facies): the sum of the probability given to the core's facies
    confusion: Ints  # (blocks, core facies, called facies)
    loss: Floats
    ruled_out: Ints  # samples whose core facies was ruled out
    contacts: Ints  # (blocks, 2): in the core, and in the calls
    stretches: Ints  # unbroken stretches of samples that start in the block

    @property
    def samples(self) -> int:
        return int(self.hits.sum())

    @property
    def wells(self) -> list[int]:
        """The wells that have something to score."""
        return np.unique(self.well).tolist()

    def of_well(self, well: int) -> "Tally":
        blocks = self.well == well
        return Tally(self.facies, *(getattr(self, f.name)[blocks] for f in fields(self)[1:]))

    def per_well(self, sums: Array) -> Array:
        """One of the per-block arrays, added up within each well."""
        return np.add.reduceat(sums, np.flatnonzero(np.diff(self.well, prepend=-1)))


def bin_of(probability: Floats) -> Ints:
    return np.minimum((probability.astype(float) * BINS + _ROUNDING).astype(np.intp), BINS - 1)


def scored_rows(samples: Samples, prediction: Prediction) -> Ints:
    return np.flatnonzero((samples.core >= 0) & (prediction.calls >= 0))


def block_starts(samples: Samples, rows: Ints) -> Ints:
    """Where in `rows` each depth block starts. No block spans two wells."""
    bounds = np.searchsorted(rows, samples.bounds)
    length = np.maximum(BLOCK_METRES / samples.steps, max(BLOCK_SAMPLES, len(rows) / _MOST_BLOCKS))
    starts = [
        np.linspace(first, last, max(int((last - first) / size), 1), endpoint=False, dtype=int)
        for first, last, size in zip(bounds[:-1], bounds[1:], length, strict=True)
        if last > first
    ]
    return np.concatenate([np.empty(0, int), *starts])


def tally(samples: Samples, prediction: Prediction) -> Tally:
    rows = scored_rows(samples, prediction)
    starts = block_starts(samples, rows)
    sizes = np.diff(starts, append=len(rows))
    block = np.repeat(np.arange(len(starts)), sizes)
    core, calls, wells = samples.core[rows], prediction.calls[rows], samples.well_of[rows]
    p = prediction.probabilities.take(rows, axis=0)
    width = len(samples.facies)
    given = p.ravel().take(np.arange(len(rows)) * width + core).astype(float)
    cell = block * width + core
    follows = (np.diff(rows, prepend=-2) == 1) & (np.diff(wells, prepend=-1) == 0)
    changes = [follows & (facies != np.roll(facies, 1)) for facies in (core, calls)]
    counts, predicted = _binned(p, block, starts, sizes)
    return Tally(
        facies=samples.facies,
        well=wells[starts],
        counts=counts,
        hits=_sums(cell * BINS + bin_of(given), counts.shape),
        predicted=predicted,
        closeness=_sums(cell, (len(starts), width), given),
        confusion=_sums(cell * width + calls, (len(starts), width, width)),
        loss=-np.add.reduceat(np.log(np.maximum(given, LEAST_PROBABILITY)), starts),
        ruled_out=_sums(block[given < RULED_OUT], starts.shape),
        contacts=np.stack([_sums(block[change], starts.shape) for change in changes], axis=1),
        stretches=_sums(block[~follows], starts.shape),
    )


def _binned(p: Floats, block: Ints, starts: Ints, sizes: Ints) -> tuple[Ints, Floats]:
    """Counts and sums per bin. The first holds most probabilities, so is found by difference."""
    shape = (len(starts), p.shape[1], BINS)
    places = np.flatnonzero(p > 0.9 / BINS)
    row = places // p.shape[1]
    values = p.ravel().take(places).astype(float)
    cell = (places + (block.take(row) - row) * p.shape[1]) * BINS + bin_of(values)
    counts, sums = _sums(cell, shape), _sums(cell, shape, values).astype(float)
    counts[..., 0] += sizes[:, None] - counts.sum(axis=2)
    sums[..., 0] += np.add.reduceat(p, starts, dtype=float) - sums.sum(axis=2)
    return counts, sums


def _sums(cell: Ints, shape: tuple[int, ...], weights: Floats | None = None) -> Array:
    return np.bincount(cell, weights, int(np.prod(shape))).reshape(shape)


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    """The quotient, and NaN where there is nothing to divide by."""
    return np.divide(part, np.where(np.equal(whole, 0), np.nan, whole))
