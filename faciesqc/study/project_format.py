"""The manifest of a project file. `docs/project-format.md` describes it.

A change here that an older file would not satisfy needs a new `VERSION` and a migration.
"""

from typing import Literal

from pydantic import NonNegativeInt

from faciesqc.base.settings import Settings
from faciesqc.display.layout import TrackLayout
from faciesqc.study.inputs import Inputs
from faciesqc.study.preparation import Preparation
from faciesqc.study.recipe import Recipe
from faciesqc.wells.field import Source
from faciesqc.wells.findings import Finding
from faciesqc.wells.legend import Legend
from faciesqc.wells.units import DepthUnit
from faciesqc.wells.well import HeaderLine

FORMAT = "faciesqc project"
VERSION = 1
MANIFEST = "project.json"

Place = NonNegativeInt
"""A place in one of the manifest's lists, or the number of an array in `arrays/`."""


class SavedValues(Settings):
    """Numbers or, with `words`, places among them (-1 for missing)."""

    array: Place
    words: tuple[str, ...] | None = None


class SavedCurve(Settings):
    name: str
    unit: str
    description: str
    values: SavedValues


class SavedWell(Settings):
    name: str
    uwi: str
    depth: Place
    depth_unit: DepthUnit | None
    curves: tuple[SavedCurve, ...]
    header: tuple[HeaderLine, ...]
    sources: tuple[str, ...]


class SavedPicks(Settings):
    well: str
    depth_unit: DepthUnit | None
    top: Place
    base: Place
    label: SavedValues


class SavedField(Settings):
    wells: tuple[SavedWell, ...]
    core: tuple[SavedPicks, ...]
    tops: tuple[SavedPicks, ...]
    legend: Legend
    facies_curves: tuple[str, ...]
    sources: tuple[Source, ...]
    findings: tuple[Finding, ...]


class SavedSamples(Settings):
    """What preparing decided is saved, not redone, so that a later version shows the same."""

    field: Place
    preparation: Preparation
    inputs: Inputs
    step: float
    x: Place
    withheld: Place
    facies: tuple[str, ...]
    core: Place
    findings: tuple[Finding, ...]


class SavedModel(Settings):
    samples: Place
    recipe: Recipe
    training: dict[str, Place]


class SavedResults(Settings):
    name: str
    model: Place
    recipe: Recipe


class Manifest(Settings):
    format: Literal["faciesqc project"]
    version: int
    written_by: str
    fields: tuple[SavedField, ...]
    samples: tuple[SavedSamples, ...]  # the first is the study's own
    models: tuple[SavedModel, ...]
    recipe: Recipe
    model: Place | None
    kept: tuple[SavedResults, ...]
    tracks: TrackLayout | None
