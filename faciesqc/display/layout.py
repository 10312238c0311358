"""Which tracks a well's plot has. A project keeps it."""

from collections.abc import Sequence

from faciesqc.base.settings import Settings
from faciesqc.wells.families import Aliases
from faciesqc.wells.well import Well


class TrackLayout(Settings):
    curves: tuple[str, ...] = ()


def default_layout(wells: Sequence[Well], curves: Sequence[str], aliases: Aliases) -> TrackLayout:
    return TrackLayout(curves=tuple(curves))
