"""Another tool's probabilities, put into the shape that the checks take."""

from collections.abc import Sequence

import numpy as np

from faciesqc.base.arrays import Floats, Ints, Texts
from faciesqc.wells.samples import Prediction, Samples


def table_samples(
    facies: Sequence[str],
    core: Ints,
    prediction: Prediction,
    wells: Texts | None = None,
    depth: Floats | None = None,
) -> tuple[Samples, Prediction]:
    """The rows in order of well and depth. With neither, they are one well in the table's order."""
    names, well = np.unique(
        np.full(len(core), "All") if wells is None else wells.astype(str), return_inverse=True
    )
    depth = np.arange(len(core), dtype=float) if depth is None else depth
    order = np.lexsort((depth, well))
    samples = Samples(
        wells=tuple(names.tolist()),
        depth_units=(None,) * len(names),
        bounds=np.searchsorted(well[order], np.arange(len(names) + 1)),
        # The unit is unknown, so depth blocks are measured in samples.
        steps=np.ones(len(names)),
        step=1.0,
        depth=depth[order],
        joined=np.diff(well[order], prepend=-1) == 0,
        curves=("prediction",),
        x=np.where(prediction.calls[order, None] >= 0, np.float32(0), np.float32("nan")),
        facies=tuple(facies),
        core=core[order].astype(np.int16),
        blind=np.zeros(len(names), bool),
    )
    return samples, prediction[order]
