"""What only the user can say about a file: which column is which, and which curve is the core."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from faciesqc.base.errors import InputError
from faciesqc.formats.options import AmbiguousTable, ReadOptions
from faciesqc.gui.dialogs import FormDialog, choice
from faciesqc.gui.docks.table import TableView
from faciesqc.gui.widgets import button, folder_path, label, open_paths, row_of
from faciesqc.report.table import Column, Table
from faciesqc.study.preparation import Preparation
from faciesqc.wells.field import Field
from faciesqc.wells.legend import natural_order

_COLUMNS = {
    "well_column": "Well",
    "depth_column": "Depth or top",
    "base_column": "Base",
    "facies_curve": "Facies",
}
_UNSAID = ("As recognised", None)
_UNITS = (("As the file or the logs say", None), ("Metres", "m"), ("Feet", "ft"))
_EXAMPLES = 12


class OptionsDialog(FormDialog):
    """Every reading option, for files that are misread without a question being asked."""

    def __init__(self, parent: QWidget, can_add: bool) -> None:
        explanation = "Fill in only what the files do not say themselves."
        super().__init__(parent, "Open with options", explanation, "Choose Files…")
        self.unit = choice(_UNITS)
        self.form.addRow("Depth unit", self.unit)
        titles = {key: f"{title} column" for key, title in _COLUMNS.items()}
        titles |= {"well": "Well name", "sheet": "Sheet", "encoding": "Text encoding"}
        self.texts = {key: QLineEdit(placeholderText=_UNSAID[0]) for key in titles}
        self.texts["encoding"].setPlaceholderText("As recognised, or such as cp1251")
        for key, title in titles.items():
            self.form.addRow(title, self.texts[key])
        self.add = QCheckBox("Add to the study that is open")
        self.form.addRow(self.add)
        self.form.setRowVisible(self.add, can_add)

    def options(self) -> ReadOptions:
        typed = {key: field.text().strip() or None for key, field in self.texts.items()}
        return ReadOptions().but(**typed, depth_unit=self.unit.currentData())


class ApplyDialog(FormDialog):
    """Where a batch is written, and what its files may leave unsaid."""

    def __init__(self, parent: QWidget, logs: Path, aliases: str) -> None:
        explanation = f"The model in use predicts every well in {logs}. Nothing is retrained."
        super().__init__(parent, "Apply to a folder", explanation, "Predict")
        self.out = QLineEdit(str(logs.parent / f"{logs.name} predicted"))
        self.tops = QLineEdit(placeholderText="Only if zones are an input, and lie elsewhere")
        self.unit = choice(_UNITS)
        self.names = QLineEdit(aliases, placeholderText="Only unusual ones, as in GAM2=GR, ZD=RHOB")
        self.choose_out = button("Choose…", self._choose_out)
        self.form.addRow("Write to", row_of(self.out, self.choose_out))
        self.form.addRow("Tops", row_of(self.tops, button("Choose…", self._choose_tops)))
        self.form.addRow("Depth unit", self.unit)
        self.form.addRow("Curve aliases", self.names)
        self.setMinimumWidth(560)

    def _choose_out(self) -> None:
        if folder := folder_path(self, "Where to write the predictions"):
            self.out.setText(str(folder))

    def _choose_tops(self) -> None:
        for path in open_paths(self, "The tops of these wells", "All files (*)"):
            self.tops.setText(str(path))

    def folder(self) -> Path:
        if not (folder := Path(self.out.text().strip()).expanduser()).is_absolute():
            raise InputError("Give the whole path of the folder to write to.")
        return folder

    def options(self) -> dict[str, object]:
        """For `apply`."""
        pairs = [part.split("=") for part in self.names.text().split(",") if part.strip()]
        if any(len(pair) != 2 for pair in pairs):
            raise InputError("Write each alias as CURVE=FAMILY, with commas between them.")
        aliases = Preparation().but(aliases=[tuple(map(str.strip, pair)) for pair in pairs]).aliases
        tops = [path] if (path := self.tops.text().strip()) else []
        return {"aliases": aliases, "tops": tops, "depth_unit": self.unit.currentData()}


class TableDialog(FormDialog):
    """A preview of a table's first rows, with a choice of column for each role."""

    def __init__(self, parent: QWidget, table: AmbiguousTable, said: ReadOptions) -> None:
        super().__init__(parent, f"How to read {Path(table.path).name}", str(table), "Read")
        self._said = said
        width = len(table.header)
        rows = [[*row, *[""] * width][:width] for row in table.rows]
        self.preview = TableView()
        self.preview.present(Table.of("Preview", "", map(Column, table.header), rows))
        self.column.insertWidget(1, self.preview, 1)
        self.choices: dict[str, QComboBox] = {}
        columns = [_UNSAID, *((name, name) for name in table.header if name)]
        for key, title in _COLUMNS.items():
            self._add(key, title, choice(columns, getattr(said, key)))
        self._add("depth_unit", "Depth unit", choice(_UNITS, said.depth_unit))
        self.well = QLineEdit(said.well or "", placeholderText="Only if no column names the well")
        self.form.addRow("Well name", self.well)
        self.resize(680, 520)

    def _add(self, key: str, title: str, box: QComboBox) -> None:
        self.choices[key] = box
        self.form.addRow(title, box)

    def options(self) -> ReadOptions:
        chosen = {key: box.currentData() for key, box in self.choices.items()}
        return self._said.but(**chosen, well=self.well.text().strip() or None)


class FaciesCurveDialog(FormDialog):
    def __init__(self, parent: QWidget, field: Field, candidates: Sequence[str]) -> None:
        explanation = (
            "Where the log files hold the core facies as a curve, choose it here. "
            "It becomes the core, and is never used as an input."
        )
        super().__init__(parent, "Choose the facies curve", explanation, "Use as Core")
        self._field = field
        self.curve = choice((name, name) for name in candidates)
        self.values = label(muted=True, wrap=True)
        self.values.setMinimumHeight(3 * self.fontMetrics().height())
        self.form.addRow("Curve", self.curve)
        self.form.addRow("Holds", self.values)
        self.curve.currentIndexChanged.connect(self._show_values)
        self._show_values()
        self.setMinimumWidth(480)

    def _show_values(self) -> None:
        name = self.curve.currentText()
        curves = [curve for well in self._field.wells if (curve := well.curve(name))]
        found = {
            value if isinstance(value, str) else f"{value:g}"
            for curve in curves[:_EXAMPLES]
            for value in set(curve.values[:: 1 + len(curve.values) // 1000].tolist())
            if isinstance(value, str) or (value is not None and np.isfinite(value))
        }
        examples = sorted(found, key=natural_order)[:_EXAMPLES]
        wells = f"In {len(curves)} of {len(self._field.wells)} wells"
        self.values.setText(f"{wells}: {', '.join(examples)}…" if examples else "")
