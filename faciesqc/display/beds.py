"""Coded depth intervals, and which of them each row of pixels shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.base.lazy import cached_property
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Well


@dataclass(frozen=True, eq=False)
class Beds:
    """Intervals in depth order. A code is a place in the legend, or whatever a flag stands for."""

    top: Floats
    base: Floats
    code: Ints

    @classmethod
    def from_samples(cls, well: Well, codes: Ints) -> Self:
        """From a code per sample, or -1. No bed crosses a gap."""
        first = np.flatnonzero(~well.joined | (codes != np.roll(codes, 1)))
        last, known = np.append(first[1:], len(codes)) - 1, codes[first] >= 0
        return cls(well.edges[0][first[known]], well.edges[1][last[known]], codes[first[known]])

    @classmethod
    def from_flags(cls, well: Well, flags: Bools) -> Self:
        return cls.from_samples(well, flags.astype(np.int8) - 1)

    @classmethod
    def from_picks(cls, picks: Picks, labels: Sequence[str]) -> Self:
        return cls(picks.top, picks.base, picks.codes_at(picks.top, labels))

    @classmethod
    def from_intervals(cls, intervals: Sequence[tuple[float, float]]) -> Self:
        top, base = np.array(intervals, float).reshape(-1, 2).T.copy()
        return cls(top, base, np.zeros(len(top), np.int8))

    def __len__(self) -> int:
        return len(self.top)

    def __iter__(self) -> Iterator[tuple[float, float, int]]:
        return zip(self.top.tolist(), self.base.tolist(), self.code.tolist(), strict=True)

    def between(self, top: float, base: float) -> Self:
        """The beds that reach into that interval, whole."""
        near = slice(self.base.searchsorted(top, side="right"), self.top.searchsorted(base))
        return type(self)(self.top[near], self.base[near], self.code[near])

    def codes_at(self, depth: Floats) -> Ints:
        """The code at each depth, or -1."""
        if not len(self):
            return np.full(len(depth), -1)
        index = self.top.searchsorted(depth, side="right") - 1
        return np.where((index >= 0) & (depth < self.base[index]), self.code[index], -1)

    def touched(self, edges: Floats) -> Bools:
        """The rows that any bed reaches into, however thin it is."""
        return self.top.searchsorted(edges[1:]) > self.base.searchsorted(edges[:-1], side="right")

    def shares(self, edges: Floats) -> Floats:
        """How much of each row the beds fill, from 0 to 1."""
        near = self.between(edges[0], edges[-1])
        if not len(near):
            return np.zeros(len(edges) - 1)
        below = np.cumsum(np.append(0, near.base - near.top)).repeat(2)[1:-1]
        ends = np.column_stack([near.top, near.base]).ravel()
        return np.diff(np.interp(edges, ends, below)) / np.diff(edges)

    def rows(self, edges: Floats) -> tuple[Ints, Ints]:
        """For each row the code at its middle, and that of a bed too thin to reach any middle.

        Where several are too thin, the rarest in the well is given. Either code may be -1.
        """
        middles = (edges[1:] + edges[:-1]) / 2
        main, thin = self.codes_at(middles), np.full(len(middles), -1)
        near, height = self.between(edges[0], edges[-1]), edges[1] - edges[0]
        first, last = (np.ceil((ends - middles[0]) / height) for ends in (near.top, near.base))
        row = np.floor(((near.top + near.base) / 2 - edges[0]) / height).astype(np.intp)
        lost = (first == last) & (row >= 0) & (row < len(main))
        row, code = row[lost], near.code[lost]
        if (other := code != main[row]).any():
            ranked, rank = self._rarity
            np.maximum.at(thin, row[other], rank[code[other]])
            thin = np.where(thin >= 0, ranked[thin], -1)
        return main, thin

    @cached_property
    def _rarity(self) -> tuple[Ints, Ints]:
        """The codes from the commonest to the rarest, and each code's place among them."""
        ranked = np.argsort(-np.bincount(self.code, self.base - self.top))
        return ranked, np.argsort(ranked)
