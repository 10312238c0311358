"""Depth units."""

from typing import Literal

DepthUnit = Literal["m", "ft"]

_METRES = {"m": 1.0, "ft": 0.3048}


def depth_factor(source: DepthUnit | None, target: DepthUnit | None) -> float:
    """What a depth in `source` is multiplied by to give `target`; 1 where either is unknown."""
    return _METRES[source] / _METRES[target] if source and target else 1.0
