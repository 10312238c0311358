"""Which curves are the inputs, which are normalised, and which mnemonics mean the same."""

from collections import Counter

from PySide6.QtWidgets import QTreeWidgetItem

from faciesqc.gui.document import Document
from faciesqc.gui.panels.aliases import AliasDialog
from faciesqc.gui.panels.panel import Panel, TickList, toggled
from faciesqc.gui.widgets import button, tip
from faciesqc.study.curve_choice import available_curves
from faciesqc.study.study import Study
from faciesqc.wells.families import Aliases, family_of

INPUT, WELLS, NORMALISE = range(3)


class CurvesPanel(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.list = TickList(
            {
                "Input": "The ticked curves are what the classifier sees.",
                "Wells": "How many wells have this curve, under any of its names.",
                "Normalise": "Stretch each well's 5th and 95th percentiles onto the field's.",
            }
        )
        self.default = button("Default Inputs", self._use_default)
        self.default.setToolTip(tip("The logs that cover the core: no depth, position or label."))
        self.aliases = button("Aliases…", self._edit_aliases)
        self.aliases.setToolTip(tip("Say which mnemonics measure the same thing."))
        self.body.addWidget(self.list)
        self.add_row(self.default, self.aliases)
        self.list.ticked.connect(self._tick)

    def refresh(self, study: Study) -> None:
        prepared, preparation = study.prepared, study.recipe.preparation
        aliases, chosen = preparation.aliases, prepared.inputs.curves
        offered = {_kin(name, aliases): name for name in available_curves(study.field, aliases)}
        offered |= {_kin(name, aliases): name for name in reversed(chosen)}
        wells = Counter(
            kin for well in prepared.wells for kin in {_kin(c.name, aliases) for c in well.curves}
        )
        why_not = prepared.why_not
        normalised = [name.casefold() for name in preparation.normalise]

        def dress(name: str, item: QTreeWidgetItem) -> None:
            family, count = family_of(name, aliases), wells[_kin(name, aliases)]
            title = family.title if family else name
            item.setToolTip(INPUT, tip(f"{title}\n{why_not.get(name, '')}".strip()))
            self.list.tick(item, INPUT, name in chosen)
            self.list.count_in(item, WELLS, str(count) if count else "derived" if family else "0")
            self.list.tick(
                item, NORMALISE, name.casefold() in normalised if name in chosen else None
            )

        self.list.fill(list(dict.fromkeys([*offered.values(), *chosen])), dress)
        self.default.setEnabled(preparation.curves is not None)

    def _tick(self, name: str, column: int, on: bool) -> None:
        def change(study: Study) -> Study:
            chosen = study.prepared.inputs.curves
            rest = [n for n in study.recipe.preparation.normalise if n.lower() != name.lower()]
            if column == NORMALISE:
                return study.prepare(normalise=toggled(rest, name, on))
            # In the list's order, so that ticking a curve off and on again changes nothing.
            curves = [key for key in order if key in toggled(chosen, name, on)]
            return study.prepare(curves=curves, normalise=rest)

        order = list(self.list.rows)
        verbs = ("Leave out", "Use") if column == INPUT else ("Stop normalising", "Normalise")
        self.document.edit_slowly(f"{verbs[on]} {name}", change)

    def _use_default(self) -> None:
        def change(study: Study) -> Study:
            plain = study.prepare(curves=None, normalise=())
            kept = set(study.recipe.preparation.normalise)
            return plain.prepare(normalise=[n for n in plain.prepared.inputs.curves if n in kept])

        self.document.edit_slowly("Use the default inputs", change)

    def _edit_aliases(self) -> None:
        study = self.document.study
        dialog = AliasDialog(self, study.field, study.recipe.preparation.aliases)
        dialog.ask(lambda: self.prepare("Edit the aliases", aliases=dialog.aliases()))


def _kin(name: str, aliases: Aliases) -> str:
    family = family_of(name, aliases)
    return family.name if family and family.unit else name.upper()
