"""Which curves of the log files are core or zones, and what outranks them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from faciesqc.base.errors import InputError
from faciesqc.formats.columns import name_and_unit
from faciesqc.formats.contents import LoadedFile, PickList
from faciesqc.formats.discrete import facies_curves, has_logs, picks_of, zone_curve
from faciesqc.wells.findings import Finding
from faciesqc.wells.well import Well


def taken_from(curves: Iterable[str]) -> Finding:
    message = f"The core facies were read from the curve {', '.join(sorted(curves))}."
    return Finding(kind="facies_curve", level="note", message=message)


def curves_of_labels(
    files: Sequence[LoadedFile], lists: list[PickList], findings: list[Finding]
) -> tuple[list[Well], list[tuple[Well, PickList]], list[str]]:
    """The parts that have logs, the picks among their curves, and the names of those curves.

    A part with no logs is a list of picks, and is added to `lists`.
    """
    _drop_outranked(files, lists, findings)
    given = {listed.is_core for listed in lists if listed.column}
    parts, own, names = [], [], []
    notes: list[str] = []
    for file in files:
        asked = file.options.facies_curve
        for well in file.contents.wells:
            found, zone = facies_curves(well, asked), zone_curve(well)
            names += [curve.name for curve in found]
            logs = has_logs(well) or not (found or zone)
            if len(found) > 1 and True not in given:
                message = (
                    f"{well.sources[0]}: {' and '.join(c.name for c in found)} could each hold the "
                    "core facies. Name one (--facies-curve)."
                )
                findings.append(Finding(kind="unmatched_curve", message=message))
            # A picks file outranks a curve that only looks like facies.
            use = len(found) == 1 and bool(asked or not logs or True not in given)
            if len(found) == 1 and not use:
                message = (
                    f"The curve {found[0].name} was not taken for core, as there is a table of "
                    "picks. To use it instead, name it (--facies-curve)."
                )
                findings.append(Finding(kind="unmatched_curve", level="note", message=message))
            taken = [picks_of(well, found[0], True, notes)] if use else []
            if zone and zone not in found and (not logs or False not in given):
                taken.append(picks_of(well, zone, False, notes))
            if logs:
                parts.append(well)
                own += [(well, listed) for listed in taken]
            else:
                lists += taken
    _check_facies_curve(files, names, lists)
    findings += [Finding(kind="repair", level="note", message=note) for note in notes]
    if used := {x.column for x in (*lists, *(listed for _, listed in own)) if x.is_core} & {*names}:
        findings.append(taken_from(used))
    return parts, own, names


def _drop_outranked(
    files: Sequence[LoadedFile], lists: list[PickList], findings: list[Finding]
) -> None:
    """A curve that is named outright outranks a table that only looks like picks."""
    asked = {
        curve.name.casefold()
        for file in files
        for well in file.contents.wells
        if file.options.facies_curve
        for curve in facies_curves(well, file.options.facies_curve)
    }
    for listed in list(lists) if asked else []:
        if (
            listed.is_core
            and listed.column
            and name_and_unit(listed.column)[0].casefold() not in asked
        ):
            lists.remove(listed)
            message = f"Left out: {listed.place}, as the core facies were named as a curve."
            findings.append(Finding(kind="skipped_file", level="note", message=message))


def _check_facies_curve(
    files: Sequence[LoadedFile], found: list[str], lists: list[PickList]
) -> None:
    asked = next(
        (file for file in files if file.options.facies_curve and file.contents.wells), None
    )
    if asked and not found and not any(listed.is_core for listed in lists):
        curves = ", ".join(curve.name for curve in asked.contents.wells[0].curves)
        raise InputError(
            f"No file has the curve {asked.options.facies_curve}. {Path(asked.source.path).name} "
            f"has {curves}. Name one of them (--facies-curve)."
        )
