"""A LAS file's sections, and the lines of its headers as text."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from lasio.reader import read_header_line

from faciesqc.wells.well import HeaderLine

_LABEL = re.compile(r"well( ?_?name)?|name|скважина", re.IGNORECASE)
INDEX_LINES = ("STRT", "STOP", "STEP", "NULL")


@dataclass(frozen=True)
class Section:
    title: str  # in lower case, without the tilde
    body: str
    line: int  # of the body's first line

    def header(self, kind: str) -> list[HeaderLine]:
        """`kind` is the section's name to lasio: Well, Parameter or Curves."""
        found = []
        for line in map(str.strip, self.body.split("\n")):
            # lasio's patterns slow down on a very long line, and fail on one that is free text.
            with suppress(AttributeError):
                if line and not line.startswith("#"):
                    parts = read_header_line(line[:1000], section_name=kind)
                    found.append(HeaderLine(kind, *parts.values()))
        return found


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
        title, _, body = text[start + 1 : stop].partition("\n")
        sections.append(Section(title.strip().lower(), body, line))
    return sections


def well_lines(section: Section, version: str) -> list[HeaderLine]:
    """With values before the colon. LAS 1.2 has them after it, but the version may lie."""
    lines = section.header("Well")
    well = line_named(lines, "WELL")
    if _LABEL.fullmatch(well.description) or not (
        _LABEL.fullmatch(well.value) or (version.startswith("1") and well.description)
    ):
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
