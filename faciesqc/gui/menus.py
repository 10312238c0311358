"""Every command of the window, in the menus and on the toolbar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QToolBar, QToolButton

from faciesqc.gui import helping, places, theme
from faciesqc.gui.exporting import EXPORTS
from faciesqc.gui.train_button import TrainButton
from faciesqc.gui.widgets import action, menu_text, tip

if TYPE_CHECKING:
    from faciesqc.gui.main_window import MainWindow


class Menus:
    """`actions` has each command by its text, without the & and the ellipsis."""

    def __init__(self, window: "MainWindow") -> None:
        self._window, self._document = window, window.document
        self.actions: dict[str, QAction] = {}
        self._needs: dict[str, list[QAction]] = {"wells": [], "model": []}
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._study(bar.addMenu("&Study"))
        self._exports = self._export(bar.addMenu("E&xport"))
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))
        self.train = TrainButton(self._document)
        self.toolbar = self._toolbar()
        window.addToolBar(self.toolbar)

    def follow(self) -> None:
        """Offer only what the study allows."""
        study = self._document.study
        for need, met in (("wells", study.field.wells), ("model", study.model)):
            for command in self._needs[need]:
                command.setEnabled(bool(met))
        self.toolbar.setVisible(bool(study.field.wells))

    def _add(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[], object],
        icon: str = "",
        keys: str = "",
        needs: str = "",
    ) -> QAction:
        def commit_and_run() -> None:
            # A shortcut does not move the focus, so a number that was just typed is not yet taken.
            if field := QApplication.focusWidget():
                field.clearFocus()
                field.setFocus()
            run()

        made = action(self._window, text, commit_and_run, icon, keys)
        name = text.replace("&", "").removesuffix("…")
        made.setIconText(name)
        made.setToolTip(f"{name} ({keys})" if keys else name)
        menu.addAction(made)
        self.actions[name] = made
        if needs:
            self._needs[needs].append(made)
        return made

    def _file(self, menu: QMenu) -> None:
        opening, project = self._window.opening, self._window.project
        add = partial(self._add, menu)
        add("&Open Files…", opening.choose_files, "file-document-outline", "Ctrl+O")
        add("Open &Folder…", opening.choose_folder, "folder-open-outline", "Ctrl+Shift+O")
        add("Open with Options…", opening.choose_with_options)
        self.recent = menu.addMenu(theme.icon("history"), "Open &Recent")
        self.recent.aboutToShow.connect(self._list_recent)
        add("Open the &Demo", opening.open_demo, "play-circle-outline")
        menu.addSeparator()
        more = opening.choose_more
        add("Add &Logs…", partial(more, "logs"), "file-plus-outline", "Ctrl+L", "wells")
        add("Add a Folder…", opening.choose_more_folder, "folder-plus-outline", needs="wells")
        add("Add Core &Picks…", partial(more, "picks"), "layers-plus", "Ctrl+K", "wells")
        add("Add &Tops…", partial(more, "tops"), needs="wells")
        add("Add a Le&gend…", partial(more, "legend"), needs="wells")
        menu.addSeparator()
        add("&Save Project", project.save, "content-save-outline", "Ctrl+S", "wells")
        add("Save Project &As…", project.save_as, keys="Ctrl+Shift+S", needs="wells")
        add("&Close Project", project.close, keys="Ctrl+W", needs="wells")
        menu.addSeparator()
        add("&Quit", self._window.close, keys="Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in places.recent_projects():
            reopen = partial(self._window.opening.open, [path])
            self.recent.addAction(action(self.recent, menu_text(str(path)), reopen))
        if self.recent.isEmpty():
            self.recent.addAction("No project has been saved yet").setEnabled(False)

    def _edit(self, menu: QMenu) -> None:
        history = self._document.history
        for name, made, keys in (
            ("Undo", history.createUndoAction(menu, "Undo"), ["Ctrl+Z"]),
            ("Redo", history.createRedoAction(menu, "Redo"), ["Ctrl+Shift+Z", "Ctrl+Y"]),
        ):
            made.setIcon(theme.icon(name.lower()))
            made.setShortcuts([QKeySequence(key) for key in keys])
            made.setIconText(name)
            made.hovered.connect(
                lambda made=made: made.setToolTip(tip(made.text().replace("&&", "&")))
            )
            menu.addAction(made)
            self.actions[name] = made
        menu.addSeparator()
        clear = partial(self._document.select, None)
        self._add(menu, "&Clear the Highlight", clear, keys="Ctrl+Shift+A", needs="wells")

    def _study(self, menu: QMenu) -> None:
        opening, exporting = self._window.opening, self._window.exporting
        add = partial(self._add, menu)
        add("&Train", self._document.train, "play", "F5", "wells")
        add("Choose the &Facies Curve…", opening.choose_facies_curve, needs="wells")
        menu.addSeparator()
        add("&Load a Recipe…", opening.choose_recipe, needs="wells")
        add("&Save the Recipe…", exporting.save_recipe, needs="wells")
        menu.addSeparator()
        add("&Apply to a Folder…", exporting.apply, "folder-play-outline", needs="model")
        add("&Check Another Tool's Probabilities…", exporting.check, "clipboard-check-outline")

    def _export(self, menu: QMenu) -> QMenu:
        exporting = self._window.exporting
        for export in EXPORTS:
            run = partial(exporting.export, export)
            self._add(menu, export.text, run, export.icon, export.keys, "model")
        self._add(menu, "A Well's Plot at &Scale…", exporting.plot_well, "ruler", needs="model")
        return menu

    def _view(self, menu: QMenu) -> None:
        workbench = self._window.workbench
        for number, title in enumerate(workbench.docks, 1):
            keys = f"Ctrl+{number}" if number < 10 else ""
            self._add(menu, title, partial(workbench.bring, title), keys=keys, needs="wells")
        menu.addSeparator()
        self._add(menu, "&Enlarge or Restore", workbench.enlarge, "arrow-expand", "F11", "wells")
        self._add(menu, "&Reset Layout", workbench.reset_layout, "view-quilt-outline", "", "wells")
        themes, group = menu.addMenu(theme.icon("theme-light-dark"), "&Theme"), QActionGroup(menu)
        for mode in theme.MODES:
            made = self._add(themes, f"&{mode.title()}", partial(theme.set_mode, mode))
            made.setCheckable(True)
            made.setChecked(mode == theme.mode())
            group.addAction(made)

    def _help(self, menu: QMenu) -> None:
        guide = partial(helping.show_guide, self._window)
        self._add(menu, "&Quick Guide", guide, "help-circle-outline", "F1")
        about = self._add(menu, "&About faciesqc", partial(helping.show_about, self._window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _toolbar(self) -> QToolBar:
        bar = QToolBar("Commands", movable=False, iconSize=QSize(18, 18))
        bar.toggleViewAction().setVisible(False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for group in (
            ("Open Files", "Open Folder", "Save Project"),
            ("Add Logs", "Add Core Picks"),
            ("Undo", "Redo"),
        ):
            bar.addActions([self.actions[name] for name in group])
            bar.addSeparator()
        bar.addWidget(self.train)
        bar.addSeparator()
        export = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        export.setText("Export")
        export.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        export.setIcon(theme.icon("export-variant"))
        export.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        export.setMenu(self._exports)
        bar.addWidget(export)
        return bar
