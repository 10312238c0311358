"""Picks are matched to wells and to their depths. Whatever does not match is reported."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from faciesqc.base.arrays import Bools
from faciesqc.formats.contents import PickList, counted
from faciesqc.formats.intervals import without_overlaps
from faciesqc.wells.families import family_of
from faciesqc.wells.findings import Finding
from faciesqc.wells.legend import label_key
from faciesqc.wells.names import match_name, name_within
from faciesqc.wells.picks import Picks
from faciesqc.wells.units import DepthUnit, depth_factor
from faciesqc.wells.well import Well


def matched_picks(
    lists: Sequence[PickList], wells: Sequence[Well], before: Sequence[Picks], found: list[Finding]
) -> tuple[Picks, ...]:
    """One `Picks` per well, in its name and unit. New picks replace older ones at their depths."""
    # A well goes by its name and its UWI, and failing those, by its files' names.
    known = {well.uwi: well for well in wells if well.uwi} | {well.name: well for well in wells}
    stems = Counter(name.rpartition(".")[0] for well in wells for name in well.sources)
    filed = {s: w for w in wells for name in w.sources if stems[s := name.rpartition(".")[0]] == 1}
    pairs: dict[tuple[str, str | None], list[tuple[PickList, Well]]] = defaultdict(list)
    strays: dict[str, list[PickList]] = defaultdict(list)
    for listed in filter(lambda listed: listed.picks, lists):
        well = _well_of(listed, known) or _well_of(listed, filed)
        if well is None and not listed.picks.well and len(wells) == 1:
            well = wells[0]
        if well is None:
            strays[listed.place].append(listed)
        else:
            pairs[listed.place, well.depth_unit].append((listed, well))
    found += [_unmatched(unused, wells) for unused in strays.values()]
    by_well: dict[Well, list[PickList]] = defaultdict(list)
    for of_file in pairs.values():
        for listed, well in _with_unit(of_file, found):
            by_well[well].append(_placed(listed, well, found))
    result = {picks.well: picks for picks in before}
    for well, own in by_well.items():
        new, old = _joined(own, found), result.get(well.name)
        result[well.name] = _replacing(new, old, own[0].is_core) if old else new
    return tuple(result[well.name] for well in wells if well.name in result)


def _replacing(new: Picks, old: Picks, is_core: bool) -> Picks:
    """An open last pick of core says nothing of the older core under it."""
    return (new.take(np.isfinite(new.base)) if is_core else new).over(old)


def _well_of(listed: PickList, wells: dict[str, Well]) -> Well | None:
    name, names = listed.picks.well, tuple(wells)
    if name in wells:
        return wells[name]
    tries = [match_name(text, names) for text in (name, *listed.other_names) if text]
    tries += [] if name else [name_within(text, names) for text in listed.other_names]
    return next((wells[match] for match in tries if match), None)


def _rows(listed: PickList, which: Bools | slice = slice(None)) -> str:
    if listed.lines is None or not len(lines := np.unique(listed.lines[which])):
        return listed.place
    spans = np.split(lines, np.flatnonzero(np.diff(lines) > 1) + 1)
    words = [f"{span[0]} to {span[-1]}" if len(span) > 1 else str(span[0]) for span in spans]
    more = " and more" * (len(words) > 4)
    return f"{listed.place}, row{'s' * (len(lines) > 1)} {', '.join(words[:4])}{more}"


def _some(names: Sequence[str], most: int = 6) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def _unmatched(lists: Sequence[PickList], wells: Sequence[Well]) -> Finding:
    """Of one file."""
    first, names = lists[0], [listed.picks.well for listed in lists if listed.picks.well]
    if names:
        cause = f"no logs were loaded for the well{'s' * (len(names) > 1)} {_some(names, 12)}"
        loaded = _some([well.name for well in wells]) or "there are none yet"
        mend = f"Load the logs first, or spell the names as they do ({loaded})."
    else:
        cause, mend = "no well is named", "Add a well column, or name the well (--well)."
    lines = [listed.lines for listed in lists if listed.lines is not None]
    rows = _rows(replace(first, lines=np.concatenate(lines) if lines else None))
    count = counted(sum(len(listed.picks) for listed in lists), "pick")
    return Finding(
        kind="unmatched_well",
        level="warning" if first.is_core else "note",
        well=names[0] if len(names) == 1 else None,
        message=f"{rows}: {cause}, so {count} went unused. {mend}",
    )


def _with_unit(
    pairs: list[tuple[PickList, Well]], found: list[Finding]
) -> list[tuple[PickList, Well]]:
    """A file that states no unit is in the logs' unit, unless it meets them only in the other."""
    first, well = pairs[0]
    if first.picks.depth_unit or not well.depth_unit:
        return pairs
    other: DepthUnit = "ft" if well.depth_unit == "m" else "m"

    def inside(factor: float) -> Bools:
        tops = [(listed.picks.top * factor, _logged(well)) for listed, well in pairs]
        return np.concatenate([(top >= span[0]) & (top <= span[1]) for top, span in tops])

    as_given = inside(1)
    if as_given.mean() >= 0.5 or len(as_given) < 2:
        return pairs
    converted = inside(depth_factor(other, well.depth_unit))
    # Tops are often listed from the surface, far above the logs.
    if converted.mean() < (0.9 if first.is_core or as_given.any() else 0.3):
        return pairs
    message = (
        f"{first.place} states no depth unit. It meets the logs only in {other}, and was read so."
    )
    found.append(Finding(kind="unit", well=well.name if len(pairs) == 1 else None, message=message))
    return [(replace(x, picks=replace(x.picks, depth_unit=other)), well) for x, well in pairs]


