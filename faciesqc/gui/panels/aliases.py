"""The alias table: the family of each mnemonic in the field."""

from collections import Counter

from PySide6.QtWidgets import QHBoxLayout, QTreeWidgetItem, QWidget

from faciesqc.gui.dialogs import FormDialog, choice
from faciesqc.gui.panels.panel import TickList
from faciesqc.gui.widgets import label, tip
from faciesqc.wells.families import Aliases, families, family_of
from faciesqc.wells.field import Field


class AliasDialog(FormDialog):
    def __init__(self, parent: QWidget, field: Field, aliases: Aliases) -> None:
        super().__init__(
            parent,
            "Curve aliases",
            "Curves of one family are used as one input, in one unit, so that wells from "
            "different vendors train together. Choose a curve, then its family.",
        )
        self._own = dict(aliases)
        numeric = [curve for well in field.wells for curve in well.curves if not curve.is_text]
        self._curves = {curve.name: curve for curve in numeric}
        self._wells = Counter(curve.name for curve in numeric)
        self._titles = {"": "None"} | {k: f"{f.title} ({k})" for k, f in families().items()}
        self.list = TickList(
            {
                "Mnemonic": "As the files spell it.",
                "Unit": "As the files state it.",
                "Wells": "How many wells have it.",
                "Family": "Your own changes are in bold.",
            }
        )
        self.family = choice((title, name) for name, title in self._titles.items())
        self.family.setMaxVisibleItems(20)
        self.add_large(self.list)
        row = QHBoxLayout()
        row.addWidget(label("Family of the chosen curve"))
        row.addWidget(self.family, 1)
        self.column.insertLayout(self.column.count() - 2, row)
        self.list.currentItemChanged.connect(self._show_family)
        self.family.activated.connect(self._assign)
        self._fill()
        self.list.setCurrentItem(next(iter(self.list.rows.values()), QTreeWidgetItem()))
        self.resize(600, 520)

    def aliases(self) -> Aliases:
        return tuple(self._own.items())

    def _fill(self) -> None:
        def dress(name: str, item: QTreeWidgetItem) -> None:
            item.setToolTip(0, tip(self._curves[name].description))
            item.setText(1, self._curves[name].unit)
            self.list.count_in(item, 2, f"{self._wells[name]}  ")
            item.setText(3, self._titles[_family(name, self.aliases())])
            font = self.font()
            font.setBold(name in self._own)
            item.setFont(3, font)

        self.list.fill(sorted(self._curves, key=str.casefold), dress)

    def _show_family(self) -> None:
        self.family.setCurrentIndex(self.family.findData(_family(self.list.key, self.aliases())))

    def _assign(self) -> None:
        if name := self.list.key:
            self._own.pop(name, None)
            if self.family.currentData() != _family(name, self.aliases()):
                self._own[name] = self.family.currentData()
            self._fill()


def _family(name: str | None, aliases: Aliases) -> str:
    family = family_of(name or "", aliases)
    return family.name if family else ""
