"""Picks are matched to wells and to their depths. Whatever does not match is reported."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from faciesqc.base.arrays import Bools
from faciesqc.formats.contents import PickList, counted
from faciesqc.formats.intervals import without_overlaps
from faciesqc.wells.findings import Finding
from faciesqc.wells.names import match_name, name_within
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Well


def matched_picks(
    lists: Sequence[PickList], wells: Sequence[Well], before: Sequence[Picks], found: list[Finding]
) -> tuple[Picks, ...]:
    """One `Picks` per well, in its name and unit. New picks replace older ones at their depths."""
    # A well goes by its name and its UWI, and failing those, by its files' names.
    known = {well.uwi: well for well in wells if well.uwi} | {well.name: well for well in wells}
    stems = Counter(name.rpartition(".")[0] for well in wells for name in well.sources)
    filed = {s: w for w in wells for name in w.sources if stems[s := name.rpartition(".")[0]] == 1}
    by_well: dict[Well, list[PickList]] = defaultdict(list)
    for listed in lists:
        well = _well_of(listed, known) or _well_of(listed, filed)
        if well is None and not listed.picks.well and len(wells) == 1:
            well = wells[0]
        if well is None:
            found.append(_unmatched(listed, wells))
        elif listed.picks:
            by_well[well].append(_placed(listed, well, found))
    result = {picks.well: picks for picks in before}
    for well, own in by_well.items():
        new = _joined(own, found)
        if old := result.get(well.name):
            new = Picks.of(
                well.name, [*old.painted(new.top[0], new.base[-1], None), *new], new.depth_unit
            )
        result[well.name] = new
    return tuple(result[well.name] for well in wells if well.name in result)


def _well_of(listed: PickList, wells: dict[str, Well]) -> Well | None:
    name, names = listed.picks.well, tuple(wells)
    if name in wells:
        return wells[name]
    tries = [match_name(text, names) for text in (name, *listed.other_names) if text]
    tries += [] if name else [name_within(text, names) for text in listed.other_names]
    return next((wells[match] for match in tries if match), None)


def _rows(listed: PickList, which: Bools | slice = slice(None)) -> str:
    if listed.lines is None or not len(lines := np.sort(listed.lines[which])):
        return listed.place
    spans = np.split(lines, np.flatnonzero(np.diff(lines) > 1) + 1)
    words = [f"{span[0]} to {span[-1]}" if len(span) > 1 else str(span[0]) for span in spans]
    more = " and more" * (len(words) > 4)
    return f"{listed.place}, row{'s' * (len(lines) > 1)} {', '.join(words[:4])}{more}"


def _unmatched(listed: PickList, wells: Sequence[Well]) -> Finding:
    names = ", ".join(well.name for well in wells[:6]) + (" and more" if len(wells) > 6 else "")
    if listed.picks.well:
        cause = f"no logs were loaded for the well {listed.picks.well}"
        mend = f"Load its logs first, or spell it as they do ({names or 'there are none yet'})."
    else:
        cause, mend = "no well is named", "Add a well column, or name the well (--well)."
    message = (
        f"{_rows(listed)}: {cause}, so {counted(len(listed.picks), 'pick')} went unused. {mend}"
    )
    level = "warning" if listed.is_core else "note"
    return Finding(
        kind="unmatched_well", level=level, well=listed.picks.well or None, message=message
    )


def _placed(listed: PickList, well: Well, found: list[Finding]) -> PickList:
    def outside(picks: Picks) -> Bools:
        return (picks.base <= well.depth[0]) | (picks.top > well.depth[-1])

    picks = replace(listed.picks, well=well.name).in_unit(well.depth_unit)
    if listed.picks.depth_unit is None and well.depth_unit and outside(picks)[:-1].all():
        other = replace(picks, depth_unit="ft" if well.depth_unit == "m" else "m")
        if len(picks) > 1 and not outside(converted := other.in_unit(well.depth_unit)).any():
            message = (
                f"{listed.place} states no depth unit. Its picks meet the logs of {well.name} only "
                f"in {other.depth_unit}, and were read so."
            )
            found.append(Finding(kind="unit", well=well.name, message=message))
            picks = converted
    if listed.is_core and (lost := outside(picks)).any():
        message = (
            f"{_rows(listed, lost)}: the logs of {well.name} run from {well.depth[0]:g} to "
            f"{well.depth[-1]:g}, and miss {counted(int(lost.sum()), 'pick')}."
        )
        found.append(Finding(kind="picks_outside_logs", well=well.name, message=message))
    if listed.is_core and np.isinf(picks.base[-1]):
        message = (
            f"{listed.place}: the last pick of {well.name}, {picks.label[-1]} at {picks.top[-1]:g}, "
            "has no base, and is not used. Close it with a row that has a depth and no facies."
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
    """Labels that differ only in letter case take their commonest spelling."""
    usual: dict[str, str] = {}
    counts = Counter(label for picks in wells for label in picks.label)
    spelt = {label: usual.setdefault(label.casefold(), label) for label, _ in counts.most_common()}
    changes = {old: new for old, new in spelt.items() if old != new}
    found += [
        Finding(kind="repair", level="note", message=f"The label {old} was read as {new}.")
        for old, new in changes.items()
    ]
    return tuple(picks.relabelled(changes) if changes else picks for picks in wells)
