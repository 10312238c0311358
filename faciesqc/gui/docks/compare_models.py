"""The present model, those kept and those just run, in one table and one fairness plot."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count, cycle

from faciesqc.checks.verdict import choose
from faciesqc.gui import theme
from faciesqc.gui.docks.compare_page import Page
from faciesqc.gui.docks.fairness_plot import FairnessPlot, Line
from faciesqc.gui.document import Document
from faciesqc.gui.jobs import Job
from faciesqc.gui.widgets import button, tip
from faciesqc.report.tables import comparison_table
from faciesqc.study.compare import Candidate, compare
from faciesqc.study.results import Results
from faciesqc.study.study import Study

_COLOURS = ("#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999933")


@dataclass(frozen=True, eq=False)
class _Row:
    candidate: Candidate
    kept: bool = False
    in_use: bool = False

    @property
    def name(self) -> str:
        marks = ", ".join(["in use"] * self.in_use + ["kept"] * self.kept)
        return f"{self.candidate.name} ({marks})" if marks else self.candidate.name


class ModelsPage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(
            document,
            "Run All",
            "Blind-test every classifier with every smoother, and recommend one.",
        )
        self.adopt = button("Adopt", self._adopt)
        self.adopt.setToolTip(tip("Use the chosen model from now on. Nothing is retrained."))
        self.keep = button("Keep", self._keep)
        self.keep.setToolTip(tip("Keep the chosen model, to compare here and in the tracks."))
        self.discard = button("Discard", self._discard)
        self.discard.setToolTip(tip("Forget the chosen kept model."))
        self.plot = FairnessPlot(histograms=False)
        self.add_bar(self.start, self.adopt, self.keep, self.discard, None, self.marks, self.copy)
        self.body.addWidget(self.note)
        self.body.addWidget(self.table)
        self.body.addWidget(self.plot, 1)
        self._rows: list[_Row] = []
        self._recommended: int | None = None
        self._checked: dict[Results, Candidate] = {}
        self._checking = document.new_lane()
        self.table.selectionModel().currentRowChanged.connect(self._show_choice)

    def work(self) -> Callable[[Study], object]:
        return compare

    def refresh(self) -> None:
        before = [row.name for row in self._rows]
        self._rows = rows = self._listed()
        table = comparison_table([(row.name, row.candidate.verdict) for row in rows])
        self._recommended = choose([row.candidate.verdict for row in rows])[0]
        self.table.present(table)
        self.note.setText(
            table.note
            if len(rows) > 1
            else "Run All blind-tests every classifier with every smoother, and recommends one. "
            "Or keep a model, then change a setting and train again."
        )
        if rows and before != [row.name for row in rows]:
            self.table.selectRow(self._recommended or 0)
        self._show_choice()
        line = self.table.verticalHeader().defaultSectionSize()
        self.table.setFixedHeight(line * (min(max(len(rows), 2), 8) + 2))

    def _listed(self) -> list[_Row]:
        """Each model once: the one in use, the kept ones, then those that were run."""
        study, now = self.document.study, self.document.results
        self._checked = {r: self._checked[r] for _, r in study.kept if r in self._checked}
        # After a project is opened, the kept models have yet to be smoothed and scored.
        if unchecked := [results for _, results in study.kept if results not in self._checked]:
            self._checking.follow(
                Job("Check", lambda: {r: Candidate.of(r) for r in unchecked}, self._take_checks)
            )
        rows = [
            _Row(replace(self._checked[results], name=name), kept=True)
            for name, results in study.kept
            if results in self._checked
        ]
        others = [Candidate.of(now)] if now else []
        for candidate in (*others, *(self.outcome.candidates if self.outcome else ())):
            if not any(_same(candidate, row.candidate) for row in rows):
                rows.append(_Row(candidate))
        return [replace(row, in_use=any(_same(row.candidate, o) for o in others)) for row in rows]

    def _take_checks(self, checked: dict[Results, Candidate]) -> None:
        self._checked |= checked
        self.invalidate()

    @property
    def _chosen(self) -> _Row | None:
        place = self.table.currentIndex().row()
        return self._rows[place] if 0 <= place < len(self._rows) else None

    def _show_choice(self, *_: object) -> None:
        chosen, study = self._chosen, self.document.study
        # A model of other inputs or other core would come back outdated.
        usable = chosen and not (chosen.in_use or chosen.candidate.adopted(study).outdated)
        self.adopt.setEnabled(bool(usable))
        self.keep.setEnabled(bool(chosen and not chosen.kept))
        self.discard.setEnabled(bool(chosen and chosen.kept))
        plotted = (
            r for k, r in enumerate(self._rows) if r.kept or r.in_use or k == self._recommended
        )
        colours = dict(zip(plotted, cycle(_COLOURS)))
        if chosen:
            colours = {chosen: colours.get(chosen, theme.colours().accent)} | colours
        self.plot.present(
            [
                Line(
                    row.name,
                    colour,
                    row.candidate.verdict.checks.fairness.of(None),
                    dashed=row is not chosen,
                )
                for row, colour in colours.items()
            ]
        )
        swatches = tuple(colours.get(row, "") for row in self._rows)
        self.table.present(replace(self.table.table, colours=swatches))

    def _adopt(self) -> None:
        if chosen := self._chosen:
            self.document.edit("Adopt a model", chosen.candidate.adopted)

    def _keep(self) -> None:
        if chosen := self._chosen:
            self.document.edit("Keep a model", lambda study: _keeping(study, chosen.candidate))

    def _discard(self) -> None:
        if chosen := self._chosen:
            name = chosen.candidate.name
            self.document.edit("Discard a model", lambda study: study.discard(name))


def _same(one: Candidate, other: Candidate) -> bool:
    def settings(c: Candidate) -> object:
        prepared = c.model.prepared
        return prepared.field, prepared.preparation, c.model.classifier, c.model.seed, c.smoothing

    return settings(one) == settings(other)


def _keeping(study: Study, candidate: Candidate) -> Study:
    names = (f"{candidate.name} {n}" if n > 1 else candidate.name for n in count(1))
    name = next(name for name in names if name not in dict(study.kept))
    return replace(study, kept=candidate.adopted(study).keep(name).kept)
