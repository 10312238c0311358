"""Models side by side, the search of a classifier's settings, and what each curve is worth."""

from PySide6.QtWidgets import QTabWidget

from faciesqc.gui.docks.compare_models import ModelsPage
from faciesqc.gui.docks.compare_trials import SearchPage, WorthPage
from faciesqc.gui.document import Document


class CompareView(QTabWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.models = ModelsPage(document)
        self.search = SearchPage(document)
        self.worth = WorthPage(document)
        self.addTab(self.models, "Models")
        self.addTab(self.search, "Search settings")
        self.addTab(self.worth, "Curve worth")
