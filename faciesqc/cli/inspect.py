"""What `faciesqc inspect` shows of a file."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from faciesqc.base.arrays import Array
from faciesqc.cli.terminal import show_json, show_tables
from faciesqc.formats.contents import Contents
from faciesqc.formats.options import ReadOptions
from faciesqc.report.table import Column, Table
from faciesqc.study.load import load_file
from faciesqc.wells.families import family_of
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Well


def inspect(file: Path, picks: bool, as_json: bool, **options: Any) -> None:
    contents = load_file(file, ReadOptions(**options), "picks" if picks else None).contents
    if as_json:
        show_json(_json(contents))
    else:
        show_tables(_tables(contents))


def _json(contents: Contents) -> dict[str, Any]:
    wells = [
        {
            "name": well.name,
            "depth_unit": well.depth_unit,
            "depth": well.depth.tolist(),
            "curves": {curve.name: _values(curve.values) for curve in well.curves},
            "picks": [],
        }
        for well in contents.wells
    ]
    for picks in (listed.picks for listed in contents.lists):
        own = next((w for w in wells if w["name"] == picks.well and not w["picks"]), None)
        if own is None:
            own = {"name": picks.well, "depth_unit": picks.depth_unit, "depth": [], "curves": {}}
            wells.append(own)
        picks = picks.in_unit(own["depth_unit"]) if own["depth_unit"] else picks
        own["picks"] = [[top, base if base < np.inf else None, name] for top, base, name in picks]
    legend = [entry.model_dump() for entry in contents.legend]
    return {"wells": wells, "legend": legend, "notes": contents.notes}


def _values(values: Array) -> list[object]:
    return [None if value != value else value for value in values.tolist()]


def _tables(contents: Contents) -> list[Table]:
    tables = [_curves_table(well) for well in contents.wells]
    tables += [_picks_table(listed.picks, listed.is_core) for listed in contents.lists]
    if contents.legend:
        rows = [(entry.code, entry.name, entry.colour) for entry in contents.legend]
        tables.append(Table.of("Legend", "", map(Column, ("Code", "Name", "Colour")), rows))
    if contents.notes:
        tables.append(Table.of("Repairs", "", [Column("Note")], ([n] for n in contents.notes)))
    return tables


def _curves_table(well: Well) -> Table:
    rows = []
    for curve in well.curves:
        known = curve.values[pd.notna(curve.values)]
        span = (known.min(), known.max()) if len(known) and not curve.is_text else (None, None)
        family = family_of(curve.name)
        rows.append(
            (
                curve.name,
                family.name if family else "",
                curve.unit,
                len(known),
                *span,
                curve.description,
            )
        )
    columns = [Column("Curve"), Column("Family"), Column("Unit"), Column("Readings", ",d")]
    columns += [Column("Least", ".6g"), Column("Most", ".6g"), Column("Description")]
    note = (
        f"{len(well.depth):,} samples from {well.depth[0]:g} to {well.depth[-1]:g} "
        f"{well.depth_unit or '(no unit stated)'}, at a step of {well.step:.4g}."
    )
    return Table.of(f"Logs of {well.name or 'a well with no name'}", note, columns, rows)


def _picks_table(picks: Picks, is_core: bool) -> Table:
    columns = [
        Column("Top", ".10g"),
        Column("Base", ".10g"),
        Column("Facies" if is_core else "Zone"),
    ]
    title = f"{'Core' if is_core else 'Tops'} of {picks.well or 'a well with no name'}"
    return Table.of(title, f"Depths in {picks.depth_unit or 'no stated unit'}.", columns, picks)
