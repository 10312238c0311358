"""Each curve in its setting: the readings around a sample, and its rank within the well."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from faciesqc.base.arrays import Floats
from faciesqc.base.progress import checkpoint
from faciesqc.wells.samples import Samples

SCALES = (0.3, 0.9, 2.5, 8.0)  # metres


def context(samples: Samples, well: int) -> Floats:
    rows = samples.rows(well)
    step = float(samples.steps[well])
    columns = []
    for values in samples.x[rows].T:
        checkpoint()
        known = np.isfinite(values)
        filled = np.where(known, values, 0)
        rank = np.searchsorted(np.sort(values[known]), values) / max(known.sum(), 1)
        columns += [values, np.where(known, rank, np.nan)]
        for scale in SCALES:
            sigma = min(scale / step, 200)
            weight = gaussian_filter1d(known.astype(np.float32), sigma)
            columns.append(values - gaussian_filter1d(filled, sigma) / np.maximum(weight, 1e-6))
    return np.stack(columns, axis=1, dtype=np.float32)
