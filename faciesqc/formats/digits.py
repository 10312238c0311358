"""Whole columns as text at once. Formatting number by number takes ten times as long.

A column of text is a matrix of bytes, one row per value, padded with zero bytes.
"""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from faciesqc.base.arrays import Array, Floats

_POWERS = 10 ** np.arange(19, dtype=np.int64)
_TRIPLES = [f"{k:03d}" for k in range(1000)]


def _table(cells: Sequence[str]) -> Array:
    encoded = np.array([cell.encode() for cell in cells], "S")
    return encoded.view(np.uint8).reshape(len(cells), encoded.itemsize)


# Each group of three digits, as it is in the middle of a number and as it is at one end.
_LEADING = _table([*_TRIPLES, *(t.lstrip("0").rjust(3, "\0") for t in _TRIPLES)])
_TRAILING = _table([*_TRIPLES, *(t.rstrip("0") for t in _TRIPLES)])


def word_text(values: Array, spell: Callable[[str], str], missing: str) -> Array:
    places, words = pd.factorize(values)
    return _table([*(spell(str(word)) for word in words), missing]).take(places, axis=0)


def number_text(values: Floats, missing: str, decimals: int | None = None) -> Array:
    """The fewest digits that read back as the same numbers, once rounded to any `decimals`."""
    values = values.astype(float) if decimals is None else values.astype(float).round(decimals)
    known = np.isfinite(values)
    size = np.where(known & (np.abs(values) < 1e15), np.abs(values), 0)
    places = (14 - np.floor(np.log10(np.maximum(size, 1e-4)))).astype(np.intp).clip(0)
    scale = _POWERS[places]
    digits = np.rint(size * scale)
    plain = known & (digits / scale == np.abs(values))
    whole = np.where(plain, size, 0).astype(np.int64)
    fraction = np.where(plain, digits.astype(np.int64) - whole * scale, 0) * _POWERS[18 - places]
    parts: list[Array] = []
    while not parts or whole.any():
        rest = whole // 1000
        parts.insert(0, _LEADING.take(whole - rest * 1000 + 1000 * (rest == 0), axis=0))
        whole = rest
    parts[-1][:, 2] |= ord("0")
    if (values < 0).any():
        parts.insert(0, (values < 0)[:, None] * np.uint8(ord("-")))
    if fraction.any():
        parts.append((fraction > 0)[:, None] * np.uint8(ord(".")))
    for power in _POWERS[15::-3]:
        if fraction.any():
            group = fraction // power
            fraction = fraction - group * power
            parts.append(_TRAILING.take(group + 1000 * (fraction == 0), axis=0))
    text = np.hstack(parts)
    text = _with_rows(text, ~known, [missing])
    return _with_rows(text, known & ~plain, [repr(v) for v in values[known & ~plain].tolist()])


def _with_rows(text: Array, rows: Array, cells: list[str]) -> Array:
    if not rows.any():
        return text
    table = _table(cells)
    width = max(text.shape[1], table.shape[1])
    text, table = (np.pad(part, ((0, 0), (0, width - part.shape[1]))) for part in (text, table))
    text[rows] = table
    return text


def joined_rows(columns: Sequence[Array], separator: str) -> bytes:
    """The columns side by side, a line to each row."""
    marks = [separator] * (len(columns) - 1) + ["\n"]
    rows = len(columns[0])
    between = [np.full((rows, 1), ord(mark), np.uint8) for mark in marks]
    text = np.hstack([part for pair in zip(columns, between, strict=True) for part in pair]).ravel()
    return bytes(text.tobytes().translate(None, b"\0"))
