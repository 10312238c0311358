"""Lithology, core and tops in sections of a LAS file."""

import re
from collections.abc import Sequence

import numpy as np

from faciesqc.base.errors import InputError
from faciesqc.formats.cells import labels, numbers
from faciesqc.formats.columns import role_of
from faciesqc.formats.contents import PickList
from faciesqc.formats.intervals import pick_list
from faciesqc.formats.las_data import data_columns
from faciesqc.formats.las_sections import Section, section_titled
from faciesqc.wells.units import DepthUnit, stated_unit


def section_picks(
    sections: Sequence[Section],
    well: str,
    unit: DepthUnit | None,
    file: str,
    facies_curve: str | None,
    notes: list[str],
) -> list[PickList]:
    """`unit` is the logs'. A section that cannot be read spoils no other."""
    lists = []
    for data in sections:
        found = re.match(r"(lith[a-z]*|core|facies|tops)(?:_data)?(\[\d+\])?(?!\w)", data.title)
        if not found:
            continue
        title = f"{found[1]}_definition"
        definition = section_titled(sections, re.escape(f"{title}{found[2] or ''}"), title)
        place = f"{file}, ~{found[0].title()}"
        try:
            if definition:
                lists += _defined(data, definition, well, unit, place, facies_curve, notes)
            elif found[1] == "tops":
                lists += _free_form(data, well, unit, place, notes)
        except InputError as error:
            notes.append(f"A section was left out. {error}")
    return lists


def _defined(
    data: Section,
    definition: Section,
    well: str,
    unit: DepthUnit | None,
    place: str,
    facies_curve: str | None,
    notes: list[str],
) -> list[PickList]:
    """A data set of LAS 3.0."""
    if not (listed := definition.header("Curves")) or not data.body.strip():
        return []
    columns = data_columns(data, len(listed), False, place, notes)
    worded = [k for k, column in enumerate(columns) if numbers(column, ",")[1].any()]
    depths = [k for k, line in enumerate(listed) if stated_unit(line.unit)] or [
        k
        for k, line in enumerate(listed)
        if k not in worded
        and {role_of(line.mnemonic), role_of(line.description)} & {"top", "base", "depth"}
    ]
    named = [
        k
        for pattern in (re.escape(facies_curve or "") + "$", r"topn|lith([nd]|$)|.*facies|cdes")
        for k, line in enumerate(listed)
        if k not in depths and re.match(pattern, line.mnemonic, re.IGNORECASE)
    ]
    if not depths or not (named or worded):
        return []
    unit, factor = stated_unit(listed[depths[0]].unit) or (unit, 1.0)
    top, *rest = (numbers(columns[k], ",")[0] * factor for k in depths[:2])
    is_core = not data.title.startswith("tops")
    rows = np.flatnonzero(top > -999)
    # Tops of several ranks nest, and their bases are often left as zero.
    base = np.where(rest[0] > -999, rest[0], np.nan)[rows] if rest and is_core else None
    label = labels(columns[(named or worded)[0]])[rows]
    lines = rows + data.line
    return [pick_list(well, top[rows], base, label, unit, is_core, place, lines, notes, is_core)]


def _free_form(
    data: Section, well: str, unit: DepthUnit | None, place: str, notes: list[str]
) -> list[PickList]:
    """A name and a depth on each line, which some programs add to LAS 2.0."""
    found = [
        (number, top[2], top[1].strip(' ".'))
        for number, line in enumerate(data.body.split("\n"), data.line)
        if (
            top := re.fullmatch(
                r"([^#]{,80}?[^\s,])[\s,]+(\d+\.?\d*)(?:\s*:.*)?", line[:200].strip()
            )
        )
        # A second number may be the base, or a vertical depth.
        and not re.search(r"[\s,]-?(\d{3,}|\d+\.\d+)$", top[1])
    ]
    if not found:
        return []
    lines, tops, names = np.array(found, object).T
    return [pick_list(well, tops.astype(float), None, names, unit, False, place, lines, notes)]
