"""From a file's rows to one well's picks: intervals, tops, or one label per sample."""

from dataclasses import replace

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints, Texts
from faciesqc.base.errors import InputError
from faciesqc.formats.contents import PickList, counted
from faciesqc.wells.legend import label_key
from faciesqc.wells.picks import TOLERANCE, Picks
from faciesqc.wells.units import DepthUnit
from faciesqc.wells.well import sample_edges

ROUNDING = 0.011
"""An overlap no larger than this comes from rounding the depths."""


def is_regular(depth: Floats, within: float = 0.1) -> bool:
    """Whether most depths are one step apart, as samples are and contacts are not."""
    spacing = np.diff(np.unique(depth[np.isfinite(depth)]))
    if len(spacing) < 2:
        return False
    return bool(np.isclose(spacing, np.median(spacing), rtol=within).mean() > 0.7)


def _are_samples(depth: Floats, label: Texts, known: Bools) -> bool:
    """A list of contacts has uneven steps and seldom repeats a label. Plugs are nearly even."""
    repeats = (known[1:] & (label[1:] == label[:-1])).sum()
    plugs = repeats > max(5, 0.5 * known.sum()) and is_regular(depth, 0.4)
    return bool(plugs or (repeats and is_regular(depth)))


def pick_list(
    well: str,
    top: Floats,
    base: Floats | None,
    label: Texts,
    unit: DepthUnit | None,
    is_core: bool,
    place: str,
    lines: Ints,
    notes: list[str],
    may_be_samples: bool = False,
) -> PickList:
    """With no `base`, a pick runs down to the next row; or, among samples, halfway to each."""
    order = np.argsort(top, kind="stable")
    top, label, lines = top[order], label[order], lines[order]
    following = np.r_[top[1:], np.inf]
    known = np.not_equal(label, np.array(None))
    if base is not None:
        base = np.where(np.isnan(base[order]), following, base[order])
    elif may_be_samples and _are_samples(top, label, known):
        depth, first = np.unique(top, return_index=True)
        if len(depth) < len(top):
            notes.append(f"Left out {counted(len(top) - len(depth), 'row')} at a repeated depth.")
        return PickList(
            Picks.from_samples(well, sample_edges(depth), label[first], unit), is_core, place
        )
    else:
        base = following
        twice = np.flatnonzero((top[1:] == top[:-1]) & known[1:] & known[:-1])
        if is_core and (clash := [k for k in twice if not _same(label[k], label[k + 1])]):
            k = int(clash[0])
            raise InputError(
                f"{place}, rows {lines[k]} and {lines[k + 1]}: both {label[k]} and {label[k + 1]} "
                f"start at {top[k]:g}. Remove one, or name the well of each row."
            )
    if (upside_down := known & (base < top)).any():
        if (upside_down | (base == top) | ~known).all():
            notes.append("Every top lies below its base, so the two columns were swapped.")
            return pick_list(well, base, top, label, unit, is_core, place, lines, notes)
        k = int(upside_down.argmax())
        raise InputError(
            f"{place}, row {lines[k]}: the top, {top[k]:g}, is below the base, {base[k]:g}. "
            "Mend one of them."
        )
    if (thin := known & (base == top)).any():
        count = counted(int(thin.sum()), "pick")
        notes.append(f"Left out {count} of no thickness, from row {lines[thin][0]}.")
    kept = known & ~thin
    picks = Picks(well, top[kept], base[kept], label[kept], unit)
    where = [f"{place}, row {line}" for line in lines[kept]] if _overlaps(picks) else []
    picks, rows = without_overlaps(picks, is_core, where, notes)
    return PickList(picks, is_core, place, lines[kept][rows])


def _overlaps(picks: Picks) -> bool:
    return bool((picks.top[1:] < picks.base[:-1]).any())


def _same(one: str, other: str) -> bool:
    return label_key(one) == label_key(other)


def without_overlaps(
    picks: Picks, is_core: bool, where: list[str], notes: list[str]
) -> tuple[Picks, Ints]:
    """From intervals in order of their tops, and which were kept. Core may not contradict itself.

    Zones nest, as a formation does in its group, and the inner one is kept.
    """
    if not _overlaps(picks):
        return picks, np.arange(len(picks))
    if not is_core:
        return _innermost(picks, where, notes)
    top, base, label = picks.top.copy(), picks.base.copy(), picks.label
    kept, mended = [0], []
    for k in range(1, len(picks)):
        last = kept[-1]
        overlap = min(base[last], base[k]) - top[k]
        if overlap > TOLERANCE:
            mended.append(where[k])
        if overlap > 0 and _same(label[last], label[k]):
            base[last] = max(base[last], base[k])
            continue
        if overlap > 0 and np.isfinite(base[last]) and base[last] - top[k] > ROUNDING:
            raise InputError(
                f"{where[k]}: {label[k]} from {top[k]:g} to {base[k]:g} overlaps {label[last]} "
                f"from {top[last]:g} to {base[last]:g} ({where[last]}). Mend one of them."
            )
        base[last] = min(base[last], top[k])
        if base[last] == top[last]:
            kept.pop()
        kept.append(k)
    if mended:
        notes.append(
            f"Joined or trimmed {counted(len(mended), 'overlapping interval')}, from {mended[0]}."
        )
    rows = np.array(kept)
    return Picks(picks.well, top, base, label, picks.depth_unit).take(rows), rows


def _innermost(zones: Picks, where: list[str], notes: list[str]) -> tuple[Picks, Ints]:
    edges = np.unique(np.r_[zones.top, zones.base])
    first, last = np.searchsorted(edges, [zones.top, zones.base])
    owner = np.full(len(edges), -1)
    for k in np.lexsort((-zones.base, zones.top)):
        owner[first[k] : last[k]] = k
    starts = np.flatnonzero(np.diff(owner, prepend=-2))
    rows = owner[starts[:-1]]
    cut = replace(zones.take(rows), top=edges[starts[:-1]], base=edges[starts[1:]])
    inner = np.flatnonzero(zones.top[1:] < zones.base[:-1] - TOLERANCE)
    if len(inner):
        notes.append(f"Zones overlap from {where[inner[0] + 1]}. The lower or inner one was kept.")
    return cut.take(rows >= 0), rows[rows >= 0]
