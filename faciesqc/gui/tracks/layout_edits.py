"""Adding, removing, moving and rescaling tracks. Each is one undo step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from faciesqc.display.layout import TITLES, Track, TrackLayout, curve_track
from faciesqc.gui.document import Document
from faciesqc.gui.tracks.track_dialog import TrackDialog
from faciesqc.gui.widgets import menu_text
from faciesqc.study.study import Study
from faciesqc.wells.legend import natural_order


class LayoutEdits:
    def __init__(self, document: Document, parent: QWidget) -> None:
        self._document, self._parent = document, parent

    @property
    def _tracks(self) -> tuple[Track, ...]:
        return self._document.study.layout.tracks

    def _edit(
        self, text: str, change: Callable[[TrackLayout], TrackLayout], gesture: object = None
    ) -> None:
        self._document.edit(text, lambda study: study.with_tracks(change(study.layout)), gesture)

    def move(self, place: int, to: int) -> None:
        self._edit("Move Track", lambda layout: layout.moved(place, to))

    def widen(self, place: int, width: float, gesture: object) -> None:
        track = self._tracks[place].but(width=width)
        self._edit("Resize Track", lambda layout: layout.replaced(place, track), gesture)

    def open(self, place: int) -> None:
        """Ask for a curve track's curves, scales and fill."""
        if self._tracks[place].kind != "curves":
            return
        study = self._document.study
        dialog = TrackDialog(self._parent, self._tracks[place], curve_names(study), study.prepared)
        dialog.made.connect(
            lambda track: self._edit("Change Track", lambda t: t.replaced(place, track))
        )
        dialog.open()

    def offer_tracks(self, menu: QMenu, place: int | None = None) -> None:
        """Add the tracks that can be put in, after the one at `place` or beside their own kind."""
        logs = [k for k, track in enumerate(self._tracks) if track.kind == "curves"]
        after = max(logs, default=-1) if place is None else place
        curves = menu.addMenu("Add Curve Track")
        curves.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for name in curve_names(self._document.study):
            curves.addAction(menu_text(name), partial(self._add_curve, after + 1, name))
        present = {track.kind for track in self._tracks} | {"curves"}
        for kind in (kind for kind in TITLES if kind not in present):
            at = len(self._tracks) if place is None else place + 1
            menu.addAction(f"Add {TITLES[kind]} Track", partial(self._add, at, Track.of(kind)))
        reset = menu.addAction("Reset Tracks", self._reset)
        reset.setEnabled(self._document.study.tracks is not None)

    def offer_changes(self, menu: QMenu, place: int, shown: list[int]) -> None:
        """Add what can be done to one track. `shown` are the places of the tracks in view."""
        if self._tracks[place].kind == "curves":
            menu.addAction("Curves and Scales…", partial(self.open, place))
        for text, to in (
            ("Move Left", max((k for k in shown if k < place), default=place)),
            ("Move Right", min((k for k in shown if k > place), default=place)),
        ):
            menu.addAction(text, partial(self.move, place, to)).setEnabled(to != place)
        menu.addAction(
            "Remove Track", lambda: self._edit("Remove Track", lambda t: t.removed(place))
        )
        menu.addSeparator()
        self.offer_tracks(menu, place)

    def _add(self, place: int, track: Track) -> None:
        self._edit("Add Track", lambda layout: layout.inserted(place, track))

    def _add_curve(self, place: int, name: str) -> None:
        prepared = self._document.study.prepared
        self._add(place, curve_track(prepared.wells, [name], prepared.preparation.aliases))

    def _reset(self) -> None:
        self._document.edit("Reset Tracks", lambda study: study.with_tracks(None))


def curve_names(study: Study) -> list[str]:
    """The inputs, then every other curve that some well has."""
    wells = study.prepared.wells
    names = {curve.name for well in wells for curve in well.curves if not curve.is_text}
    return list(dict.fromkeys([*study.prepared.inputs.curves, *sorted(names, key=natural_order)]))
