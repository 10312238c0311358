"""Each feature through the real window, on one folder of wells.

Run `python benchmarks/through_window.py FOLDER [CURVE...]`. It prints JSON: for each feature the
seconds until it is done, the peak MB, and the longest stall in ms.
"""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from latency import QUIET, heartbeats, real_window
from meter import of_call
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox

from faciesqc.gui.document import Selection
from faciesqc.gui.import_dialogs import ApplyDialog
from faciesqc.gui.main_window import MainWindow

Feature = tuple[str, Callable[[], object]]


def features(window: MainWindow, logs: Path, curves: list[str], out: Path) -> Iterator[Feature]:
    """Each must be run before the next is asked for, as it builds on the last."""
    document, workbench = window.document, window.workbench

    def command(name: str, *paths: Path) -> Callable[[], None]:
        def run() -> None:
            answers = {"exec": lambda _: True, "selectedFiles": lambda _: [str(next(chosen))]}
            chosen = iter(paths)
            with patch.multiple(QFileDialog, **answers):
                window.menus.actions[name].trigger()

        return run

    yield "Start", lambda: window.begin([], demo=False)
    yield "Open", command("Open Folder", logs)
    inputs = curves or document.study.prepared.samples.curves
    yield "Prepare", lambda: document.edit_slowly("Inputs", lambda s: s.prepare(curves=inputs))
    yield "Train", command("Train")
    for title, dock in workbench.docks.items():
        if dock.content is None:
            yield f"Draw {title}", partial(workbench.bring, title)
    yield "Reset the layout", workbench.reset_layout
    samples, calls = document.results.samples, document.results.after.prediction.calls
    yield "Draw another well", lambda: document.show_well(samples.wells[-1])
    wrong = Selection("Mistakes", samples, samples.scored & (calls != samples.core))
    yield "Linked selection", lambda: document.select(wrong)
    yield "Matrix edit", lambda: document.edit("Forbid", lambda s: s.forbid(*samples.facies[:2]))
    yield "Undo", command("Undo")
    yield "Save", command("Save Project", out / "study.fqc")
    yield "Reopen", command("Open Files", out / "study.fqc")
    yield "Report", command("Report, A4", out / "report.pdf")
    yield "Export everything", command("Everything, to a Folder", out)
    command("Apply to a Folder", logs)()
    form = window.findChild(ApplyDialog)
    form.out.setText(str(out))
    yield "Apply", form.accept


def cost(window: MainWindow, act: Callable[[], object]) -> tuple[float, float, float]:
    beats: list[float] = []
    megabytes = of_call(lambda: beats.extend(heartbeats(window, act))).megabytes
    for dialog in window.findChildren(QDialog):
        if isinstance(dialog, QMessageBox):
            raise SystemExit(dialog.text())
        dialog.close()
    stall = max(after - before for before, after in pairwise(beats))
    # The first idle beat may come before the paint.
    return beats[-QUIET] - beats[0], megabytes, 1000 * stall


if __name__ == "__main__":
    costs = {}
    with real_window() as (window, folder):
        for name, act in features(window, Path(sys.argv[1]), sys.argv[2:], folder):
            costs[name] = seconds, megabytes, stall = cost(window, act)
            print(f"{name}: {seconds:.2f} s, {megabytes:,.0f} MB, {stall:.0f} ms", file=sys.stderr)
    print(json.dumps(costs))
