"""Which well has which input."""

from dataclasses import dataclass

import numpy as np

from faciesqc.base.arrays import Floats, Ints
from faciesqc.checks.tally import ratio
from faciesqc.wells.field import Field
from faciesqc.wells.samples import Samples


@dataclass(frozen=True, eq=False)
class Coverage:
    """The share of samples at which each input has a usable reading."""

    wells: tuple[str, ...]
    curves: tuple[str, ...]
    overall: Floats  # (wells, curves)
    cored: Floats  # the same over the depths that have picks; NaN in an uncored well
    samples: Ints  # per well
    cored_samples: Ints


def coverage(field: Field, samples: Samples) -> Coverage:
    picks = {core.well: core for core in field.core}
    read = np.zeros((2, len(samples.wells), len(samples.curves)), int)
    cored_samples = np.zeros(len(samples.wells), int)
    for well, name in enumerate(samples.wells):
        rows = samples.rows(well)
        present, cored = np.isfinite(samples.x[rows]), samples.core[rows] >= 0
        if name in picks:
            # Core at depths with no log at all is in no sample's `core`, yet is a lack of cover.
            cored |= ~samples.logged[rows] & (picks[name].index_at(samples.depth[rows]) >= 0)
        read[:, well] = present.sum(axis=0), present[cored].sum(axis=0)
        cored_samples[well] = cored.sum()
    sizes = np.diff(samples.bounds)
    return Coverage(
        wells=samples.wells,
        curves=samples.curves,
        overall=ratio(read[0], sizes[:, None]),
        cored=ratio(read[1], cored_samples[:, None]),
        samples=sizes,
        cored_samples=cored_samples,
    )
