"""What the logs can resolve: which facies they confuse, and how thin a bed they see."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from faciesqc.checks.scores import Confusion
from faciesqc.checks.tally import ratio, scored_rows
from faciesqc.wells.samples import Prediction, Samples

THICKNESS_EDGES = (0.0, 0.5, 1.0, 2.0, 4.0, 8.0, np.inf)
"""In metres. Common tools average over 0.3 to 1 m."""


@dataclass(frozen=True)
class Lump:
    """Two facies that are taken for each other, by their places among the facies."""

    first: int
    second: int
    confused: float  # the share of their samples that is called as the other
    gain: float  # in accuracy, if they were one facies and nothing were retrained
    beyond_chance: float  # the gain less what calls made at random would gain by the same lump


@dataclass(frozen=True)
class ThicknessClass:
    """The core's beds from `least` up to `most` metres thick."""

    least: float
    most: float
    beds: int
    samples: int
    accuracy: float  # NaN where there are no such beds
    found: float  # the share of the beds in which some sample is called rightly

    @property
    def label(self) -> str:
        if self.most == np.inf:
            return f"{self.least:g} m or more"
        return f"{self.least:g} to {self.most:g} m" if self.least else f"under {self.most:g} m"


def lumping_gains(confusion: Confusion) -> list[Lump]:
    """Every pair that is ever confused, the greatest gain first."""
    counts, total = confusion.counts, confusion.counts.sum()
    cored, called = counts.sum(axis=1), counts.sum(axis=0)
    swapped = np.triu(counts + counts.T, 1)
    lumps = [
        Lump(
            first=int(a),
            second=int(b),
            confused=float(swapped[a, b] / (cored[a] + cored[b])),
            gain=float(swapped[a, b] / total),
            beyond_chance=float(
                (swapped[a, b] - (cored[a] * called[b] + cored[b] * called[a]) / total) / total
            ),
        )
        for a, b in np.argwhere(swapped)
    ]
    return sorted(lumps, key=lambda lump: -lump.gain)


def accuracy_by_thickness(samples: Samples, prediction: Prediction) -> list[ThicknessClass]:
    """A bed is an unbroken run of one facies in the core, as the log samples see it."""
    rows = scored_rows(samples, prediction)
    core = samples.core[rows]
    follows = samples.joined[rows] & (np.diff(rows, prepend=-2) == 1)
    starts = np.flatnonzero(~follows | (core != np.roll(core, 1)))
    sizes = np.diff(starts, append=len(rows))
    right = np.add.reduceat(core == prediction.calls[rows], starts, dtype=int)
    metres = (sizes * samples.steps[samples.well_of[rows[starts]]]).round(4)
    classes = []
    for least, most in pairwise(THICKNESS_EDGES):
        beds = (metres >= least) & (metres < most)
        classes.append(
            ThicknessClass(
                least=least,
                most=most,
                beds=int(beds.sum()),
                samples=int(sizes[beds].sum()),
                accuracy=float(ratio(right[beds].sum(), sizes[beds].sum())),
                found=float(ratio((right[beds] > 0).sum(), beds.sum())),
            )
        )
    return classes
