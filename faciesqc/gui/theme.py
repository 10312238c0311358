"""The window's colours, light and dark, and icons that follow them."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication
from qtawesome import IconicFont, get_fonts_info

MODES = ("system", "light", "dark")


@dataclass(frozen=True)
class Colours:
    """Each is "#rrggbb"."""

    dark: bool
    window: str  # behind the docks
    surface: str  # behind plots, tables and text
    raised: str  # buttons, headers and alternate rows
    field: str  # behind what can be typed over
    border: str
    grid: str
    text: str
    muted: str
    faint: str  # whatever is disabled
    accent: str
    on_accent: str
    tint: str  # behind what is hovered or chosen
    highlight: str  # the depths that are picked out, in every view
    good: str
    fair: str
    poor: str
    banner: str


LIGHT = Colours(
    dark=False,
    window="#eef0f4",
    surface="#ffffff",
    raised="#f6f7f9",
    field="#ffffff",
    border="#d3d8e0",
    grid="#e6e9ee",
    text="#1d2430",
    muted="#5d6878",
    faint="#a3abb8",
    accent="#1f66c9",
    on_accent="#ffffff",
    tint="#dfeafa",
    highlight="#d6249f",
    good="#17794a",
    fair="#a86400",
    poor="#c22f2f",
    banner="#fdf1d6",
)
DARK = Colours(
    dark=True,
    window="#15181d",
    surface="#1f232a",
    raised="#292e37",
    field="#121519",
    border="#3a414d",
    grid="#30363f",
    text="#e3e7ee",
    muted="#9da7b6",
    faint="#626b79",
    accent="#63a4fa",
    on_accent="#0d1521",
    tint="#283c58",
    highlight="#ff6ad1",
    good="#54c790",
    fair="#edb24c",
    poor="#f47a74",
    banner="#453718",
)

_STYLE = """
QMainWindow::separator {{ background: {window}; width: 5px; height: 5px; }}
QMainWindow::separator:hover {{ background: {accent}; }}
QMenuBar, QStatusBar, #desk {{ background: {window}; }}
QStatusBar::item {{ border: none; }}
QToolBar {{ background: {window}; border: none; spacing: 2px; padding: 0 4px 3px; }}
QToolBar::separator {{ background: {border}; width: 1px; margin: 5px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 4px; padding: 2px; }}
QToolButton:hover, QToolButton:checked {{ background: {tint}; }}
QToolButton:checked, QToolButton:focus {{ border-color: {accent}; }}
QToolButton::menu-indicator {{ image: none; }}
QPushButton {{
    background: {raised}; border: 1px solid {border}; border-radius: 4px; padding: 4px 10px;
}}
QPushButton:hover, QPushButton:checked {{ background: {tint}; }}
QPushButton:focus, QPushButton:checked {{ border-color: {accent}; }}
QPushButton:default, QPushButton[primary="true"] {{
    background: {accent}; border-color: {accent}; color: {on_accent};
}}
QPushButton[primary="true"]:hover, QPushButton[primary="true"]:focus {{ border-color: {text}; }}
QPushButton:disabled {{ background: {raised}; border-color: {grid}; color: {faint}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QDialogButtonBox QPushButton {{ min-width: 56px; }}
QTabWidget::pane {{ border: none; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{
    color: {muted}; padding: 4px 7px; border: none; border-bottom: 2px solid transparent;
}}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
/* Each dock has its group's tabs in its title bar, so Qt's own row of them is folded away. */
#workbench > QTabBar::tab {{ max-height: 0; height: 0; padding: 0; border: none; }}
QHeaderView {{ background: {surface}; }}
QHeaderView::section, QTableCornerButton::section {{
    background: {surface}; color: {muted}; border: none; padding: 2px 4px;
}}
QHeaderView::section:horizontal {{ border-bottom: 1px solid {border}; }}
QTableView, QTreeView, QListView {{ border: 1px solid {grid}; gridline-color: {grid}; }}
QAbstractItemView {{ selection-background-color: {tint}; selection-color: {text}; }}
QAbstractScrollArea::corner {{ background: transparent; border: none; }}
QTreeView::indicator:unchecked, QCheckBox::indicator:unchecked {{
    background: {surface}; border: 1px solid {faint}; border-radius: 2px;
}}
QLineEdit, QAbstractSpinBox, QComboBox:editable {{ background-color: {field}; }}
QScrollArea {{ border: none; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {border}; border-radius: 3px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:horizontal {{ min-width: 24px; }}
QScrollBar::handle:hover {{ background: {faint}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QProgressBar {{ background: {border}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
QToolTip {{ background: {surface}; color: {text}; border: 1px solid {border}; padding: 4px; }}
QLabel[muted="true"] {{ color: {muted}; }}
#banner {{ background: {banner}; border-radius: 4px; }}
#card {{ background: {surface}; border: 1px solid {border}; border-radius: 8px; }}
QPushButton#card {{ padding: 14px 18px; text-align: left; }}
QPushButton#card:hover, QPushButton#card:focus {{ border-color: {accent}; }}
#sheet {{ background: {surface}; }}
"""

_ROLES = {
    "surface": ("Window", "Base", "ToolTipBase", "Light"),
    "raised": ("Button", "AlternateBase", "Midlight"),
    "border": ("Mid", "Dark", "Shadow"),
    "text": ("WindowText", "Text", "ButtonText", "ToolTipText", "BrightText"),
    "muted": ("PlaceholderText",),
    "accent": ("Highlight", "Accent", "Link", "LinkVisited"),
    "on_accent": ("HighlightedText",),
}


class _Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = LIGHT


_theme = _Theme()
changed = _theme.changed
"""Emitted after a switch. Connect a widget's method, so that Qt disconnects it with the widget."""


def colours() -> Colours:
    return _theme.colours


@cache
def _ink(role: str) -> QColor:
    # Icons read this one object whenever they paint, so changing it in place recolours them all.
    return QColor(getattr(colours(), role))


@cache
def icon(name: str, role: str = "muted") -> QIcon:
    """A Material Design icon, such as "content-save", in one of the `Colours`."""
    return _icon_font().icon(f"mdi6.{name}", color=_ink(role), color_disabled=_ink("faint"))


@cache
def _icon_font() -> IconicFont:
    """This font alone: QtAwesome's own `icon` loads all twelve, a fifth of the start-up time."""
    folder = Path(get_fonts_info()[0])
    font, names = (next(folder.glob(f"materialdesignicons6*.{kind}")) for kind in ("ttf", "json"))
    return IconicFont(("mdi6", font.name, names.name))


def mode() -> str:
    return str(QSettings().value("theme", "system"))


def set_mode(name: str) -> None:
    """Follow the system, or keep to light or dark, from now on."""
    QSettings().setValue("theme", name)
    apply()


def apply() -> None:
    """Dress the application in the chosen theme."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _theme.colours = now = {"light": LIGHT, "dark": DARK}.get(
        mode(), DARK if system_dark else LIGHT
    )
    for role, value in asdict(now).items():
        if role != "dark":
            _ink(role).setRgb(QColor(value).rgb())
    if not app.styleSheet():
        app.setStyle("Fusion")
    palette = _palette(now)
    app.setPalette(palette)
    # On the accent, the icon of a menu's current line could not be seen.
    palette.setColor(QPalette.ColorRole.Highlight, now.tint)
    palette.setColor(QPalette.ColorRole.HighlightedText, now.text)
    app.setPalette(palette, "QMenu")  # type: ignore[arg-type]
    app.setStyleSheet(_STYLE.format(**asdict(now)))
    changed.emit()


def _palette(now: Colours) -> QPalette:
    palette = QPalette()
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(QPalette.ColorRole[role], QColor(getattr(now, name)))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], QColor(now.faint))
    return palette
