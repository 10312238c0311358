"""Lithology ornaments, as tiles that repeat without a seam."""

from functools import cache

import numpy as np

from faciesqc.base.arrays import Floats
from faciesqc.wells.legend import Pattern

TILE = 12
"""The side of a tile, in pixels at a scale of 1."""

Stroke = tuple[float, float, float, float]

# Each stroke is x and y of its start, then of its end, with y downwards. A dot has no length.
STROKES: dict[Pattern, tuple[Stroke, ...]] = {
    "none": (),
    "dots": tuple(
        (x, y, x, y)
        for x, y in ((1, 1), (7, 1), (4, 4), (10, 4), (1, 7), (7, 7), (4, 10), (10, 10))
    ),
    "dashes": ((0, 2, 5, 2), (6, 6, 11, 6), (2, 10, 7, 10)),
    "dot-dash": ((0, 2, 5, 2), (8, 2, 8, 2), (2, 8, 2, 8), (6, 8, 11, 8)),
    "bricks": ((0, 0, 12, 0), (0, 6, 12, 6), (2, 0, 2, 6), (8, 6, 8, 12)),
    "rhombs": ((0, 0, 12, 0), (0, 6, 12, 6), (4, 0, 1, 6), (10, 6, 7, 12)),
    "crosses": ((1, 3, 5, 3), (3, 1, 3, 5), (7, 9, 11, 9), (9, 7, 9, 11)),
    "vees": ((1, 1, 3, 4), (3, 4, 5, 1), (7, 7, 9, 10), (9, 10, 11, 7)),
}


@cache
def pattern_tile(pattern: Pattern, size: int = TILE) -> Floats:
    """How much ink, from 0 to 1, covers each pixel of a square tile."""
    pixel = TILE / size
    y, x = np.mgrid[:size, :size] * pixel
    ink = np.zeros((size, size))
    repeats = np.array([dx + 1j * dy for dx in (-TILE, 0, TILE) for dy in (-TILE, 0, TILE)])
    for x0, y0, x1, y1 in STROKES[pattern]:
        offset = (x + 1j * y)[..., None] + repeats - complex(x0, y0)
        along = complex(x1 - x0, y1 - y0)
        nearest = along * np.clip((offset / along).real, 0, 1) if along else 0
        radius = 0.45 if along else 0.7
        distance = np.abs(offset - nearest).min(axis=-1)
        ink = np.maximum(ink, np.clip((radius - distance) / pixel + 0.5, 0, 1))
    return ink
