"""Writing CSV that a spreadsheet opens without running any of it."""

import re
from collections.abc import Mapping

from faciesqc.base.arrays import Array
from faciesqc.formats.digits import joined_rows, number_text, word_text


def csv_bytes(
    columns: Mapping[str, Array], decimals: Mapping[str, int], header: bool = True
) -> bytes:
    """Numbers are exact unless `decimals` names their column. NaN and None are empty cells."""
    cells = [
        word_text(values, _cell, "")
        if values.dtype.kind in "OU"
        else number_text(values, "", decimals.get(name))
        for name, values in columns.items()
    ]
    names = ",".join(map(_cell, columns)) + "\n" if header else ""
    return names.encode() + joined_rows(cells, ",")


def guarded(text: str) -> str:
    """The apostrophe keeps a formula as text. Our own readers take it off again."""
    runs = re.match(r"\s*'*[=+\-@]", text) and not re.fullmatch(r"[-+]?\d+(\.\d+)?", text)
    return f"'{text}" if runs else text


def _cell(text: str) -> str:
    text = guarded(text)
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]|^#', text) else text
