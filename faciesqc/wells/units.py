"""Depth units."""

import re
from typing import Literal

DepthUnit = Literal["m", "ft"]

_METRES = {"m": 1.0, "ft": 0.3048}
_SPELLINGS: tuple[tuple[str, DepthUnit, float], ...] = (
    (r"m|met(er|re)s?|m(md|kb|rkb|brt|bsf)|м|метр\w*", "m", 1.0),
    (r"f|ft|feet|foot|ft(md|kb|us)|usft|фут\w*|['′]", "ft", 1.0),
    (r"0?\.?1 ?in", "ft", 1 / 120),
    (r"in|inch(es)?", "ft", 1 / 12),
    (r"cm|см", "m", 0.01),
    (r"mm", "m", 0.001),
)


def depth_factor(source: DepthUnit | None, target: DepthUnit | None) -> float:
    """What a depth in `source` is multiplied by to give `target`; 1 where either is unknown."""
    return _METRES[source] / _METRES[target] if source and target else 1.0


def stated_unit(text: str) -> tuple[DepthUnit, float] | None:
    """The depth unit that a text starts with, and what its depths are multiplied by.

    >>> stated_unit("FEET"), stated_unit("0.1 in"), stated_unit("ms")
    (('ft', 1.0), ('ft', 0.008333333333333333), None)
    """
    for spelling, unit, factor in _SPELLINGS:
        if re.match(rf"[\s(\[]*({spelling})(?![\w/])", text, re.IGNORECASE):
            return unit, factor
    return None
