"""Everything that was loaded, before any edit."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from faciesqc.base.settings import Settings
from faciesqc.wells.findings import Finding
from faciesqc.wells.legend import Legend
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Well


class Source(Settings):
    """An input file, for the report and so that no export replaces it."""

    path: str
    role: str  # "logs", "picks", "tops" or "legend"
    size: int
    sha256: str

    @classmethod
    def of(cls, path: Path, role: str, raw: bytes) -> Self:
        digest = hashlib.sha256(raw).hexdigest()
        return cls(path=str(path.resolve()), role=role, size=len(raw), sha256=digest)


@dataclass(frozen=True, eq=False)
class Field:
    """Wells with their core and tops: at most one `Picks` each, in the well's name and unit."""

    wells: tuple[Well, ...] = ()
    core: tuple[Picks, ...] = ()
    tops: tuple[Picks, ...] = ()
    legend: Legend = ()  # as legend files gave it
    facies_curves: tuple[str, ...] = ()  # curves that the core was read from: never inputs
    sources: tuple[Source, ...] = ()
    findings: tuple[Finding, ...] = ()  # every repair, and whatever did not match
