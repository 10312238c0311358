"""From sections to a PDF. The template gets JSON, so no text of a user's is ever markup."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

import numpy as np
import typst

from faciesqc.report.charts import WIDTH
from faciesqc.report.contents import Section
from faciesqc.report.drawing import Drawing
from faciesqc.report.lettering import FOLDER, breakable, printable, text_width
from faciesqc.report.table import Column, Table

Json = dict[str, Any]

TEXT_SIZE, TABLE_SIZE = 8.5, 7.5
_PADDING, _SWATCH = 9, 10  # as the template has them
_WIDEST_NAME, _WIDEST_HEADING = 130, 62
_UNBROKEN_ROWS = 20


def typeset(document: Json) -> bytes:
    template = files("faciesqc.resources").joinpath("report.typ").read_bytes()
    return typst.compile(
        template,
        format="pdf",
        font_paths=[FOLDER],
        ignore_system_fonts=True,
        sys_inputs={"document": json.dumps(document)},
        pdf_tags=False,  # they take as long as all the rest
    )


def paragraph(words: str, room: float = WIDTH, size: float = TEXT_SIZE) -> str:
    return breakable(words, room, size)


def figure(drawing: Drawing) -> Json:
    return {"kind": "figure", "svg": drawing.svg(), "height": float(drawing.height)}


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
    """The table, in several parts where its columns are too many for the page."""
    texts = [[printable(cell) for cell in row] for row in table.texts()]
    wanted = np.array([_width(c, [row[k] for row in texts]) for k, c in enumerate(table.columns)])
    wanted[0] += _SWATCH if table.colours else 0
    numeric = np.array([bool(column.format) for column in table.columns])
    least = np.where(numeric, wanted, np.minimum(wanted, _WIDEST_NAME))
    labels = list(range(numeric.argmax() if numeric.any() else len(numeric)))
    others = np.arange(len(labels), len(numeric))
    for count in range(1, len(others) + 2):
        groups = [[*labels, *part] for part in np.array_split(others, count)]
        if all(least[group].sum() <= WIDTH for group in groups):
            break
    for number, group in enumerate(groups):
        part = replace(table, title="", note="") if number else table
        yield _table(part.only(group), _fitted(wanted[group], least[group], numeric[group]))


def _width(column: Column, cells: Sequence[str]) -> float:
    heading = text_width(printable(column.name), TABLE_SIZE, bold=True)
    widest = max((text_width(cell, TABLE_SIZE) for cell in set(cells)), default=0)
    return max(widest, min(heading, _WIDEST_HEADING)) + _PADDING


def _fitted(wanted: np.ndarray, least: np.ndarray, numeric: np.ndarray) -> list[float]:
    """Widths that fill the page. Text wraps where there is too little room; numbers never do."""
    if (spare := WIDTH - wanted.sum()) >= 0:
        grows = numeric if numeric.any() else np.arange(len(wanted)) == len(wanted) - 1
        return list(wanted + spare * grows / grows.sum())
    short = wanted - least
    return list(least + short * (WIDTH - least.sum()) / short.sum())


def _table(table: Table, widths: Sequence[float]) -> Json:
    rooms = [width - _PADDING for width in widths]
    headings = [
        breakable(c.name, r, TABLE_SIZE, True) for c, r in zip(table.columns, rooms, strict=True)
    ]
    rooms[0] -= _SWATCH if table.colours else 0
    return {
        "kind": "table",
        "title": table.title,
        "note": paragraph(table.note),
        "widths": widths,
        "numeric": [bool(column.format) for column in table.columns],
        "graded": [column.name in ("Verdict", "Level") for column in table.columns],
        "headings": headings,
        "rows": [
            [breakable(cell, room, TABLE_SIZE) for cell, room in zip(row, rooms, strict=True)]
            for row in table.texts()
        ],
        "colours": table.colours,
        "short": len(table.rows) <= _UNBROKEN_ROWS,
    }
