"""The facies: their names, colours and patterns, and which are lumped or ignored."""

from typing import get_args

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QFormLayout, QHBoxLayout, QTreeWidgetItem

from faciesqc.gui.dialogs import choice, offer
from faciesqc.gui.document import Document
from faciesqc.gui.panels.panel import Panel, TickList
from faciesqc.gui.widgets import button, swatch, tip
from faciesqc.study.study import Study
from faciesqc.wells.legend import Facies, Pattern


class FaciesPanel(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.list = TickList(
            {
                "Facies": "Untick a facies to ignore its core. Double-click to rename it.",
                "Core": "Log samples with this facies, or the facies that it is lumped with.",
            }
        )
        self.rename = button(
            "Rename", lambda: self.list.edit(self.list.currentIndex().siblingAtColumn(0))
        )
        self.colour = button("Colour…", self._ask_colour)
        self.pattern = choice((name.capitalize(), name) for name in get_args(Pattern))
        self.lump = choice()
        self.lump.setToolTip(tip("Treat this facies as part of another."))
        row = QHBoxLayout()
        row.setSpacing(5)
        row.addWidget(self.rename)
        row.addWidget(self.colour)
        form = QFormLayout(verticalSpacing=5)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Lump with", self.lump)
        form.addRow("Pattern", self.pattern)
        self.body.addWidget(self.list, 1)
        self.body.addLayout(form)
        self.body.addLayout(row)

        self._entries: dict[str, Facies] = {}
        self._lumps: dict[str, str] = {}
        self.list.ticked.connect(self._tick)
        self.list.renamed.connect(self._rename)
        self.list.currentItemChanged.connect(self._show_current)
        self.pattern.activated.connect(self._choose_pattern)
        self.lump.activated.connect(self._lump)

    def depends_on(self, study: Study) -> object:
        return study.prepared, study.recipe.styles

    def refresh(self, study: Study) -> None:
        samples, preparation = study.prepared.samples, study.recipe.preparation
        self._entries = entries = {entry.code: entry for entry in study.legend}
        self._lumps = dict(preparation.lumps)
        ignored = study.prepared.ignored
        counted = np.bincount(samples.core[samples.scored], minlength=len(samples.facies))
        counts = dict(zip(samples.facies, counted.tolist(), strict=True))

        def dress(code: str, item: QTreeWidgetItem) -> None:
            entry, into = entries[code], entries.get(self._lumps.get(code, ""))
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setText(0, entry.name)
            item.setIcon(0, swatch(entry.colour))
            item.setToolTip(0, tip(f"{entry.name}\nIn the picks: {code}"))
            self.list.tick(item, 0, code not in ignored)
            count = f"→ {into.name[:12]}" if into else f"{counts.get(code, 0):,}"
            self.list.count_in(item, 1, "ignored" if code in ignored else count)

        self.list.fill(list(entries), dress)
        if entries and self.list.key is None:
            self.list.setCurrentItem(self.list.rows[next(iter(entries))])
        self._show_current()

    def _show_current(self) -> None:
        entry = self._entries.get(self.list.key or "")
        for widget in (self.rename, self.colour, self.pattern, self.lump):
            widget.setEnabled(entry is not None)
        if entry:
            into, ignored = self._lumps.get(entry.code), self.document.study.prepared.ignored
            others = [
                (other.name, code)
                for code, other in self._entries.items()
                if code == into or code not in (entry.code, *self._lumps, *ignored)
            ]
            offer(self.lump, [("Nothing", None), *others], into)
            self.pattern.setCurrentIndex(self.pattern.findData(entry.pattern))

    def _restyle(self, verb: str, code: str, **style: str) -> None:
        text = f"{verb} {self._entries[code].name}"
        self.document.edit(text, lambda study: study.restyle(code, **style))
        self.invalidate()

    def _rename(self, code: str, name: str) -> None:
        self._restyle("Rename", code, name=name.strip())

    def _choose_pattern(self) -> None:
        self._restyle(
            "Change the pattern of", str(self.list.key), pattern=self.pattern.currentData()
        )

    def _ask_colour(self) -> None:
        code = str(self.list.key)
        dialog = QColorDialog(QColor(self._entries[code].colour), self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda new: self._restyle("Recolour", code, colour=new.name()))
        dialog.open()

    def _tick(self, code: str, _: int, used: bool) -> None:
        def change(study: Study) -> Study:
            return study.configure(preparation=study.prepared.using(code, used))

        verb = "Use" if used else "Ignore"
        self.document.edit_slowly(f"{verb} {self._entries[code].name}", change)

    def _lump(self) -> None:
        code, into = str(self.list.key), self.lump.currentData()

        def change(study: Study) -> Study:
            rest = [p for p in study.recipe.preparation.lumps if p[0] != code]
            return study.prepare(lumps=rest if into is None else [*rest, (code, into)])

        verb = "Set apart" if into is None else "Lump"
        self.document.edit_slowly(f"{verb} {self._entries[code].name}", change)
