"""Names for the kinds of array that the layers hand to each other."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Texts = NDArray[np.object_]
Array = NDArray[Any]


def runs(flags: Bools) -> tuple[Ints, Ints]:
    """The first index, and one past the last, of each stretch of True."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return edges[::2], edges[1::2]
