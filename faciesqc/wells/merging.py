"""Several files of one well become one well. Unrelated wells that share a name stay apart."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from faciesqc.base.arrays import Array, Floats
from faciesqc.wells.families import family_of, unit_factor
from faciesqc.wells.names import identifier, match_name
from faciesqc.wells.picks import TOLERANCE
from faciesqc.wells.units import DepthUnit, depth_factor
from faciesqc.wells.well import Curve, Well

_PLACE_LINES = ("FLD", "LATI", "LONG", "CNTY", "STAT")
_SPLICE = 20  # steps, within which one run starts where another ends
_LEAST_SHARED = 20  # samples, to judge whether two curves are of the same rock


def well_keys(well: Well) -> list[str]:
    """Two parts can be of one well only if they share one of these."""
    names = [name for name in (well.name, well.uwi if len(well.uwi) > 5 else "") if name]
    squeezed = ["".join(filter(str.isalnum, name.casefold())) for name in names]
    return [*squeezed, *map(identifier, names)]


def grouped(parts: Sequence[Well]) -> list[list[Well]]:
    """The parts of each well, in the order in which they came."""
    groups: list[list[Well]] = []
    by_key: dict[str, list[list[Well]]] = {}
    for part in parts:
        near = {id(g): g for key in well_keys(part) for g in by_key.get(key, [])}
        group = next((g for g in near.values() if _belongs(part, g)), None)
        if group is None:
            groups.append(group := [])
        group.append(part)
        for key in well_keys(part):
            by_key.setdefault(key, []).append(group)
    return groups


def _belongs(part: Well, group: list[Well]) -> bool:
    verdicts = [_same_well(part, other) for other in group]
    return False not in verdicts and True in verdicts


def _same_well(one: Well, other: Well) -> bool | None:
    """None where nothing speaks for it or against it."""
    if one.uwi and other.uwi:
        if not match_name(one.uwi, [other.uwi]):
            return False
        if len(one.uwi) > 5 and match_name(one.name, [other.name]):
            return True
    if one.sources == other.sources and one.name == other.name:
        return True
    likeness = _likeness(one, other)
    if likeness is not None:
        return likeness > 0.7
    if one.uwi and other.uwi and len(one.uwi) > 5:
        return True
    places = [{h.mnemonic.upper(): h.value.casefold() for h in w.header} for w in (one, other)]
    if any(len({place.get(key) or None for place in places} - {None}) > 1 for key in _PLACE_LINES):
        return False
    if not any(match_name(a, [other.name, other.uwi]) for a in (one.name, one.uwi) if a):
        return None
    # Many wells are called 1. Two files of that name are one well only if each adds to the other.
    if len(identifier(one.name)) > 3:
        return True
    depth = other.depth * depth_factor(other.depth_unit, one.depth_unit)
    overlap = depth[0] < one.depth[-1] and one.depth[0] < depth[-1]
    if min(abs(depth[0] - one.depth[-1]), abs(one.depth[0] - depth[-1])) < _SPLICE * one.step:
        return True
    return True if overlap and not _shared_logs(one, other) else None


def _shared_logs(one: Well, other: Well) -> list[tuple[Curve, Curve]]:
    pairs = [(curve, other.curve(curve.name)) for curve in one.curves if not curve.is_text]
    families = [family_of(curve.name) for curve, _ in pairs]
    return [
        (curve, twin)
        for (curve, twin), family in zip(pairs, families, strict=True)
        if twin and not twin.is_text and (family is None or family.is_log)
    ]


def _likeness(one: Well, other: Well) -> float | None:
    """How well the logs that both have agree where both have them: two runs in one hole do."""
    found = []
    for curve, twin in _shared_logs(one, other):
        theirs = _resampled(other, twin, one.depth, one.depth_unit)
        both = np.isfinite(curve.values) & np.isfinite(theirs)
        # A short overlap is a splice, where one run is often still in casing.
        least = max(_LEAST_SHARED, 0.3 * min(np.isfinite(c.values).sum() for c in (curve, twin)))
        if both.sum() >= least and curve.values[both].std() and theirs[both].std():
            found.append(float(np.corrcoef(curve.values[both], theirs[both])[0, 1]))
    return max(found, default=None)


def merged(parts: Sequence[Well]) -> Well:
    """On the grid of the part with most readings, which the others extend and fill."""
    main, *others = sorted(parts, key=lambda part: -len(part.depth) * len(part.curves))
    if not others:
        return main
    unit = next((part.depth_unit for part in (main, *others) if part.depth_unit), None)
    depth = main.depth
    for part in others:
        theirs = part.depth * depth_factor(part.depth_unit, unit)
        top, base = Well("", depth, unit, ()).edges
        nearest = np.maximum(np.searchsorted(top, theirs, side="right") - 1, 0)
        depth = np.union1d(depth, theirs[(theirs < top[0]) | (theirs > base[nearest])])
    curves: dict[str, Curve] = {}
    for part in (main, *others):
        for curve in part.curves:
            new = replace(curve, values=_resampled(part, curve, depth, unit))
            old = curves.setdefault(curve.name.casefold(), new)
            if old is not new:
                curves[curve.name.casefold()] = _spliced(old, new)
    header = {
        (h.section, h.mnemonic or h.value): h for p in (*others, main) for h in p.header if h.value
    }
    return Well(
        name=parts[0].name,
        depth=depth,
        depth_unit=unit,
        curves=tuple(curves.values()),
        uwi=next((part.uwi for part in parts if part.uwi), ""),
        header=tuple(header.values()),
        sources=tuple(dict.fromkeys(name for part in parts for name in part.sources)),
    )


def _spliced(old: Curve, new: Curve) -> Curve:
    """The old readings, with the new in their gaps, in the old unit."""
    if old.is_text or new.is_text:
        gaps = np.equal(old.values, np.array(None)) if old.is_text == new.is_text else False
        return replace(old, values=np.where(gaps, new.values, old.values).astype(old.values.dtype))
    if not np.isfinite(old.values).any():
        return new
    family = family_of(old.name)
    factor = unit_factor(new, family) / unit_factor(old, family)
    return replace(old, values=np.where(np.isnan(old.values), new.values * factor, old.values))


def _resampled(well: Well, curve: Curve, depth: Floats, unit: DepthUnit | None) -> Array:
    """A gap is never bridged, and words and codes are never interpolated."""
    own, values = well.depth * depth_factor(well.depth_unit, unit), curve.values
    above = (np.searchsorted(own, depth + TOLERANCE, side="right") - 1).clip(0)
    below = np.minimum(above + 1, len(own) - 1)
    exact = np.abs(depth - own[above]) <= TOLERANCE
    between = (depth > own[above]) & (below > above) & well.joined[below]
    share = (depth - own[above]) / np.where(below > above, own[below] - own[above], 1)
    if curve.is_text or not (values % 1 > 0).any():
        inside = values[np.where(share > 0.5, below, above)]
    else:
        inside = values[above] + share * (values[below] - values[above])
    missing = np.array(None if curve.is_text else np.nan)
    return np.where(exact, values[above], np.where(between, inside, missing))
