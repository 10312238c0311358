"""The log plot: header, tracks and legend, with the overview beside them."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from faciesqc.display.beds import Beds
from faciesqc.gui import theme
from faciesqc.gui.document import Selection
from faciesqc.gui.tracks.canvas import Canvas
from faciesqc.gui.tracks.depth_range import DepthRange
from faciesqc.gui.tracks.header import Header
from faciesqc.gui.tracks.key import Key
from faciesqc.gui.tracks.overview import Overview
from faciesqc.gui.tracks.panels import Panel, arrange, panels_of
from faciesqc.study.well_log import WellLog


class Sheet(QWidget):
    """Shows the wells that it is given, and knows nothing of the document."""

    def __init__(self) -> None:
        super().__init__()
        self.depths = DepthRange(self)
        self.header, self.canvas, self.key = Header(), Canvas(self.depths), Key()
        self.overview = Overview(self.depths)
        self.panels: list[Panel] = []
        self.lead: Panel | None = None
        self._shown: object = None
        self.page = QWidget()  # all that an image of the plot shows
        column = QVBoxLayout(self.page)
        column.setSpacing(0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.header)
        column.addWidget(self.canvas, 1)
        column.addWidget(self.key)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(self.page)
        self.scroller.viewport().installEventFilter(self)
        row = QHBoxLayout(self)
        row.setSpacing(4)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.scroller)
        row.addWidget(self.overview)

    def present(
        self, logs: Sequence[WellLog], lead: WellLog, datum: str, selection: Selection | None
    ) -> None:
        # The scores of an edit come after its tracks have been drawn, and change nothing here.
        wells = [(log.well, log.columns, list(log.tops)) for log in logs]
        if (shown := (wells, lead.well, datum, selection, theme.colours())) == self._shown:
            return
        self._shown = shown
        self.panels = self.canvas.panels = panels_of(logs, lead, datum, self.panels)
        self.lead = self.panels[logs.index(lead)]
        for panel in self.panels:
            well = panel.log.well
            rows = selection.in_well(well.name) if selection else None
            if rows is not None and len(rows) == len(well.depth):
                panel.selected = Beds.from_flags(well, rows)
        ends = [panel.leading(depth) for panel in self.panels for depth in panel.log.extent]
        self._arrange()
        self.depths.limit(min(ends), max(ends))
        self.overview.present(self.lead)

    def _arrange(self) -> None:
        room = self.scroller.viewport().width()
        deepest = max(
            (abs(depth) for panel in self.panels for depth in panel.log.extent), default=0
        )
        axis = self.canvas.fontMetrics().horizontalAdvance(f"{max(deepest, 100):.1f}") + 11
        self.page.setMinimumWidth(arrange(self.panels, room, axis))
        self.header.present(self.panels)
        shown = sorted({k for panel in self.panels for k in panel.log.shown_facies})
        self.key.present(tuple(self.panels[0].log.legend[k] for k in shown), room)
        self.canvas.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._arrange()
        return False
