"""A LAS file's sections, and the lines of its headers as text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lasio.reader import read_header_line

from faciesqc.wells.well import HeaderLine

_LABEL = re.compile(r"((name|of|the|well|lease|and|number|no|скважина)[ _.]*){1,6}", re.IGNORECASE)
_RULE = re.compile(r"#|[-=_*]{3}[-=_*.:\s]*$|MNEM\s*\.\s*UNIT", re.IGNORECASE)
_NO_UNIT = ("WELL", "WN", "UWI", "API", "NULL", "VERS", "WRAP")
INDEX_LINES = ("STRT", "STOP", "STEP", "NULL")


@dataclass(frozen=True)
class Section:
    title: str  # in lower case, without the tilde
    body: str
    line: int  # of the body's first line

    def header(self, kind: str) -> list[HeaderLine]:
        """`kind` is the section's name to lasio: Well, Parameter or Curves."""
        lines = filter(None, map(str.strip, self.body.split("\n")))
        # lasio's patterns slow down on a very long line.
        found = (_parsed(line[:1000], kind) for line in lines if not _RULE.match(line))
        return [line for line in found if line]


def _parsed(text: str, kind: str) -> HeaderLine | None:
    """None for free text."""
    try:
        line = HeaderLine(kind, *read_header_line(text, section_name=kind).values())
    except AttributeError:
        return HeaderLine(kind, text, "", "", "") if re.fullmatch(r"[^\W\d]\w*", text) else None
    if kind in ("Well", "Version") and line.unit and line.mnemonic.upper() in _NO_UNIT:
        # With no space after the dot, the value's first word is taken for a unit.
        return replace(line, unit="", value=f"{line.unit} {line.value}".strip())
    return line


def sections_of(text: str) -> list[Section]:
    starts, at = [], text.find("~")
    while at >= 0:
        if not text[text.rfind("\n", 0, at) + 1 : at].strip():
            starts.append(at)
        end = text.find("\n", at)
        at = text.find("~", end) if end >= 0 else -1
    sections, line, counted_to = [], 2, 0
    for start, stop in pairwise([*starts, len(text)]):
        line, counted_to = line + text.count("\n", counted_to, start), start
        end = text.find("\n", start, stop) + 1 or stop
        sections.append(Section(text[start + 1 : end].strip().lower(), text[end:stop], line))
    return sections


def section_titled(sections: Sequence[Section], *patterns: str) -> Section | None:
    """The first whose title starts with the first pattern; failing that, with the next."""
    return next((s for pattern in patterns for s in sections if re.match(pattern, s.title)), None)


def well_lines(section: Section, version: str) -> list[HeaderLine]:
    """With values before the colon. LAS 1.2 has them after it, but the version may lie."""
    lines = section.header("Well")
    well = line_named(lines, "WELL")
    after = (
        _LABEL.fullmatch(well.value)
        or (version.startswith("1") and well.description)
        or (not well.value and re.search(r"\d", well.description))
    )
    if _LABEL.fullmatch(well.description) or not after:
        return lines
    return [
        line
        if line.mnemonic.upper() in INDEX_LINES
        else replace(line, value=line.description, description=line.value)
        for line in lines
    ]


def line_named(lines: list[HeaderLine], mnemonic: str) -> HeaderLine:
    """The first line of that name, or an empty one."""
    found = (line for line in lines if line.mnemonic.upper() == mnemonic)
    return next(found, HeaderLine("", mnemonic, "", "", ""))
