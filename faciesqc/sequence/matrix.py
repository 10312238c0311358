"""The transition matrix: how likely each facies is, one step above each other facies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from faciesqc.base.arrays import Bools, Floats
from faciesqc.sequence.settings import Row
from faciesqc.wells.samples import Samples

UNSEEN = 0.5  # contacts added to each row and spread over it, so that only the user forbids one


@dataclass(frozen=True, eq=False)
class TransitionMatrix:
    """Rows are the facies below, and columns the facies above."""

    facies: tuple[str, ...]
    probabilities: Floats
    counts: Floats  # pairs of samples in the core, as if all were logged at `step`
    step: float  # metres

    @classmethod
    def from_counts(cls, facies: Sequence[str], counts: Floats, step: float) -> Self:
        """Facies that the core never shows get no share, so their presence changes nothing."""
        stay = np.eye(len(facies))
        seen = (counts.sum(axis=0) + counts.sum(axis=1) > 0).astype(float)
        others = (1 - stay) * (seen if seen.sum() > 1 else 1)
        padded = counts + UNSEEN * (stay + _shares(others))
        return cls(tuple(facies), _shares(padded), counts, step)

    @property
    def mean_thickness(self) -> Floats:
        """Of a bed of each facies, in metres."""
        with np.errstate(divide="ignore"):
            return self.step / (1 - self.probabilities.diagonal())

    @property
    def contact_shares(self) -> Floats:
        """Where a bed ends upwards, the share of each facies that follows it."""
        return _shares(self.probabilities * (1 - np.eye(len(self.facies))))

    @property
    def proportions(self) -> Floats:
        """The share of each facies in a long section that follows the matrix."""
        # Staying put half the time changes no proportion, and stops a strict cycle from cycling.
        far: Floats = (self.probabilities + np.eye(len(self.facies))) / 2
        for _ in range(40):
            far = _shares(far @ far)
        return far.mean(axis=0)

    def at_step(self, step: float) -> Self:
        """The same beds and contact shares, sampled at another step. Zeros stay zeros."""
        if step == self.step:
            return self
        stay = self.probabilities.diagonal() ** (step / self.step)
        probabilities = np.diag(stay) + self.contact_shares * (1 - stay)[:, None]
        return replace(self, probabilities=probabilities, step=step)

    def with_rows(self, rows: Sequence[tuple[str, Row]]) -> Self:
        """With the user's rows. A facies that a row does not name keeps its estimate."""
        probabilities = self.probabilities.copy()
        for below, cells in rows:
            if below in self.facies:
                given, row = dict(cells), probabilities[self.facies.index(below)]
                typed = np.array([given.get(*pair) for pair in zip(self.facies, row, strict=True)])
                if typed.any():
                    row[:] = typed / typed.sum()
        return replace(self, probabilities=probabilities)


def count_transitions(samples: Samples, rows: Bools) -> Floats:
    """Count each (below, above) pair of touching cored samples among `rows`."""
    size = len(samples.facies)
    lower = 1 + np.flatnonzero(rows[1:] & rows[:-1] & samples.joined[1:])
    below, above = samples.core[lower].astype(np.intp), samples.core[lower - 1]
    # A finer log has more samples in a bed, but no more contacts.
    length = samples.steps[samples.well_of[lower]] / samples.step
    counts = np.bincount(below * size + above, minlength=size * size).reshape(size, size) * 1.0
    np.fill_diagonal(counts, 0)
    np.fill_diagonal(counts, np.maximum(np.bincount(below, length, size) - counts.sum(axis=1), 0))
    return counts


def _shares(table: Floats) -> Floats:
    totals = table.sum(axis=1, keepdims=True)
    return table / np.where(totals > 0, totals, 1)
