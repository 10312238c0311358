"""Writing things out, and the two jobs that end in a table: Apply and Check."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from faciesqc.base.errors import InputError
from faciesqc.gui.dialogs import FormDialog, choice
from faciesqc.gui.import_dialogs import ApplyDialog
from faciesqc.gui.jobs import Job
from faciesqc.gui.opening import RECIPE_KIND
from faciesqc.gui.project import Project
from faciesqc.gui.widgets import folder_path, open_paths, save_path
from faciesqc.study.assessment import Assessment
from faciesqc.study.study import Study

_PDF = "PDF document (*.pdf)"
_CSV = "CSV table (*.csv)"
_AMERICAN = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
_PAPER = "letter" if _AMERICAN else "a4"
_SCALES = (20, 50, 100, 200, 500, 1000, 2000, 5000)


@dataclass(frozen=True)
class Export:
    """`writer(study, path, *details)` is named, not imported: its libraries load on the thread."""

    text: str
    writer: str
    name: str  # follows the project's name
    kind: str = ""  # of file; empty for a folder
    details: tuple[object, ...] = ()
    icon: str = ""
    keys: str = ""


_REPORT = partial(Export, writer="pdf:write_report", name="report.pdf", kind=_PDF)
_FIGURES = partial(Export, writer="exports:write_figures", name="figures")

EXPORTS = (
    Export(
        "&Everything, to a Folder…",
        "run_folder:write_run",
        "results",
        details=(True, _PAPER),
        icon="folder-download-outline",
        keys="Ctrl+E",
    ),
    _REPORT("&Report, A4…", details=("a4",), icon="file-pdf-box", keys="Ctrl+R"),
    _REPORT("Report, Letter…", details=("letter",)),
    Export(
        "&Workbook…",
        "workbook:write_workbook",
        "tables.xlsx",
        "Excel workbook (*.xlsx)",
        icon="table-large",
    ),
    Export("&LAS Files…", "run_folder:write_las", "LAS", icon="file-export-outline"),
    Export("&Discrete LAS, for Petrel…", "exports:write_discrete_las", "discrete LAS"),
    Export("&Predictions, CSV…", "run_folder:write_predictions", "predictions.csv", _CSV),
    Export("Facies &Intervals, CSV…", "exports:write_intervals", "intervals.csv", _CSV),
    _FIGURES("&Figures, PNG…", details=("png",), icon="image-multiple-outline"),
    _FIGURES("Figures, SVG…", details=("svg",)),
)


class Exporting:
    def __init__(self, window: QWidget, project: Project) -> None:
        self._window, self._project, self._document = window, project, project.document
        self._lane = self._document.new_lane(lasting=True)
        self._aliases = ""  # as last typed, for a second try

    def export(self, export: Export) -> None:
        title = "Export " + export.text.replace("&", "").removesuffix("…")
        if not (study := self._current(title)):
            return
        name = f"{self._project.name} {export.name}"
        if export.kind:
            path = save_path(self._window, title, name, export.kind)
        else:
            path = (folder := folder_path(self._window, title)) and _unused(folder, name)
        if path:
            self._write(title, path, lambda: _writer(export.writer)(study, path, *export.details))

    def plot_well(self) -> None:
        title = "Export a well's plot"
        if not (study := self._current(title)):
            return
        dialog = FormDialog(self._window, title, "A PDF of the tracks, at a true scale.", "Export…")
        wells = choice(((name, name) for name in study.results.samples.wells), self._document.well)
        scales = choice(((f"1:{scale}", scale) for scale in _SCALES), 200)
        dialog.form.addRow("Well", wells)
        dialog.form.addRow("Scale", scales)

        def write() -> None:
            well, scale = wells.currentData(), scales.currentData()
            if path := save_path(dialog, title, f"{well}.pdf", _PDF):
                self._write(
                    title,
                    path,
                    lambda: _writer("pdf:write_well_plot")(study, well, path, scale, _PAPER),
                )

        dialog.ask(write)

    def save_recipe(self) -> None:
        from faciesqc.study.recipe_file import save_recipe

        title, study = "Save the recipe", self._document.study
        if path := save_path(self._window, title, f"{self._project.name} recipe.json", RECIPE_KIND):
            self._write(title, path, lambda: save_recipe(study, path))

    def apply(self) -> None:
        from faciesqc.gui.result_dialogs import BatchDialog

        title = "Apply to a folder"
        study = self._current(title)
        if not (study and (logs := folder_path(self._window, "The folder of wells to predict"))):
            return
        dialog = ApplyDialog(self._window, logs, self._aliases)

        def predict() -> None:
            out, options = _unused(dialog.folder(), "predicted"), dialog.options()
            self._aliases = dialog.names.text()
            self._lane.queue(
                Job(
                    title,
                    lambda: _writer("batch:apply")(study, [logs], out, **options),
                    lambda batch: BatchDialog(self._window, batch, out).show(),
                )
            )

        dialog.ask(predict)

    def check(self) -> None:
        from faciesqc.gui.result_dialogs import CheckDialog, checked

        title = "Check another tool's probabilities"
        kinds = "A table with core and p_<facies> columns (*.csv *.tsv *.txt *.xlsx);;All files (*)"
        for source in open_paths(self._window, title, kinds):
            self._lane.queue(
                Job(
                    title,
                    partial(checked, source),
                    lambda check: CheckDialog(self._window, check, self._report_check).show(),
                )
            )

    def _report_check(self, assessment: Assessment, source: Path) -> None:
        title = "Export the report"
        if path := save_path(self._window, title, f"{source.stem} check.pdf", _PDF):
            self._write(
                title,
                path,
                lambda: _writer("pdf:write_check_report")(assessment, source, path, _PAPER),
            )

    def _current(self, title: str) -> Study | None:
        """The study, unless its results are outdated: that is said before a name is asked for."""
        study = self._document.study
        try:
            study.current_results()
        except InputError as error:
            self._document.failed.emit(title, error)
            return None
        return study

    def _write(self, title: str, path: Path, work: Callable[[], object]) -> None:
        self._lane.queue(Job(title, work, lambda _: self._document.announced.emit(f"Wrote {path}")))


def _unused(folder: Path, name: str) -> Path:
    """That folder or, if it holds anything, a new one in it: nothing is replaced."""
    if not any(folder.glob("*")):
        return folder
    inside = (folder / (name if k == 1 else f"{name} {k}") for k in count(1))
    return next(path for path in inside if not path.exists())


def _writer(name: str) -> Any:
    return resolve_name(f"faciesqc.report.{name}")
