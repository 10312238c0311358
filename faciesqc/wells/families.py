"""Curve families: which mnemonics measure the same thing, and in which unit it is used."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated

import numpy as np
from pydantic import AfterValidator

from faciesqc.base.arrays import Bools, Floats
from faciesqc.wells.well import Curve, Well


def _family_name(name: str) -> str:
    """A family, as its own name or any of its mnemonics spells it."""
    if name and _plain(name) not in _LISTED:
        raise ValueError(f"there is no family {name}. Choose from {', '.join(_FAMILIES)}")
    return name and _LISTED[_plain(name)][0].name


Aliases = tuple[tuple[str, Annotated[str, AfterValidator(_family_name)]], ...]
"""The user's (mnemonic, family) pairs. They win over the table; an empty family means none."""


_LEAST_RUN = 0.2  # the share of its readings that another run must add
_LOG10 = re.compile(r"(?i)^(log|lg)(10)?(?![a-z]{5})|(log|[_ ]lg)(10)?\)?$")


@dataclass(frozen=True, eq=False)
class Family:
    """A row of `resources/families.toml`, which explains the fields."""

    name: str
    title: str
    aliases: list[str]
    role: str = "log"
    unit: str = ""
    units: Mapping[str, float] | None = None
    usual: tuple[float, float] | None = None
    possible: tuple[float, float] | None = None
    scale: tuple[float, float] | None = None
    logarithmic: bool = False

    @property
    def is_log(self) -> bool:
        """Whether it measures the rock."""
        return self.role in ("log", "relative")


def _plain(mnemonic: str) -> str:
    return re.sub(r"[\s_-]", "", mnemonic).upper()


# Read on import: families are compared by identity, and two threads would each make their own.
_TABLE = tomllib.loads(files("faciesqc.resources").joinpath("families.toml").read_text("utf-8"))
_FAMILIES = {name: Family(name, **row) for name, row in _TABLE.items()}
_LISTED = {
    _plain(alias): (family, rank)
    for family in _FAMILIES.values()
    for rank, alias in enumerate([family.name, *family.aliases])
}


def families() -> dict[str, Family]:
    return _FAMILIES


def says_log10(text: str) -> bool:
    """Whether a name or a unit says that its values are logarithms, as `ILD_log10` does."""
    return _LOG10.search(text) is not None


@cache
def _ranked_family(mnemonic: str, aliases: Aliases) -> tuple[Family | None, int]:
    own = {_plain(alias): name for alias, name in aliases}
    # A run number or a word for an edit does not change what a curve measures.
    stem = re.sub(
        r"(?i)(:\d+|[_ ](\d|ed|edit|edited|corr|raw|final|norm|merged?|spliced?|comp))$",
        "",
        mnemonic,
    )
    for penalty, key in ((0, _plain(mnemonic)), (1000, _plain(stem))):
        if key in own:
            return families().get(own[key]), penalty - 1
        if key in _LISTED:
            family, rank = _LISTED[key]
            return family, penalty + rank
    if says_log10(mnemonic):
        linear, rank = _ranked_family(_LOG10.sub("", mnemonic).strip("()_ "), aliases)
        if linear and linear.logarithmic:
            return linear, 2000 + rank
    return None, 0


def family_of(mnemonic: str, aliases: Aliases = ()) -> Family | None:
    return _ranked_family(mnemonic, aliases)[0]


def find_curve(well: Well, name: str, aliases: Aliases = ()) -> Curve | None:
    """The well's curve of that name or, where it has no readings, the best of its family."""
    if (exact := well.curve(name)) is not None and _readings(exact):
        return exact
    family = family_of(name, aliases)
    kin = [c for c in well.curves if family and family_of(c.name, aliases) is family]
    counts = {curve: _readings(curve) for curve in kin}
    # The table's order of preference decides, among the curves that cover most of the well.
    full = [curve for curve in kin if counts[curve] > max(counts.values()) / 2]
    return min(full, key=lambda curve: _ranked_family(curve.name, aliases)[1], default=None)


