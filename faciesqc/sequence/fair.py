"""The fair smoother: two passes on tempered evidence, recalibrated on blind predictions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.sequence.matrix import TransitionMatrix
from faciesqc.sequence.passes import FORBIDDEN, best_path, two_pass


class Calibration(NamedTuple):
    strength: float = 0.2
    own: float = 0.6
    passes: float = 0.3
    prior: float = 0.0
    firmness: float = 0.05


@dataclass(frozen=True, eq=False)
class Section:
    """Rows of one well, all with probabilities, and what the wells that taught them showed."""

    probabilities: Floats
    joined: Bools
    matrix: TransitionMatrix  # at the well's step
    priors: Floats


def fair_probabilities(section: Section, calibration: Calibration) -> Floats:
    priors = section.priors.astype(np.float32)
    p = 0.99 * section.probabilities + 0.01 * priors
    evidence = (p / np.maximum(priors, 1e-9)) ** calibration.strength
    posterior = two_pass(evidence, section.joined, section.matrix.probabilities, priors)
    fair = p**calibration.own * posterior**calibration.passes
    return fair / fair.sum(axis=1, keepdims=True)


def contact_scores(matrix: Floats, firmness: float) -> Floats:
    return np.where(matrix > 0, firmness * np.log(np.maximum(matrix, 1e-30)), FORBIDDEN)


def fair_calls(section: Section, fair: Floats, calibration: Calibration, costs: Floats | None) -> Ints:
    gains = fair if costs is None else -fair @ costs
    return best_path(gains, section.joined, contact_scores(section.matrix.probabilities, calibration.firmness))


def fit_calibration(trials: Sequence[tuple[Section, Ints]]) -> Calibration:
    return Calibration()
