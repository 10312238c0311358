"""The transition matrix and the cost matrix, to and from files."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from faciesqc.base.errors import InputError
from faciesqc.gui.docks.table import copy_table
from faciesqc.gui.document import Document
from faciesqc.gui.messages import tell
from faciesqc.gui.widgets import action, open_paths, save_path
from faciesqc.report.study_tables import matrix_table
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.matrix_files import load_costs, load_matrix, save_matrix
from faciesqc.study.study import Study

_TABLES = "Tables (*.csv *.txt *.tsv *.xlsx);;All files (*)"


class MatrixFiles:
    def __init__(self, view: QWidget, document: Document) -> None:
        self._view, self._document = view, document
        self.drop_costs = action(view, "Remove Cost Matrix", self._drop_costs)
        self.actions = [
            action(view, "Load Matrix…", self._load, "folder-open-outline"),
            action(view, "Save Matrix…", self._save, "content-save-outline"),
            action(view, "Load Cost Matrix…", self._load_costs, "scale-unbalanced"),
            self.drop_costs,
            action(view, "Copy Table", self._copy, "content-copy"),
        ]

    def offer(self, smoothing: Smoothing) -> None:
        self.drop_costs.setEnabled(bool(smoothing.costs))

    def _load(self) -> None:
        notes: list[str] = []

        def loaded(study: Study, path: Path) -> Study:
            study, notes[:] = load_matrix(study, path)
            return study

        for path in open_paths(self._view, "Load Matrix", _TABLES):
            self._document.edit("Load the matrix", partial(loaded, path=path))
        if notes:
            tell(self._view, "The matrix was loaded, with changes.", "\n".join(notes))

    def _load_costs(self) -> None:
        for path in open_paths(self._view, "Load Cost Matrix", _TABLES):
            self._document.edit("Load the costs", partial(load_costs, path=path))

    def _drop_costs(self) -> None:
        self._document.edit("Remove the costs", lambda study: study.smooth(costs=()))

    def _save(self) -> None:
        study = self._document.study
        if path := save_path(self._view, "Save Matrix", "transitions.csv", "CSV table (*.csv)"):
            try:
                save_matrix(study, path)
            except InputError as error:
                self._document.failed.emit("Save the matrix", error)

    def _copy(self) -> None:
        copy_table(matrix_table(self._document.study.results))
