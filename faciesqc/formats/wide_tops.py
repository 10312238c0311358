"""Tops in a table with a row for each well and a column for each surface."""

import re

import numpy as np

from faciesqc.formats.cells import numbers, texts
from faciesqc.formats.columns import depth_unit_in, name_and_unit, role_of
from faciesqc.formats.contents import PickList
from faciesqc.formats.intervals import pick_list
from faciesqc.formats.options import ReadOptions
from faciesqc.formats.sheets import Sheet
from faciesqc.formats.table_layout import title_unit, well_column
from faciesqc.wells.families import family_of


def wide_tops(sheet: Sheet, options: ReadOptions, notes: list[str]) -> list[PickList]:
    """Empty for any other table."""
    if options.depth_column or (well := well_column(sheet, options)) is None:
        return []
    names = [re.sub(r"(?i)^top[ _]|[ _]top$", "", name_and_unit(h)[0]) for h in sheet.header]
    roles = [role_of(name) for name in names]
    surfaces = [
        k
        for k, name in enumerate(names)
        if roles[k] in (None, "zone") and sheet.holds_numbers(k) and not family_of(name)
    ]
    wells = sheet.examples(well)
    if {"top", "depth"} & {*roles} or len(surfaces) < 2 or len({*wells}) < len(sheet.head):
        return []
    columns, lines = sheet.columns([well])
    depths = np.column_stack([numbers(columns[k], sheet.decimal)[0] for k in surfaces])
    stated = depth_unit_in(sheet.header[surfaces[0]]) or title_unit(sheet)
    unit, factor = stated or (options.depth_unit, 1.0)
    label = np.array(names, object)[surfaces]
    return [
        pick_list(
            name,
            row[met] * factor,
            None,
            label[met],
            unit,
            False,
            sheet.place,
            np.full(met.sum(), line),
            notes,
        )
        for name, row, line in zip(texts(columns[well]), depths, lines, strict=True)
        if (met := row > 0).any()
    ]
