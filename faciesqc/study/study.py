"""A study: wells, settings and what was trained. It never changes; an edit makes a new one."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from faciesqc.base.errors import InputError
from faciesqc.base.lazy import cached_property
from faciesqc.checks.audit import audit
from faciesqc.classify.registry import AnyClassifier
from faciesqc.display.layout import TrackLayout, default_layout
from faciesqc.sequence.edits import forbid, set_cell
from faciesqc.study.model import Model, train_model
from faciesqc.study.preparation import Correction, Interval, Preparation, Shift
from faciesqc.study.prepare import Prepared, prepare
from faciesqc.study.recipe import Recipe
from faciesqc.study.results import Results, results_of
from faciesqc.study.training import unseen_facies
from faciesqc.wells.field import Field
from faciesqc.wells.findings import Finding
from faciesqc.wells.legend import Facies, Legend, entries_for, legend_for, natural_order


@dataclass(frozen=True, eq=False)
class Study:
    """Each method returns a new study that shares this one's arrays, so undo is a stack of them.

    Methods that change the field or the preparation redo the samples, which takes a moment, and
    leave the model as it was: `outdated` says so until `train` is called again.
    """

    prepared: Prepared = dataclasses.field(default_factory=lambda: prepare(Field(), Preparation()))
    recipe: Recipe = dataclasses.field(default_factory=Recipe)
    model: Model | None = None
    kept: tuple[tuple[str, Results], ...] = ()  # named results, for comparison
    tracks: TrackLayout | None = None  # None: the default layout

    @property
    def field(self) -> Field:
        return self.prepared.field

    @property
    def input_paths(self) -> list[str]:
        """The files that it was read from, which no export may replace."""
        return [source.path for source in self.field.sources]

    @property
    def outdated(self) -> bool:
        """Whether the model was trained before the latest edit that it depends on."""
        return self.model is not None and not self.model.follows(self.field, self.recipe)

    @cached_property
    def legend(self) -> Legend:
        """Every facies that is or was in the picks, so that an edit never shifts the colours."""
        cores = [*self.field.core, *self.prepared.core.values()]
        codes = {label for picks in cores for label in picks.label}
        codes.update(self.model.samples.facies if self.model else ())
        given = (*self.field.legend, *self.recipe.styles)
        return legend_for(sorted(codes, key=natural_order), given)

    @cached_property
    def layout(self) -> TrackLayout:
        inputs = self.prepared.inputs
        return self.tracks or default_layout(self.prepared.wells, inputs.curves, inputs.aliases)

    @property
    def findings(self) -> tuple[Finding, ...]:
        """All that reading, the audit and training found, with the warnings first."""
        prepared = self.prepared
        found = [*self.field.findings, *prepared.findings, *_audit(prepared, self.legend)]
        if self.model and not self.outdated:
            found += _model_findings(self.model, self.legend)
        return tuple(sorted(found, key=lambda finding: finding.level != "warning"))

    @property
    def results(self) -> Results:
        """The prediction and its checks. Each part is computed when it is first asked for."""
        if self.model is None:
            raise InputError("The study has no results yet. Train it first.")
        return results_of(self.model, self.recipe.smoothing, self.recipe.target, self.legend)

    def current_results(self) -> Results:
        """The results, for export: refused where an edit has outdated them."""
        if self.outdated:
            raise InputError("The results are older than the latest edit. Train again first.")
        return self.results

    def with_field(self, field: Field) -> Self:
        return self.with_prepared(prepare(field, self.recipe.preparation))

    def with_recipe(self, recipe: Recipe) -> Self:
        study = replace(self, recipe=recipe)
        same = recipe.preparation == self.recipe.preparation
        return study if same else study.with_field(self.field)

    def with_prepared(self, prepared: Prepared) -> Self:
        recipe = self.recipe.but(preparation=prepared.preparation)
        return replace(self, prepared=prepared, recipe=recipe)

    def configure(self, **settings: Any) -> Self:
        """Change parts of the `Recipe`, such as `classifier`, `seed` or `target`."""
        return self.with_recipe(self.recipe.but(**settings))

    def prepare(self, **steps: Any) -> Self:
        """Change parts of the `Preparation`, such as `curves`, `blind` or `ignore_facies`."""
        return self.configure(preparation=self.recipe.preparation.but(**steps))

    def shift_core(
        self, well: str, amount: float, top: float | None = None, base: float | None = None
    ) -> Self:
        """Add `amount` to the core's depths, in the whole well or from `top` to `base`."""
        return self._adding("core_edits", [Shift(well=well, amount=amount, top=top, base=base)])

    def correct_core(self, well: str, top: float, base: float, facies: str | None) -> Self:
        """Give an interval of core another facies, or none. This also moves a boundary."""
        return self._adding(
            "core_edits", [Correction(well=well, top=top, base=base, facies=facies)]
        )

    def exclude(self, well: str, top: float, base: float) -> Self:
        """Leave an interval out of training and scoring."""
        return self._adding("exclusions", [Interval(well=well, top=top, base=base)])

    def lump(self, facies: str, into: str) -> Self:
        return self._adding("lumps", [(facies, into)])

    def _adding(self, name: str, steps: Iterable[object]) -> Self:
        return self.prepare(**{name: (*getattr(self.recipe.preparation, name), *steps)})

    def restyle(self, code: str, **style: Any) -> Self:
        """Change the `name`, `colour` or `pattern` of a facies."""
        styles = {entry.code: entry for entry in self.recipe.styles}
        styles[code] = styles.get(code, Facies(code=code)).but(**style)
        return self.configure(styles=styles.values())

    def smooth(self, method: str | None = None, **settings: Any) -> Self:
        """Change the `Smoothing`. Nothing is retrained."""
        changes = settings | ({"method": method} if method else {})
        return self.configure(smoothing=self.recipe.smoothing.but(**changes))

    def set_transition(self, below: str, above: str, probability: float) -> Self:
        """Set one cell of the transition matrix. The rest of its row makes room."""
        smoothing, matrix = self.recipe.smoothing, self.results.matrix
        return self.configure(smoothing=set_cell(smoothing, matrix, below, above, probability))

    def forbid(self, below: str, above: str) -> Self:
        """Never call the facies `above` directly on the facies `below`."""
        smoothing, matrix = self.recipe.smoothing, self.results.matrix
        return self.configure(smoothing=forbid(smoothing, matrix, below, above))

    def with_tracks(self, tracks: TrackLayout | None) -> Self:
        return replace(self, tracks=tracks)

    def train(self, classifier: str | AnyClassifier | None = None, **settings: Any) -> Self:
        """Train and blind-test, as in `train()` or `train("knn", k=10)`."""
        study = self.configure(classifier=self.recipe.classifier_of(classifier).but(**settings))
        if study.model and not study.outdated:
            return study
        return study.with_model(
            train_model(study.prepared, study.recipe.classifier, study.recipe.seed)
        )

    def with_model(self, model: Model) -> Self:
        return replace(self, model=model)

    def keep(self, name: str) -> Self:
        """Keep the present results under a name, to compare with later ones."""
        return replace(self, kept=tuple((dict(self.kept) | {name: self.results}).items()))

    def discard(self, name: str) -> Self:
        return replace(self, kept=tuple(pair for pair in self.kept if pair[0] != name))


@lru_cache(maxsize=2)
def _audit(prepared: Prepared, legend: Legend) -> list[Finding]:
    samples, aliases = prepared.measured, prepared.preparation.aliases
    return audit(prepared.field, samples, entries_for(samples.facies, legend), aliases)


@lru_cache(maxsize=2)
def _model_findings(model: Model, legend: Legend) -> list[Finding]:
    names = [entry.name for entry in entries_for(model.samples.facies, legend)]
    return [*unseen_facies(model.samples, model.training, names), *model.findings]
