"""What each command does: a call or two of the Python API, and what it prints."""

import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import faciesqc
from faciesqc.base.atomic import protecting
from faciesqc.base.errors import InputError
from faciesqc.cli.settings import read_options, study_of
from faciesqc.cli.terminal import say, show_json, show_tables, show_text
from faciesqc.report import model_tables, study_tables, tables
from faciesqc.report.summary import assessment_summary, table_summary
from faciesqc.report.table import Table
from faciesqc.study.study import Study

MOST_ROWS = 20  # of a long table in the terminal; the files have all


def demo(out: Path | None) -> None:
    from faciesqc.study.demo import demo_study

    out = out or Path(tempfile.mkdtemp(prefix="faciesqc-demo-"))
    show_text("The wells of this demo are synthetic.\n")
    _finish(demo_study(out / "synthetic-field"), out)


def run(logs: Sequence[Path], out: Path, no_report: bool, paper: str, **options: Any) -> None:
    _check_folder(out)
    study = study_of(logs, options)
    # A run may write over an earlier one's results, unless it was started from them.
    with protecting([*logs, *filter(None, map(options.get, ("matrix", "costs", "recipe")))]):
        _finish(study, out, not no_report, paper)


def _check_folder(out: Path) -> None:
    """Before the work, and not after it."""
    there = next(path for path in (out, *out.absolute().parents) if os.access(path, os.F_OK))
    if not (there.is_dir() and os.access(there, os.W_OK | os.X_OK)):
        cause = "is read-only" if there.is_dir() else "is a file"
        raise InputError(f"{out} cannot take the results: {there} {cause}. Choose another folder.")


def _finish(study: Study, out: Path, report: bool = True, paper: str = "a4") -> None:
    study = study.train()
    written = faciesqc.write_run(study, out, report, paper)
    results = study.results
    warnings = [finding for finding in study.findings if finding.level == "warning"]
    shown = [
        tables.scores_table(results.after, results.before),
        _shortened(tables.wells_table(results.after)),
        tables.closeness_table(results.after),
        *([_shortened(study_tables.findings_table(warnings).only([2]))] if warnings else []),
        tables.verdict_table(results.verdict),
    ]
    model = results.model
    show_text(
        f"Inputs: {', '.join(model.samples.curves)}. Classifier: {model.classifier.title}. "
        f"Smoothing: {results.smoothing.method}.\n{model.training.folds.description}"
    )
    if edits := results.hand_edits:
        show_text(f"The scores follow hand edits of {' and '.join(edits)}.")
    show_text("")
    show_tables(shown)
    show_text(f"The results are in {out}: {', '.join(written)}.")


def _shortened(table: Table) -> Table:
    if len(table.rows) <= MOST_ROWS:
        return table
    note = f"{table.note} These are the first {MOST_ROWS} of {len(table.rows):,}."
    return Table(table.title, note, table.columns, table.rows[:MOST_ROWS])


def _show(shown: Sequence[Table], as_json: bool) -> None:
    if as_json:
        show_json({"tables": {table.title: table_summary(table) for table in shown}})
    else:
        show_tables(shown)


def compare(logs: Sequence[Path], search: bool, as_json: bool, **options: Any) -> None:
    comparison = faciesqc.compare(study_of(logs, options), search=search)
    _show([tables.comparison_table(comparison.verdicts)], as_json)


def search(logs: Sequence[Path], as_json: bool, **options: Any) -> None:
    found = faciesqc.search(study_of(logs, options))
    _show([model_tables.search_table(found), tables.scores_table(found.nested())], as_json)


def worth(logs: Sequence[Path], as_json: bool, **options: Any) -> None:
    _show([model_tables.worth_table(faciesqc.curve_worth(study_of(logs, options)))], as_json)


def check(table: Path, as_json: bool, report: Path | None, paper: str) -> None:
    assessment = faciesqc.check_table(table)
    if report:
        faciesqc.write_check_report(assessment, table, report, paper)
    if as_json:
        show_json(assessment_summary(assessment))
    else:
        show_tables(tables.check_tables(assessment))


def apply(project: Path, logs: Sequence[Path], out: Path, **options: Any) -> None:
    _check_folder(out)
    with protecting([project]):
        study = _trained(project)
        batch = faciesqc.apply(
            study, logs, out, options["tops"], options["aliases"], **dict(read_options(options))
        )
    show_tables([_shortened(batch.table.only(range(6)))])
    show_text(f"The results are in {out}: predictions.csv, las, and wells.csv with the findings.")
    if batch.refused:
        raise InputError("\n".join(["These were not predicted:", *batch.refused]))


def report(project: Path, out: Path, paper: str) -> None:
    if out.suffix.lower() not in (".pdf", ".xlsx"):
        raise InputError(f"{out} is neither a PDF nor a workbook. End its name in .pdf or .xlsx.")
    with protecting([project]):
        if out.suffix.lower() == ".pdf":
            faciesqc.write_report(_trained(project), out, paper)
        else:
            faciesqc.write_workbook(_trained(project), out)
    show_text(f"Wrote {out}.")


def export(project: Path, what: str, out: Path, well: str | None, scale: float, paper: str) -> None:
    if what == "plot" and not well:
        raise InputError("A plot is of one well. Name it (--well).")
    writers: dict[str, Callable[[Study], None]] = {
        "predictions": lambda study: faciesqc.write_predictions(study, out),
        "las": lambda study: faciesqc.write_las(study, out),
        "intervals": lambda study: faciesqc.write_intervals(study, out),
        "petrel": lambda study: faciesqc.write_discrete_las(study, out),
        "png": lambda study: faciesqc.write_figures(study, out, "png"),
        "svg": lambda study: faciesqc.write_figures(study, out, "svg"),
        "plot": lambda study: faciesqc.write_well_plot(study, str(well), out, scale, paper),
        "matrix": lambda study: faciesqc.save_matrix(study, out),
        "recipe": lambda study: faciesqc.save_recipe(study, out),
    }
    with protecting([project]):
        writers[what](_trained(project))
    show_text(f"Wrote {out}.")


def _trained(project: Path) -> Study:
    study = faciesqc.open_project(project)
    try:
        study.current_results()
    except InputError as error:
        raise InputError(f"{project}: {error}") from None
    say(f"Opened {project}.")
    return study
