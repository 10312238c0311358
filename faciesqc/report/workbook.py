"""Every table of a study in one Excel workbook, with numbers as numbers and text as text."""

import io
import re
from functools import cache
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook

from faciesqc.base.atomic import write_file
from faciesqc.base.errors import InputError
from faciesqc.base.progress import checkpoint, report
from faciesqc.report.all_tables import all_tables
from faciesqc.report.table import Table
from faciesqc.study.study import Study

HEADER_ROW = 3  # from zero: the title, the note and a blank row are above it
_MOST_ROWS = 1_048_576
_WIDEST = 90  # letters


def write_workbook(study: Study, path: str | Path) -> None:
    """One sheet for each table."""
    report("Writing the workbook", 0.0)
    sheets, content = list(all_tables(study)), io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        for done, table in enumerate(sheets):
            report("Writing the workbook", done / len(sheets))
            _add_sheet(book, table)
    report("Writing the workbook", 1.0)
    write_file(Path(path), content.getvalue(), study.input_paths)


def _add_sheet(book: Any, table: Table) -> None:
    if HEADER_ROW + len(table.rows) >= _MOST_ROWS:
        raise InputError(
            f"The table {table.title} has more rows than Excel holds. Use fewer wells."
        )

    @cache
    def style(**looks: object) -> Any:
        return book.add_format({"valign": "top"} | looks)

    sheet = book.add_worksheet(table.title)
    sheet.write_string(0, 0, table.title, style(bold=True, font_size=14))
    sheet.write_string(1, 0, table.note, style(font_color="#5b6775"))
    sheet.freeze_panes(HEADER_ROW + 1, 1)
    for x, column in enumerate(table.columns):
        checkpoint()
        align = "right" if column.format else "left"
        sheet.write_string(HEADER_ROW, x, column.name, style(bold=True, bottom=1, align=align))
        cells = [row[x] for row in table.rows]
        letters = max([len(column.name), *(len(column.text(cell)) for cell in cells)])
        sheet.set_column(x, x, min(1.1 * letters + 3, _WIDEST))
        number = style(num_format=excel_format(column.format))
        words = style(num_format="@", text_wrap=letters > _WIDEST) if not column.format else number
        for y, cell in enumerate(cells, HEADER_ROW + 1):
            if isinstance(cell, str):
                sheet.write_string(y, x, cell, words)
            elif cell is not None:
                sheet.write_number(y, x, cell, number)


def excel_format(python: str) -> str:
    """Excel's spelling of a column's format: "+.1%" gives "+0.0%;-0.0%;0.0%"."""
    if not (match := re.fullmatch(r"(\+?)(,?)\.?(\d*)([df%])", python)):
        return "General"
    sign, comma, places, kind = match.groups()
    decimals = "." + "0" * int(places) if int(places or 0) else ""
    plain = ("#,##0" if comma else "0") + decimals + ("%" if kind == "%" else "")
    return f"+{plain};-{plain};{plain}" if sign else plain
