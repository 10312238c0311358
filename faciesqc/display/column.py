"""A track filled with one well's data."""

from dataclasses import dataclass

from faciesqc.display.beds import Beds
from faciesqc.display.layout import Scale, Track
from faciesqc.display.series import Probabilities, Trace
from faciesqc.wells.legend import Legend


@dataclass(frozen=True)
class Column:
    """It holds curves, facies, probabilities or flags. Equal columns look the same."""

    place: int  # of its track in the layout
    track: Track
    title: str
    legend: Legend = ()
    curves: tuple[tuple[Scale, Trace | None], ...] = ()  # None: the well has no such curve
    facies: Beds | None = None
    probabilities: Probabilities | None = None
    flags: Beds | None = None
    flag_names: tuple[str, ...] = ()  # what each code of the flags stands for
    unused: Beds | None = None  # of the core: left out of training and scoring
    outdated: bool = False
