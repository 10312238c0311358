"""The list of wells: which is in view, and which are used, cored and blind."""

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTreeWidgetItem

from faciesqc.gui.document import Document
from faciesqc.gui.panels.panel import Panel, TickList
from faciesqc.gui.widgets import tip
from faciesqc.study.study import Study
from faciesqc.wells.legend import natural_order
from faciesqc.wells.well import Well

USED, CORE, BLIND = range(3)


class WellsPanel(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.list = TickList(
            {
                "Well": "Click a well to see it. Untick it to leave it out altogether.",
                "Core": "Log samples that have core to train and score on.",
                "Blind": "A blind well's core is used for scoring, and for nothing else.",
            }
        )
        self.body.setContentsMargins(6, 4, 6, 4)
        self.body.addWidget(self.list)
        self.list.ticked.connect(self._tick)
        self.list.currentItemChanged.connect(self._show_well)
        document.well_changed.connect(self._mark_well)

    def refresh(self, study: Study) -> None:
        samples, preparation = study.prepared.samples, study.recipe.preparation
        counts = np.bincount(samples.well_of[samples.scored], minlength=len(samples.wells))
        cored = dict(zip(samples.wells, counts.tolist(), strict=True))
        wells = {well.name: well for well in study.field.wells}

        def dress(name: str, item: QTreeWidgetItem) -> None:
            blind = name in preparation.blind
            item.setToolTip(USED, tip(_described(wells[name])))
            self.list.tick(item, USED, name in cored)
            self.list.count_in(item, CORE, f"{cored[name]:,}" if cored.get(name) else "–")
            self.list.tick(item, BLIND, blind if blind or cored.get(name) else None)

        self.list.fill(sorted(wells, key=natural_order), dress)
        self._mark_well()

    def _mark_well(self) -> None:
        if item := self.list.rows.get(self.document.well or ""):
            with QSignalBlocker(self.list):
                self.list.setCurrentItem(item)

    def _show_well(self) -> None:
        if self.list.key in self.document.study.prepared.samples.wells:
            self.document.show_well(self.list.key)

    def _tick(self, name: str, column: int, on: bool) -> None:
        if column == USED:
            self.toggle(f"{'Use' if on else 'Exclude'} {name}", "exclude_wells", name, not on)
        else:
            self.toggle(f"Keep {name} blind" if on else f"Train on {name}", "blind", name, on)


def _described(well: Well) -> str:
    unit = f" {well.depth_unit}" if well.depth_unit else ""
    return (
        f"{well.name}\n{well.depth[0]:g} to {well.depth[-1]:g}{unit}, every {well.step:.4g}{unit}\n"
        f"{', '.join(curve.name for curve in well.curves[:40])}\nFrom {', '.join(well.sources)}"
    )
