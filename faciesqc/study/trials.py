"""Quick blind trials, for ranking settings or curves: a few groups of wells and thinned core."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from faciesqc.base.arrays import Floats, Ints
from faciesqc.checks.tally import LEAST_PROBABILITY
from faciesqc.classify.classifier import Classifier
from faciesqc.study.folds import Folds, Parts, folds_of
from faciesqc.study.training import Lessons, predictor
from faciesqc.wells.samples import Samples

GROUPS = 4


@dataclass(frozen=True, eq=False)
class Trials:
    samples: Samples
    folds: Folds
    rows: Ints  # the core in use: neighbours say much the same, so it is thinned evenly
    seed: int

    @classmethod
    def of(cls, samples: Samples, seed: int, most_rows: int) -> Self:
        rows = np.flatnonzero(samples.taught)
        return cls(samples, folds_of(samples), rows[:: -(-len(rows) // most_rows)], seed)

    @property
    def groups(self) -> list[Parts]:
        """Whole folds put together. Two wells are halved, so that one can still test itself."""
        held = self.folds.held_out
        if len(held) == 2:
            return [frozenset(h.tolist()) for p in held for h in np.array_split(sorted(p), 2)]
        return [frozenset().union(*held[g::GROUPS]) for g in range(min(GROUPS, len(held)))]

    def features(self, classifier: Classifier, samples: Samples) -> Floats:
        """Of `rows`. The samples may have fewer curves than the trials' own."""
        wells = samples.well_of[self.rows]
        return np.concatenate(
            [
                classifier.features(samples, well)[self.rows[wells == well] - samples.bounds[well]]
                for well in np.unique(wells).tolist()
            ]
        )

    def outcomes(
        self, classifier: Classifier, x: Floats, hidden: Parts, tested: Sequence[Parts]
    ) -> list[Floats]:
        """Each tested group's log loss and right calls, as two rows with a column per sample.

        One model, blind to the `hidden` parts, predicts them all.
        """
        teaching = self.folds.teaching(self.samples, hidden)
        if not teaching[self.rows].any():
            return [np.empty((2, 0)) for _ in tested]
        fitted = Lessons(self.samples, self.rows, x).fit(classifier, teaching, self.seed)
        predict = predictor(classifier, fitted, len(self.samples.facies))

        def outcome(group: Parts) -> Floats:
            own = np.isin(self.folds.part_of[self.rows], list(group))
            p, core = predict(x[own]), self.samples.core[self.rows[own]]
            given = p[np.arange(len(core)), core].astype(float)
            return np.stack([-np.log(given.clip(LEAST_PROBABILITY)), p.argmax(axis=1) == core])

        return [outcome(group) for group in tested]
