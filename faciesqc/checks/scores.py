"""Hong and Deutsch's checks and the headline scores, for a field or for one well."""

from dataclasses import dataclass

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.checks.proportions import Proportions, Target, proportions_of
from faciesqc.checks.tally import BINS, Tally, ratio

BIN_EDGES = np.linspace(0, 1, BINS + 1)


@dataclass(frozen=True)
class Scores:
    """Over the samples that have both core and a prediction; NaN where there are none."""

    samples: int
    accuracy: float  # the share of calls that equal the core
    closeness: float
    fairness_error: float  # the share of probability that is misplaced: 0 is fair
    log_loss: float
    bed_ratio: float  # contacts in the calls over contacts in the core


@dataclass(frozen=True)
class Beds:
    """How many beds the cored samples hold."""

    core: int
    called: int


@dataclass(frozen=True, eq=False)
class Closeness:
    """C_k, the mean probability of facies k where the core is k; NaN where it never is."""

    per_facies: Floats
    baselines: Floats  # the core's proportions, which a model with no skill scores
    overall: float  # the mean over the facies present
    baseline: float

    @property
    def skill(self) -> float:
        """How much of the way from the baseline to 1 is made. It may be negative."""
        return (self.overall - self.baseline) / (1 - self.baseline) if self.baseline < 1 else np.nan


@dataclass(frozen=True, eq=False)
class Fairness:
    """Arrays of (facies, bins), or of (bins,) once pooled or taken for one facies."""

    counts: Ints
    hits: Ints  # the histogram of p_k where the core is k
    sums: Floats  # of the probabilities

    @property
    def misses(self) -> Ints:
        """The histogram of p_k where the core is not k."""
        return self.counts - self.hits

    @property
    def empty(self) -> Bools:
        return self.counts == 0

    @property
    def predicted(self) -> Floats:
        """The mean probability in each bin; NaN in an empty one."""
        return ratio(self.sums, self.counts)

    @property
    def actual(self) -> Floats:
        """The fraction of each bin's samples whose core is the facies; NaN in an empty one."""
        return ratio(self.hits, self.counts)

    @property
    def errors(self) -> Floats:
        """Each facies' part of the fairness error."""
        return ratio(np.abs(self.sums - self.hits).sum(axis=-1), 2 * self.counts.sum(axis=-1))

    def of(self, facies: int | None) -> "Fairness":
        """One facies, or with None all of them pooled."""
        arrays = (self.counts, self.hits, self.sums)
        return Fairness(*(a.sum(axis=0) if facies is None else a[facies] for a in arrays))


@dataclass(frozen=True, eq=False)
class Confusion:
    counts: Ints  # rows are the core's facies, columns the called

    @property
    def accuracy(self) -> float:
        return float(ratio(self.counts.trace(), self.counts.sum()))

    @property
    def per_facies(self) -> Floats:
        """The share of each facies' core that is called rightly."""
        return ratio(self.counts.diagonal(), self.counts.sum(axis=1))

    @property
    def precision(self) -> Floats:
        """The share of each facies' calls that are right."""
        return ratio(self.counts.diagonal(), self.counts.sum(axis=0))


@dataclass(frozen=True, eq=False)
class Checks:
    facies: tuple[str, ...]
    scores: Scores
    beds: Beds
    proportions: Proportions
    closeness: Closeness
    fairness: Fairness
    confusion: Confusion


def checks_of(tally: Tally, target: Target | None = None) -> Checks:
    """Every check of a tally; use `tally.of_well` for one well's."""
    count = tally.samples
    fairness = Fairness(*(a.sum(axis=0) for a in (tally.counts, tally.hits, tally.predicted)))
    confusion = Confusion(tally.confusion.sum(axis=0))
    closeness = _closeness(tally.closeness.sum(axis=0), fairness.hits.sum(axis=1))
    in_core, in_calls = tally.contacts.sum(axis=0).tolist()
    stretches = int(tally.stretches.sum())
    return Checks(
        facies=tally.facies,
        scores=Scores(
            samples=count,
            accuracy=confusion.accuracy,
            closeness=closeness.overall,
            fairness_error=float(fairness.errors.sum()),
            log_loss=float(ratio(tally.loss.sum(), count)),
            bed_ratio=in_calls / max(in_core, 1) if count else np.nan,
        ),
        beds=Beds(in_core + stretches, in_calls + stretches),
        proportions=proportions_of(tally, target or Target()),
        closeness=closeness,
        fairness=fairness,
        confusion=confusion,
    )


def _closeness(sums: Floats, cored: Ints) -> Closeness:
    per_facies, present = ratio(sums, cored), np.count_nonzero(cored)
    return Closeness(
        per_facies=per_facies,
        baselines=ratio(cored, cored.sum()),
        overall=float(ratio(np.nansum(per_facies), present)),
        baseline=1 / present if present else np.nan,
    )
