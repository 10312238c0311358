"""File names for wells, which stay in their folder and never collide on any system."""

import re
import unicodedata
from collections.abc import Iterable

_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def file_stem(name: str, taken: set[str]) -> str:
    """A stem that is not yet in `taken`, to which it is added."""
    stem = re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", name)).strip("_-")[:60] or "well"
    stem = f"{stem}_" if _RESERVED.fullmatch(stem) else stem
    free, count = stem, 1
    while free.casefold() in taken:
        count += 1
        free = f"{stem}_{count}"
    taken.add(free.casefold())
    return free


def file_stems(names: Iterable[str]) -> list[str]:
    taken: set[str] = set()
    return [file_stem(name, taken) for name in names]
