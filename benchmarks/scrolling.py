"""How quickly the depth tracks answer, from an input event to the painted frame.

Run `python benchmarks/scrolling.py`. The wells are synthetic. Each figure is a mean over all
frames, so that those that draw new tiles count in full.
"""

import time
from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from faciesqc.display.layout import Scale, Track, TrackLayout, curve_track
from faciesqc.gui import theme
from faciesqc.gui.document import Document
from faciesqc.gui.tracks.canvas import NOTCH_PIXELS
from faciesqc.gui.tracks.dock import TracksView
from faciesqc.study.study import Study
from faciesqc.wells.field import Field
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, Well

SIZE = 900, 700
FRAMES = 100
FRAME_SECONDS = 1 / 60
IN_VIEW = {"a quarter": 0.25, "a fiftieth": 0.02}  # of the well
FACIES = (
    "Sandstone",
    "Siltstone",
    "Shale",
    "Limestone",
    "Dolomite",
    "Marl",
    "Chalk",
    "Coal",
    "Tuff",
)
# Each log's unit, mean and spread.
LOGS = {
    "GR": ("gAPI", 75, 20),
    "RDEP": ("ohm.m", 30, 5),
    "NPHI": ("v/v", 0.2, 0.06),
    "RHOB": ("g/cm3", 2.4, 0.1),
    "PEF": ("b/e", 4, 0.7),
    "DTC": ("us/ft", 90, 12),
}
TRACKS = (["GR"], ["RDEP"], ["NPHI", "RHOB"], ["PEF"], ["DTC"])


def synthetic_study(samples: int) -> Study:
    """A trained study in eight tracks, whose first well has that many samples."""
    random = np.random.default_rng(0)
    means = random.normal(size=(len(FACIES), len(LOGS)))
    wells, core = [], []
    for number, count in enumerate((samples, 2000, 2000)):
        codes = np.repeat(random.integers(len(FACIES), size=count), random.geometric(0.05, count))
        x = means[codes[:count]] + random.normal(scale=0.6, size=(count, len(LOGS)))
        curves = [
            Curve(name, mean + spread * x[:, k], unit)
            for k, (name, (unit, mean, spread)) in enumerate(LOGS.items())
        ]
        well = Well(f"Synthetic-{number}", 500 + 0.1524 * np.arange(count), "m", tuple(curves))
        wells.append(well)
        core.append(
            Picks.from_samples(well.name, well.edges, np.array(FACIES, object)[codes[:count]], "m")
        )
    tracks = [curve_track(wells, names, ()) for names in TRACKS]
    tracks += [Track(kind=kind) for kind in ("core", "after", "probabilities")]
    study = Study().with_field(Field(tuple(wells), tuple(core))).train("bayes")
    return study.with_tracks(TrackLayout(tracks=tuple(tracks)))


def _mean_frame(
    act: Callable[[int], object],
    frames: int = FRAMES,
) -> float:
    spent = 0.0
    for frame in range(-1, frames):
        start = time.perf_counter()
        act(frame)
        QApplication.processEvents()
        spent += (time.perf_counter() - start) * (frame >= 0)
    return spent / frames


def _turn(widget: QWidget, notches: int, modifier: Qt.KeyboardModifier) -> None:
    at, turn = QPointF(100, 100), QPoint(0, 120 * notches)
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, modifier, phase, False)
    QApplication.sendEvent(widget, event)


def _scroll(view: TracksView, share: float) -> float:
    top, base = view.depths.extent
    view.depths.fit(top, top + share * (base - top))
    # Down and up again, in sweeps that never reach the end of the well.
    return _mean_frame(
        lambda k: _turn(view.canvas, 1 if k // 25 % 2 else -1, Qt.KeyboardModifier.NoModifier)
    )


def _plain_pyqtgraph(well: Well, share: float) -> float:
    """Eight linked plots of one curve each, as a user would script them."""
    window = pg.GraphicsLayoutWidget(size=SIZE)
    plots = [window.addPlot(0, k) for k in range(8)]
    for k, plot in enumerate(plots):
        plot.plot(well.curves[k % len(well.curves)].values, well.depth)
        plot.invertY()
        if k:
            plot.setYLink(plots[0])
            plot.hideAxis("left")
    window.show()
    top, span = well.depth[0], share * (well.depth[-1] - well.depth[0])

    def scroll(frame: int) -> None:
        first = top + span * (frame + 1) * NOTCH_PIXELS / SIZE[1]
        plots[0].setYRange(first, first + span, padding=0)
        window.viewport().repaint()

    scroll(-1)
    QApplication.processEvents()
    seconds = _mean_frame(scroll, frames=3)
    window.close()
    return seconds


def _measure(samples: int) -> dict[str, float]:
    document, study = Document(), synthetic_study(samples)

    def settle() -> None:
        while document.busy:
            time.sleep(0.005)
            QApplication.processEvents()
        QApplication.processEvents()

    view = TracksView(document)
    view.resize(*SIZE)
    view.show()
    document.reset(study)
    settle()
    empty = Track(kind="curves", scales=(Scale(curve="absent", left=0, right=1),))
    ratios = {}
    for name, share in IN_VIEW.items():
        seconds = []
        for layout in (TrackLayout(tracks=(empty,) * 8), study.layout):
            document.edit("Tracks", lambda now, layout=layout: now.with_tracks(layout))
            settle()
            seconds.append(_scroll(view, share))
        case = f"{samples:,} samples, {name} in view"
        ratios[f"Scrolling against empty tracks, {case}"] = seconds[1] / seconds[0]
        if samples > 100_000:
            plain = _plain_pyqtgraph(study.field.wells[0], share)
            ratios[f"Plain pyqtgraph against scrolling, {case}"] = plain / seconds[1]
    view.depths.fit(*view.depths.extent)
    zoom = _mean_frame(
        lambda k: _turn(view.canvas, -1 if k // 10 % 2 else 1, Qt.KeyboardModifier.ControlModifier),
        20,
    )
    ratios[f"Zooming against a 60 Hz frame, {samples:,} samples"] = zoom / FRAME_SECONDS
    document.close()
    view.close()
    return ratios


def measure() -> dict[str, float]:
    """Each ratio, by what it compares."""
    pg.mkQApp()
    theme.apply()
    return _measure(20_000) | _measure(1_000_000)


if __name__ == "__main__":
    for what, ratio in measure().items():
        print(f"{ratio:8.2f}  {what}")
