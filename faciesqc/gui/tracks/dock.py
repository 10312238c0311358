"""The depth tracks as a view of the document: its controls, and what each of them asks for."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QButtonGroup, QMenu, QToolButton

from faciesqc.gui import theme
from faciesqc.gui.docks.plot import picture, save_image
from faciesqc.gui.docks.view import Choice, DocumentView
from faciesqc.gui.document import Document
from faciesqc.gui.tracks.core_edits import make_edit, offer_bed_edits, offer_edits
from faciesqc.gui.tracks.gestures import BoundaryMove, CoreShift, Drag, Tool
from faciesqc.gui.tracks.layout_edits import LayoutEdits
from faciesqc.gui.tracks.logs import Logs
from faciesqc.gui.tracks.navigation import Navigation
from faciesqc.gui.tracks.neighbours import Neighbours
from faciesqc.gui.tracks.overlays import Frame
from faciesqc.gui.tracks.panels import MEASURED_DEPTH, compact
from faciesqc.gui.tracks.sheet import Sheet
from faciesqc.gui.tracks.status import StatusLine
from faciesqc.gui.tracks.stepping import Stepper
from faciesqc.gui.widgets import tool_button

_TOOLS: dict[Tool, tuple[str, str]] = {
    "pan": (
        "cursor-default-outline",
        "Drag or turn the wheel to scroll; hold Ctrl to zoom. Right-click for more.",
    ),
    "shift": (
        "arrow-up-down",
        "Drag the core to shift it. Hold Shift to move one coring run alone.",
    ),
    "pick": (
        "pencil-outline",
        "Drag a boundary in the core, or drag over depths to correct or exclude them.",
    ),
}
_CONTEXT_SAMPLES = 80  # the fewest that are shown round a revealed interval


class TracksView(DocumentView):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "chart-timeline-variant")
        self.sheet, self.status = Sheet(), StatusLine()
        self.canvas, self.depths = self.sheet.canvas, self.sheet.depths
        self.navigation, self.neighbours = Navigation(self.sheet), Neighbours(document, self)
        self._logs, self._edits = Logs(document, self), LayoutEdits(document, self)
        self._stepper = Stepper(document)
        self._started: object = None  # the well whose depths are in view
        self._wanted: tuple[str, float, float] | None = None
        self._build_top()
        self.body.addWidget(self.sheet, 1)
        self._build_foot()
        self._use("pan")
        header = self.sheet.header
        header.moved.connect(self._edits.move)
        header.widened.connect(self._edits.widen)
        header.opened.connect(self._edits.open)
        header.asked.connect(self._track_menu)
        self.canvas.said.connect(self.status.read)
        self.canvas.dragged.connect(self._finish)
        self.canvas.asked.connect(self._depth_menu)
        self.canvas.escaped.connect(self._deselect)
        document.revealed.connect(self._want)
        document.editing.busy_changed.connect(self._settled)
        self.follow(
            document.revealed,
            document.study_changed,
            document.well_changed,
            document.selection_changed,
        )
        self.follow(self.neighbours.chosen, self._logs.ready)

    def _build_top(self) -> None:
        self.well = Choice("The well in view", letters=8)
        self.well.setMaximumWidth(160)
        self.well.textActivated.connect(self.document.show_well)
        self.tools = {
            tool: tool_button(icon, hint, partial(self._use, tool))
            for tool, (icon, hint) in _TOOLS.items()
        }
        group = QButtonGroup(self)
        for button in self.tools.values():
            button.setCheckable(True)
            group.addButton(button)
        step = self._stepper.to_mistake
        self.previous_mistake = tool_button(
            "arrow-left-bold-circle-outline",
            "Previous confident mistake (Shift+F8)",
            partial(step, -1),
        )
        self.next_mistake = tool_button(
            "arrow-right-bold-circle-outline",
            "Next confident mistake, the worst first (F8)",
            partial(step, 1),
        )
        self.previous_mistake.setShortcut("Shift+F8")
        self.next_mistake.setShortcut("F8")
        self.tracks_menu = QMenu(self)
        self.tracks_menu.aboutToShow.connect(self._fill_tracks_menu)
        self.save = tool_button("image-outline", "Save the plot as an image", self._save)
        bar = self.add_bar(
            self.well,
            _menu_button(
                "view-column-outline", "Wells side by side, hung on a top", self.neighbours
            ),
            self.navigation,
            None,
            *self.tools.values(),
            None,
            self.previous_mistake,
            self.next_mistake,
            None,
            _menu_button("table-column-plus-after", "Add tracks, or reset them", self.tracks_menu),
            self.save,
        )
        bar.setSpacing(2)

    def _build_foot(self) -> None:
        step = self._stepper.to_selected
        self.selection_buttons = (
            tool_button("chevron-up", "Previous selected depths", partial(step, -1)),
            tool_button(
                "chevron-down", "Next selected depths, on into other wells", partial(step, 1)
            ),
            tool_button("close", "Clear the selection (Esc)", self._deselect),
        )
        self.marks.setFont(self.status.font())
        self.add_bar(self.status, *self.selection_buttons, self.marks).setStretch(0, 1)

    def lacking(self) -> str | None:
        if self.document.well in self.document.study.prepared.samples.wells:
            return None
        return super().lacking() or "Choose a well."

    def refresh(self) -> None:
        document, names = self.document, self.neighbours.wells
        logs = [self._logs.of(name) for name in names]
        if len(logs) > 1 and not self.neighbours.all_tracks:
            logs = [compact(log) for log in logs]
        lead = logs[names.index(str(document.well))]
        datum = self.neighbours.datum if len(logs) > 1 else MEASURED_DEPTH
        self.well.offer(document.study.prepared.samples.wells)
        self.well.setCurrentText(lead.well.name)
        self.sheet.present(logs, lead, datum, document.selection)
        if (started := (lead.well.name, lead.well.depth[0], lead.well.depth[-1])) != self._started:
            self._started, self.canvas.band = started, None
            self.navigation.start_well()
        if self._wanted:
            self._reveal(*self._wanted)
        for button in (self.previous_mistake, self.next_mistake):
            button.setEnabled(document.results is not None)
        self._describe()

    def _describe(self) -> None:
        selection = self.document.selection
        for button in self.selection_buttons:
            button.setVisible(selection is not None)
        if selection is None:
            self.status.rest(_TOOLS[self.canvas.tool][1], "muted")
            return
        rows, total = selection.in_well(str(self.document.well)), selection.rows.sum()
        here = 0 if rows is None else rows.sum()
        count = f"Samples: {total:,}" + (", all" if here == total else f", {here:,}")
        self.status.rest(f"{selection.title}\n{count} of them in this well", "highlight")

    def _use(self, tool: Tool) -> None:
        self.canvas.tool = tool
        self.tools[tool].setChecked(True)
        self._describe()

    def _deselect(self) -> None:
        self.document.select(None)

    def _want(self, well: str, top: float, base: float) -> None:
        """Kept for the next refresh, as the view may be behind a tab."""
        self._wanted = well, top, base

    def _reveal(self, well: str, top: float, base: float) -> None:
        panel, self._wanted = self.sheet.lead, None
        if panel is None or panel.log.well.name != well:
            return
        first, last = panel.log.extent
        top, base = (min(max(depth, first), last) for depth in (top, base))
        self.navigation.show_interval(top, base, _CONTEXT_SAMPLES * panel.log.well.step)
        self.canvas.point_out(None if self.document.selection else (well, top, base))
        self.sheet.scroller.ensureVisible(
            (panel.left + panel.right) // 2, 0, (panel.right - panel.left) // 2, 0
        )

    def _finish(self, drag: Drag, where: QPoint) -> None:
        if isinstance(drag, CoreShift | BoundaryMove):
            make_edit(self.document, drag)
            return
        menu, panel = self._menu(), drag.frame.panel
        menu.addAction(str(drag)).setEnabled(False)
        offer_edits(menu, self.document, drag.well, *drag.interval)
        menu.addAction(
            "Zoom to These Depths", lambda: self.depths.fit(*map(panel.leading, drag.interval))
        )
        menu.aboutToHide.connect(self.canvas.end_drag)
        menu.popup(where)

    def _settled(self) -> None:
        if not self.document.editing.busy:
            self.canvas.end_drag()

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _depth_menu(self, frame: Frame, depth: float, where: QPoint) -> None:
        menu, log = self._menu(), frame.panel.log
        if bed := offer_bed_edits(menu, self.document, log, depth):
            self.canvas.point_out((log.well.name, *bed))
            menu.aboutToHide.connect(lambda: self.canvas.point_out(None))
        menu.addSeparator()
        menu.addAction("Show Whole Well", lambda: self.depths.fit(*self.depths.extent))
        menu.addAction(theme.icon("image-outline"), "Save Image…", self._save)
        menu.addAction(theme.icon("content-copy"), "Copy Image", self._copy)
        menu.popup(where)

    def _track_menu(self, place: int, where: QPoint) -> None:
        menu = self._menu()
        shown = [slot.column.place for panel in self.sheet.panels for slot in panel.slots]
        self._edits.offer_changes(menu, place, shown)
        menu.popup(where)

    def _fill_tracks_menu(self) -> None:
        self.tracks_menu.clear()
        for old in self.tracks_menu.findChildren(QMenu):
            old.deleteLater()
        self._edits.offer_tracks(self.tracks_menu)

    def _save(self) -> None:
        self.canvas.forget_pointer()
        save_image(self.sheet.page, f"{self.document.well} tracks")

    def _copy(self) -> None:
        self.canvas.forget_pointer()
        QApplication.clipboard().setImage(picture(self.sheet.page))


def _menu_button(icon: str, explanation: str, menu: QMenu) -> QToolButton:
    button = tool_button(icon, explanation, lambda: None)
    button.setMenu(menu)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return button
