"""The last stages: a model's prediction, smoothed and checked. A matrix edit redoes only these."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from faciesqc.base.lazy import cached_property
from faciesqc.checks.proportions import Target
from faciesqc.checks.scores import Scores
from faciesqc.checks.thickness import Thickness, thicknesses
from faciesqc.checks.verdict import Verdict
from faciesqc.sequence.matrix import TransitionMatrix
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.assessment import Assessment
from faciesqc.study.model import Model
from faciesqc.study.smoothing import matrix_in_use, smooth
from faciesqc.study.training import training_fit
from faciesqc.wells.legend import Legend, entries_for
from faciesqc.wells.samples import Prediction, Samples


@dataclass(frozen=True, eq=False)
class Results:
    """Each part is computed when first asked for. All is blind, except `training_fit`."""

    model: Model
    smoothing: Smoothing
    target: Target
    legend: Legend  # in the order of `samples.facies`

    @property
    def samples(self) -> Samples:
        return self.model.samples

    @cached_property
    def before(self) -> Assessment:
        """The classifier's own prediction."""
        return _unsmoothed(self.model, self.legend, self.target)

    @cached_property
    def after(self) -> Assessment:
        """The smoothed prediction: the one that is exported."""
        prediction = _smoothed(self.model, self.smoothing)
        return Assessment(self.samples, prediction, self.legend, self.target)

    @property
    def scores(self) -> Scores:
        return self.after.scores

    @property
    def verdict(self) -> Verdict:
        return self.after.verdict

    @cached_property
    def training_fit(self) -> Assessment:
        """The classifier scored on the very core that it learnt from, which flatters it."""
        prediction = training_fit(self.samples, self.model.training)
        return Assessment(self.samples, prediction, self.legend, self.target)

    @cached_property
    def matrix(self) -> TransitionMatrix:
        return matrix_in_use(self.samples, self.model.training, self.smoothing)

    @cached_property
    def thicknesses(self) -> list[Thickness]:
        return thicknesses(self.samples, self.after.prediction, self.model.prepared.field.tops)

    @property
    def hand_edits(self) -> list[str]:
        """What was changed by hand, perhaps with the scores in view, and so may flatter them."""
        preparation = self.model.prepared.preparation
        edits = {
            "the transition matrix": self.smoothing.hand_edited,
            "the core": preparation.core_edits,
            "the intervals in use": preparation.exclusions,
        }
        return [name for name, edited in edits.items() if edited]

    def smoothed_well(self, well: int) -> Prediction:
        """One well's rows of `after`, without waiting for the other wells."""
        if "after" in self.__dict__:
            return self.after.prediction[self.samples.rows(well)]
        return smooth(self.samples, self.model.training, self.smoothing, well)

    def completed(self) -> Self:
        """With all that the window shows computed, so that a thread can do the waiting."""
        _ = self.model.out_of_range, self.matrix
        _ = self.before.verdict, self.before.wells, self.after.verdict, self.after.wells
        return self


# These few are all that is kept: the undo history holds settings, not a prediction per step.
@lru_cache(maxsize=4)
def results_of(model: Model, smoothing: Smoothing, target: Target, legend: Legend) -> Results:
    return Results(model, smoothing, target, entries_for(model.samples.facies, legend))


@lru_cache(maxsize=2)
def _unsmoothed(model: Model, legend: Legend, target: Target) -> Assessment:
    return Assessment(model.samples, model.training.raw, legend, target)


@lru_cache(maxsize=2)
def _smoothed(model: Model, smoothing: Smoothing) -> Prediction:
    return smooth(model.samples, model.training, smoothing)
