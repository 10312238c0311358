"""Reading DLIS: each frame that has depths becomes one part of its well."""

from pathlib import Path
from typing import Any

from dlisio import common, dlis

from faciesqc.base.errors import InputError
from faciesqc.formats.contents import Contents
from faciesqc.formats.logs import check_curve_count, tidied
from faciesqc.formats.options import ReadOptions
from faciesqc.wells.units import stated_unit
from faciesqc.wells.well import Curve, Well


def read_dlis(path: Path, options: ReadOptions) -> Contents:
    common.set_encodings([options.encoding or "latin-1"])  # for text that is not UTF-8
    contents = Contents()
    try:
        with dlis.load(str(path)) as files:
            for file in files:
                for frame in file.frames:
                    _read_frame(frame, next(iter(file.origins), None), path, options, contents)
    except (RuntimeError, OSError, ValueError, EOFError, LookupError) as error:
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"{path} is a damaged DLIS file ({cause}). Export it again.") from None
    if not contents.wells:
        raise InputError(f"{path} has no frame with depths. Export the logs by depth.")
    return contents


def _read_frame(frame: Any, origin: Any, path: Path, options: ReadOptions, into: Contents) -> None:
    check_curve_count(len(frame.channels), str(path))
    table = frame.curves(strict=False)
    # The first field counts the frames. Images and waveforms have more than one value per depth.
    fields = zip(frame.channels, table.dtype.names[1:], strict=True)
    curves = [
        Curve(str(c.name), table[field].astype(float), str(c.units or ""), _long_name(c))
        for c, field in fields
        if table[field].ndim == 1 and table[field].dtype.kind in "fiu"
    ]
    if "DEPTH" in str(frame.index_type):
        depth = next(iter(curves), None)
    else:
        depth = next((c for c in curves if c.name.upper() in ("TDEP", "DEPT", "DEPTH")), None)
    if depth is None or not len(table):
        into.notes.append(f"Frame {frame.name} has no depths, and was left out.")
        return
    if "DEPTH" not in str(frame.index_type):
        into.notes.append(f"Frame {frame.name} is in time, and was placed by its {depth.name}.")
    if arrays := len(frame.channels) - len(curves):
        into.notes.append(f"Frame {frame.name}: left out {arrays} channels of arrays or text.")
    unit, factor = stated_unit(depth.unit) or (options.depth_unit, 1.0)
    name, uwi = (str(getattr(origin, key, "") or "").strip() for key in ("well_name", "well_id"))
    curves.remove(depth)
    well = Well(
        name or uwi or path.stem, depth.values * factor, unit, tuple(curves), uwi, (), (path.name,)
    )
    into.wells.append(tidied(well, str(path), into.notes))


def _long_name(channel: Any) -> str:
    return channel.long_name if isinstance(channel.long_name, str) else ""
