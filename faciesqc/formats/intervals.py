"""From a file's rows to one well's picks: intervals, tops, or one label per sample."""

import numpy as np

from faciesqc.base.arrays import Floats, Ints, Texts
from faciesqc.base.errors import InputError
from faciesqc.formats.contents import PickList, counted
from faciesqc.wells.picks import TOLERANCE, Picks
from faciesqc.wells.units import DepthUnit
from faciesqc.wells.well import sample_edges

ROUNDING = 0.011
"""An overlap no larger than this comes from rounding the depths."""


def is_regular(depth: Floats) -> bool:
    """Whether most depths are one step apart, as samples are and contacts are not."""
    spacing = np.diff(np.unique(depth[np.isfinite(depth)]))
    if len(spacing) < 2:
        return False
    return bool(np.isclose(spacing, np.median(spacing), rtol=0.1).mean() > 0.7)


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
    elif may_be_samples and is_regular(top) and (known[1:] & (label[1:] == label[:-1])).any():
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
            k = clash[0]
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
        notes.append(
            f"Left out {counted(int(thin.sum()), 'pick')} of no thickness, from row {lines[thin][0]}."
        )
    kept = known & ~thin
    picks = Picks(well, top[kept], base[kept], label[kept], unit)
    where = [f"{place}, row {line}" for line in lines[kept]] if _overlaps(picks) else []
    picks, rows = without_overlaps(picks, is_core, where, notes)
    return PickList(picks, is_core, place, lines[kept][rows])


def _overlaps(picks: Picks) -> bool:
    return bool((picks.top[1:] < picks.base[:-1]).any())


def _same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def without_overlaps(
    picks: Picks, is_core: bool, where: list[str], notes: list[str]
) -> tuple[Picks, Ints]:
    """From intervals in order of their tops, and which were kept. Core may not contradict itself.

    Zones nest, as a formation does in its group, so a zone ends where the next one starts.
    """
    if not _overlaps(picks):
        return picks, np.arange(len(picks))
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
        if is_core and overlap > 0 and np.isfinite(base[last]) and base[last] - top[k] > ROUNDING:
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
    return Picks(picks.well, top, base, label, picks.depth_unit).take(np.array(kept)), np.array(
        kept
    )
