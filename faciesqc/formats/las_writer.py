"""Writing LAS 2.0."""

import re
from collections.abc import Iterable

import numpy as np

from faciesqc.base.arrays import Floats
from faciesqc.formats.digits import joined_rows, number_text, word_text
from faciesqc.formats.discrete import CODE_LINE
from faciesqc.wells.legend import Legend
from faciesqc.wells.picks import TOLERANCE, Picks
from faciesqc.wells.well import Curve, HeaderLine, Well

NULL = "-999.25"
_REQUIRED = {
    "COMP": "Company",
    "FLD": "Field",
    "LOC": "Location",
    "CTRY": "Country",
    "SRVC": "Service company",
    "DATE": "Log date",
}


def las_codes(legend: Legend) -> list[int]:
    """Each facies' whole number: its own code where all have one, or else its place from 1."""
    whole = all(re.fullmatch(r"0|-?[1-9]\d{0,8}", facies.code) for facies in legend)
    return [int(facies.code) if whole else k for k, facies in enumerate(legend, 1)]


def las_bytes(well: Well, legend: Legend = (), step: float | None = None) -> bytes:
    """The well with its source's header, and the legend in ~Parameter."""
    unit = {"m": "M", "ft": "FT", None: ""}[well.depth_unit]
    step = _true_step(well.depth) if step is None else step
    index = {"STRT": well.depth[0], "STOP": well.depth[-1], "STEP": step}
    given = [line for line in well.header if line.section == "Well"]
    stated = {line.mnemonic.upper() for line in given}
    lines = [
        "~Version",
        _line("VERS", "", "2.0", "CWLS Log ASCII Standard, version 2.0"),
        _line("WRAP", "", "NO", "One line per depth step"),
        "~Well",
        *(_line(key, unit, repr(float(value)), key.title()) for key, value in index.items()),
        _line("NULL", "", NULL, "Null value"),
        _line("WELL", "", well.name, "Well"),
        *_lines(line for line in given if line.mnemonic.upper() != "WELL"),
        *([] if "UWI" in stated else [_line("UWI", "", well.uwi, "Unique well identifier")]),
        *(_line(key, "", "", title) for key, title in _REQUIRED.items() if key not in stated),
        "~Curve",
        _line("DEPT", unit, "", "Measured depth"),
    ]
    taken = {"DEPT"}
    for curve in well.curves:
        name = mnemonic(curve.name)
        while name.upper() in taken:
            name += "_"
        taken.add(name.upper())
        lines.append(_line(name, curve.unit, "", curve.description))
    parameters = [
        line
        for line in well.header
        if line.section == "Parameter" and not (legend and line.mnemonic.startswith(CODE_LINE))
    ]
    parameters += [
        HeaderLine("Parameter", f"{CODE_LINE}{code}", "", f.code, f"{f.name} {f.colour}")
        for code, f in zip(las_codes(legend), legend, strict=True)
    ]
    if parameters:
        lines += ["~Parameter", *_lines(parameters)]
    if other := [_one_line(line.value) for line in well.header if line.section == "Other"]:
        lines += ["~Other", *(line.lstrip("~") for line in other)]
    columns = [number_text(well.depth, NULL)] + [
        word_text(curve.values, _quoted, NULL) if curve.is_text else number_text(curve.values, NULL)
        for curve in well.curves
    ]
    return "\n".join([*lines, "~ASCII\n"]).encode() + joined_rows(columns, " ")


def discrete_las_bytes(picks: Picks, legend: Legend) -> bytes:
    """As Petrel writes facies: STEP 0, a row for each change, and a null row at each gap."""
    picks = picks.merged()
    codes = dict(zip((facies.code for facies in legend), las_codes(legend), strict=True))
    closed = np.r_[picks.top[1:] - picks.base[:-1] > TOLERANCE, True] & np.isfinite(picks.base)
    depth = np.r_[picks.top, picks.base[closed]].round(8)
    values = np.r_[[codes[label] for label in picks.label], np.full(closed.sum(), np.nan)]
    order = np.argsort(depth)
    facies = Curve("Facies", values[order], "", "Facies")
    return las_bytes(Well(picks.well, depth[order], picks.depth_unit, (facies,)), legend, step=0)


def mnemonic(name: str) -> str:
    return re.sub(r"[\s.:]|^[#~]", "_", name) or "_"


def _true_step(depth: Floats) -> float:
    """Zero, as the standard asks, unless every depth is where that step would put it."""
    if len(depth) < 2:
        return 0.0
    step = float(f"{(depth[-1] - depth[0]) / (len(depth) - 1):.8g}")
    even = depth[0] + step * np.arange(len(depth))
    return step if np.abs(depth - even).max() <= 0.005 * step else 0.0


def _lines(header: Iterable[HeaderLine]) -> Iterable[str]:
    for line in header:
        # In ~Parameter, a colon ends the value unless it is part of a time.
        plain = re.sub(r":(?![0-5]\d)", ";", line.value) if line.section != "Well" else line.value
        yield _line(line.mnemonic, line.unit, plain, line.description)


def _line(name: str, unit: str, value: str, description: str) -> str:
    unit = re.sub(r"[\s:]", "", unit).strip(".")
    description = _one_line(description).replace(":", ";")
    return f"{mnemonic(name):<8}.{unit:<8} {_one_line(value):<24} : {description}".rstrip()


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x85\u2028\u2029]", " ", text).strip()


def _quoted(text: str) -> str:
    return '"' + _one_line(text).replace('"', "'") + '"'
