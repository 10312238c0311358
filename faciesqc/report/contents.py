"""What a report says, section by section, whatever paper it is set on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from faciesqc.report import study_tables as of_study
from faciesqc.report import tables
from faciesqc.report.charts import closeness_chart, confusion_chart, heatmap, proportions_chart
from faciesqc.report.drawing import Drawing
from faciesqc.report.fairness_charts import fairness_charts
from faciesqc.report.model_tables import models_table
from faciesqc.report.table import Column, Table
from faciesqc.study.assessment import Assessment
from faciesqc.study.results import Results
from faciesqc.study.study import Study
from faciesqc.wells.field import Source

Part = str | Table | Drawing

MOST_FINDINGS = 150

_SMOOTHERS = {
    "fair": "The probabilities were then smoothed along each well, upwards and downwards, with the "
    "transition matrix, and recalibrated on blind predictions.",
    "upward": "The probabilities were then smoothed from the deepest sample up with the transition "
    "matrix, by Bohling's formula, which tends to overstate confidence.",
    "none": "The probabilities were not smoothed.",
}
_CHECKS = (
    "The checks are Hong and Deutsch's, in their order: proportions, closeness and fairness. "
    "Each is over the log samples that have both core and a prediction."
)
_FAIRNESS = (
    "Probabilities are fair where a facies given 70% is there 70% of the time: the points then lie "
    "on the dashed line. Larger points hold more samples, bars are 90% intervals, and a cross "
    "marks an empty bin. Beneath are the probabilities where the core is the facies (in colour) "
    "and where it is not (grey), each to its own scale."
)


@dataclass(frozen=True)
class Section:
    """A paragraph stays on the page of what follows it."""

    title: str
    parts: Sequence[Part]


def study_sections(study: Study) -> list[Section]:
    results = study.current_results()
    model, prepared = results.model, results.model.prepared
    findings = of_study.findings_table(study.findings[:MOST_FINDINGS])
    if (count := len(study.findings)) > MOST_FINDINGS:
        findings = replace(
            findings, note=f"The first {MOST_FINDINGS} of {count:,}; the workbook has all."
        )
    data = [
        of_study.data_table(prepared),
        of_study.legend_table(results.after),
        of_study.coverage_table(prepared, cored=True),
        _without(findings, tables.WELL),
    ]
    method: list[Part] = [
        "A classifier learnt the facies of the core from the logs, and gave a probability of each "
        f"facies at every log sample. {_SMOOTHERS[results.smoothing.method]} {_CHECKS}",
        of_study.settings_table(results),
        of_study.edits_table(results),
    ]
    return [
        Section("Data and audit", data),
        Section("Method and settings", method),
        *_check_sections(results.after),
        _matrix_section(results),
        Section("Model comparison", [models_table(study)]),
        Section("Wells", [tables.wells_table(results.after), *_thickness_by_well(results)]),
        _sources_section(study.field.sources, model.seed),
    ]


def check_sections(assessment: Assessment, source: Source) -> list[Section]:
    """For another tool's probabilities."""
    method = f"The probabilities and the core were read from one table, and not changed. {_CHECKS}"
    return [
        Section("Data and method", [method, of_study.legend_table(assessment)]),
        *_check_sections(assessment),
        Section("Wells", [tables.wells_table(assessment)]),
        _sources_section([source]),
    ]


def _check_sections(assessment: Assessment) -> list[Section]:
    proportions, closeness = (
        table(assessment) for table in (tables.proportions_table, tables.closeness_table)
    )
    confusion: list[Part] = [
        f"{tables.confusion_table(assessment).note} The shade is the share of the row.",
        confusion_chart(assessment),
    ]
    if (lumping := tables.lumping_table(assessment, most=5)).rows:
        confusion.append(lumping)
    if any(assessment.samples.depth_units):
        confusion.append(tables.bed_thickness_table(assessment))
    return [
        Section("Proportions", _charted(proportions, proportions_chart(assessment))),
        Section("Closeness", _charted(closeness, closeness_chart(assessment))),
        Section("Fairness", [_FAIRNESS, *fairness_charts(assessment)]),
        Section("Confusion", confusion),
    ]


def _charted(table: Table, chart: Drawing) -> list[Part]:
    return [table.note, chart, replace(table, note="")]


def _matrix_section(results: Results) -> Section:
    table = of_study.matrix_table(results)
    edited = [k for k, row in enumerate(table.rows) if row[-1] == "Edited"]
    note = table.note + (" Outlined rows were edited by hand." if edited else "")
    if (results.matrix.probabilities == 0).any():
        note += " A plain 0 is a contact that was forbidden."
    beds = replace(_without(table, *table.columns[1:-2]), note="")
    return Section(table.title, [note, heatmap(table, "Below", "Above", edited), beds])


def _thickness_by_well(results: Results) -> list[Table]:
    """One row for each whole well. A row for each facies and zone would run to dozens of pages."""
    names = tables.names_of(results.legend)
    rows = [(t.well, t.unit, *t.predicted) for t in results.thicknesses if t.zone is None]
    columns = [tables.WELL, of_study.UNIT, *(Column(name, ",.1f") for name in names)]
    note = (
        "The sum of each facies' probabilities along the hole, over all that was logged. The "
        "workbook also has each zone, the calls and the core."
    )
    return [Table.of("Predicted thickness", note, columns, rows)]


def _sources_section(sources: Sequence[Source], seed: int | None = None) -> Section:
    versions = "; ".join(" ".join(row) for row in of_study.versions_table(seed).texts())
    return Section("Inputs and versions", [f"{versions}.", of_study.sources_table(sources)])


def _without(table: Table, *columns: Column) -> Table:
    return table.only([k for k, column in enumerate(table.columns) if column not in columns])
