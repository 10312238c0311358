"""Core facies and zones that are curves of a log file."""

import re

import numpy as np

from faciesqc.base import limits
from faciesqc.base.arrays import Texts
from faciesqc.base.errors import InputError
from faciesqc.formats.cells import labels
from faciesqc.formats.columns import name_and_unit, role_of
from faciesqc.formats.contents import PickList
from faciesqc.formats.intervals import pick_list
from faciesqc.formats.tables import plainest
from faciesqc.wells.families import family_of
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, Well

CODE_LINE = "FACIES_"
"""In ~Parameter, FACIES_3 gives the facies that the code 3 stands for."""


def is_discrete(curve: Curve) -> bool:
    """Whether it holds words or a few codes, which must never be interpolated."""
    if curve.is_text:
        return True
    known = curve.values[np.isfinite(curve.values)]
    return bool((known == known.round()).all() and len(np.unique(known)) <= limits.FACIES)


def facies_curves(well: Well, name: str | None) -> list[Curve]:
    """The curve of that name; with no name, those that say they hold facies, and do."""
    if name:
        return [curve] if (curve := well.curve(name) or well.curve(name_and_unit(name)[0])) else []
    found = [
        k
        for k, curve in enumerate(well.curves)
        if role_of(curve.name) == "facies" and is_discrete(curve)
    ]
    return [well.curves[k] for k in plainest(found, [curve.name for curve in well.curves])]


def zone_curve(well: Well) -> Curve | None:
    return next((c for c in well.curves if role_of(c.name) == "zone" and is_discrete(c)), None)


def has_logs(well: Well) -> bool:
    """False for a file of codes and positions alone, such as Petrel's discrete logs."""
    return any(map(_is_reading, well.curves))


def _is_reading(curve: Curve) -> bool:
    if curve.is_text or np.isnan(curve.values).all():
        return False
    family = family_of(curve.name)
    return family.role != "position" if family else not is_discrete(curve)


def picks_of(well: Well, curve: Curve, is_core: bool, notes: list[str]) -> PickList:
    place, label = ", ".join(well.sources), _labels(well, curve)
    if has_logs(well):
        picks = Picks.from_samples(well.name, well.edges, label, well.depth_unit)
    else:
        lines = np.arange(len(label))
        listed = pick_list(
            well.name, well.depth, None, label, well.depth_unit, is_core, place, lines, notes, True
        )
        picks = listed.picks.merged()
    stems = () if well.name else tuple(name.rpartition(".")[0] for name in well.sources)
    return PickList(picks, is_core, place, None, (well.uwi, *stems), curve.name)


def _labels(well: Well, curve: Curve) -> Texts:
    if not curve.is_text:
        known = np.unique(curve.values[np.isfinite(curve.values)])
        if len(known) > limits.FACIES:
            raise InputError(
                f"{well.sources[0]}: {curve.name} has {len(known):,} different values, so it is a "
                f"continuous curve and not facies (the limit is {limits.FACIES}). Name the curve "
                "of facies codes (--facies-curve)."
            )
    label = labels(curve.values)
    if curve.name.upper().startswith("FACIES"):
        coded = label.copy()
        for line in well.header:
            if found := re.fullmatch(rf"{CODE_LINE}(-?\d+)", line.mnemonic):
                label[coded == found[1]] = line.value
    return label