def runs_of(well: Well, curve: Curve, aliases: Aliases = ()) -> list[tuple[Curve, Bools]]:
    """Curves of its family that carry on above or below it, as other runs do, with those rows."""
    family = family_of(curve.name, aliases)
    kin = [c for c in well.curves if not c.is_text and family_of(c.name, aliases) is family]
    if not (family and family.unit) or len(kin) < 2:
        return []
    found, covered = [], np.zeros(len(well.depth), bool)
    for run in sorted(kin, key=lambda c: (c is not curve, _ranked_family(c.name, aliases)[1])):
        logged = np.isfinite(run.values)
        # Tools of one run sit metres apart, and so start a few samples apart.
        if run is curve or (logged & ~covered).sum() > _LEAST_RUN * logged.sum():
            found.append((run, logged & ~covered))
            covered[logged.argmax() : len(logged) - logged[::-1].argmax()] = True
    return found[1:]


def unit_factor(curve: Curve, family: Family | None) -> float:
    """What takes a curve to its family's unit. Where unit and values disagree, the values win."""
    if family is None or not family.units or family.usual is None:
        return 1.0
    factor, values = _stated_factor(curve, family.units), curve.values
    size = np.abs(values[np.isfinite(values) & (values != 0)])
    if not len(size):
        return factor
    # The upper quartile, as tight rock in percent has a median that looks like a fraction.
    typical, (low, high) = np.quantile(size[:: 1 + len(size) // 2000], 0.75), family.usual
    fitting = (f for f in (factor, 1.0, *family.units.values()) if low <= typical * f <= high)
    return next(fitting, factor)


def _stated_factor(curve: Curve, units: Mapping[str, float]) -> float:
    return units.get(re.sub(r"[\s.]", "", curve.unit).lower(), 1.0)


def harmonised(curve: Curve, family: Family | None) -> tuple[Floats, str | None]:
    """The values in the family's unit, and a note where they disagreed with the stated unit."""
    if family and family.logarithmic:
        return _resistivity(curve)
    factor, note = unit_factor(curve, family), None
    if family and family.units and family.usual and factor != _stated_factor(curve, family.units):
        unit = next(unit for unit, f in family.units.items() if f == factor)
        marked = f"is marked {curve.unit}" if curve.unit.strip("_:- ") else "has no unit"
        note = f"{curve.name} {marked}, but its values are in {unit}, and were read so."
    return (curve.values if factor == 1 else curve.values * factor), note


def _resistivity(curve: Curve) -> tuple[Floats, str | None]:
    """In ohm.m, from values that may be in log10."""
    known = curve.values[np.isfinite(curve.values)]
    if not len(known):
        return curve.values, None
    said = says_log10(curve.name) or says_log10(curve.unit)
    some = known[:: 1 + len(known) // 2000]
    # Logarithms go below zero by many different amounts; a null, by one.
    low, high = np.quantile(np.unique(some), 0.02), np.quantile(some, 0.9)
    in_log10 = high < 5 and (said or -4 < low < min(high, 0))
    note = (
        f"{curve.name} has values that are in {'log10' if in_log10 else 'ohm.m'}, and were read so."
    )
    values = 10 ** curve.values.clip(-30, 30) if in_log10 else curve.values
    return values, None if said == in_log10 else note


def is_logarithmic(curve: Curve, family: Family | None) -> bool:
    """Whether a curve from `curve_in_units` is used in log10: a resistivity that is not yet."""
    if family:
        return family.logarithmic and not says_log10(curve.unit)
    return "ohm" in curve.unit.lower() and not (says_log10(curve.name) or says_log10(curve.unit))


def _readings(curve: Curve) -> int:
    return 0 if curve.is_text else int(np.isfinite(curve.values).sum())
