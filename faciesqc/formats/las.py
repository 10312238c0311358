"""Reading LAS 1.2, 2.0 and 3.0."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from faciesqc.base.arrays import Array, Floats
from faciesqc.base.errors import InputError
from faciesqc.formats.cells import numbers, readings
from faciesqc.formats.columns import role_of
from faciesqc.formats.contents import Contents
from faciesqc.formats.las_data import data_columns
from faciesqc.formats.las_picks import section_picks
from faciesqc.formats.las_sections import (
    INDEX_LINES,
    Section,
    line_named,
    section_titled,
    sections_of,
    well_lines,
)
from faciesqc.formats.logs import check_curve_count, tidied
from faciesqc.formats.options import ReadOptions
from faciesqc.wells.units import DepthUnit, depth_factor, stated_unit
from faciesqc.wells.well import Curve, HeaderLine, Well

SECTIONS = 1000
_NO_NAME = re.compile(r"(?i)|well|uwi|api|unknown|undefined|none|null|n/?a|-9{3,}[.\d]*|[-?]+")
_NO_SET = r"(?![a-z]*_(par|def|dat))"  # not a data set of LAS 3.0 that starts with the same letter
_DATA = (r"log_data|log(\[\d+\])?\s*(\||$)", r"a(sc|\b)", f"a{_NO_SET}")


def is_las(text: str) -> bool:
    return re.search(r"(?im)^[ \t]*~[vwc]", text[:100_000]) is not None


def read_las(text: str, path: Path, options: ReadOptions) -> Contents:
    """Files that were pasted one after another are each read."""
    files: list[list[Section]] = [[]]
    if len(found := sections_of(text)) > SECTIONS:
        raise InputError(
            f"{path} has {len(found):,} sections; the limit is {SECTIONS:,}. Split it."
        )
    for section in found:
        if re.match(r"v(ers|\b)", section.title) and section_titled(files[-1], *_DATA):
            files.append([])
        files[-1].append(section)
    contents = Contents()
    for sections in files:
        _read_sections(sections, path, options, contents)
    return contents


def _read_sections(
    sections: list[Section], path: Path, options: ReadOptions, into: Contents
) -> None:
    def section(*patterns: str) -> Section:
        return section_titled(sections, *patterns) or Section("", "", 0)

    version, lines = version_and_well(sections)
    name, uwi, api = well_names(lines)
    header = [line for line in lines if line.mnemonic.upper() not in INDEX_LINES]
    header += section("param|log_par", f"p{_NO_SET}").header("Parameter")
    other = section("other", "o").body.split("\n")
    header += [HeaderLine("Other", "", "", line.rstrip(), "") for line in other if line.strip()]
    unit = options.depth_unit
    wrapped = line_named(version, "WRAP").value.upper().startswith("Y")
    runs = [s for s in sections if re.match(_DATA[0], s.title)]
    runs = runs or [s for s in [section_titled(sections, *_DATA)] if s]
    for data in runs:
        number = re.match(r"\w*(\[\d+\])?", data.title)
        own = rf"(log_definition|curve){re.escape(number[1] or '') if number else ''}"
        definition = section(own, "curve|log_def", f"c(?!ore){_NO_SET}")
        if not definition.line:
            raise InputError(f"{path} has no ~Curve section. Add its title line, or export again.")
        if not (listed := definition.header("Curves")):
            raise InputError(f"{path}, line {definition.line}: ~Curve is empty. Export again.")
        check_curve_count(len(listed), str(path))
        columns = data_columns(data, len(listed), wrapped, str(path), into.notes)
        depth, unit = _depth(listed, columns, lines, str(path), options, into.notes)
        null = _value(line_named(lines, "NULL"))
        depth[(depth == null) & (depth < 0)] = np.nan
        if _is_cut_off(data, depth, _value(line_named(lines, "STOP"))):
            into.notes.append(
                f"The file is cut off in the row at {depth[-1]:g}, which was left out."
            )
            depth, columns = depth[:-1], [column[:-1] for column in columns]
        if null == 0:
            into.notes.append("The header declares 0 as the null, so every 0 was read as missing.")
        curves = tuple(
            Curve(
                line.mnemonic or f"CURVE{k}",
                readings(line.mnemonic, column, ",", null, into.notes),
                line.unit,
                line.description,
            )
            for k, (line, column) in enumerate(zip(listed, columns, strict=True), 2)
        )
        well = Well(name, depth, unit, curves, uwi or api, tuple(header), (path.name,))
        into.wells.append(tidied(well, str(path), into.notes))
    notes: list[str] = []
    lists = section_picks(sections, name, unit, str(path), options.facies_curve, notes)
    if not runs and not lists:
        cause = notes[0] if notes else "Add its title line, or export again."
        raise InputError(f"{path} has no ~A data section. {cause}")
    into.lists += [replace(listed, other_names=(uwi, path.stem)) for listed in lists]
    into.notes += notes


def _is_cut_off(data: Section, depth: Floats, stop: float) -> bool:
    """Whether the file ends in the middle of a number, well before its STOP."""
    if data.body.endswith("\n") or len(depth) < 3:
        return False
    decimals = [len(row) - row.rfind(".") for row in data.body[-100_000:].split("\n")[-4:]]
    short = len({*decimals[:-1]}) == 1 and decimals[-1] != decimals[0]
    return bool(short and abs(stop - depth[-1]) > 2 * abs(depth[-1] - depth[-2]))


def version_and_well(sections: list[Section]) -> tuple[list[HeaderLine], list[HeaderLine]]:
    """The lines of ~Version and of ~Well."""
    empty = Section("", "", 0)
    version = (section_titled(sections, "v") or empty).header("Version")
    well = section_titled(sections, "well", "w") or empty
    return version, well_lines(well, line_named(version, "VERS").value)


def well_names(lines: list[HeaderLine]) -> tuple[str, str, str]:
    """The name, the UWI and the API number. A placeholder such as UNKNOWN is none."""
    name, short, uwi, api = (_stated(line_named(lines, k)) for k in ("WELL", "WN", "UWI", "API"))
    return name or short or uwi, uwi, api


def _stated(line: HeaderLine) -> str:
    return "" if _NO_NAME.fullmatch(line.value) else re.sub(r'^"(.*)"$', r"\1", line.value).strip()


def _value(line: HeaderLine) -> float:
    return float(numbers(np.array([line.value], object), ",")[0][0])


def _depth(
    listed: list[HeaderLine],
    columns: list[Array],
    lines: list[HeaderLine],
    place: str,
    options: ReadOptions,
    notes: list[str],
) -> tuple[Floats, DepthUnit | None]:
    """Takes the depth out of `listed` and `columns`."""
    first, index = listed[0], 0
    timed = re.match(r"(?i)e?time|date|twt", first.mnemonic)
    if timed or not (role_of(first.mnemonic) or stated_unit(first.unit)):
        index = next((k for k, c in enumerate(listed) if role_of(c.mnemonic) == "depth"), 0)
        if timed and not index:
            raise InputError(f"{place} is indexed by time, and has no depths. Export it by depth.")
    elif role_of(first.mnemonic) == "vertical":
        notes.append(f"The depths are {first.mnemonic}, so picks must be in that depth too.")
    curve, start, column = listed.pop(index), line_named(lines, "STRT"), columns.pop(index)
    depth, odd = numbers(column, ",")
    if odd.any():
        raise InputError(f"{place}: the depth “{column[odd][0]}” is no number. Mend that row.")
    own, header = (stated_unit(f"{line.unit} {line.value}") for line in (curve, start))
    ends = np.array([_value(start), _value(line_named(lines, "STOP"))])

    def spans(factor: float) -> bool:
        return bool(ends.any() and np.allclose(depth[[0, -1]], factor * ends, 1e-3))

    conflict = own and header and own[0] != header[0] and own[1] == 1
    if own and header and conflict and not spans(depth_factor(header[0], own[0])):
        if not options.depth_unit:
            raise InputError(
                f"{place}: the depth unit is {start.unit} in ~Well but {curve.unit} in ~Curve. "
                "Mend one of them, or say which is right (--depth-unit)."
            )
        notes.append(f"The file states two depth units, and was read in {options.depth_unit}.")
        return depth, options.depth_unit
    unit, factor = own or header or (options.depth_unit, 1.0)
    if unit == "ft" and factor == 1 and spans(120):
        factor = 1 / 120
    if factor != 1:
        notes.append(f"Depths were divided by {1 / factor:g} to give {unit}.")
        depth = depth / round(1 / factor)
    return depth, unit
