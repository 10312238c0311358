"""From sections to a PDF. The template gets JSON, so no text of a user's is ever markup."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

import numpy as np
import typst

from faciesqc.base.arrays import Bools, Floats
from faciesqc.report.charts import WIDTH
from faciesqc.report.contents import Section
from faciesqc.report.drawing import Drawing
from faciesqc.report.lettering import FOLDER, breakable, printable, shortened, text_width
from faciesqc.report.table import Table

Json = dict[str, Any]

TEXT_SIZE, TABLE_SIZE = 8.5, 7.5
_PADDING, _SWATCH = 9, 10  # as the template has them
_NAME = 130  # a column of text is never squeezed below this
_WIDEST_HEADING, _TALLEST_HEADING, _MOST_SPARE = 62, 130, 50
_UNBROKEN_LINES = 16
_GRADED = ("Verdict", "Level")  # columns that are set in bold and colour


def typeset(document: Json) -> bytes:
    template = files("faciesqc.resources").joinpath("report.typ").read_bytes()
    return typst.compile(
        template,
        format="pdf",
        font_paths=typst.Fonts(include_system_fonts=False, font_paths=[FOLDER]),
        sys_inputs={"document": json.dumps(document)},
        pdf_tags=False,  # they take as long as all the rest
    )


def paragraph(words: str, room: float = WIDTH, size: float = TEXT_SIZE) -> str:
    return breakable(words, room, size)


def figure(drawing: Drawing) -> Json:
    size = {"width": float(drawing.width), "height": float(drawing.height)}
    return {"kind": "figure", "svg": drawing.svg()} | size


def section(content: Section) -> Json:
    blocks: list[Json] = []
    for part in content.parts:
        if isinstance(part, Table):
            blocks += tables(replace(part, title="") if part.title == content.title else part)
        elif isinstance(part, Drawing):
            blocks.append(figure(part))
        else:
            blocks.append({"kind": "paragraph", "text": paragraph(part)})
    return {"title": content.title, "blocks": blocks}


def tables(table: Table) -> Iterator[Json]:
    """The table; with too many columns, under turned headings and then in several parts."""
    numeric = np.array([bool(column.format) for column in table.columns])
    texts = table.texts()
    cells = np.array(
        [_widest({row[k] for row in texts}, c.name in _GRADED) for k, c in enumerate(table.columns)]
    )
    cells += [2 * (column.name in _GRADED) for column in table.columns]  # for the capital
    cells[0] += _SWATCH if table.colours else 0
    headings = np.array([_widest([column.name], bold=True) for column in table.columns])
    wanted = np.maximum(cells, np.minimum(headings, _WIDEST_HEADING)) + _PADDING
    turned = 0.0
    if numeric.any() and np.where(numeric, wanted, wanted.clip(0, _NAME)).sum() > WIDTH:
        turned = min(headings[numeric].max() + 1, _TALLEST_HEADING)
        wanted = np.where(numeric, np.maximum(cells, 2 * TABLE_SIZE) + _PADDING, wanted)
    least = np.where(numeric, wanted, wanted.clip(0, _NAME))
    labels = list(range(numeric.argmax() if numeric.any() else len(numeric)))
    others = np.arange(len(labels), len(numeric))
    for count in range(1, max(len(others), 1) + 1):
        groups = [[*labels, *part] for part in np.array_split(others, count)]
        if all(least[group].sum() <= WIDTH for group in groups):
            break
    for number, group in enumerate(groups):
        part = replace(table, title="", note="") if number else table
        yield _table(part.only(group), _fitted(wanted[group], least[group], numeric[group]), turned)


def _widest(texts: Iterable[str], bold: bool = False) -> float:
    return max((text_width(printable(text), TABLE_SIZE, bold) for text in texts), default=0.0)


def _fitted(wanted: Floats, least: Floats, numeric: Bools) -> list[float]:
    """Text wraps where there is too little room; numbers never do."""
    if (spare := WIDTH - wanted.sum()) >= 0:
        widths = wanted + min(spare / len(wanted), _MOST_SPARE)
        widths[-1] += 0 if numeric.any() else WIDTH - widths.sum()
        return list(widths)
    short = wanted - least
    return list(least + short * (WIDTH - least.sum()) / short.sum())


def _to_the_right(table: Table) -> list[bool]:
    """Numbers, and the short words after them, which would otherwise crowd against them."""
    right: list[bool] = []
    for k, column in enumerate(table.columns):
        short = all(len(str(row[k])) < 10 for row in table.rows)
        right.append(bool(column.format) or (short and any(right)))
    return right


def _table(table: Table, widths: Sequence[float], turned: float) -> Json:
    rooms = [float(width) - _PADDING for width in widths]
    headings = [
        shortened(printable(column.name), turned - 1, TABLE_SIZE, True)
        if turned and column.format
        else breakable(column.name, room, TABLE_SIZE, True)
        for column, room in zip(table.columns, rooms, strict=True)
    ]
    rooms[0] -= _SWATCH if table.colours else 0
    texts = table.texts()
    lines = [
        max(
            math.ceil(text_width(cell, TABLE_SIZE) / room)
            for cell, room in zip(row, rooms, strict=True)
        )
        for row in texts
    ]
    return {
        "kind": "table",
        "title": table.title,
        "note": paragraph(table.note),
        "widths": widths,
        "numeric": [bool(column.format) for column in table.columns],
        "right": _to_the_right(table),
        "graded": [column.name in _GRADED for column in table.columns],
        "headings": headings,
        "turned": turned,
        "rows": [
            [breakable(cell, room, TABLE_SIZE) for cell, room in zip(row, rooms, strict=True)]
            for row in texts
        ],
        "colours": table.colours,
        "table_breaks": sum(lines) > _UNBROKEN_LINES,
        "rows_break": max(lines, default=0) > _UNBROKEN_LINES,
    }
