"""Which column of a table holds the wells, the depths and the labels."""

import re
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from faciesqc.base.arrays import Array, Bools, Floats, Ints, Texts
from faciesqc.base.errors import InputError
from faciesqc.formats.cells import DEPTHS, NULLS, filled_down, is_depth, numbers, texts
from faciesqc.formats.columns import ColumnRole, depth_unit_in, name_and_unit, role_of, words_of
from faciesqc.formats.options import NoDepths, ReadOptions
from faciesqc.formats.sheets import Sheet
from faciesqc.wells.units import DepthUnit, stated_unit

Unit = tuple[DepthUnit, float]


@dataclass(frozen=True, eq=False)
class Layout:
    sheet: Sheet
    well: int | None
    depth: int  # of a sample, or the top of an interval
    base: int | None  # the same as `depth` where a cell holds both, as `1500 - 1502` does
    unit: DepthUnit | None
    factor: float
    default_well: str  # from the title rows or the options

    @property
    def rest(self) -> list[int]:
        taken = (self.well, self.depth, self.base)
        return [k for k in range(len(self.sheet.header)) if k not in taken]

    def depths(self, column: Array, lines: Ints, needed: Bools, base: bool = False) -> Floats:
        """A column of depths. Words are refused in the `needed` rows: elsewhere they are notes."""
        values, odd = numbers(column, self.sheet.decimal)
        if odd.any():
            part = "base" if base and self.base == self.depth else "top"
            found = [(DEPTHS.fullmatch(cell.strip()), cell) for cell in column[odd]]
            bare = np.array([(match and match[part]) or cell for match, cell in found], object)
            values[odd], odd[odd] = numbers(bare, self.sheet.decimal)
            # Rows such as `Mean` and `Total` close a table.
            last = len(values) - np.isfinite(values)[::-1].argmax()
            odd[last:] &= [bool(re.search(r"\d", cell)) for cell in column[last:]] or False
        if (odd := odd & needed).any():
            raise InputError(
                f"{self.sheet.place}, row {lines[odd][0]}: the depth “{column[odd][0].strip()}” "
                "is no number. Mend it, or remove the row."
            )
        return np.where(np.isin(values, NULLS), np.nan, values * self.factor)

    def wells(self, columns: list[Array], depth: Floats) -> dict[str, Ints]:
        """The rows that have a depth, by well."""
        placed = np.isfinite(depth)
        if self.well is not None:
            names: Texts = texts(columns[self.well])
        else:
            names, between = np.full(len(placed), "", object), np.flatnonzero(~placed)
            rows = zip(*(texts(column[between]) for column in columns[:6]), strict=True)
            names[between] = [well_in([list(row)]) for row in rows]
        names, kept = filled_down(names)[placed], np.flatnonzero(placed)
        starts = np.flatnonzero(np.r_[True, names[1:] != names[:-1]])
        spelt: dict[str, str] = {}
        found: dict[str, list[Ints]] = {}
        for name, part in zip(names[starts], np.split(kept, starts[1:]), strict=True):
            usual = spelt.setdefault(name.casefold(), name)
            # Letter case is a slip of typing, unless each spelling has its own run of those depths.
            if name not in found and not (usual in found and _twice(depth, found[usual][0], part)):
                name = usual
            found.setdefault(name or self.default_well, []).append(part)
        return {name: np.concatenate(parts) for name, parts in found.items()}


def _twice(depth: Floats, one: Ints, other: Ints) -> bool:
    inside = (depth[other] >= depth[one].min()) & (depth[other] <= depth[one].max())
    return bool(min(len(one), inside.sum()) >= 5)


def well_in(title: list[list[str]]) -> str:
    """The name in `Well: A-1`, in one cell or in two."""
    text = "\n".join("\t".join(filter(None, row))[:500] for row in title)
    label = r"(?:^|\t)\W{,9}(?:well(?:bore)?(?:[ _]name)?|скважина)"
    found = re.search(rf"(?im){label}(?: ?[:=][ \t]*|\t| (?=\S*\d\S*$))([^\t\n]+)", text)
    return found[1].strip() if found else ""


