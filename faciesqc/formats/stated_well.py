"""Which well a LAS file is of, without reading its data."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from faciesqc.formats.las_sections import line_named, sections_of, well_lines
from faciesqc.wells.well import Well

_HEAD = 20_000  # bytes


def stated_well(path: Path) -> Well:
    """Its name and UWI alone, for telling files apart. Both are empty for any other file."""
    head = b""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(_HEAD)
    # Any one-byte encoding tells names apart, and the bytes of UTF-16 still spell them.
    text = head.replace(b"\0", b"").decode("latin-1").replace("\r", "\n")
    sections = {section.title[:1]: section for section in reversed(sections_of(text))}
    version = line_named(sections["v"].header("Version") if "v" in sections else [], "VERS").value
    lines = well_lines(sections["w"], version) if "w" in sections else []
    name, uwi, api = (line_named(lines, key).value for key in ("WELL", "UWI", "API"))
    return Well(name, np.empty(0), None, (), uwi or api)
