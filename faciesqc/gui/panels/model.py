"""The classifier and its settings, the target proportions, and Train."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout

from faciesqc.checks.proportions import Target
from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.gui.dialogs import Number, choice
from faciesqc.gui.document import Document
from faciesqc.gui.panels.panel import Panel
from faciesqc.gui.panels.settings_form import SettingsForm, Shares, SharesDialog
from faciesqc.gui.train_button import TrainButton
from faciesqc.gui.widgets import label, tip
from faciesqc.study.study import Study
from faciesqc.wells.legend import entries_for

_BLIND = "Scores are blind: no core is scored by a model that has seen it."
_TARGETS = {"core": "The core's", "declustered": "Wells weighted equally", "typed": "Typed…"}


class ModelPanel(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.classifier = choice((kind.title, name) for name, kind in CLASSIFIERS.items())
        self.seed = Number(0, 2**31 - 1, decimals=0)
        self.seed.setToolTip(tip("The same seed gives the same result."))
        self.target = choice((text, source) for source, text in _TARGETS.items())
        self.target.setToolTip(
            tip("The facies proportions that the prediction is checked against.")
        )
        form = QFormLayout(verticalSpacing=5)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Classifier", self.classifier)
        self.settings = SettingsForm(form, after=self.classifier)
        form.addRow("Seed", self.seed)
        form.addRow("Proportions", self.target)
        self.train = TrainButton(document)
        self.state = label(muted=True, wrap=True)
        self.outdated = label("Outdated: the study has changed since it was trained.", wrap=True)
        self.outdated.setObjectName("banner")
        self.outdated.setMargin(5)
        self.body.addLayout(form)
        self.body.addSpacing(4)
        for widget in (self.train, self.outdated, self.state):
            self.body.addWidget(widget)
        self.body.addStretch()

        self.classifier.activated.connect(self._choose_classifier)
        self.settings.changed.connect(self._set)
        self.settings.shares_wanted.connect(self._type_setting)
        self.seed.valueChanged.connect(self._set_seed)
        self.target.activated.connect(self._choose_target)

    def depends_on(self, study: Study) -> object:
        recipe = study.recipe
        return study.prepared, study.model, recipe.classifier, recipe.seed, recipe.target

    def refresh(self, study: Study) -> None:
        recipe = study.recipe
        self.classifier.setCurrentIndex(self.classifier.findData(recipe.classifier.kind))
        self.settings.present(recipe.classifier)
        with QSignalBlocker(self.seed):
            self.seed.setValue(recipe.seed)
        self.target.setCurrentIndex(self.target.findData(recipe.target.source))
        self.outdated.setVisible(study.outdated)
        self.state.setText("" if self.document.obstacle else _state(study))

    def _choose_classifier(self) -> None:
        kind = CLASSIFIERS[self.classifier.currentData()]
        study = self.document.study
        if not isinstance(study.recipe.classifier, kind):
            # Coming back to the trained classifier brings its settings, and so its results, back.
            trained = study.model.classifier if study.model else None
            chosen = trained if isinstance(trained, kind) else kind.model_validate({})
            self.document.edit(f"Use {kind.title}", lambda s: s.configure(classifier=chosen))

    def _set(self, name: str, value: object) -> None:
        self.document.edit(
            f"Set {name.replace('_', ' ')}",
            lambda study: study.configure(classifier=study.recipe.classifier.but(**{name: value})),
        )

    def _set_seed(self, seed: float) -> None:
        self.document.edit("Set the seed", lambda study: study.configure(seed=int(seed)))

    def _type_setting(self, name: str) -> None:
        classifier = self.document.study.recipe.classifier
        title = type(classifier).model_fields[name].title or name
        self._ask_shares(title, getattr(classifier, name), lambda shares: self._set(name, shares))

    def _choose_target(self) -> None:
        source, target = self.target.currentData(), self.document.study.recipe.target

        def aim(new: Target) -> None:
            self.document.edit("Set the target proportions", lambda s: s.configure(target=new))

        if source == "typed":
            self.invalidate()
            self._ask_shares(
                "Target proportions",
                target.typed,
                lambda shares: aim(Target(source="typed", typed=shares)),
            )
        elif source != target.source:
            aim(target.but(source=source))

    def _ask_shares(self, title: str, typed: Shares, take: Callable[[Shares], object]) -> None:
        study = self.document.study
        samples = study.prepared.samples
        counts = np.bincount(samples.core[samples.taught], minlength=len(samples.facies))
        shares = dict(typed or zip(samples.facies, counts.tolist(), strict=True))
        dialog = SharesDialog(self, title, entries_for(samples.facies, study.legend), shares)
        dialog.ask(lambda: take(dialog.shares()))


def _state(study: Study) -> str:
    samples = study.prepared.samples
    wells = np.count_nonzero(np.bincount(samples.well_of[samples.taught]))
    core = f"{samples.taught.sum():,} cored samples of {wells} well{'' if wells == 1 else 's'}"
    inputs = (
        ", ".join(samples.curves) if len(samples.curves) <= 20 else f"{len(samples.curves)} inputs"
    )
    trained = None if study.outdated else study.model
    blind = trained.training.folds.description if trained else _BLIND
    return f"{'Trained' if trained else 'Ready to train'} on {core}, with {inputs}.\n\n{blind}"
