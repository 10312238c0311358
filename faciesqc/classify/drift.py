"""How the logs of one facies differ from place to place, so that models can learn to bear it."""

import numpy as np

from faciesqc.base.arrays import Floats, Ints

PLACES = 12  # stretches of core between which drift is measured


def drifts_of(z: Floats, y: Ints) -> Floats:
    """How far each stretch of the rows, a well or part of one, reads from its facies' means."""
    means = np.array([z[y == k].mean(axis=0) for k in range(y.max() + 1)])
    stretches = np.array_split(z - means[y], min(PLACES, len(y)))
    return np.array([stretch.mean(axis=0) for stretch in stretches])


def random_drift(drifts: Floats, rows: int, rng: np.random.Generator) -> Floats:
    """Rows that vary as the stretches do."""
    return rng.standard_normal((rows, len(drifts)), np.float32) @ (drifts / len(drifts) ** 0.5)
