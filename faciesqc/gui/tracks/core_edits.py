"""Edits of the core that are made in the tracks: from a finished drag, or from a menu."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from faciesqc.gui.document import Document
from faciesqc.gui.tracks.gestures import BoundaryMove, CoreShift
from faciesqc.gui.widgets import menu_text, swatch
from faciesqc.study.study import Study
from faciesqc.study.well_log import WellLog
from faciesqc.wells.legend import Legend, entries_for


def make_edit(document: Document, drag: CoreShift | BoundaryMove) -> None:
    if isinstance(drag, CoreShift):
        document.edit_slowly(
            "Shift Core", lambda s: s.shift_core(drag.well, drag.amount, *drag.run)
        )
    else:
        document.edit_slowly(
            "Move Boundary", lambda s: s.correct_core(drag.well, *drag.interval, drag.facies)
        )


def offer_edits(menu: QMenu, document: Document, well: str, top: float, base: float) -> None:
    """Add what can be done to an interval of a well."""

    def correct(code: str | None) -> None:
        text = "Correct Core" if code else "Clear Core"
        document.edit_slowly(text, lambda study: study.correct_core(well, top, base, code))

    _facies_menu(menu, "Set Core Facies", _in_core(document.study), correct)
    menu.addAction("Clear Core", partial(correct, None))
    menu.addAction(
        "Exclude from Training and Scores",
        lambda: document.edit_slowly("Exclude Interval", lambda s: s.exclude(well, top, base)),
    )


def offer_bed_edits(
    menu: QMenu, document: Document, log: WellLog, depth: float
) -> tuple[float, float] | None:
    """Add what can be done to the core at a depth. Returns the top and base of its bed, if any."""
    well, preparation = log.well.name, document.study.recipe.preparation
    for exclusion in preparation.exclusions:
        if exclusion.well == well and exclusion.top <= depth < exclusion.base:
            menu.addAction("Use This Interval Again", partial(_restore, document, exclusion))
    index = log.core.index_at(np.array([depth]))[0]
    if index < 0:
        return None
    top, base, code = next(iter(log.core.take(np.array([index]))))
    name = entries_for([code], log.legend)[0].name
    menu.addAction(menu_text(f"{name}, {top:.2f} to {base:.2f}")).setEnabled(False)
    offer_edits(menu, document, well, top, base)
    _facies_menu(
        menu,
        menu_text(f"Lump All {name} With"),
        tuple(entry for entry in _in_core(document.study) if entry.code != code),
        lambda into: document.edit_slowly("Lump Facies", lambda study: study.lump(code, into)),
    )
    return top, base


def _restore(document: Document, exclusion: object) -> None:
    def change(study: Study) -> Study:
        exclusions = study.recipe.preparation.exclusions
        return study.prepare(exclusions=[other for other in exclusions if other != exclusion])

    document.edit_slowly("Use Interval Again", change)


def _in_core(study: Study) -> Legend:
    codes = {code for picks in study.prepared.core.values() for code in picks.label}
    return tuple(entry for entry in study.legend if entry.code in codes)


def _facies_menu(menu: QMenu, title: str, legend: Legend, run: Callable[[str], object]) -> None:
    choices = menu.addMenu(title)
    choices.setEnabled(bool(legend))
    for entry in legend:
        choices.addAction(swatch(entry.colour), menu_text(entry.name), partial(run, entry.code))
