"""Reading a legend: facies codes with their names and colours."""

import re

import numpy as np

from faciesqc.base.errors import InputError
from faciesqc.formats.cells import is_number, labels, texts
from faciesqc.formats.columns import words_of
from faciesqc.formats.sheets import Sheet
from faciesqc.wells.legend import Facies, Legend

_CODE = r".*\b(code|id|value|number|no|index|код)\b.*|(litho)?facies|lithology"
_NAME = r".*\b(name|label|description|название)\b.*|(litho)?facies|lithology"
_COLOUR = r".*\b(colou?r|rgb|hex|цвет)\b.*"


def holds_legend(sheet: Sheet) -> bool:
    """Whether a table that came with no word on its role is a legend."""
    if sheet.has_header:
        code = _column(sheet, _CODE)
        others = _column(sheet, _NAME, code), _column(sheet, _COLOUR)
        numeric = [k for k in range(len(sheet.header)) if sheet.holds_numbers(k)]
        numeric = [k for k in numeric if k not in (code, others[1])]
        return code is not None and others != (None, None) and numeric in ([], _rgb(sheet))
    codes = [row[0] for row in sheet.head]
    named = len(sheet.header) > 1 and not any(map(sheet.holds_numbers, range(1, len(sheet.header))))
    # Small whole numbers beside names are codes; larger ones may be the depths of tops.
    small = all(code.isdecimal() and len(code) < 3 for code in codes)
    said = re.search(r"(?i)legend|codes", sheet.path.stem)
    return named and len(set(codes)) == len(codes) and bool(small or said)


def read_legend(sheet: Sheet) -> Legend:
    columns, lines = sheet.columns(range(len(sheet.header)))
    cells = [texts(column) for column in columns]
    if not len(lines):
        raise InputError(f"{sheet.place} has no rows. Export it again.")
    code = _column(sheet, _CODE) or 0
    colour = _column(sheet, _COLOUR)
    if colour is None:
        colour = next((k for k, c in enumerate(cells) if re.fullmatch(r"#\w{6}", c[0])), None)
    name = _column(sheet, _NAME, code)
    if name is None:
        words = [k for k, c in enumerate(cells) if k not in (code, colour) and not is_number(c[0])]
        # Of an abbreviation and a name, the name.
        full = [k for k in words if np.mean([len(cell) for cell in cells[k]]) > 4]
        name = next(iter(full or words), None)
    if name is None and colour is None and not _rgb(sheet):
        raise InputError(f"{sheet.place} is no legend. Give it the columns code, name and colour.")
    entries = []
    for row, label in enumerate(labels(columns[code])):
        parts = _rgb(sheet) if colour is None else [colour]
        spelt = ",".join(cells[k][row] for k in parts).strip(",")
        if label is not None:
            title = "" if name is None else cells[name][row]
            place = f"{sheet.place}, row {lines[row]}"
            entries.append(Facies(code=label, name=title, colour=_colour(spelt, place)))
    return tuple(entries)


def _column(sheet: Sheet, pattern: str, other_than: int | None = None) -> int | None:
    """Where the pattern has two alternatives, the first is the stronger."""
    for part in (pattern.partition(".*|")[0] + ".*", pattern):
        for k, header in enumerate(sheet.header):
            coloured = pattern != _COLOUR and re.fullmatch(_COLOUR, words_of(header))
            if k != other_than and not coloured and re.fullmatch(part, words_of(header)):
                return k
    return None


def _rgb(sheet: Sheet) -> list[int]:
    names = [words_of(header) for header in sheet.header]
    found = (trio for trio in (("r", "g", "b"), ("red", "green", "blue")) if {*trio} <= {*names})
    return [names.index(part) for part in next(found, ())]


def _colour(spelt: str, place: str) -> str:
    if not spelt:
        return ""
    if found := re.fullmatch(r"#?([0-9a-fA-F]{6})", spelt):
        return f"#{found[1].lower()}"
    parts = [int(part) for part in re.findall(r"\d{1,4}", spelt)]
    if len(parts) == 3 and max(parts) < 256:
        return f"#{bytes(parts).hex()}"
    from matplotlib.colors import to_hex

    try:
        return to_hex(spelt.replace(" ", "").lower())
    except ValueError:
        raise InputError(
            f"{place}: “{spelt}” is no colour. Write it as #f0e442, as 240,228,66 or as yellow."
        ) from None
