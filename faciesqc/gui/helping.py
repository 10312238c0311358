"""The Help menu's pages."""

from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from faciesqc.base import VERSION
from faciesqc.gui import messages, places


def show_guide(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Quick guide")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page = QTextBrowser(openLinks=False)
    page.document().setDocumentMargin(14)
    page.setMarkdown(files("faciesqc.resources").joinpath("guide.md").read_text("utf-8"))
    column = QVBoxLayout(dialog)
    column.setContentsMargins(0, 0, 0, 0)
    column.addWidget(page)
    dialog.resize(680, 520)
    dialog.show()


def show_about(parent: QWidget) -> None:
    messages.tell(
        parent,
        f"faciesqc {VERSION}",
        "Predicts rock facies from well logs, and says how far to trust the prediction.\n\n"
        "The classifiers and the transition matrix follow Bohling. The checks of proportions, "
        "closeness and fairness follow Hong and Deutsch.\n\n"
        "Free software under the MIT licence. It uses Qt under the LGPL.\n\n"
        f"Faults are logged in {places.log_file()}.",
    )
