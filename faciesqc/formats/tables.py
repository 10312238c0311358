"""Logs, picks and tops in tables."""

import re
from dataclasses import replace

import numpy as np

from faciesqc.base import limits
from faciesqc.base.arrays import Array, Floats, Texts
from faciesqc.formats.cells import as_text, labels, numbers, readings, texts
from faciesqc.formats.columns import depth_unit_in, name_and_unit, role_of, words_of
from faciesqc.formats.contents import Contents, Role, counted
from faciesqc.formats.intervals import is_regular, pick_list
from faciesqc.formats.logs import tidied
from faciesqc.formats.options import AmbiguousTable, NoDepths, ReadOptions
from faciesqc.formats.sheets import Sheet
from faciesqc.formats.table_layout import Layout, column_named, head_numbers, with_role
from faciesqc.wells.families import family_of
from faciesqc.wells.units import depth_factor
from faciesqc.wells.well import Curve, Well


def holds_logs(layout: Layout, options: ReadOptions) -> bool:
    """Whether a table that came with no word on its role is one of logs."""
    sheet = layout.sheet
    named = column_named(sheet, options.facies_curve)
    numeric = [k for k in layout.rest if k != named and sheet.holds_numbers(k)]
    families = {k: family_of(name_and_unit(sheet.header[k])[0]) for k in numeric}
    known = any(family and family.is_log for family in families.values())
    measured = [
        k
        for k in numeric
        if role_of(sheet.header[k]) is None or not _holds_codes(sheet, k)
        if role_of(sheet.header[k]) not in ("vertical", "thickness", "depth", "top", "base")
        if not ((family := families[k]) and family.role == "position")
    ]
    if not sheet.has_header or not measured:
        return False
    regular = is_regular(head_numbers(sheet, layout.depth))
    if layout.base is not None or role_of(sheet.header[layout.depth]) == "top":
        return known and regular
    labels = [k for k in layout.rest if k not in numeric and sheet.examples(k)]
    labelled = labels or {*with_role(sheet, "facies", "zone")} - {*measured}
    return known or not labelled or regular


def _holds_codes(sheet: Sheet, column: int) -> bool:
    values = numbers(np.array(sheet.examples(column), object), sheet.decimal)[0]
    return not (values[values > -999] % 1).any()


def _numbers_rows(name: str, values: Array) -> bool:
    """Whether a column is the index that pandas or R wrote."""
    unnamed = re.fullmatch(r"Column 1|Unnamed: 0(\.\d)?", name) and values.dtype != object
    return bool(unnamed and 2 * (np.diff(values) == 1).sum() >= len(values))


def read_log_table(layout: Layout, options: ReadOptions, into: Contents) -> None:
    sheet = layout.sheet
    named = column_named(sheet, options.facies_curve)
    columns, lines = sheet.columns([layout.well, named])
    title = "\n".join(" ".join(row) for row in sheet.title)
    stated = re.search(r"(?im)^\W{,9}(?:null|missing)(?: value)?[ .:=]+(-?\d+(?:\.\d+)?)", title)
    null = float(stated[1]) if stated else None
    curves = []
    for k in layout.rest:
        name, unit = name_and_unit(sheet.header[k])
        values = readings(name, columns[k], sheet.decimal, null, into.notes)
        if values.dtype != object and (k == named or role_of(name) in ("facies", "zone")):
            # Codes are numbers only where that loses nothing: 1.10 is not 1.1.
            typed = labels(columns[k])
            few = len({*typed}) <= limits.FACIES + 1
            values = typed if few and (typed != labels(values)).any() else values
        if (sheet.examples(k) or not name.startswith("Column ")) and not _numbers_rows(
            name, values
        ):
            curves.append(Curve(name, values, unit or sheet.units[k]))
    logged = sum(np.isfinite(curve.values) for curve in curves if not curve.is_text)
    depth = layout.depths(columns[layout.depth], lines, np.asarray(logged) > 0)
    if layout.base is not None:
        into.notes.append(f"Each row was placed at its {sheet.header[layout.depth]}.")
    if unplaced := int(np.isnan(depth).sum()):
        into.notes.append(f"Left out {counted(unplaced, 'row')} with no depth.")
    if unplaced == len(depth):
        raise sheet.ambiguous("no row has a depth. Name the depth column (--depth-column).")
    for name, rows in layout.wells(columns, depth).items():
        if layout.well is None and not options.well and _restarts(depth[rows]):
            raise sheet.ambiguous(
                "the depths start again, as if there were several wells. Name their column "
                "(--well-column), or the one well (--well)."
            )
        own = tuple(replace(curve, values=curve.values[rows]) for curve in curves)
        well = Well(
            name or _sheet_name(sheet.name),
            depth[rows],
            layout.unit,
            own,
            sources=(sheet.path.name,),
        )
        into.wells.append(tidied(well, sheet.place, into.notes))


def _restarts(depth: Floats) -> bool:
    """Whether many rows lie within depths that the rows before them have covered."""
    way = np.sign(np.median(np.diff(depth))) if len(depth) > 20 else 0
    steady = (np.sign(np.diff(depth)) == way).mean() > 0.9 if way else False
    behind = (way * depth < np.maximum.accumulate(way * depth)).mean() if steady else 0
    return bool(behind > 0.2 or len(np.unique(depth)) < 0.7 * len(depth))


