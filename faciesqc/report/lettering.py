"""The report's one typeface, and how to fit text to a width. Sizes are in points."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from matplotlib import get_data_path
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.ft2font import LoadFlags

FAMILY = "DejaVu Sans"
FOLDER = Path(get_data_path()) / "fonts" / "ttf"

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(words: str) -> str:
    """On one line, and without the characters that XML forbids."""
    return _UNPRINTABLE.sub(" ", words)


@lru_cache(maxsize=64)
def font(size: float, bold: bool) -> FontProperties:
    weight = "bold" if bold else "normal"
    return FontProperties(
        family=[FAMILY, "sans-serif"], weight=weight, size=size, fname=_file(bold)
    )


def _file(bold: bool) -> Path:
    return FOLDER / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")


@lru_cache(maxsize=4096)
def _advance(letter: str, bold: bool) -> float:
    face = get_font(_file(bold))
    if not (glyph := face.get_char_index(ord(letter))):
        return 1.0
    face.set_size(100, 72)
    return face.load_glyph(glyph, LoadFlags.NO_HINTING).linearHoriAdvance / 100 / 2**16


def text_width(words: str, size: float, bold: bool = False) -> float:
    """Without kerning, so a slight overestimate."""
    return size * sum(_advance(letter, bold) for letter in words)


def shortened(words: str, room: float, size: float, bold: bool = False) -> str:
    """Cut in the middle, as long names tend to differ at their ends."""
    kept, text = min(len(words), 200), words
    while kept > 1 and text_width(text, size, bold) > room + 0.01:
        kept -= 1
        text = words[: kept - kept // 3].rstrip() + "…" + words[len(words) - kept // 3 :].lstrip()
    return text


def breakable(words: str, room: float, size: float, bold: bool = False) -> str:
    """With line breaks in any word that is wider than `room`, such as a long file name."""

    def lines(word: str) -> Iterator[str]:
        start, used = 0, 0.0
        for place, letter in enumerate(word):
            used += size * _advance(letter, bold)
            if used > room + 0.01 and place > start:
                joint = 1 + max(word.rfind(mark, (start + place) // 2, place) for mark in "_-/.")
                yield word[start : joint or place]
                start = joint or place
                used = text_width(word[start : place + 1], size, bold)
        yield word[start:]

    return " ".join("\n".join(lines(word)) for word in printable(words).split(" "))
