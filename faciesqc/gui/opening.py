"""Bringing things in: data files, projects, recipes and the demo."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from faciesqc.formats.options import AmbiguousTable, ReadOptions
from faciesqc.gui import messages, places
from faciesqc.gui.import_dialogs import FaciesCurveDialog, OptionsDialog, TableDialog
from faciesqc.gui.jobs import Job
from faciesqc.gui.project import KIND, SUFFIX, Project, stamp_of
from faciesqc.gui.widgets import folder_path, open_paths
from faciesqc.study.recipe import Recipe
from faciesqc.study.study import Study

DEMO = "Synthetic demo"
RECIPE_KIND = "faciesqc recipe (*.json)"

_DATA = "*.las *.dlis *.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods"
_KINDS = f"Logs and tables ({_DATA});;All files (*)"
_ROLES = {"logs": "logs", "picks": "core picks", "tops": "tops", "legend": "a legend"}

Answers = Mapping[Path | None, ReadOptions]
"""What the user has said about how to read single files and, under None, all the others."""


class Opening:
    def __init__(self, window: QWidget, project: Project) -> None:
        self._window, self._project, self._document = window, project, project.document
        self._lane = self._document.new_lane()

    def choose_files(self) -> None:
        kinds = f"Logs, picks and projects ({_DATA} *{SUFFIX});;{KIND};;All files (*)"
        if paths := open_paths(self._window, "Open logs, picks or a project", kinds, several=True):
            self.open(paths)

    def choose_folder(self) -> None:
        if folder := folder_path(self._window, "Open a folder of logs"):
            self.open([folder])

    def choose_with_options(self) -> None:
        dialog = OptionsDialog(self._window, can_add=bool(self._document.study.field.wells))

        def read() -> None:
            answers: Answers = {None: dialog.options()}
            paths = open_paths(dialog, "Open logs and picks", _KINDS, several=True)
            if paths and dialog.add.isChecked():
                self._add(paths, "logs", answers)
            elif paths:
                self._project.when_safe(lambda: self._open_data(paths, answers))

        dialog.ask(read)

    def choose_more(self, role: str) -> None:
        if paths := open_paths(self._window, f"Add {_ROLES[role]}", _KINDS, role != "legend"):
            self._add(paths, role, {})

    def choose_more_folder(self) -> None:
        if folder := folder_path(self._window, "Add a folder"):
            self._add([folder], "logs", {})

    def take(self, paths: Sequence[Path]) -> None:
        """Dropped data joins the study in hand, unless that is the demo."""
        in_hand = self._document.study.field.wells and self._project.name != DEMO
        if in_hand and not _projects(paths):
            self._add(paths, "logs", {})
        else:
            self.open(paths)

    def open(self, paths: Sequence[Path]) -> None:
        """Start afresh from a project, or from data files and folders."""
        paths = [path.absolute() for path in paths]
        if projects := _projects(paths):
            self._project.when_safe(lambda: self._open_project(projects[0]))
        else:
            self._project.when_safe(lambda: self._open_data(paths, {}))

    def open_demo(self) -> None:
        def work() -> Study:
            from faciesqc.study.demo import demo_study

            study = demo_study(places.folder("demo")).train()
            study.results.completed()
            return study

        self._project.when_safe(
            lambda: self._replace("Open the demo", work, lambda s: self._project.adopt(s, DEMO))
        )

    def _open_project(self, path: Path) -> None:
        stamp = stamp_of(path)

        def work() -> Study:
            from faciesqc.study.project import open_project

            return open_project(path)

        self._replace(
            "Open the project", work, lambda s: self._project.adopt(s, path.stem, path, stamp)
        )

    def _open_data(self, paths: Sequence[Path], answers: Answers) -> None:
        name = paths[0].stem if len(paths) == 1 else paths[0].parent.name or "Untitled"
        self._replace(
            "Open",
            lambda: _reading(_loaded(Study(), paths, "logs", answers), _common(answers, paths)),
            lambda study: self._project.adopt(study, name),
            self._asking("Open", answers, lambda more: self._open_data(paths, more)),
        )

    def _replace(
        self,
        title: str,
        work: Callable[[], Study],
        adopt: Callable[[Study], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        given_up = self._document.study

        def done(study: Study) -> None:
            if self._document.study is given_up:
                adopt(study)
            else:  # edited again while the files were read
                self._project.when_safe(lambda: adopt(study))

        self._lane.supersede(Job(title, work, done, failed))

    def _add(self, paths: Sequence[Path], role: str, answers: Answers) -> None:
        title = f"Add {paths[0].name}" if len(paths) == 1 else f"Add {len(paths)} files"
        self._document.edit_slowly(
            title,
            lambda study: _loaded(study, paths, role, answers),
            self._asking(title, answers, lambda more: self._add(paths, role, more)),
            lambda study: _reading(study, answers.get(None)),
        )

    def _asking(
        self, title: str, answers: Answers, again: Callable[[Answers], object]
    ) -> Callable[[Exception], None]:
        """On an ambiguous table, ask about it and try again."""

        def failed(error: Exception) -> None:
            if isinstance(error, AmbiguousTable):
                path = Path(error.path)
                said = answers.get(path, answers.get(None, ReadOptions()))
                dialog = TableDialog(self._window, error, said)
                dialog.ask(lambda: again({**answers, path: dialog.options()}))
            else:
                self._document.failed.emit(title, error)

        return failed

    def choose_facies_curve(self) -> None:
        from faciesqc.study.load import facies_curve_candidates, with_facies_curve

        field = self._document.study.field
        if not (candidates := facies_curve_candidates(field)):
            why = "None holds a few codes or names, as facies would. Add core picks (Ctrl+K)."
            return messages.tell(self._window, "No curve of these wells can be the core.", why)
        dialog = FaciesCurveDialog(self._window, field, candidates)

        def apply() -> None:
            name = dialog.curve.currentData()
            self._document.edit_slowly(
                f"Take the core from {name}",
                lambda study: study.with_field(with_facies_curve(study.field, name)),
                then=lambda study: _reading(study, ReadOptions(facies_curve=name)),
            )

        dialog.ask(apply)

    def choose_recipe(self) -> None:
        from faciesqc.study.recipe_file import read_recipe

        title = "Load a recipe"
        if paths := open_paths(self._window, title, f"{RECIPE_KIND};;All files (*)"):
            self._lane.queue(Job(title, lambda: read_recipe(paths[0]), self._follow_recipe))

    def _follow_recipe(self, recipe: Recipe) -> None:
        # The files have been read, and the study's recipe says how.
        rest = {name: value for name, value in recipe if name not in ("preparation", "reading")}
        self._document.edit_slowly(
            "Load a recipe",
            lambda study: study.configure(preparation=recipe.preparation),
            then=lambda study: study.configure(**rest),
        )


def _projects(paths: Sequence[Path]) -> list[Path]:
    return [path for path in paths if path.suffix.lower() == SUFFIX]


def _common(answers: Answers, paths: Sequence[Path]) -> ReadOptions | None:
    """What was said of every file."""
    only = paths[0] if len(paths) == 1 else None
    return answers.get(only, answers.get(None))


def _reading(study: Study, said: ReadOptions | None) -> Study:
    """With those options in its recipe, so that `run` reads the files as the window did."""
    given = said.model_dump(exclude_none=True) if said else {}
    return study.configure(reading=study.recipe.reading.but(**given)) if given else study


def _loaded(study: Study, paths: Sequence[Path], role: str, answers: Answers) -> Study:
    from faciesqc.study.load import load

    field = load(
        paths if role == "logs" else (),
        picks=paths if role == "picks" else (),
        tops=paths if role == "tops" else (),
        legend=paths[0] if role == "legend" else None,
        options=answers.get(None),
        file_options={path: options for path, options in answers.items() if path},
        onto=study.field if study.field.wells else None,
    )
    return study.with_field(field)
