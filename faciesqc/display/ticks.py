"""Round depths for an axis."""

import math
from dataclasses import dataclass

import numpy as np

from faciesqc.base.arrays import Floats


@dataclass(frozen=True, eq=False)
class Ticks:
    major: Floats
    labels: list[str]  # of the major ticks
    minor: Floats


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(k * power for k in (1, 2, 5, 10) if k * power >= least * (1 - 1e-9))


def decimals_for(step: float) -> int:
    """How many decimals tell apart depths that are a step from one another."""
    return max(0, -math.floor(math.log10(step) + 1e-9))


def depth_ticks(top: float, base: float, least: float) -> Ticks:
    """Ticks from `top` to `base`, with the labelled ones at least `least` apart.

    >>> depth_ticks(1003, 1031, 8).labels
    ['1010', '1020', '1030']
    """
    step = round_step(least)
    parts = 4 if f"{step:e}".startswith("2") else 5
    counts = np.arange(math.ceil(top / step * parts), math.floor(base / step * parts) + 1)
    depths, major = counts * step / parts, counts % parts == 0
    decimals = decimals_for(step)
    return Ticks(depths[major], [f"{d:.{decimals}f}" for d in depths[major]], depths[~major])
