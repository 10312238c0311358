"""The tables that need a study: its data, its settings, and what it takes to repeat it."""

import platform
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import PurePath

import numpy as np

from faciesqc.base import VERSION
from faciesqc.base.settings import Settings
from faciesqc.checks.coverage import coverage
from faciesqc.report.table import Column, Table
from faciesqc.report.tables import TARGETS, WELL, facies_table, names_of
from faciesqc.study.assessment import Assessment
from faciesqc.study.prepare import Prepared
from faciesqc.study.results import Results
from faciesqc.wells.field import Source
from faciesqc.wells.findings import Finding
from faciesqc.wells.units import DepthUnit, depth_factor

UNIT = Column("Unit", tip="Of the depths.")
_LIBRARIES = ("numpy", "scipy", "numba")  # those that the numbers depend on


def data_table(prepared: Prepared) -> Table:
    samples = prepared.samples
    columns = [
        WELL,
        Column("Role"),
        Column("Top", ",.1f"),
        Column("Base", ",.1f"),
        Column("Step", ".3f"),
        UNIT,
        Column("Logged", ",d", "Samples that have some input, and so a prediction."),
        Column("Cored", ",d", "Samples that have both core and some input."),
    ]
    rows = []
    for w, well in enumerate(prepared.wells):
        logged, cored = (mask[samples.rows(w)].sum() for mask in (samples.logged, samples.scored))
        role = "Not cored" if not cored else "Kept blind" if samples.blind[w] else "Training"
        rows.append(
            (well.name, role, *well.depth[[0, -1]], well.step, well.depth_unit, logged, cored)
        )
    note = "Logged and cored count the samples that have some input."
    return Table.of("Wells", note, columns, rows)


def legend_table(assessment: Assessment) -> Table:
    samples = assessment.samples
    core = samples.core[samples.scored]
    counts = np.zeros((len(samples.wells), len(samples.facies)), int)
    np.add.at(counts, (samples.well_of[samples.scored], core), 1)
    columns = [
        (Column("Code", tip="As the picks spell it."), samples.facies),
        (Column("Cored", ",d", "Log samples of it in the core."), counts.sum(axis=0)),
        (Column("Share", ".1%", "Of the cored samples."), counts.sum(axis=0) / len(core)),
        (Column("Wells", ",d", "The wells whose core has it."), (counts > 0).sum(axis=0)),
    ]
    return facies_table("Facies", "The core that is in use.", assessment.legend, columns)


def coverage_table(prepared: Prepared, cored: bool = False) -> Table:
    """Over each whole well or, with `cored`, over the cored depths of the cored wells."""
    found = coverage(prepared.field, prepared.samples)
    shares, counts = (found.cored, found.cored_samples) if cored else (found.overall, found.samples)
    where = "cored samples" if cored else "samples"
    tip = f"The share of the {where} at which it has a usable reading."
    columns = [WELL, *(Column(curve, ".0%", tip) for curve in found.curves)]
    rows = [(name, *shares[w]) for w, name in enumerate(found.wells) if counts[w]]
    note = f"The share of each well's {where} at which each input has a usable reading."
    return Table.of("Coverage of the core" if cored else "Coverage", note, columns, rows)


def findings_table(findings: Iterable[Finding]) -> Table:
    columns = [Column("Level"), WELL, Column("Finding")]
    rows = [(finding.level, finding.well, finding.message) for finding in findings]
    note = "What reading, the audit and training found." if rows else "The audit found nothing."
    return Table.of("Findings", note, columns, rows)


