"""Which column of a table holds the wells, the depths and the labels."""

import re
from dataclasses import dataclass

import numpy as np

from faciesqc.base.arrays import Array, Floats, Ints, Texts
from faciesqc.base.errors import InputError
from faciesqc.formats.cells import NULLS, numbers, texts
from faciesqc.formats.columns import ColumnRole, depth_unit_in, name_and_unit, role_of, words_of
from faciesqc.formats.options import NoDepths, ReadOptions
from faciesqc.formats.sheets import Sheet
from faciesqc.wells.units import DepthUnit, stated_unit


@dataclass(frozen=True, eq=False)
class Layout:
    sheet: Sheet
    well: int | None
    depth: int  # of a sample, or the top of an interval
    base: int | None
    unit: DepthUnit | None
    factor: float
    default_well: str  # from the title rows or the options

    @property
    def rest(self) -> list[int]:
        taken = (self.well, self.depth, self.base)
        return [k for k in range(len(self.sheet.header)) if k not in taken]

    def depths(self, column: Array, lines: Ints, needed: Array) -> Floats:
        """A column of depths. Words are refused in the `needed` rows: elsewhere they are notes."""
        values, odd = numbers(column, self.sheet.decimal)
        if (odd := odd & needed).any():
            raise InputError(
                f"{self.sheet.place}, row {lines[odd][0]}: the depth “{column[odd][0].strip()}” "
                "is no number. Mend it, or remove the row."
            )
        return np.where(np.isin(values, NULLS), np.nan, values * self.factor)

    def wells(self, columns: list[Array], rows: Ints) -> dict[str, Ints]:
        """Those rows, by well. A name that is written once holds for the blank cells under it."""
        if self.well is None:
            return {self.default_well: rows}
        names: Texts = texts(columns[self.well][rows])
        names = names[np.maximum.accumulate(np.where(names != "", np.arange(len(rows)), 0))]
        starts = np.flatnonzero(np.r_[True, names[1:] != names[:-1]])
        spelt: dict[str, str] = {}
        found: dict[str, list[Ints]] = {}
        for name, part in zip(names[starts], np.split(rows, starts[1:]), strict=True):
            name = spelt.setdefault(" ".join(name.casefold().split()), name)
            found.setdefault(name or self.default_well, []).append(part)
        return {name: np.concatenate(parts) for name, parts in found.items()}


def column_named(sheet: Sheet, name: str | None) -> int | None:
    wanted = (name or "").strip().casefold()
    for k, header in enumerate(sheet.header):
        if wanted in (header.casefold(), name_and_unit(header)[0].casefold(), f"column {k + 1}"):
            return k
    return None


def with_role(sheet: Sheet, *roles: ColumnRole) -> list[int]:
    return [k for k, header in enumerate(sheet.header) if role_of(header) in roles]


def layout_of(sheet: Sheet, options: ReadOptions) -> Layout:
    depth = column_named(sheet, options.depth_column)
    base = column_named(sheet, options.base_column)
    well = column_named(sheet, options.well_column)
    if not sheet.has_header and depth is None:
        well, depth, base = _by_content(sheet, well)
    if depth is None:
        # A table of samples has its own depth; a table of intervals has tops and bases.
        intervals = _measured(sheet, "top") is not None and _measured(sheet, "base") is not None
        roles: tuple[ColumnRole, ...] = ("top", "depth") if intervals else ("depth", "top")
        depth = next((k for role in roles if (k := _measured(sheet, role)) is not None), None)
    if depth is None:
        asked = f"no column {options.depth_column}" if options.depth_column else "no measured depth"
        raise sheet.ambiguous(
            f"there is {asked} among {', '.join(sheet.header[:12])}. Name the depth column "
            "(--depth-column).",
            NoDepths,
        )
    if base is None:
        base = _measured(sheet, "base")
    if well is None:
        named = sorted(
            with_role(sheet, "well"), key=lambda k: "name" not in sheet.header[k].lower()
        )
        well = next((k for k in named if any(row[k] for row in sheet.head)), None)
        if well is None and options.well_column and not options.well:
            raise sheet.ambiguous(
                f"there is no column {options.well_column} among {', '.join(sheet.header[:12])}. "
                "Name the well column (--well-column)."
            )
    title = "\n".join(" ".join(filter(None, row)) for row in sheet.title)
    in_title = re.search(
        r"(?im)\b(?:units?(?: in depth)?|depths?(?: are)? in)[\s:=]+(\w+)\W*$", title
    )
    unit, factor = (
        depth_unit_in(sheet.header[depth])
        or stated_unit(sheet.units[depth])
        or _unit_column(sheet)
        or (stated_unit(in_title[1]) if in_title else None)
        or (options.depth_unit, 1.0)
    )
    name = re.search(r"(?im)^\W*well(?: name)?(?:\s*[:=]\s*| (?=\S*\d\S*$))(.+)$", title)
    default = options.well or (name[1].strip() if name else "")
    return Layout(sheet, well, depth, None if base == depth else base, unit, factor, default)


def _measured(sheet: Sheet, role: ColumnRole) -> int | None:
    """The column of that role that holds the logs' depths: measured, and not the driller's."""

    def rank(k: int) -> tuple[bool, bool]:
        words = words_of(sheet.header[k]).split()
        return bool({"core", "driller", "drillers"} & {*words}), not {"md", "measured"} & {*words}

    return min(filter(sheet.holds_numbers, with_role(sheet, role)), key=rank, default=None)


def _unit_column(sheet: Sheet) -> tuple[DepthUnit, float] | None:
    for k, header in enumerate(sheet.header):
        if re.fullmatch(r"(depth |md )?(units?|uom)", words_of(header)):
            units = {stated_unit(row[k]) for row in sheet.head if row[k]}
            if len(units) > 1 and None not in units:
                raise InputError(f"{sheet.place}: {header} has several depth units. Use one.")
            return units.pop() if len(units) == 1 else None
    return None


def _by_content(sheet: Sheet, well: int | None) -> tuple[int | None, int | None, int | None]:
    """With no header: the well, the depth and the base, where there is one sensible reading."""
    width = len(sheet.header)
    cells = np.array(sheet.head, object).T
    values = {
        k: numbers(cells[k], sheet.decimal)[0] for k in range(width) if sheet.holds_numbers(k)
    }
    # Depths mostly go one way, and seldom repeat. Codes and wells' numbers do neither.
    depths = [k for k, v in values.items() if abs(np.sign(np.diff(v)).sum()) >= 0.7 * (len(v) - 1)]
    others = [k for k in range(width) if k not in depths and any(cells[k])]
    pair = len(depths) == 2 and (values[depths[1]] >= values[depths[0]]).mean() > 0.9
    if not (len(depths) == 1 or pair) or not 1 <= len(others) <= 2:
        return well, None, None
    if well is None and len(others) == 2:
        well = min(others, key=lambda k: (cells[k][1:] != cells[k][:-1]).sum())
    return well, depths[0], depths[1] if pair else None
