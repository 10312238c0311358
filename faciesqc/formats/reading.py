"""Reading any file. Its kind is told from what it holds, not from its name."""

from pathlib import Path

from faciesqc.base.errors import InputError
from faciesqc.formats.columns import role_of, words_of
from faciesqc.formats.contents import Contents, Role
from faciesqc.formats.discrete import facies_curves, has_logs, is_discrete, picks_of, zone_curve
from faciesqc.formats.las import is_las, read_las
from faciesqc.formats.legend import holds_legend, read_legend
from faciesqc.formats.options import AmbiguousTable, NoDepths, ReadOptions
from faciesqc.formats.sheets import Sheet, sheets_of, text_sheet
from faciesqc.formats.table_layout import layout_of
from faciesqc.formats.tables import holds_logs, read_log_table, read_pick_table
from faciesqc.formats.text import decoded
from faciesqc.formats.wide_tops import wide_tops
from faciesqc.formats.workbook import is_workbook
from faciesqc.wells.families import family_of
from faciesqc.wells.well import Curve, Well

LOG_SUFFIXES = (".las", ".dlis", ".dls")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".asc", ".xlsx", ".xlsm", ".xls", ".ods")


def read_file(raw: bytes, path: Path, options: ReadOptions, role: Role | None = None) -> Contents:
    """With no `role`, the file holds what it seems to hold."""
    if raw.startswith(b"LASF"):
        raise InputError(f"{path} is a lidar point cloud, not a well log. Give a Log ASCII file.")
    if b"V1.00RECORD" in raw[:300]:
        from faciesqc.formats.dlis import read_dlis

        contents = read_dlis(path, options)
    elif is_workbook(raw):
        if path.suffix.lower() == ".fqc":
            raise InputError(f"{path} is a project, not a log file. Open it as a project.")
        contents = _read_sheets(sheets_of(raw, path, options), options, role)
    elif is_las(text := decoded(raw, path, options.encoding)):
        contents = read_las(text, path, options)
    elif path.suffix.lower() in LOG_SUFFIXES:
        raise InputError(f"{path} is no LAS file: it has no ~Version, ~Well or ~Curve section.")
    else:
        contents = _read_sheets([text_sheet(text, path)], options, role)
    if role in ("picks", "tops"):
        _take_picks(contents, path, options, role)
    contents.notes = list(dict.fromkeys(contents.notes))
    return contents


def _read_sheets(sheets: list[Sheet], options: ReadOptions, role: Role | None) -> Contents:
    """A sheet that holds something else is passed over, as long as another can be read."""
    contents, passed = Contents(), []
    for sheet in sheets:
        try:
            if role == "legend" or (holds_legend(sheet) and (role is None or len(sheets) > 1)):
                contents.legend += read_legend(sheet)
                continue
            said = role == "tops" or (role is None and "tops" in words_of(sheet.path.stem).split())
            if said and (lists := wide_tops(sheet, options, contents.notes)):
                contents.lists += lists
                continue
            layout = layout_of(sheet, options)
            if role == "logs" or (role is None and holds_logs(layout, options)):
                read_log_table(layout, options, contents)
            else:
                read_pick_table(layout, options, role, contents)
        except NoDepths as error:
            passed.append(error)
            contents.notes.append(f"Sheet {sheet.name} holds no logs or picks, and was left out.")
    if len(passed) == len(sheets):
        raise passed[0]
    return contents


def _take_picks(contents: Contents, path: Path, options: ReadOptions, role: Role) -> None:
    """Of a file that was given for its picks, nothing else is wanted."""
    is_core = role == "picks"
    wanted = [listed for listed in contents.lists if listed.is_core == is_core]
    for well in contents.wells if not wanted else []:
        named = facies_curves(well, options.facies_curve) if is_core else [zone_curve(well)]
        found = [curve for curve in named if curve]
        if not found and not (is_core and options.facies_curve):
            found = [curve for curve in well.curves if _may_be_labels(well, curve)]
        if len(found) == 1:
            wanted.append(picks_of(well, found[0], is_core, contents.notes))
        elif not contents.lists:
            header = [curve.name for curve in well.curves]
            rows = [[str(c.values[k]) for c in well.curves] for k in range(len(well.depth[:30]))]
            raise AmbiguousTable(
                f"{path}: it is not clear which of {', '.join(header)} holds the {role}. Name the "
                "curve (--facies-curve).",
                path,
                header,
                rows,
            )
    contents.lists, contents.wells = wanted or contents.lists, []


def _may_be_labels(well: Well, curve: Curve) -> bool:
    labelled = role_of(curve.name) in ("zone", "facies") or "facies" in curve.name.lower()
    return is_discrete(curve) and not family_of(curve.name) and (labelled or not has_logs(well))