def column_named(sheet: Sheet, name: str | None) -> int | None:
    wanted = " ".join((name or "").casefold().split())
    for k, header in enumerate(sheet.header if wanted else []):
        if wanted in (header.casefold(), name_and_unit(header)[0].casefold(), f"column {k + 1}"):
            return k
    return None


def with_role(sheet: Sheet, *roles: ColumnRole) -> list[int]:
    return [k for k, header in enumerate(sheet.header) if role_of(header) in roles]


def head_numbers(sheet: Sheet, column: int) -> Floats:
    return numbers(np.array([row[column] for row in sheet.head], object), sheet.decimal)[0]


def layout_of(sheet: Sheet, options: ReadOptions) -> Layout:
    depth = column_named(sheet, options.depth_column)
    base = column_named(sheet, options.base_column)
    well = well_column(sheet, options)
    if not sheet.has_header and depth is None:
        well, depth, base = _by_content(sheet, well)
    if depth is None:
        # A table of samples has its own depth; a table of intervals has tops and bases.
        intervals = _measured(sheet, "top") and _measured(sheet, "base")
        roles: tuple[ColumnRole, ...] = ("top", "depth") if intervals else ("depth", "top")
        depth = next((k for role in roles for k in _measured(sheet, role)), None)
    if depth is None and not options.depth_column and len(sheet.header) < 30:
        unknown = [k for k, name in enumerate(sheet.header) if role_of(name) is None]
        pairs = [pair for pair in permutations(unknown, 2) if _closes(sheet, *pair)]
        depth = pairs[0][0] if len(pairs) == 1 else None
    if depth is None:
        asked = f"no column {options.depth_column}" if options.depth_column else "no measured depth"
        raise sheet.ambiguous(
            f"there is {asked} among {', '.join(sheet.header[:12])}. Name the depth column "
            "(--depth-column).",
            NoDepths,
        )
    if base is None or base == depth:
        base = _base(sheet, depth)
    if well is None and (named := column_named(sheet, "name")) == 0 and with_role(sheet, "facies"):
        well = named
    _check_thousands(sheet, depth)
    unit, factor = _unit(sheet, depth) or (options.depth_unit, 1.0)
    other = None if base is None else depth_unit_in(sheet.header[base])
    if base is not None and other and unit and other != (unit, factor):
        raise sheet.ambiguous(
            f"{sheet.header[depth]} and {sheet.header[base]} are in different units. Use one."
        )
    return Layout(sheet, well, depth, base, unit, factor, options.well or well_in(sheet.title))


def _check_thousands(sheet: Sheet, depth: int) -> None:
    """Depths that all look like 1.500 are more likely to be thousands than the first ten metres."""
    marked = [cell for cell in sheet.examples(depth) if not cell.isdecimal()]
    grouped = marked and all(re.fullmatch(r"[1-9][.,]\d{3}", cell) for cell in marked)
    if grouped and numbers(np.array(marked, object), sheet.decimal)[0][0] < 10:
        raise InputError(
            f"{sheet.place}: the mark in the depth {marked[0]} may part decimals or thousands. "
            "Save the table without thousands separators, or with four decimals."
        )


def well_column(sheet: Sheet, options: ReadOptions) -> int | None:
    if (well := column_named(sheet, options.well_column)) is not None:
        return well
    named = sorted(with_role(sheet, "well"), key=lambda k: "name" not in sheet.header[k].lower())
    well = next((k for k in named if sheet.examples(k)), None)
    if well is None and options.well_column and not (options.well or well_in(sheet.title)):
        raise sheet.ambiguous(
            f"there is no column {options.well_column} among {', '.join(sheet.header[:12])}. "
            "Name the well column (--well-column).",
            NoDepths,
        )
    return well


