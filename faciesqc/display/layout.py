"""Which tracks a well's plot has, and their scales. A project keeps it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator

from faciesqc.base.arrays import Floats
from faciesqc.base.settings import Settings
from faciesqc.display.ticks import round_step
from faciesqc.wells.derived import curve_in_units
from faciesqc.wells.families import Aliases, family_of, is_logarithmic
from faciesqc.wells.well import Curve, Well

Kind = Literal[
    "curves",
    "core",
    "before",
    "after",
    "kept",
    "probabilities",
    "confidence",
    "mismatch",
    "out_of_range",
]
Fill = Literal["none", "left", "gamma", "crossover"]

TITLES: dict[Kind, str] = {
    "curves": "Curves",
    "core": "Core",
    "before": "Unsmoothed",
    "after": "Predicted",
    "kept": "Kept models",
    "probabilities": "Probabilities",
    "confidence": "Confidence",
    "mismatch": "Mismatch",
    "out_of_range": "Out of range",
}
CURVES_PER_TRACK = 4

_WIDTHS: dict[Kind, float] = {
    "curves": 1,
    "probabilities": 0.8,
    "mismatch": 0.2,
    "out_of_range": 0.2,
}
_GREEN, _RED, _BLUE, _PURPLE, _TEAL = "#1b7a34", "#c62828", "#1565c0", "#8e24aa", "#00838f"
_BROWN, _GREY = "#a05a00", "#555555"
_COLOURS = {"GR": _GREEN, "RDEP": _RED, "RMED": _BLUE, "RHOB": _RED, "DPHI": _RED, "NPHI": _BLUE}
_COLOURS |= {"CALI": _GREY, "BS": _BROWN, "SP": _BLUE, "PEF": _PURPLE, "DTC": _TEAL}

# The triple combo, from left to right. Each family after the first joins only if it is an input.
_GROUPS = (
    ("GR", "CGR", "SP", "CALI"),
    ("TH", "U", "K"),
    ("RDEP", "RMED", "RSHA", "RXO"),
    ("NPHI", "RHOB", "DPHI"),
    ("RHOMAA", "UMAA"),
)
_MOST_CURVE_TRACKS = 6


class Scale(Settings):
    """How one curve is drawn: its values at the track's edges, in its family's unit."""

    curve: str
    left: float
    right: float
    logarithmic: bool = False
    colour: str = Field(_GREY, pattern=r"^#[0-9a-fA-F]{6}$")

    @model_validator(mode="after")
    def _drawable(self) -> Self:
        if self.left == self.right:
            raise ValueError(f"The two ends of the scale of {self.curve} must differ")
        if self.logarithmic and min(self.left, self.right) <= 0:
            raise ValueError(f"Both ends of the logarithmic scale of {self.curve} must be above 0")
        return self

    def across(self, values: Floats) -> Floats:
        """From 0 at the left edge to 1 at the right. What is off the scale lies on its edge."""
        left, right = self.left, self.right
        if self.logarithmic:
            values = np.log(np.maximum(values, min(left, right)))
            left, right = np.log(left), np.log(right)
        return np.minimum(np.maximum((values - left) / (right - left), 0.0), 1.0)

    def grid(self) -> tuple[Floats, Floats]:
        """Where the major and the minor grid lines lie, as `across` gives it."""
        if not self.logarithmic:
            return np.array([0.5]), np.array([0.25, 0.75])
        low, high = np.log10(sorted((self.left, self.right)))
        decades = 10.0 ** np.arange(np.floor(low), np.ceil(high) + 1)
        major, minor = self.across(decades), self.across(np.outer(decades, range(2, 10)).ravel())
        return major[(major > 0) & (major < 1)], minor[(minor > 0) & (minor < 1)]


class Track(Settings):
    """`fill` follows the first curve; a crossover lies between the first and the second."""

    kind: Kind
    scales: tuple[Scale, ...] = Field((), max_length=CURVES_PER_TRACK)
    fill: Fill = "none"
    width: float = Field(1.0, ge=0.1, le=10)  # relative to the other tracks

    @classmethod
    def of(cls, kind: Kind, scales: Sequence[Scale] = (), fill: Fill = "none") -> Self:
        """At the usual width of its kind."""
        return cls(kind=kind, scales=tuple(scales), fill=fill, width=_WIDTHS.get(kind, 0.5))

    @property
    def title(self) -> str:
        return ", ".join(scale.curve for scale in self.scales) or TITLES[self.kind]


class TrackLayout(Settings):
    """The tracks from left to right."""

    tracks: tuple[Track, ...] = ()

    def inserted(self, place: int, track: Track) -> Self:
        return self.but(tracks=(*self.tracks[:place], track, *self.tracks[place:]))

    def removed(self, place: int) -> Self:
        return self.but(tracks=self.tracks[:place] + self.tracks[place + 1 :])

    def replaced(self, place: int, track: Track) -> Self:
        return self.removed(place).inserted(place, track)

    def moved(self, place: int, to: int) -> Self:
        return self.removed(place).inserted(to, self.tracks[place])


def default_layout(wells: Sequence[Well], curves: Sequence[str], aliases: Aliases) -> TrackLayout:
    """The inputs, grouped as the trade does; then the core, the prediction and its checks."""
    return _default_layout(tuple(wells), tuple(curves), aliases)


# Cached, as every edit makes a new study, which asks again.
@lru_cache(maxsize=1)
def _default_layout(
    wells: tuple[Well, ...], curves: tuple[str, ...], aliases: Aliases
) -> TrackLayout:
    names = list(curves)
    kin = {_family(name, aliases) for name in names}
    # A plot is not read without gamma ray, nor neutron without density.
    for usual in ("GR", "RHOB") if "NPHI" in kin and "DPHI" not in kin else ("GR",):
        if usual not in kin and _found(wells, usual, aliases):
            names.append(usual)
    groups = [
        [name for family in group for name in names if _family(name, aliases) == family]
        for group in _GROUPS
    ]
    rest = [name for name in names if not any(name in group for group in groups)]
    groups += [rest[k : k + 3] for k in range(0, len(rest), 3)]
    logs = [curve_track(wells, group[:CURVES_PER_TRACK], aliases) for group in groups if group]
    others = [Track.of(kind) for kind in TITLES if kind != "curves"]
    return TrackLayout(tracks=(*logs[:_MOST_CURVE_TRACKS], *others))


def curve_track(wells: Sequence[Well], curves: Sequence[str], aliases: Aliases) -> Track:
    """Those curves in one track, with the usual scales, colours and fill."""
    kin = [_family(name, aliases) for name in curves]
    scales: list[Scale] = []
    for name in curves:
        scales.append(default_scale(wells, name, aliases, [scale.colour for scale in scales]))
    if kin[:2] in (["NPHI", "RHOB"], ["NPHI", "DPHI"]):
        return Track.of("curves", scales, "crossover")
    return Track.of("curves", scales, "gamma" if kin[0] in ("GR", "CGR") else "none")


def default_scale(
    wells: Sequence[Well], name: str, aliases: Aliases, taken: Sequence[str] = ()
) -> Scale:
    """The family's scale where it suits the readings, in a colour that is not `taken`."""
    family, found = family_of(name, aliases), _found(wells, name, aliases)
    wanted = _COLOURS.get(_family(name, aliases), _PURPLE)
    colours = cycle((wanted, _TEAL, _BROWN, _GREY, _BLUE, _RED, _GREEN))
    colour = next(colour for colour in colours if colour not in taken)
    logarithmic = bool(found) and is_logarithmic(found[0], family)
    values = np.concatenate([[], *(c.values[:: 1 + len(c.values) // 2000] for c in found)])
    values = values[np.isfinite(values)]
    left, right = (0.2, 2000.0) if logarithmic else _round_span(values)
    if family and family.scale and not family.logarithmic:
        low, high = sorted(family.scale)
        # Neutron and density keep the scales on which they overlie in water-filled limestone.
        paired = family.name in ("NPHI", "RHOB", "DPHI")
        if paired or ((values < low) | (values > high)).sum() <= 0.05 * len(values):
            left, right = family.scale
        elif family.scale[0] > family.scale[1]:
            left, right = right, left
    return Scale(curve=name, left=left, right=right, logarithmic=logarithmic, colour=colour)


def _family(name: str, aliases: Aliases) -> str:
    family = family_of(name, aliases)
    return family.name if family else ""


def _found(wells: Sequence[Well], name: str, aliases: Aliases) -> list[Curve]:
    """The curve in a few wells across the field, which is enough to choose a scale."""
    spread = 1 + len(wells) // 8
    for some in (wells[::spread], wells):
        curves = (curve_in_units(well, name, aliases) for well in some)
        if found := [curve for curve in curves if curve and not curve.is_text]:
            return found
    return []


def _round_span(values: Floats) -> tuple[float, float]:
    low, high = np.percentile(values, [1, 99]).tolist() if len(values) else (0.0, 1.0)
    if high - low <= 1e-6 * abs(high):
        low, high = low - max(1, abs(low) / 10), high + max(1, abs(high) / 10)
    step = round_step((high - low) / 6)
    ends = np.floor(low / step) * step, np.ceil(high / step) * step
    return float(f"{ends[0]:.10g}") + 0.0, float(f"{ends[1]:.10g}") + 0.0
