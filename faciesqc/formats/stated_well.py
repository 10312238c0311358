"""Which well a LAS file is of, without reading its data."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from faciesqc.formats.las import version_and_well, well_names
from faciesqc.formats.las_sections import sections_of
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
    name, uwi, api = well_names(version_and_well(sections_of(text))[1])
    return Well(name, np.empty(0), None, (), uwi or api)
