"""How much of each facies a well or a zone holds, along the hole."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from faciesqc.base.arrays import Bools, Floats
from faciesqc.wells.picks import Picks
from faciesqc.wells.samples import Prediction, Samples
from faciesqc.wells.units import DepthUnit
from faciesqc.wells.well import sample_edges


@dataclass(frozen=True, eq=False)
class Thickness:
    """One thickness per facies, in the well's unit.

    Summed probabilities keep the thin and the doubtful beds that a count of the calls loses.
    """

    well: str
    zone: str | None  # None: the whole well
    unit: DepthUnit | None
    predicted: Floats  # from the probabilities
    called: Floats
    core: Floats
    predicted_in_core: Floats  # from the probabilities, over the same depths as `core`


def thicknesses(
    samples: Samples, prediction: Prediction, tops: Sequence[Picks] = ()
) -> list[Thickness]:
    """Each well as a whole, followed by those of its zones in which something is predicted."""
    zones = {picks.well: picks for picks in tops}
    return [
        row
        for well, name in enumerate(samples.wells)
        for row in _of_well(samples, prediction[samples.rows(well)], well, zones.get(name))
    ]


def _of_well(
    samples: Samples, prediction: Prediction, well: int, tops: Picks | None
) -> list[Thickness]:
    depth, core = samples.depth[samples.rows(well)], samples.core[samples.rows(well)]
    top, base = sample_edges(depth)
    height, width = base - top, len(samples.facies)

    def summed(zone: str | None, rows: Bools) -> Thickness:
        cored = rows & (core >= 0)
        return Thickness(
            well=samples.wells[well],
            zone=zone,
            unit=samples.depth_units[well],
            predicted=height[rows] @ prediction.probabilities[rows],
            called=np.bincount(prediction.calls[rows], height[rows], width).astype(float),
            core=np.bincount(core[cored], height[cored], width).astype(float),
            predicted_in_core=height[cored] @ prediction.probabilities[cored],
        )

    predicted = prediction.calls >= 0
    table = [summed(None, predicted)]
    if tops:
        names = list(dict.fromkeys(tops.label))
        zone = np.where(predicted, tops.codes_at(depth, names), -1)
        table += [summed(names[k], zone == k) for k in np.unique(zone[zone >= 0])]
    return table