def settings_table(results: Results) -> Table:
    model, smoothing, target = results.model, results.smoothing, results.target
    inputs, names = model.prepared.inputs, _names(results)
    rows: list[tuple[str, str]] = [("Inputs", ", ".join(inputs.names))]
    if inputs.logarithmic:
        rows.append(("Taken in log10", ", ".join(inputs.logarithmic)))
    rows += [
        ("Classifier", model.classifier.title),
        *_fields(model.classifier),
        ("Blind test", model.training.folds.description),
        ("Smoothing", smoothing.method.capitalize()),
    ]
    if smoothing.method == "fair":
        strength = "Set from the data" if smoothing.strength is None else f"{smoothing.strength:g}"
        rows.append(("Smoothing strength", strength))
    rows.append(("Target proportions", TARGETS[target.source].capitalize()))
    if target.source == "typed":
        rows.append(("Typed shares", _pairs(target.typed, names)))
    rows.append(("Seed", str(model.seed)))
    return Table.of("Settings", "", [Column("Setting"), Column("Value")], rows)


def _fields(settings: Settings) -> Iterator[tuple[str, str]]:
    for name, field in type(settings).model_fields.items():
        value = getattr(settings, name)
        if isinstance(value, tuple):
            value = _pairs(value, {})
        if name != "kind" and value != "":
            yield field.title or name, "Set from the data" if value is None else str(value)


def edits_table(results: Results) -> Table:
    """Every step of the preparation, and every row of the matrix or of the costs that was typed."""
    smoothing, names = results.smoothing, _names(results)
    rows = [("Preparation", step) for step, _ in results.model.prepared.preparation.steps()]
    if smoothing.hand_edited:
        rows += [
            ("Matrix", f"Above {names.get(below, below)}: {_pairs(cells, names)}")
            for below, cells in smoothing.rows
        ]
    rows += [
        ("Costs", f"Of calling {names.get(true, true)} as: {_pairs(cells, names)}")
        for true, cells in smoothing.costs
    ]
    note = (
        "Every change that was made by hand, in order." if rows else "Nothing was edited by hand."
    )
    return Table.of("Hand edits", note, [Column("Part"), Column("Edit")], rows)


def _names(results: Results) -> dict[str, str]:
    return dict(zip(results.samples.facies, names_of(results.legend), strict=True))


def _pairs(cells: Iterable[tuple[str, float]], names: dict[str, str]) -> str:
    return "; ".join(f"{names.get(code, code)} = {value:.4g}" for code, value in cells)


def matrix_table(results: Results) -> Table:
    """The matrix in use, with each facies' mean bed thickness and where its row came from."""
    matrix, units = results.matrix, set(results.samples.depth_units)
    unit: DepthUnit = "ft" if units == {"ft"} else "m"
    factor, suffix = depth_factor("m", unit), "" if units == {None} else f" {unit}"
    edited = dict(results.smoothing.rows)
    columns: list[tuple[Column, Iterable[object]]] = [
        (Column(name, ".3f", f"That {name} lies one step above."), matrix.probabilities[:, k])
        for k, name in enumerate(names_of(results.legend))
    ]
    columns += [
        (Column(f"Mean bed{suffix and ','}{suffix}", ",.2f"), matrix.mean_thickness * factor),
        (Column("From"), ["Edited" if code in edited else "Core" for code in matrix.facies]),
    ]
    note = (
        "The probability of each facies above (columns), given the facies below (rows), at a step "
        f"of {matrix.step * factor:.3g}{suffix}."
    )
    if results.smoothing.method == "none":
        note += " Smoothing is off, so it had no effect."
    return facies_table("Transition matrix", note, results.legend, columns)


def sources_table(sources: Sequence[Source]) -> Table:
    columns = [Column("File"), Column("Role"), Column("Bytes", ",d"), Column("SHA-256")]
    rows = [(PurePath(s.path).name, s.role, s.size, s.sha256) for s in sources]
    return Table.of("Input files", "Each file as it was when it was read.", columns, rows)


def versions_table(seed: int | None = None) -> Table:
    rows = [("faciesqc", VERSION), ("Python", platform.python_version())]
    rows += [(name, import_module(name).__version__) for name in _LIBRARIES]
    rows += [] if seed is None else [("Seed", str(seed))]
    return Table.of("Versions", "", [Column("Name"), Column("Value")], rows)
