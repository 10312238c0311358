"""The fair smoother: two passes on tempered evidence, recalibrated, and a path for the calls."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.base.lazy import cached_property
from faciesqc.sequence.matrix import TransitionMatrix
from faciesqc.sequence.passes import FORBIDDEN, best_path, two_pass

FLOOR = 0.005  # of the priors, mixed in so that no sample rules a facies out
LEEWAY = 0.05  # the most that a call's own sample may add to a probability, or take from it
HAND = 0.25  # the firmness of the user's changes to the matrix, whatever the data say of the core's


class Calibration(NamedTuple):
    strength: float  # the power on each sample's evidence
    own: float  # the weights of the three `terms`
    passes: float
    prior: float
    firmness: float  # above 0, a price on contacts; down to -1, calls that follow each sample


@dataclass(frozen=True, eq=False)
class Section:
    """Rows of one well, with a column for each facies that their model saw and no other."""

    probabilities: Floats
    joined: Bools
    priors: Floats
    estimate: Floats  # the matrix of the core, at the well's step
    matrix: Floats  # the same with the user's rows
    spacing: float  # the well's step over the training wells'

    @classmethod
    def of(
        cls,
        probabilities: Floats,
        joined: Bools,
        step: float,
        tally: Ints,
        estimate: TransitionMatrix,
        edited: TransitionMatrix | None = None,
    ) -> Self:
        seen = np.flatnonzero(tally)
        matrices = (
            m.at_step(step).probabilities[seen][:, seen] for m in (estimate, edited or estimate)
        )
        priors = (tally[seen] / tally.sum()).astype(np.float32)
        own = probabilities if tally.all() else probabilities.take(seen, axis=1)
        return cls(own, joined, priors, next(matrices), next(matrices), step / estimate.step)

    @cached_property
    def logs(self) -> Floats:
        return np.log((1 - FLOOR) * self.probabilities + FLOOR * self.priors)

    def terms(self, strength: float) -> tuple[Floats, Floats, Floats]:
        """The logs of a sample's own probabilities, of those of two passes, and of the priors."""
        # A log sampled twice as finely does not hold twice the evidence.
        power, priors = min(float(strength * self.spacing), 1.0), np.log(self.priors)
        evidence = np.exp(power * (self.logs - priors))
        posterior = two_pass(evidence, self.joined, self.matrix, self.priors)
        posterior += FLOOR * self.priors
        return self.logs, np.log(posterior, out=posterior), priors


def fair_probabilities(section: Section, calibration: Calibration) -> Floats:
    own, passes, priors = section.terms(calibration.strength)
    return _normalised(
        calibration.own * own + calibration.passes * passes + calibration.prior * priors
    )


def fair_calls(
    section: Section, fair: Floats, calibration: Calibration, costs: Floats | None = None
) -> Ints:
    """The path with the most right calls, or the least cost, less a price for each contact."""
    if calibration.firmness < 0:
        power = calibration.own + calibration.passes
        # Some of the priors' weight only offsets the lift that the two passes give rare facies.
        prior = calibration.prior - min(max(calibration.prior, 0), calibration.passes)
        alone = _normalised(power * section.logs + prior * np.log(section.priors))
        fair = fair + np.clip(calibration.firmness * (fair - alone), -LEEWAY, LEEWAY)
    gains = fair if costs is None else fair @ -costs
    prices = max(calibration.firmness, 0) * np.log(np.maximum(section.matrix, 1e-30))
    prices = (prices - HAND * _made_rarer(section.estimate, section.matrix)) / section.spacing
    return best_path(gains, section.joined, np.where(section.matrix > 0, prices, FORBIDDEN))


def _made_rarer(estimate: Floats, edited: Floats) -> Floats:
    """How far the user has lowered each cell, as a log. A reward would make the calls flicker."""
    # Rare contacts differ many times over from fold to fold, which is no change of the user's.
    slack = 0.1 * (1 - edited.diagonal())[:, None] + 1e-9
    lowered = np.log(np.maximum((estimate + slack) / (edited + slack), 1))
    return np.where(np.eye(len(edited)), lowered / 2, lowered**2 / (lowered + 0.5))


def without_forbidden(calls: Ints, fair: Floats, joined: Bools, matrix: Floats) -> Ints:
    """The fewest changes that mend the seams between sections called one by one."""
    if (matrix[calls[1:], calls[:-1]] > 0)[joined[1:]].all():
        return calls
    gains = fair + 2 * np.eye(len(matrix), dtype=np.float32)[calls]
    return best_path(gains, joined, np.where(matrix > 0, 0, FORBIDDEN))


def _normalised(logs: Floats) -> Floats:
    """In place. The floor and the bounds on the weights keep the logs within a float's range."""
    shares = np.exp(logs, out=logs)
    shares /= (shares @ np.ones(shares.shape[1], np.float32))[:, None]
    return shares
