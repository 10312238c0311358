"""Every table of a trained study, as the workbook and summary.json hold them."""

from collections.abc import Iterator

from faciesqc.report import study_tables as of_study
from faciesqc.report import tables
from faciesqc.report.model_tables import models_table
from faciesqc.report.table import Table
from faciesqc.study.study import Study


def all_tables(study: Study) -> Iterator[Table]:
    results = study.current_results()
    after, prepared = results.after, results.model.prepared
    yield tables.verdict_table(after.verdict)
    yield tables.scores_table(after, results.before)
    yield of_study.data_table(prepared)
    yield of_study.legend_table(after)
    yield of_study.coverage_table(prepared)
    yield of_study.coverage_table(prepared, cored=True)
    yield of_study.findings_table(study.findings)
    yield of_study.settings_table(results)
    yield of_study.edits_table(results)
    yield tables.proportions_table(after)
    yield tables.closeness_table(after)
    yield tables.fairness_table(after, [None, *range(len(after.legend))])
    yield tables.confusion_table(after)
    yield tables.lumping_table(after)
    yield tables.bed_thickness_table(after)
    yield of_study.matrix_table(results)
    yield models_table(study)
    yield tables.wells_table(after)
    yield tables.thickness_table(results.thicknesses, results.legend)
    yield of_study.sources_table(study.field.sources)
    yield of_study.versions_table(results.model.seed)
