"""Columns of cells, as numbers or as labels. A column is floats, or objects that are all str."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd

from faciesqc.base import limits
from faciesqc.base.arrays import Array, Bools, Floats, Texts
from faciesqc.formats.contents import counted

NULLS = (
    *(
        round(-nines - tail, 2)
        for nines in (999, 9999, 99999, 999999)
        for tail in (0, 0.25, 0.9, 0.99)
    ),
    *(-999.2, -999.3, -32767.0, -32768.0),  # -999.25 rounded, and the least short integers
)
NUMBER = re.compile(r"[-+−]?(\d([\d.,]|['’\s]\d)*|[.,]\d+)([eEdD][-+]?\d+)?\s*%?")
_DEPTH = r"\d[\d.,]{,20}"
_UNIT = r"m|ft|['′]"
DEPTHS = re.compile(
    rf"(?i)(?P<top>{_DEPTH}) ?(?P<unit>{_UNIT})?"
    rf"( ?([-–—]|to) ?(?P<base>{_DEPTH}) ?(?P<last>{_UNIT})?)?"
)
"""A depth with its unit, or a range."""

_NO_VALUE = r"|[-–—*.?]+|nan|null|n/a|<na>|#(?!\d)[\w/ ]+[!?]?|-?1\.#\w+|[-+]?inf(inity)?"
_NO_NUMBER = re.compile(rf"{_NO_VALUE}|na|none|n\.?[ad]\.?|missing|absent", re.IGNORECASE)
_NO_LABEL = re.compile(
    rf"{_NO_VALUE}|-9{{3,}}([.,]\d*)?|missing( strata)?|undef(ined)?|end of (core|hole)",
    re.IGNORECASE,
)
# Full-width forms become plain ones, and what cannot be seen is dropped.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(
    (0, 0x200B, 0xFEFF)
)
_EXPONENT = re.compile(r"-?\d([.,]\d+)?[eE][-+]\d\d")  # as programs write it; 1E5 may be a name
_GROUPED = r"[-+]?[1-9]\d{0,2}(M\d{3})+"


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def is_depth(cell: str) -> bool:
    return is_number(cell) or DEPTHS.fullmatch(cell) is not None


def is_comment(cell: str) -> bool:
    """Of a row's first cell. A colour is none."""
    return cell.startswith("#") and not re.fullmatch(r"#[0-9a-fA-F]{6}", cell)


def is_total(cell: object) -> bool:
    return bool(re.fullmatch(r"(?i)(grand )?totals?:?|sum|mean|average|итого", str(cell).strip()))


def is_blank(cell: str) -> bool:
    return _NO_NUMBER.fullmatch(cell) is not None


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most numbers can only have as their decimal one: `1,500` says nothing."""
    votes = {".": 0, ",": 0}
    for cell in filter(is_number, cells):
        mark = max(votes, key=cell.rfind)
        if cell.count(mark) == 1 and not re.fullmatch(_GROUPED.replace("M", f"[{mark}]"), cell):
            votes[mark] += 1
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def numbers(column: Array, decimal: str = ".") -> tuple[Floats, Bools]:
    """The values, NaN where there is none, and which cells hold something that is no number."""
    if column.dtype != object:
        values = column.astype(float)
        values[np.isinf(values)] = np.nan
        return values, np.zeros(len(values), bool)
    whole = "\0".join(column)
    # A point beside decimal commas groups thousands only where some number has both.
    both = decimal == "," and "," in whole and re.search(r"\.\d{3},", whole) is not None
    values = np.full(len(column), np.nan)
    # Python's own parser takes the plain cells. It would also take 1_000.
    if not both and "_" not in whole and whole.count("\0") < len(column):
        plain = whole.replace(",", ".").split("\0") if decimal == "," else column
        values = np.fromiter(map(_plain_number, plain), float, len(column))
    places, cells = pd.factorize(column[rest := ~np.isfinite(values)])
    cells = [cell.strip() for cell in cells]
    found = np.array([_number(cell, decimal, both) for cell in cells], float)
    found[np.isinf(found)] = np.nan
    odd = np.zeros(len(column), bool)
    values[rest] = found[places]
    odd[rest] = (np.isnan(found) & ~np.array([*map(is_blank, cells)], bool))[places]
    return values, odd


def _plain_number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan


def _number(cell: str, decimal: str, points_group: bool) -> float:
    cell = cell if cell.isascii() else as_text(cell)
    if cell.endswith((")", "-")):  # negative, as accountants write it
        cell = re.sub(r"^\(([\d.,]+)\)$|^([\d.,]+)-$", r"-\1\2", cell)
    if not is_number(cell):
        return np.nan
    cell = re.sub(r"[\s'’](?=\d{3})|\s*%", "", cell).replace("−", "-").lower().replace("d", "e")
    if points_group and re.fullmatch(_GROUPED.replace("M", r"\.") + r"(,\d*)?", cell):
        cell = cell.replace(".", "")
    elif decimal == "." and re.fullmatch(_GROUPED.replace("M", ",") + r"(\.\d*)?", cell):
        cell = cell.replace(",", "")
    return _plain_number(cell.replace(",", "."))


def as_text(cell: object) -> str:
    """A cell as it was typed: the code 3 is `3`, and a guard against formulas is taken off."""
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.15g}"
    text = " ".join(unicodedata.normalize("NFC", str(cell)).translate(_PLAIN).split())
    return re.sub(r"^'(?='*[=+\-@])", "", text)


def texts(column: Array) -> Texts:
    places, cells = pd.factorize(column, use_na_sentinel=False)
    return np.array([as_text(cell) for cell in cells.tolist()], object)[places]


def filled_down(names: Texts) -> Texts:
    """A name that is typed once, on its first row, holds for the empty cells under it."""
    return names[np.maximum.accumulate(np.where(names != "", np.arange(len(names)), 0))]


def labels(column: Array) -> Texts:
    """Facies or zones, with None for a gap."""
    places, cells = pd.factorize(texts(column))
    spelt = [None if _NO_LABEL.fullmatch(cell) else cell for cell in cells]
    spelt = [f"{_number(c, ',', False):.15g}" if c and _EXPONENT.fullmatch(c) else c for c in spelt]
    # A program that held whole codes as floats wrote 3 as 3.0; beside 3.1, it is a code of its own.
    if not any(re.fullmatch(r"-?\d+[.,]\d*[1-9]\d*", cell or "") for cell in spelt):
        spelt = [cell and re.sub(r"^(-?\d+)[.,]0+$", r"\1", cell) for cell in spelt]
    return np.array(spelt, object)[places]


def readings(
    name: str, column: Array, decimal: str, null: float | None, notes: list[str]
) -> Floats | Texts:
    """A curve's values: numbers, unless it is a curve of words or of codes such as 3a."""
    values, odd = numbers(column, decimal)
    if odd.any():
        known = values[np.isfinite(values) & ~np.isin(values, [*NULLS, null or np.nan])]
        codes = (known == known.round()).all() and len(np.unique(known)) <= limits.FACIES
        if codes or odd.sum() > len(known):
            words = labels(column)
            words[values == null] = None
            return words
        notes.append(
            f"{name} has {counted(int(odd.sum()), 'cell')} with no number, such as "
            f"“{column[odd][0].strip()}”, read as missing."
        )
    if null is not None:
        # A null that has been through float32 has a tail.
        tail = 1e-7 * abs(null)
        values[(values >= null - tail) & (values <= null + tail)] = np.nan
    return values
