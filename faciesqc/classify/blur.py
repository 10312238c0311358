"""Weighted sums along a well, compiled."""

import numpy as np
from numba import njit

from faciesqc.base.arrays import Array, Floats


def blurred(table: Floats, gaps: Floats, scale: float) -> Floats:
    """Each column's weighted sums around each row, where `gaps` are the distances between rows.

    Two exponential passes each way are nearly a Gaussian, at the same cost for any scale.
    """
    sums = table.copy()
    _blur(sums, np.exp(np.maximum(-2 * gaps / scale, -30)))
    return sums


@njit(nogil=True, cache=True)
def _blur(sums: Array, decay: Array) -> None:
    for _ in range(2):
        for i in range(1, len(sums)):
            for k in range(sums.shape[1]):
                sums[i, k] += decay[i] * sums[i - 1, k]
        for i in range(len(sums) - 1, 0, -1):
            for k in range(sums.shape[1]):
                sums[i - 1, k] += decay[i] * sums[i, k]
