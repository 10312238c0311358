"""All of a track but its lines and text, as an image: fills, facies, probabilities and flags.

Pixels are built as uint32, each the four bytes of red, green, blue and alpha.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from faciesqc.base.arrays import Floats, Ints
from faciesqc.display.beds import Beds
from faciesqc.display.column import Column
from faciesqc.display.patterns import TILE, pattern_tile
from faciesqc.wells.legend import Legend

Pixels = NDArray[np.uint32]

FLAG_COLOURS = {"mismatch": "#d7301f", "out_of_range": "#e08a00"}
THIN_WIDTH = 0.3
"""The share of a track's width in which a bed thinner than a pixel is drawn."""

_SAND, _SHALE = "#f7dc4f", "#8a9a8a"
_SHALE_API = 150


def rgb(colour: str) -> Floats:
    return np.array(list(bytes.fromhex(colour[1:])), float)


def _packed(colours: Floats, alpha: float = 1.0) -> Pixels:
    opacity = np.full((*colours.shape[:-1], 1), 255 * alpha)
    return np.concatenate([colours, opacity], -1).round().astype(np.uint8).view(np.uint32)[..., 0]


# From clean sand at the left to shale at the right.
_GAMMA = _packed(np.linspace(rgb(_SAND), rgb("#4f9a78"), 40)[np.arange(-12, 52).clip(0, 39)], 0.7)


def column_image(
    column: Column, edges: Floats, width: int, scale: float = 1.0
) -> NDArray[np.uint8] | None:
    """RGBA of shape (rows, width, 4), clear where there is nothing; None if it would all be.

    `edges` are the depths of the rows' boundaries, and `scale` enlarges the ornaments.
    """
    if column.facies is not None:
        pixels = facies_pixels(column.facies, column.legend, edges, width, scale)
        if column.unused and scale:
            _strike_out(pixels, column.unused, edges, scale)
    elif column.probabilities is not None:
        colours = _colours(column.legend)[column.probabilities.places]
        ends = np.cumsum(column.probabilities.shares(edges), axis=1)
        pixels = _bands(ends, colours, width)
    elif column.flags is not None:
        colour = _packed(rgb(FLAG_COLOURS[column.track.kind])[None])
        pixels = _bands(flag_widths(column, edges)[:, None], colour, width)
    elif fill := column_fill(column, edges):
        left, right, colours = fill
        clear = np.zeros_like(colours)
        pixels = _bands(np.column_stack([left, right]), np.column_stack([clear, colours]), width)
    else:
        return None
    return pixels.view(np.uint8).reshape(-1, width, 4)


def flag_widths(column: Column, edges: Floats) -> Floats:
    """The share of each row that is flagged, widened so that a single sample still shows."""
    assert column.flags is not None
    return np.maximum(column.flags.shares(edges), THIN_WIDTH) * column.flags.touched(edges)


def column_fill(column: Column, edges: Floats) -> tuple[Floats, Floats, Pixels] | None:
    """For each row, where a curve track's fill starts and ends (NaN for none), and its colour."""
    fill = column.track.fill
    count = {"none": 0, "crossover": 2}.get(fill, 1)
    across = [
        scale.across(np.add(*trace.envelope(edges)) / 2)
        for scale, trace in column.curves[:count]
        if trace
    ]
    if not count or len(across) < count:
        return None
    first, last = across[0], across[-1]
    if fill == "crossover":
        # Density to the left of neutron is the mark of clean sand, or of gas.
        colours = np.where(last < first, _packed(rgb(_SAND), 0.85), _packed(rgb(_SHALE), 0.3))
        return np.minimum(first, last), np.maximum(first, last), colours
    if fill == "gamma":
        scale, trace = column.curves[0]
        # In API units a shale keeps its colour, whatever the track's scale.
        api = (scale.left + first * (scale.right - scale.left)) / _SHALE_API
        shaly = api if trace and trace.unit == "gAPI" and not scale.logarithmic else first
        colours = _GAMMA[(np.fmax(shaly, 0).clip(max=1) * (len(_GAMMA) - 1)).astype(np.intp)]
    else:
        colours = np.full(len(first), _packed(rgb(column.curves[0][0].colour), 0.3))
    return first * 0, first, colours


def facies_pixels(beds: Beds, legend: Legend, edges: Floats, width: int, scale: float) -> Pixels:
    """Colours and ornaments. A scale of 0 gives the colours alone."""
    main, thin = beds.rows(edges)
    if scale:
        strips = _strips(legend, width, round(TILE * scale))
        pixels = strips[main, _row_numbers(edges) % strips.shape[1]]
    else:
        pixels = np.repeat(_colours(legend)[main], width).reshape(-1, width)
    lost = thin >= 0
    pixels[lost, round(width * (1 - THIN_WIDTH)) :] = _colours(legend)[thin[lost], None]
    return pixels


def _row_numbers(edges: Floats) -> Ints:
    """Counted from depth zero, so that an ornament moves with the rock."""
    return int(np.floor(edges[0] / (edges[1] - edges[0]) + 0.25)) + np.arange(len(edges) - 1)


def _strike_out(pixels: Pixels, unused: Beds, edges: Floats, scale: float) -> None:
    rows = unused.touched(edges)
    slant = (_row_numbers(edges)[rows, None] + np.arange(pixels.shape[1])) % round(7 * scale)
    faded = pixels[rows]
    cored = faded != 0
    faded.view(np.uint8)[:, 3::4] //= 3
    faded[cored & (slant < scale)] = _packed(rgb("#808080"))
    pixels[rows] = faded


def _bands(ends: Floats, colours: Pixels, width: int) -> Pixels:
    """Rows of bands that end at those shares of the width. The rest of a row is clear."""
    stops = np.zeros((len(ends), ends.shape[1] + 2), np.intp)
    stops[:, 1:-1], stops[:, -1] = np.minimum(np.fmax(ends, 0) * width + 0.5, width), width
    paints = np.zeros((len(ends), ends.shape[1] + 1), np.uint32)
    paints[:, :-1] = colours[..., : ends.shape[1]]
    return np.repeat(paints.ravel(), np.diff(stops).ravel()).reshape(-1, width)


@lru_cache(maxsize=8)
def _colours(legend: Legend) -> Pixels:
    """With a clear one last, for the code -1."""
    return np.array([*(_packed(rgb(entry.colour)) for entry in legend), 0], np.uint32)


@lru_cache(maxsize=32)
def _strips(legend: Legend, width: int, size: int) -> Pixels:
    """(facies, tile's rows, width), with a clear strip last."""
    strips = np.zeros((len(legend) + 1, size, width), np.uint32)
    for strip, entry in zip(strips, legend, strict=False):
        colour = rgb(entry.colour)
        ink = 0 if colour @ (0.3, 0.6, 0.1) > 75 else 255
        cover = 0.42 * pattern_tile(entry.pattern or "none", size)[..., None]
        strip[:] = _packed(colour + cover * (ink - colour))[:, np.arange(width) % size]
    return strips
