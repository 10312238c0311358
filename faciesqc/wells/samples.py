"""The table that classifiers, smoothers and checks work on, and what is predicted for it."""

from dataclasses import dataclass

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.base.lazy import cached_property
from faciesqc.wells.units import DepthUnit


@dataclass(frozen=True, eq=False)
class Samples:
    """Every log sample of every well, one well after another, each from the top down."""

    wells: tuple[str, ...]
    depth_units: tuple[DepthUnit | None, ...]
    bounds: Ints  # well w has the rows from bounds[w] to bounds[w + 1]
    steps: Floats  # each well's step in metres; an unknown unit counts as metres
    step: float  # the training wells' usual step in metres: the matrix is stated at this step
    depth: Floats  # in each well's own unit
    joined: Bools  # the row follows the one before it: same well, no gap, both with some input
    curves: tuple[str, ...]
    x: Floats  # float32 (rows, curves) in the families' units, resistivity in log10, NaN missing
    facies: tuple[str, ...]  # codes, as the picks spell them
    core: Ints  # int16 place in `facies`; -1 where there is no core to train or score on
    blind: Bools  # per well: its core is for scoring and for nothing else

    def __len__(self) -> int:
        return len(self.depth)

    def rows(self, well: int) -> slice:
        return slice(int(self.bounds[well]), int(self.bounds[well + 1]))

    @cached_property
    def well_of(self) -> Ints:
        """Each row's well."""
        return np.repeat(np.arange(len(self.wells), dtype=np.int32), np.diff(self.bounds))

    @cached_property
    def logged(self) -> Bools:
        """The rows that have some input, and so get a prediction."""
        return np.asarray(np.isfinite(self.x).any(axis=1))

    @cached_property
    def scored(self) -> Bools:
        """The rows that have both core and some input."""
        return self.logged & (self.core >= 0)

    @cached_property
    def taught(self) -> Bools:
        """The scored rows that a model may learn from."""
        return self.scored & ~self.blind[self.well_of]


@dataclass(frozen=True, eq=False)
class Prediction:
    """Facies probabilities and calls, row by row."""

    probabilities: Floats  # float32 (rows, facies); a row of NaN where nothing is predicted
    calls: Ints  # int16 place among the facies; -1 where nothing is predicted

    def __getitem__(self, rows: slice | Bools | Ints) -> "Prediction":
        return Prediction(self.probabilities[rows], self.calls[rows])

    @classmethod
    def most_probable(cls, probabilities: Floats) -> "Prediction":
        calls = probabilities.argmax(axis=1).astype(np.int16)
        calls[np.isnan(probabilities[:, 0])] = -1
        return cls(probabilities, calls)