def _sheet_name(name: str) -> str:
    """A sheet may be named after its well."""
    generic = r"(sheet|лист|ark|tabelle|feuil|hoja|table|data|logs?)\s*\d*"
    return "" if re.fullmatch(generic, name, re.IGNORECASE) else name


def read_pick_table(
    layout: Layout, options: ReadOptions, role: Role | None, into: Contents
) -> None:
    sheet = layout.sheet
    column = _label_column(layout, options, role)
    columns, lines = sheet.columns([layout.well, column])
    label = labels(columns[column])
    known = np.not_equal(label, np.array(None))
    top = layout.depths(columns[layout.depth], lines, known)
    if (lost := known & np.isnan(top)).any():
        into.notes.append(
            f"Left out {counted(int(lost.sum()), 'pick')} with no depth, from row {lines[lost][0]}."
        )
    if not (known & ~lost).any():
        raise sheet.ambiguous(
            f"no row has both a depth and a {sheet.header[column]}. Name the columns of the "
            "depth (--depth-column) and the facies (--facies-curve)."
        )
    wells = np.full(len(label), "", object) if layout.well is None else texts(columns[layout.well])
    plain = role is None and layout.base is None and role_of(sheet.header[column]) is None
    if plain and 1 < len({*wells}) == len(label):
        raise sheet.ambiguous("it lists wells, and neither logs nor picks.", NoDepths)
    # What the table holds decides how strictly it is read, whatever it was given as.
    is_core = role != "tops" and _is_core(layout, column, wells[known] + label[known], options)
    is_core |= role == "picks" and layout.base is not None and role_of(sheet.header[column]) is None
    base = None
    if layout.base is not None:
        base = layout.depths(columns[layout.base], lines, known, base=True)
    elif is_core and (thick := with_role(sheet, "thickness")):
        unit, factor = depth_unit_in(sheet.header[thick[0]]) or (layout.unit, layout.factor)
        thickness = numbers(columns[thick[0]], sheet.decimal)[0] * factor
        base = (top + thickness * depth_factor(unit, layout.unit)).round(8)
    samples = role_of(sheet.header[layout.depth]) != "top"
    for name, rows in layout.wells(columns, top).items():
        bases = None if base is None else base[rows]
        listed = pick_list(
            name,
            top[rows],
            bases,
            label[rows],
            layout.unit,
            is_core,
            sheet.place,
            lines[rows],
            into.notes,
            samples,
        )
        others = (as_text(columns[k][rows[0]]) for k in with_role(sheet, "well"))
        hints = tuple(x for x in others if len(x) > 4) if name else (sheet.name, sheet.path.stem)
        into.lists.append(replace(listed, other_names=hints, column=sheet.header[column]))


def _is_core(layout: Layout, column: int, labels_by_well: Texts, options: ReadOptions) -> bool:
    sheet = layout.sheet
    if column == column_named(sheet, options.facies_curve):
        return True
    if (kind := role_of(sheet.header[column])) in ("facies", "zone"):
        return kind == "facies"
    if "tops" in words_of(sheet.path.stem).split():
        return False
    # A zone comes once in a well, and a facies again and again.
    return len({*labels_by_well}) < 0.7 * len(labels_by_well)


def _label_column(layout: Layout, options: ReadOptions, role: Role | None) -> int:
    sheet = layout.sheet
    if role != "tops" and (named := column_named(sheet, options.facies_curve)) is not None:
        return named
    filled = [k for k in layout.rest if sheet.examples(k)]
    facies, zones = ([k for k in with_role(sheet, r) if k in filled] for r in ("facies", "zone"))
    plain = [k for k in filled if role_of(sheet.header[k]) in (None, "top")]
    words = [k for k in plain if not sheet.holds_numbers(k)]
    names = [
        k for k in plain if re.search(r"name$|^(label|class|code)$", words_of(sheet.header[k]))
    ]
    names = [k for k in names if not sheet.header[k].lower().startswith("dataset")]
    zones = [k for k in zones if not sheet.holds_numbers(k)][:1] or zones[:1]
    found = (zones or facies if role == "tops" else facies or zones) or names or words or plain
    found = plainest(found, sheet.header)
    if options.facies_curve and role == "picks" and sheet.has_header:
        cause = f"there is no column {options.facies_curve}"
    elif len(found) == 1:
        return found[0]
    else:
        cause = "several columns could hold the facies" if found else "no column holds facies"
    # With no sign of facies or zones, a table in a folder is about something else.
    kind = AmbiguousTable if facies or zones or layout.base is not None else NoDepths
    among = ", ".join(sheet.header[k] for k in found or layout.rest) or "its columns"
    raise sheet.ambiguous(f"{cause} among {among}. Name the facies column (--facies-curve).", kind)


def plainest(candidates: list[int], names: list[str]) -> list[int]:
    """Of several columns that may hold the facies, the one that is called just that."""
    # Beside probabilities, `facies` is a prediction. Elsewhere `core` may number the core runs.
    predicted = any(name.startswith("p_") for name in names)
    cored = "core (litho ?)?facies|facies core" + "|core" * predicted
    for pattern in (cored, "(litho ?)?facies", "lithology|lith", r"\w+ (code|id)"):
        if exact := [k for k in candidates if re.fullmatch(pattern, words_of(names[k]))]:
            return exact
    return candidates
