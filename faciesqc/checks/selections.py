"""The rows behind a number, so that a click on a check can light up its depths."""

from dataclasses import dataclass

import numpy as np

from faciesqc.base.arrays import Bools
from faciesqc.checks.tally import bin_of, scored_rows
from faciesqc.wells.samples import Prediction, Samples
from faciesqc.wells.units import depth_factor

CONFIDENT = 0.6
"""A call at this probability or more is confident."""


@dataclass(frozen=True)
class Mistake:
    """An unbroken interval in which one facies is confidently called as another."""

    well: str
    top: float
    base: float
    rows: range
    core: int
    called: int
    confidence: float  # the mean probability of the call


def rows_in_bin(samples: Samples, prediction: Prediction, facies: int | None, bin: int) -> Bools:
    """The scored rows in a bin of one facies' fairness plot, or with None of any facies'."""
    rows = scored_rows(samples, prediction)
    columns = slice(None) if facies is None else slice(facies, facies + 1)
    mask = np.zeros(len(samples), bool)
    mask[rows] = (bin_of(prediction.probabilities[rows, columns]) == bin).any(axis=1)
    return mask


def rows_in_cell(samples: Samples, prediction: Prediction, core: int, called: int) -> Bools:
    """The rows in a cell of the confusion matrix."""
    return np.asarray((samples.core == core) & (prediction.calls == called))


def confident_mistakes(samples: Samples, prediction: Prediction) -> list[Mistake]:
    """The worst first: by thickness times confidence."""
    rows = scored_rows(samples, prediction)
    core, calls = samples.core[rows], prediction.calls[rows]
    sure = prediction.probabilities[rows, calls]
    wrong = (core != calls) & (sure >= CONFIDENT)
    rows, core, calls, sure = rows[wrong], core[wrong], calls[wrong], sure[wrong]
    follows = samples.joined[rows] & (np.diff(rows, prepend=-2) == 1)
    starts = np.flatnonzero(~follows | (core != np.roll(core, 1)) | (calls != np.roll(calls, 1)))
    first, sizes = rows[starts], np.diff(starts, append=len(rows))
    weight, wells = np.add.reduceat(sure, starts), samples.well_of[first]
    half = samples.steps / 2 * [depth_factor("m", unit) for unit in samples.depth_units]
    return [
        Mistake(
            well=samples.wells[wells[k]],
            top=float(samples.depth[first[k]] - half[wells[k]]),
            base=float(samples.depth[first[k] + sizes[k] - 1] + half[wells[k]]),
            rows=range(first[k], first[k] + sizes[k]),
            core=int(core[starts[k]]),
            called=int(calls[starts[k]]),
            confidence=float(weight[k] / sizes[k]),
        )
        for k in np.argsort(-weight * samples.steps[wells], kind="stable")
    ]
