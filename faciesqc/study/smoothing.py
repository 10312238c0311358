"""From raw probabilities to smoothed ones and calls. Nothing else is redone on a matrix edit."""

import numpy as np

from faciesqc.base.arrays import Floats, Ints
from faciesqc.base.progress import each
from faciesqc.classify.trees import Trees
from faciesqc.sequence.fair import Calibration, Section, fair_calls, fair_probabilities
from faciesqc.sequence.matrix import TransitionMatrix
from faciesqc.sequence.passes import best_path, two_pass, upward
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.calibration import calibrate
from faciesqc.study.training import FINAL, Training, final_prediction
from faciesqc.wells.samples import Prediction, Samples


def matrix_in_use(samples: Samples, training: Training, smoothing: Smoothing) -> TransitionMatrix:
    """The matrix of all the training core, with the user's rows, at `samples.step`."""
    return _matrix(training, smoothing, FINAL)


def smooth(
    samples: Samples, training: Training, smoothing: Smoothing, well: int | None = None
) -> Prediction:
    """One well's rows, or all. A cored well has the matrix and calibration of its own fold."""
    if smoothing.method == "fair":
        calibrate(samples, training)
    wells = range(len(samples.wells)) if well is None else [well]
    return _smoothed(samples, training, smoothing, training.raw, training.folds.part_of, wells)


def predict_new(
    training: Training, samples: Samples, smoothing: Smoothing
) -> tuple[Prediction, Prediction]:
    """Raw and smoothed predictions for more wells. The fair smoother needs `calibrate` first."""
    raw = final_prediction(samples, training)
    parts = np.full(len(samples), -1)
    return raw, _smoothed(samples, training, smoothing, raw, parts, range(len(samples.wells)))


def warm_up() -> None:
    """Compile the kernels, or load them from the cache, before they are waited for."""
    x, joined, matrix = np.eye(2, dtype=np.float32), np.ones(2, bool), np.eye(2)
    upward(x, joined, matrix)
    two_pass(x, joined, matrix, np.ones(2))
    best_path(x, joined, matrix)
    trees = Trees(trees=1)
    trees.predict(trees.fit(x, np.arange(2), "ab"), x)


def _matrix(training: Training, smoothing: Smoothing, fold: int) -> TransitionMatrix:
    matrix = TransitionMatrix.from_counts(training.facies, training.transitions[fold], training.step)
    return matrix.with_rows(smoothing.rows)


def _smoothed(samples, training, smoothing, raw, part_of, wells) -> Prediction:
    first, last = samples.bounds[wells[0]], samples.bounds[wells[-1] + 1]
    if smoothing.method == "none":
        return raw[first:last]
    out = Prediction(np.full((last - first, len(training.facies)), np.nan, np.float32), np.full(last - first, -1, np.int16))
    fold_of = np.full(part_of.max(initial=0) + 2, FINAL)
    for fold, parts in enumerate(training.folds.held_out):
        fold_of[[p for p in parts if p < len(fold_of) - 1]] = fold

    def work(well: int) -> None:
        span = samples.rows(well)
        rows = span.start + np.flatnonzero(samples.logged[span])
        folds = fold_of[part_of[rows]]
        for fold in np.unique(folds):
            own = rows[folds == fold]
            seen = training.tallies[fold]
            matrix = _matrix(training, smoothing, fold).at_step(samples.steps[well])
            section = Section(raw.probabilities[own], samples.joined[own], matrix, seen / seen.sum())
            if smoothing.method == "upward":
                p = upward(section.probabilities, section.joined, matrix.probabilities)
                calls = p.argmax(axis=1)
            else:
                calibration = Calibration(*training.later["calibration"][fold].tolist())
                p = fair_probabilities(section, calibration)
                calls = fair_calls(section, p, calibration, None)
            out.probabilities[own - first], out.calls[own - first] = p, calls

    list(each(work, wells))
    return out