def _logged(well: Well) -> tuple[float, float]:
    """From the first reading to the last. A grid may start at the surface, far above them."""
    logs = [c for c in well.curves if (f := family_of(c.name)) and f.is_log and not c.is_text]
    depth = well.depth[np.isfinite([c.values for c in logs]).any(axis=0)] if logs else well.depth
    return (depth[0], depth[-1]) if len(depth) else (well.depth[0], well.depth[-1])


def _placed(listed: PickList, well: Well, found: list[Finding]) -> PickList:
    picks = replace(listed.picks, well=well.name).in_unit(well.depth_unit)
    lost = (picks.base <= well.depth[0]) | (picks.top > well.depth[-1])
    if listed.is_core and lost.any():
        message = (
            f"{_rows(listed, lost)}: the logs of {well.name} run from {well.depth[0]:g} to "
            f"{well.depth[-1]:g}, and miss {counted(int(lost.sum()), 'pick')}."
        )
        found.append(Finding(kind="picks_outside_logs", well=well.name, message=message))
    if listed.is_core and np.isinf(picks.base[-1]):
        message = (
            f"{listed.place}: the last pick of {well.name}, {picks.label[-1]} at "
            f"{picks.top[-1]:g}, has no base, and is not used. Close it with a row that has a "
            "depth and no facies."
        )
        found.append(Finding(kind="open_pick", level="note", well=well.name, message=message))
    return replace(listed, picks=picks)


def _joined(lists: Sequence[PickList], found: list[Finding]) -> Picks:
    first = lists[0]
    if len(lists) == 1:
        return first.picks
    rows = sorted(
        (*pick, listed.place + ("" if listed.lines is None else f", row {listed.lines[k]}"))
        for listed in lists
        for k, pick in enumerate(listed.picks)
    )
    picks = Picks.of(first.picks.well, [row[:3] for row in rows], first.picks.depth_unit)
    notes: list[str] = []
    picks, _ = without_overlaps(picks, first.is_core, [row[3] for row in rows], notes)
    found += [Finding(kind="repair", level="note", well=picks.well, message=note) for note in notes]
    return picks


def same_spelling(wells: Sequence[Picks], found: list[Finding]) -> tuple[Picks, ...]:
    """Labels that differ only in letter case or spacing take their commonest spelling."""
    usual: dict[str, str] = {}
    counts = Counter(label for picks in wells for label in picks.label)
    spelt = {label: usual.setdefault(label_key(label), label) for label, _ in counts.most_common()}
    changes = {old: new for old, new in spelt.items() if old != new}
    found += [
        Finding(kind="repair", level="note", message=f"The label {old} was read as {new}.")
        for old, new in changes.items()
    ]
    return tuple(picks.relabelled(changes) if changes else picks for picks in wells)
