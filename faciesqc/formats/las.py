"""Reading LAS 1.2, 2.0 and 3.0."""

import re
from pathlib import Path

import numpy as np

from faciesqc.base.arrays import Array, Floats
from faciesqc.base.errors import InputError
from faciesqc.formats.cells import labels, numbers, readings
from faciesqc.formats.columns import role_of
from faciesqc.formats.contents import Contents, PickList
from faciesqc.formats.intervals import pick_list
from faciesqc.formats.las_data import data_columns
from faciesqc.formats.las_sections import INDEX_LINES, Section, line_named, sections_of, well_lines
from faciesqc.formats.logs import check_curve_count, tidied
from faciesqc.formats.options import ReadOptions
from faciesqc.wells.units import DepthUnit, stated_unit
from faciesqc.wells.well import Curve, HeaderLine, Well

_NO_NAME = re.compile(r"|well|unknown|undefined|none|null|n/?a|-9{3,}[.\d]*|[-?]+", re.IGNORECASE)


def is_las(text: str) -> bool:
    return re.search(r"(?im)^[ \t]*~[vwc]", text[:100_000]) is not None


def read_las(text: str, path: Path, options: ReadOptions) -> Contents:
    sections, place = sections_of(text), str(path)

    def section(pattern: str) -> Section | None:
        return next((s for s in sections if re.match(pattern, s.title)), None)

    empty = Section("", "", 0)
    version = (section("v") or empty).header("Version")
    lines = well_lines(section("w") or empty, line_named(version, "VERS").value)
    name, uwi, api = (_stated(line_named(lines, key)) for key in ("WELL", "UWI", "API"))
    contents = Contents()
    for data in sections:
        if found := re.match(r"(lith\w*|core|facies|tops)_data(\[\d+\])?", data.title):
            definition = section(re.escape(f"{found[1]}_definition{found[2] or ''}"))
            if definition := definition or section(f"{found[1]}_definition"):
                contents.lists += _picks(data, definition, name or uwi, place, options, contents)
    data = section(r"a(?![a-z]*_(par|def|dat))|log_data|log(\[\d+\])?\s*(\||$)")
    definition = section(r"c(?!ore|[a-z]*_(par|def|dat))|log_def|curve_def")
    if data is None and contents.lists:
        return contents
    if data is None or definition is None:
        missing = "~A data" if data is None else "~Curve"
        raise InputError(f"{path} has no {missing} section. Add its title line, or export again.")
    if not (listed := definition.header("Curves")):
        raise InputError(f"{path}, line {definition.line}: ~Curve lists no curves. Export again.")
    check_curve_count(len(listed), place)
    wrapped = line_named(version, "WRAP").value.upper().startswith("Y")
    columns = data_columns(data, len(listed), wrapped, place, contents.notes)
    depth, unit = _depth(listed, columns, lines, place, options, contents.notes)
    null = _value(line_named(lines, "NULL"))
    curves = tuple(
        Curve(
            line.mnemonic or f"CURVE{k}",
            readings(line.mnemonic, column, ",", null, contents.notes),
            line.unit,
            line.description,
        )
        for k, (line, column) in enumerate(zip(listed, columns, strict=True), 2)
    )
    header = [line for line in lines if line.mnemonic.upper() not in INDEX_LINES]
    header += (section(r"p(?![a-z]*_(par|def|dat))|log_par") or empty).header("Parameter")
    other = (section("o") or empty).body.split("\n")
    header += [HeaderLine("Other", "", "", line.rstrip(), "") for line in other if line.strip()]
    depth[(depth == null) & (depth < 0)] = np.nan
    well = Well(name or uwi, depth, unit, curves, uwi or api, tuple(header), (path.name,))
    contents.wells.append(tidied(well, place, contents.notes))
    stop = _value(line_named(lines, "STOP"))
    if not text.endswith("\n") and abs(stop - depth[-1]) > 2 * contents.wells[0].step:
        contents.notes.append(f"The rows end at {depth[-1]:g}, but STOP is {stop:g}.")
    return contents


def _stated(line: HeaderLine) -> str:
    return "" if _NO_NAME.fullmatch(line.value) else line.value


def _value(line: HeaderLine) -> float:
    # With no space after the dot, the value is taken for the unit.
    return float(numbers(np.array([line.value or line.unit], object), ",")[0][0])


def _depth(
    listed: list[HeaderLine],
    columns: list[Array],
    lines: list[HeaderLine],
    place: str,
    options: ReadOptions,
    notes: list[str],
) -> tuple[Floats, DepthUnit | None]:
    """Takes the depth out of `listed` and `columns`."""
    index = 0
    if re.match(r"(?i)e?time|date|twt", listed[0].mnemonic):
        index = next((k for k, c in enumerate(listed) if role_of(c.mnemonic) == "depth"), -1)
        if index < 0:
            raise InputError(f"{place} is indexed by time, and has no depths. Export it by depth.")
    curve, start, column = listed.pop(index), line_named(lines, "STRT"), columns.pop(index)
    depth, odd = numbers(column, ",")
    if odd.any():
        raise InputError(f"{place}: the depth “{column[odd][0]}” is no number. Mend that row.")
    own, header = (stated_unit(f"{line.unit} {line.value}") for line in (curve, start))
    if own and header and own[0] != header[0] and own[1] == 1:
        if not options.depth_unit:
            raise InputError(
                f"{place}: the depth unit is {start.unit} in ~Well but {curve.unit} in ~Curve. "
                "Mend one of them, or say which is right (--depth-unit)."
            )
        notes.append(f"The file states two depth units, and was read in {options.depth_unit}.")
        return depth, options.depth_unit
    unit, factor = own or header or (options.depth_unit, 1.0)
    ends = np.array([_value(start), _value(line_named(lines, "STOP"))])
    if (
        unit == "ft"
        and factor == 1
        and ends.any()
        and np.allclose(depth[[0, -1]], 120 * ends, 1e-3)
    ):
        factor = 1 / 120
    if factor != 1:
        notes.append(f"Depths were divided by {1 / factor:g} to give {unit}.")
        depth = depth / round(1 / factor)
    return depth, unit


def _picks(
    data: Section, definition: Section, well: str, file: str, options: ReadOptions, into: Contents
) -> list[PickList]:
    """A LAS 3.0 set of lithology, core or tops. One that cannot be read spoils no other."""
    listed, place = definition.header("Curves"), f"{file}, ~{data.title.split()[0].title()}"
    try:
        columns = data_columns(data, len(listed), False, place, into.notes)
        depths = [k for k, line in enumerate(listed) if stated_unit(line.unit)]
        words = [k for k in range(len(listed)) if k not in depths]
        wanted = re.escape(options.facies_curve or "") + r"$|topn|lith[nd]|.*facies|cdes"
        named = [k for k in words if re.match(wanted, listed[k].mnemonic, re.IGNORECASE)]
        words = named or [k for k in words if numbers(columns[k])[1].any()]
        if not depths or not words:
            return []
        unit, factor = stated_unit(listed[depths[0]].unit) or (None, 1.0)
        top, *rest = (numbers(columns[k], ",")[0] * factor for k in depths[:2])
        is_core = not data.title.startswith("tops")
        # Tops of several ranks nest, and their bases are often left as zero.
        base = rest[0] if rest and is_core else None
        rows = np.arange(len(top)) + data.line
        label = labels(columns[words[0]])
        return [pick_list(well, top, base, label, unit, is_core, place, rows, into.notes)]
    except InputError as error:
        into.notes.append(f"A section was left out. {error}")
        return []
