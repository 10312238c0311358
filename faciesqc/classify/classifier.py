"""What every classifier offers. Its fields are its settings, and what it learns is plain arrays."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

import numpy as np

from faciesqc.base.arrays import Array, Bools, Floats, Ints
from faciesqc.base.errors import InputError
from faciesqc.base.settings import Settings
from faciesqc.wells.samples import Samples

Fitted = dict[str, Array]
Predictor = Callable[[Floats], Floats]


class Classifier(Settings):
    """`fit` and `predict` take any table of numbers, one row per sample, with NaN for missing."""

    kind: str
    title: ClassVar[str]
    search: ClassVar[Mapping[str, tuple[float, ...]]] = {}  # settings that are worth trying
    trust: ClassVar[float] = 0.1  # how fair it tends to be, and so how slowly it is recalibrated

    def features(self, samples: Samples, well: int, wanted: Bools | None = None) -> Floats:
        """A well's rows, or some, as this classifier sees them: from that well's logs alone."""
        x = samples.x[samples.rows(well)]
        return x if wanted is None else x[wanted]

    def most_rows(self) -> int | None:
        """How many training rows are enough, if there is such a number."""
        return None

    def lighter(self) -> "Classifier":
        """A quicker classifier that errs in the same way, for the many fits of a calibration."""
        return self

    @abstractmethod
    def fit(self, x: Floats, y: Ints, facies: Sequence[str], seed: int = 0) -> Fitted:
        """Learn from rows `x` whose facies are `facies[y]`. Each of the facies must occur."""

    @abstractmethod
    def predictor(self, fitted: Fitted) -> Predictor:
        """A function from rows to probabilities, which several threads may call at once."""

    def predict(self, fitted: Fitted, x: Floats) -> Floats:
        return self.predictor(fitted)(x)


def require(sound: object) -> None:
    """Fitted arrays may come from a file, and compiled loops do not check their indices."""
    if not sound:
        raise InputError("The project's trained model is damaged. Train the study again.")


def scaling_of(x: Floats) -> Fitted:
    """Each column's mean and standard deviation, over the values that it has."""
    known = np.isfinite(x)
    count = np.maximum(known.sum(axis=0), 1)
    mean = np.where(known, x, 0).sum(axis=0, dtype=np.float64) / count
    spread = np.sqrt(np.square(np.where(known, x - mean, 0)).sum(axis=0) / count)
    # A column that never varied taught nothing, so whatever it holds later is scaled to zero.
    return {"mean": mean, "spread": np.where(spread > 1e-9 * np.abs(mean), spread, np.inf)}


def standardised(x: Floats, scaling: Fitted) -> Floats:
    """In standard deviations from the mean, where a missing value counts as the mean."""
    z = ((x - scaling["mean"]) / scaling["spread"]).astype(np.float32)
    z[~np.isfinite(z)] = 0
    return z


def softmax(scores: Floats) -> Floats:
    """Turn scores into probabilities in place. Facies run down the rows, which sums fastest."""
    scores -= scores.max(axis=0)
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=0)
    return scores
