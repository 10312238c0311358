"""Which depths are used and how the core lies, with the list of every step taken so far."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QListWidget, QSizePolicy, QTreeWidgetItem

from faciesqc.gui.dialogs import Number
from faciesqc.gui.document import Document
from faciesqc.gui.panels import depth_dialogs
from faciesqc.gui.panels.panel import Panel, TickList
from faciesqc.gui.widgets import action, button, label, tip, tool_button
from faciesqc.study.study import Study


class PreparationPanel(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.zones = TickList({"Only these zones": "With none ticked, every zone is used."})
        self.zones.setFixedHeight(5 * self.fontMetrics().height() + 14)
        self.zone_input = QCheckBox("Use the zone as an input")
        self.washout = self._limit(
            "washout", 20, 0.5, " in", "Leave out core where the caliper exceeds the bit by this."
        )
        self.correction = self._limit(
            "density_correction", 1, 0.05, " g/cm³", "Leave out core where |DRHO| exceeds this."
        )
        form = QFormLayout(verticalSpacing=4)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Washout limit", self.washout)
        form.addRow("DRHO limit", self.correction)
        self.buttons = {
            text: button(f"{text}…", partial(ask, self, document))
            for text, ask in (
                ("Limit Depths", depth_dialogs.ask_range),
                ("Exclude Depths", depth_dialogs.ask_exclusion),
                ("Shift Core", depth_dialogs.ask_shift),
                ("Correct Core", depth_dialogs.ask_correction),
            )
        }
        self.steps = QListWidget()
        self.steps.setWordWrap(True)
        self.steps.setMinimumHeight(60)
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.heading = label(bold=True)
        self.remove = tool_button("delete-outline", "Take back the chosen step", self._remove)
        by_key = action(self.steps, "Take Back", self._remove, shortcut="Del")
        by_key.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.steps.addAction(by_key)

        self.body.addWidget(self.zones)
        self.body.addWidget(self.zone_input)
        self.body.addLayout(form)
        buttons = list(self.buttons.values())
        self.add_row(*buttons[:2])
        self.add_row(*buttons[2:])
        self.add_row(self.heading, self.remove)
        self.body.addWidget(self.steps, 1)

        self.zones.ticked.connect(self._tick_zone)
        self.zone_input.clicked.connect(self._tick_zone_input)
        self.steps.currentRowChanged.connect(lambda row: self.remove.setEnabled(row >= 0))

    def _limit(self, step: str, most: float, stride: float, unit: str, meaning: str) -> Number:
        number = Number(0, most, stride, decimals=3)
        number.setSuffix(unit)
        number.setSpecialValueText("Off")
        number.setToolTip(tip(f"Bad hole. {meaning}"))
        number.valueChanged.connect(
            lambda value: self.prepare("Set the bad-hole limit", **{step: value or None})
        )
        return number

    def refresh(self, study: Study) -> None:
        preparation = study.recipe.preparation
        zones = list(dict.fromkeys(zone for picks in study.field.tops for zone in picks.label))

        def dress(zone: str, item: QTreeWidgetItem) -> None:
            self.zones.tick(item, 0, zone in preparation.zones)

        self.zones.fill(zones, dress)
        self.zones.setVisible(bool(zones))
        self.zone_input.setEnabled(bool(zones))
        self.zone_input.setToolTip("" if zones else "Zones come from tops: File > Add Tops.")
        self.zone_input.setChecked(preparation.zone_input)
        for number, limit in (
            (self.washout, preparation.washout),
            (self.correction, preparation.density_correction),
        ):
            with QSignalBlocker(number):
                number.setValue(limit or 0)
        self.steps.clear()
        self.steps.addItems([sentence for sentence, _ in preparation.steps()])
        self.heading.setText("Steps taken" if self.steps.count() else "No steps taken yet")
        self.remove.setEnabled(False)

    def _tick_zone(self, zone: str, _: int, on: bool) -> None:
        self.toggle(f"{'Limit' if on else 'Stop limiting'} to {zone}", "zones", zone, on)

    def _tick_zone_input(self, on: bool) -> None:
        self.prepare(f"{'Use' if on else 'Stop using'} the zone as an input", zone_input=on)

    def _remove(self) -> None:
        if (item := self.steps.currentItem()) is None:
            return
        sentence, row = item.text(), self.steps.currentRow()

        def change(study: Study) -> Study:
            # Edits asked for earlier may have moved the step since the list was filled.
            steps = study.recipe.preparation.steps()
            alike = [k for k, (text, _) in enumerate(steps) if text == sentence]
            if not alike:
                return study
            return study.configure(preparation=steps[min(alike, key=lambda k: abs(k - row))][1])

        self.document.edit_slowly("Take back a step", change)
