"""Named depth intervals of one well: core facies, or zones between tops."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints, Texts
from faciesqc.wells.units import DepthUnit, depth_factor

# Depths that differ by less than this are one depth that has been through a unit conversion.
TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Picks:
    """Intervals in depth order that do not overlap. Each holds its top and not its base.

    A base of infinity is open: the last of a list of tops.
    """

    well: str
    top: Floats
    base: Floats
    label: Texts
    depth_unit: DepthUnit | None = None

    @classmethod
    def of(
        cls,
        well: str,
        intervals: Iterable[tuple[float, float, str]],
        depth_unit: DepthUnit | None = None,
    ) -> Self:
        """From (top, base, label) rows."""
        rows = np.array(sorted(intervals), object).reshape(-1, 3)
        return cls(well, rows[:, 0].astype(float), rows[:, 1].astype(float), rows[:, 2], depth_unit)

    @classmethod
    def from_samples(
        cls, well: str, edges: tuple[Floats, Floats], label: Texts, depth_unit: DepthUnit | None
    ) -> Self:
        """From one label per sample (None for no label), joined into beds."""
        known = np.not_equal(label, np.array(None))
        return cls(well, edges[0], edges[1], label, depth_unit).take(known).merged()

    def __len__(self) -> int:
        return len(self.top)

    def __iter__(self) -> Iterator[tuple[float, float, str]]:
        return zip(self.top.tolist(), self.base.tolist(), self.label.tolist(), strict=True)

    def take(self, which: Bools | Ints) -> Self:
        return replace(self, top=self.top[which], base=self.base[which], label=self.label[which])

    def index_at(self, depth: Floats) -> Ints:
        """The interval that holds each depth, or -1."""
        if not len(self):
            return np.full(len(depth), -1)
        index = np.searchsorted(self.top, depth + TOLERANCE, side="right") - 1
        return np.where(depth + TOLERANCE < self.base[index], index, -1)

    def codes_at(self, depth: Floats, labels: Sequence[str]) -> Ints:
        """The place in `labels` of the label at each depth, or -1."""
        place = {label: k for k, label in enumerate(labels)}
        codes = np.array([*(place.get(label, -1) for label in self.label), -1], np.int16)
        return codes[self.index_at(depth)]

    def merged(self) -> Self:
        """With touching intervals of one label joined."""
        if not len(self):
            return self
        same = (self.label[1:] == self.label[:-1]) & (self.top[1:] - self.base[:-1] < TOLERANCE)
        return replace(self.take(np.r_[True, ~same]), base=self.base[np.r_[~same, True]])

    def in_unit(self, unit: DepthUnit | None) -> Self:
        factor = depth_factor(self.depth_unit, unit)
        return replace(self, top=self.top * factor, base=self.base * factor, depth_unit=unit)

    def relabelled(self, labels: Mapping[str, str]) -> Self:
        label = np.array([labels.get(old, old) for old in self.label], object)
        return replace(self, label=label).merged()

    def between(self, top: float, base: float) -> Self:
        """The part from `top` to `base`."""
        cut = replace(self, top=np.maximum(self.top, top), base=np.minimum(self.base, base))
        return cut.take(cut.base > cut.top + TOLERANCE)

    def painted(self, top: float, base: float, label: str | None) -> Self:
        """With one interval given a label, or cleared."""
        new = [] if label is None else [(top, base, label)]
        kept = [*self.between(-np.inf, top), *self.between(base, np.inf)]
        return self.of(self.well, [*kept, *new], self.depth_unit).merged()

    def over(self, older: Self) -> Self:
        """With the older picks wherever these have none."""
        edges = np.unique(np.r_[self.top, self.base, older.top, older.base])
        top, base = edges[:-1], edges[1:]
        new, old = self.index_at(top), older.index_at(top)
        label = np.where(new >= 0, np.r_[self.label, None][new], np.r_[older.label, None][old])
        kept = ((new >= 0) | (old >= 0)) & (base - top > TOLERANCE)
        return replace(self, top=top, base=base, label=label).take(kept).merged()

    def shifted(self, amount: float, top: float = -np.inf, base: float = np.inf) -> Self:
        """With the part from `top` to `base` moved down by `amount`, over whatever lay there."""
        part = self.between(top, base)
        if not len(part):
            return self
        moved = replace(part, top=part.top + amount, base=part.base + amount)
        rest = self.painted(top, base, None).painted(moved.top[0], moved.base[-1], None)
        return self.of(self.well, [*rest, *moved], self.depth_unit).merged()

    def cored_intervals(self, gap: float) -> list[tuple[float, float]]:
        """The top and base of each stretch whose breaks are no longer than `gap`."""
        if not len(self):
            return []
        apart = self.top[1:] - self.base[:-1] > gap
        tops, bases = self.top[np.r_[True, apart]], self.base[np.r_[apart, True]]
        return list(zip(tops.tolist(), bases.tolist(), strict=True))
