"""A prediction with its checks. It may be ours, before or after smoothing, or another tool's."""

from dataclasses import dataclass

from faciesqc.base.lazy import cached_property
from faciesqc.checks.proportions import Target
from faciesqc.checks.scores import Checks, Scores
from faciesqc.checks.tally import Tally, tally
from faciesqc.checks.verdict import Verdict, verdict_of
from faciesqc.wells.legend import Legend
from faciesqc.wells.samples import Prediction, Samples


@dataclass(frozen=True, eq=False)
class Assessment:
    samples: Samples
    prediction: Prediction
    legend: Legend  # in the order of `samples.facies`
    target: Target

    @cached_property
    def tally(self) -> Tally:
        return tally(self.samples, self.prediction)

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_of(self.tally, self.legend, self.target)

    @property
    def checks(self) -> Checks:
        return self.verdict.checks

    @property
    def scores(self) -> Scores:
        return self.verdict.checks.scores

    @cached_property
    def wells(self) -> dict[str, Verdict]:
        """Each cored well's own verdict, with its checks, against its own core's proportions."""
        return {
            self.samples.wells[well]: verdict_of(self.tally.of_well(well), self.legend)
            for well in self.tally.wells
        }
