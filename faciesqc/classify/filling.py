"""Standing in for a missing curve with what the other curves suggest.

A fixed stand-in would be a value of its own, by which trees would tell the wells apart.
"""

import numpy as np

from faciesqc.base.arrays import Floats
from faciesqc.classify.classifier import Fitted, scaling_of, standardised

COMPONENTS = 24
ROUNDS = 8
RIDGE = 0.5
FURTHEST = 4  # standard deviations: a spike says no more than this
MOST_ROWS = 4000


def filling_of(x: Floats) -> Fitted:
    """The scaling, and the main directions in which the columns vary together."""
    few = x[:: -(-len(x) // MOST_ROWS)]
    scaling = scaling_of(few)
    z = standardised(few, scaling).clip(-FURTHEST, FURTHEST)
    # Subspace iteration, as a full decomposition grows with the cube of the number of curves.
    basis = np.random.default_rng(0).standard_normal((z.shape[1], 2 * COMPONENTS), np.float32)
    for _ in range(3):
        basis = np.linalg.qr(z.T @ (z @ basis)).Q
    along = z @ basis
    variances, turns = np.linalg.eigh(along.T @ along / len(z))
    directions = basis @ turns
    main = np.maximum(variances[-COMPONENTS:], 0)
    return scaling | {"directions": directions[:, -COMPONENTS:] * np.sqrt(main / (main + RIDGE))}


def filled(x: Floats, filling: Fitted) -> Floats:
    """Standardised, with each missing value drawn towards those directions."""
    z = np.clip(standardised(x, filling), -FURTHEST, FURTHEST, order="C")
    missing = ~np.isfinite(x)
    rows = np.flatnonzero(missing.any(axis=1))
    measured, absent, directions = z[rows], missing[rows].astype(np.float32), filling["directions"]
    guess = measured
    for _ in range(ROUNDS):
        guess = guess @ directions @ directions.T
        guess *= absent
        guess += measured
    z[rows] = guess
    return z
