"""The second stage: a trained classifier, with the samples that it was trained and tested on."""

from dataclasses import dataclass

from faciesqc.base.arrays import Ints
from faciesqc.base.errors import InputError
from faciesqc.base.lazy import cached_property
from faciesqc.checks.out_of_range import out_of_range, range_findings
from faciesqc.checks.shift import suggest_shifts
from faciesqc.classify.registry import AnyClassifier
from faciesqc.study.prepare import Prepared
from faciesqc.study.recipe import Recipe
from faciesqc.study.training import Training, train
from faciesqc.wells.field import Field
from faciesqc.wells.findings import Finding
from faciesqc.wells.samples import Samples


@dataclass(frozen=True, eq=False)
class Model:
    prepared: Prepared
    classifier: AnyClassifier
    seed: int
    training: Training

    @property
    def samples(self) -> Samples:
        return self.prepared.samples

    def follows(self, field: Field, recipe: Recipe) -> bool:
        """Whether training on that field with that recipe would give this model."""
        mine = self.prepared.field, self.prepared.preparation, self.classifier, self.seed
        return mine == (field, recipe.preparation, recipe.classifier, recipe.seed)

    @cached_property
    def out_of_range(self) -> Ints:
        """For each row, the place of the input that is furthest out of range, or -1."""
        return out_of_range(self.prepared.reference, self.prepared.measured)

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return (
            *suggest_shifts(self.samples, self.training.raw),
            *range_findings(self.prepared.reference, self.prepared.measured),
        )


def train_model(prepared: Prepared, classifier: AnyClassifier, seed: int) -> Model:
    if reason := why_untrainable(prepared):
        raise InputError(reason)
    return Model(prepared, classifier, seed, train(prepared.samples, classifier, seed))


def why_untrainable(prepared: Prepared) -> str | None:
    """The cause and the mend, where there is nothing to learn from."""
    field, samples = prepared.field, prepared.samples
    if not field.wells:
        return "No logs were loaded. Give LAS, DLIS or table files, or a folder of them."
    if not any(prepared.core.values()):
        if any(field.core):
            return "No core is left: every facies is ignored, or is a last pick with no base."
        unmatched = " ".join(f.message for f in field.findings if "unmatched" in f.kind)
        return unmatched or (
            "There are no core facies to learn from. Give a picks file (--picks), or name the "
            "curve that holds the facies (--facies-curve)."
        )
    if not samples.curves:
        reasons = " ".join(f.message for f in prepared.findings if f.kind == "unused_curve")
        return f"No curve is an input. {reasons} Choose the inputs (--curves)."
    if not samples.scored.any():
        return _why_no_overlap(prepared)
    taught = {samples.facies[k] for k in set(samples.core[samples.taught].tolist())}
    if not taught:
        return "Every cored well is blind, so none is left to learn from. Train on at least one."
    if len(taught) == 1:
        return (
            f"The core to learn from has only the facies {taught.pop()}, so there is nothing to "
            "tell apart. Add core of another facies, or ignore and lump fewer."
        )
    return None


def _why_no_overlap(prepared: Prepared) -> str:
    cored = [(well, picks) for well in prepared.wells if (picks := prepared.core.get(well.name))]
    if not cored:
        return "Every cored well is excluded. Keep at least one."
    well, picks = cored[0]
    if (picks.index_at(well.depth) >= 0).any():
        return (
            f"No cored sample is left to learn from: in {well.name} the core lies where the inputs "
            "have no readings, or outside the zones and depths in use. Check both."
        )
    unit = f" {well.depth_unit}" if well.depth_unit else ""
    return (
        f"The core does not overlap the logs. In {well.name} it runs from {picks.top[0]:g} to "
        f"{picks.base[-1]:g}{unit}, and the logs from {well.depth[0]:g} to {well.depth[-1]:g}"
        f"{unit}. Check the depth unit of the picks (--depth-unit)."
    )
