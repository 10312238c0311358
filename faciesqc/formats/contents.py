"""What one file holds."""

from dataclasses import dataclass, field
from typing import Literal

from faciesqc.base.arrays import Ints
from faciesqc.formats.options import ReadOptions
from faciesqc.wells.field import Source
from faciesqc.wells.legend import Legend
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Well

Role = Literal["logs", "picks", "tops", "legend"]


@dataclass(frozen=True, eq=False)
class PickList:
    """One well's picks as a file lists them. `picks.well` is empty where the file names none."""

    picks: Picks
    is_core: bool  # otherwise they are tops
    place: str  # the file, with its sheet or section
    lines: Ints | None = None  # where each pick stands in it
    other_names: tuple[str, ...] = ()  # a UWI, or names of the sheet and file that may hold one
    column: str = ""  # that the labels came from


@dataclass(eq=False)
class Contents:
    """A well's name is empty where the file gives none. `notes` tell of every repair."""

    wells: list[Well] = field(default_factory=list)
    lists: list[PickList] = field(default_factory=list)
    legend: Legend = ()
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class LoadedFile:
    source: Source
    contents: Contents
    options: ReadOptions


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
