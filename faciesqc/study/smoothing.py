"""From raw probabilities to smoothed ones and calls. Nothing else is redone on a matrix edit."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.base.progress import each
from faciesqc.classify.classifier import require
from faciesqc.sequence.fair import Section, fair_calls, fair_probabilities, without_forbidden
from faciesqc.sequence.matrix import TransitionMatrix
from faciesqc.sequence.passes import best_path, two_pass, upward
from faciesqc.sequence.settings import Smoothing
from faciesqc.sequence.tuning import chosen
from faciesqc.study.calibration import calibrate
from faciesqc.study.training import FINAL, Training, final_prediction
from faciesqc.wells.samples import Prediction, Samples


def matrix_in_use(samples: Samples, training: Training, smoothing: Smoothing) -> TransitionMatrix:
    """The matrix of all the training core, with the user's rows, at `samples.step`."""
    return training.matrices[FINAL].with_rows(smoothing.rows)


def strength_in_use(samples: Samples, training: Training, smoothing: Smoothing) -> float:
    """The fair smoother's strength in uncored wells: the user's, or the one set from the data."""
    return chosen(calibrate(samples, training)[FINAL], smoothing.strength).strength


def smooth(
    samples: Samples, training: Training, smoothing: Smoothing, well: int | None = None
) -> Prediction:
    """One well's rows, or all. A cored well has the matrix and calibration of its own fold."""
    if smoothing.method == "fair":
        calibrate(samples, training)
    wells = range(len(samples.wells)) if well is None else range(well, well + 1)
    return _Smoother(samples, training, smoothing, training.raw, training.folds.fold_of).of(wells)


def predict_new(
    training: Training, samples: Samples, smoothing: Smoothing
) -> tuple[Prediction, Prediction]:
    """Raw and smoothed predictions for more wells. The fair smoother needs `calibrate` first."""
    require(smoothing.method != "fair" or "calibration" in training.later)
    raw = final_prediction(samples, training)
    smoother = _Smoother(samples, training, smoothing, raw, np.full(len(samples), FINAL))
    return raw, smoother.of(range(len(samples.wells)))


def warm_up() -> None:
    """Compile the kernels, or load them from the cache, before they are waited for."""
    from faciesqc.classify.blur import blurred
    from faciesqc.classify.forest import forest_predictor, grow_forest

    x, joined, matrix = np.eye(2, dtype=np.float32), np.ones(2, bool), np.eye(2)
    blurred(matrix, np.ones(2), 1)
    forest_predictor(grow_forest(x, np.arange(2), trees=1, leaf=1, seed=0))(x)
    two_pass(x, joined, matrix, np.ones(2))
    best_path(x, joined, matrix)
    upward(x, joined, matrix)


@dataclass(frozen=True, eq=False)
class _Smoother:
    samples: Samples
    training: Training
    smoothing: Smoothing
    raw: Prediction
    fold_of: Ints  # per row

    def of(self, wells: range) -> Prediction:
        first, last = self.samples.bounds[[wells.start, wells.stop]]
        if self.smoothing.method == "none":
            return self.raw[first:last]
        shape = last - first, len(self.training.facies)
        out = Prediction(np.zeros(shape, np.float32), np.zeros(last - first, np.int16))

        def fill(well: int) -> None:
            rows = self.samples.rows(well)
            self._fill_well(well, out[rows.start - first : rows.stop - first])

        list(each(fill, wells))
        return out

    def _fill_well(self, well: int, out: Prediction) -> None:
        rows, step = self.samples.rows(well), self.samples.steps[well]
        folds, joined = self.fold_of[rows], self.samples.joined[rows]
        # Rows with no logs are joined to none, so they can ride along and be blanked afterwards.
        raw, blank = self.raw.probabilities[rows].copy(), ~self.samples.logged[rows]
        raw[blank] = 1 / raw.shape[1]
        seams = [0, *(1 + np.flatnonzero(np.diff(folds))), len(folds)]
        for block in (slice(*ends) for ends in pairwise(seams)):
            self._fill_block(raw[block], joined[block], step, folds[block.start], out[block])
        if len(seams) > 2 and self.smoothing.method == "fair":
            matrix = matrix_in_use(self.samples, self.training, self.smoothing).probabilities
            out.calls[:] = without_forbidden(out.calls, out.probabilities, joined, matrix)
        out.probabilities[blank], out.calls[blank] = np.nan, -1

    def _fill_block(
        self, raw: Floats, joined: Bools, step: float, fold: int, out: Prediction
    ) -> None:
        training, smoothing = self.training, self.smoothing
        estimate, tally = training.matrices[fold], training.tallies[fold]
        edited = estimate.with_rows(smoothing.rows)
        if smoothing.method == "upward":
            out.probabilities[:] = upward(raw, joined, edited.at_step(step).probabilities)
            out.calls[:] = out.probabilities.argmax(axis=1)
            return
        seen, section = (
            np.flatnonzero(tally),
            Section.of(raw, joined, step, tally, estimate, edited),
        )
        calibration = chosen(training.later["calibration"][fold], smoothing.strength)
        fair = fair_probabilities(section, calibration)
        costs = smoothing.cost_matrix([training.facies[k] for k in seen])
        out.probabilities[:, slice(None) if tally.all() else seen] = fair
        out.calls[:] = seen[fair_calls(section, fair, calibration, costs)]
