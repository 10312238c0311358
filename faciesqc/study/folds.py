"""Which core is held out from which model. The facies in the core have no say in it."""

from dataclasses import dataclass

import numpy as np

from faciesqc.base.arrays import Bools, Ints, runs
from faciesqc.base.errors import InputError
from faciesqc.base.lazy import cached_property
from faciesqc.wells.samples import Samples

MOST_SINGLE_WELLS = 12
GROUPS = 8
BLOCKS = 5
BUFFER = 3.0  # metres on each side of a held-out block: more than the tools blur
FEWEST_ROWS = 2 * BLOCKS

Parts = frozenset[int]


@dataclass(frozen=True, eq=False)
class Folds:
    """The cored wells, cut into parts: wells, groups of wells or depth blocks.

    A fold holds out one part. With two cored wells it holds out all the blocks of one well, so
    that the other well's blocks can still test each other for the calibration.
    """

    description: str
    part_of: Ints  # per row; -1 in the wells that the final model predicts
    held_out: tuple[Parts, ...]  # per fold

    def __len__(self) -> int:
        return len(self.held_out)

    @cached_property
    def fold_of(self) -> Ints:
        """Per row, the fold that holds it out, or -1."""
        folds = {part: fold for fold, parts in enumerate(self.held_out) for part in parts}
        return np.array([*(folds[part] for part in sorted(folds)), -1], np.int16)[self.part_of]

    def rows(self, parts: Parts) -> Bools:
        """The rows of some parts; for no parts, those that the final model predicts."""
        return np.isin(self.part_of, list(parts) or [-1])

    def teaching(self, samples: Samples, parts: Parts) -> Bools:
        """The rows that a model may learn from, if it is to be blind to some parts."""
        held = np.isin(self.part_of, list(parts))
        allowed = samples.taught & ~held
        for start, stop in zip(*runs(held), strict=True):
            top, base = samples.well_of[start], samples.well_of[stop - 1]
            allowed[max(start - _buffer(samples, top), samples.bounds[top]) : start] = False
            allowed[stop : min(stop + _buffer(samples, base), samples.bounds[base + 1])] = False
        return allowed


def folds_of(samples: Samples) -> Folds:
    if samples.taught.sum() < FEWEST_ROWS:
        raise InputError(
            f"Only {samples.taught.sum()} log samples have core to learn from, and {FEWEST_ROWS} "
            "are the least. Check that the picks match the logs' wells and depths, and that not "
            "every cored well is blind."
        )
    cored = sorted(np.unique(samples.well_of[samples.taught]), key=lambda w: samples.wells[w])
    part_of = np.full(len(samples), -1, np.int16)
    if len(cored) > 2:
        count = len(cored) if len(cored) <= MOST_SINGLE_WELLS else GROUPS
        for place, well in enumerate(cored):
            part_of[samples.rows(well)] = place % count
        held_out = [frozenset([part]) for part in range(count)]
    else:
        for place, well in enumerate(cored):
            part_of[samples.rows(well)] = place * BLOCKS + _blocks(samples, well)
        size = BLOCKS if len(cored) == 2 else 1
        held_out = [frozenset(range(p, p + size)) for p in range(0, BLOCKS * len(cored), size)]
    return Folds(_description(samples, cored, len(held_out)), part_of, tuple(held_out))


def _blocks(samples: Samples, well: int) -> Ints:
    """Number a well's rows by depth block, with as much core in each."""
    taught = samples.taught[samples.rows(well)]
    return np.maximum(np.cumsum(taught) - 1, 0) * BLOCKS // taught.sum()


def _buffer(samples: Samples, well: int) -> int:
    """In rows. A short core cannot spare the whole buffer."""
    block = samples.taught[samples.rows(well)].sum() // BLOCKS
    return int(min(np.ceil(BUFFER / samples.steps[well]), block // 3))


def _description(samples: Samples, cored: list[int], count: int) -> str:
    if len(cored) == 1:
        metres = _buffer(samples, cored[0]) * samples.steps[cored[0]]
        return (
            f"The one cored well was cut into {count} depth blocks, each predicted by a model that "
            f"saw neither it nor the {metres:.1f} m on each side. Another well may score lower."
        )
    if count == len(cored):
        return f"Each of the {count} cored wells was predicted by a model that never saw its core."
    return (
        f"The {len(cored)} cored wells were held out in {count} groups, each predicted by a model "
        "that never saw its core."
    )