def _measured(sheet: Sheet, role: ColumnRole) -> list[int]:
    """The columns of that role. The logs' depths come first: measured, and not the driller's."""

    def rank(k: int) -> tuple[bool, bool, bool]:
        words = {*words_of(sheet.header[k]).split()}
        return (
            bool({"core", "driller", "drillers", "drill", "original", "raw"} & words),
            not {"log", "logger", "shifted", "corrected", "adjusted"} & words,
            not {"md", "measured"} & words,
        )

    return sorted((k for k in with_role(sheet, role) if sheet.holds_numbers(k, is_depth)), key=rank)


def _base(sheet: Sheet, top: int) -> int | None:
    """The column that goes with that of the tops: by its header, or else by its values."""
    found = map(DEPTHS.fullmatch, sheet.examples(top))
    if any(match and match["base"] for match in found):
        return top
    words = {*words_of(sheet.header[top]).split()}
    if bases := [k for k in _measured(sheet, "base") if k != top]:
        return min(bases, key=lambda k: len(words ^ {*words_of(sheet.header[k]).split()}))
    near = [k for k in (top + 1, top - 1) if 0 <= k < len(sheet.header)]
    plain = [k for k in near if role_of(sheet.header[k]) in (None, "depth")]
    return next((k for k in plain if _closes(sheet, top, k)), None)


def _closes(sheet: Sheet, top: int, base: int) -> bool:
    """Whether most rows end where the next one starts."""
    tops, bases = head_numbers(sheet, top), head_numbers(sheet, base)
    meeting = max((bases[:-1] == tops[1:]).sum(), (bases[1:] == tops[:-1]).sum())
    return bool(meeting >= max(2, len(tops) / 2) and (bases > tops).mean() > 0.7)


def _unit(sheet: Sheet, depth: int) -> Unit | None:
    """From the header, the units row, the cells, a column of units or the title."""
    found = map(DEPTHS.fullmatch, sheet.examples(depth))
    cells = [match["unit"] or match["last"] for match in found if match]
    for k, header in enumerate(sheet.header):
        if re.fullmatch(r"(depth |md )?(units?|uom)", words_of(header)):
            cells += sheet.examples(k) if all(map(stated_unit, sheet.examples(k))) else []
    if len(units := {stated_unit(cell) for cell in cells if cell}) > 1:
        raise InputError(f"{sheet.place}: the rows have several depth units. Use one.")
    return (
        depth_unit_in(sheet.header[depth])
        or stated_unit(sheet.units[depth])
        or next(iter(units), None)
        or title_unit(sheet)
    )


def title_unit(sheet: Sheet) -> Unit | None:
    title = "\n".join(" ".join(filter(None, row)) for row in sheet.title)
    said = re.findall(
        r"(?i)\b(?:units?(?: in depth)?|depths?(?: are)?(?: in)?)[ :=(\[]+([^\W\d]+)", title
    )
    return next((unit for word in said if word != "in" and (unit := stated_unit(word))), None)


def _by_content(sheet: Sheet, well: int | None) -> tuple[int | None, int | None, int | None]:
    """With no header: the well, the depth and the base, where there is one sensible reading."""
    cells = np.array(sheet.head, object).T
    values = {k: head_numbers(sheet, k) for k in range(len(cells)) if sheet.holds_numbers(k)}
    # Depths seldom repeat, and mostly go one way. Codes and wells' numbers do neither.
    depths = [
        k
        for k, v in values.items()
        if len({*cells[k]}) > 0.7 * len(v) and (_is_ordered(v) or np.nanmedian(v) > 100)
    ]
    others = [k for k in range(len(cells)) if k not in depths and any(cells[k])]
    pair = len(depths) == 2 and (values[depths[1]] >= values[depths[0]]).mean() > 0.7
    if not (len(depths) == 1 or pair) or not 1 <= len(others) <= 2:
        return well, None, None
    if well is None and len(others) == 2:
        well = min(others, key=lambda k: (cells[k][1:] != cells[k][:-1]).sum())
    return well, depths[0], depths[1] if pair else None


def _is_ordered(values: Floats) -> bool:
    way = np.sign(np.diff(values[np.isfinite(values)]))
    return bool(abs(way.sum()) >= 0.7 * len(way))
