"""Fitting the fair smoother for each fold, without a glimpse of that fold's core.

A fold's calibration is fitted on the other parts, each predicted by a model that saw neither it
nor the fold. One such model serves both members of a pair.
"""

from collections.abc import Iterator

import numpy as np
from threadpoolctl import threadpool_limits

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.base.progress import each
from faciesqc.sequence.fair import Section, fit_calibration
from faciesqc.sequence.matrix import TransitionMatrix, count_transitions
from faciesqc.study.folds import Parts
from faciesqc.study.training import Lessons, Training, predictor, tally
from faciesqc.wells.samples import Samples

TRIAL_ROWS = 3000  # of each part: enough to fit a handful of numbers
STRETCH = 150

Trial = tuple[Section, Ints]


def calibrate(samples: Samples, training: Training) -> Floats:
    """A row for each fold, then the final model's. It is fitted once, and kept in the training."""
    if "calibration" not in training.later:
        with threadpool_limits(1):
            fits = each(fit_calibration, trials_of(samples, training), "Calibrating")
            training.later["calibration"] = np.array(list(fits))
    return training.later["calibration"]


def trials_of(samples: Samples, training: Training) -> list[list[Trial]]:
    folds, light = training.folds, training.classifier.lighter()
    lessons = Lessons.of(samples, light)
    parts = sorted(frozenset().union(*folds.held_out))
    tested = {part: _trial_rows(samples.taught & (folds.part_of == part)) for part in parts}
    needs: dict[Parts, list[int]] = {}
    for held in folds.held_out:
        for part in set(parts) - held:
            needs.setdefault(held | {part}, []).append(part)

    def test(held: Parts) -> dict[int, list[Trial]]:
        teaching = folds.teaching(samples, held)
        if not teaching.any():
            return {part: [] for part in needs[held]}
        fitted = lessons.fit(light, teaching, training.seed)
        predict = predictor(light, fitted, len(samples.facies))
        x = {part: lessons.x[np.searchsorted(lessons.rows, tested[part])] for part in needs[held]}
        return {p: list(_trials(samples, teaching, tested[p], predict(x[p]))) for p in x}

    inner = dict(zip(needs, each(test, list(needs), "Testing for the calibration"), strict=True))
    blind = [
        [trial for part in parts if part not in held for trial in inner[held | {part}][part]]
        for held in folds.held_out
    ]
    final = [
        trial
        for held in folds.held_out
        for rows in (tested[part] for part in sorted(held))
        for trial in _trials(
            samples, folds.teaching(samples, held), rows, training.raw.probabilities[rows]
        )
    ]
    return [*blind, final]


def _trial_rows(cored: Bools) -> Ints:
    """Unbroken stretches, spread evenly through a part's core."""
    rows = np.flatnonzero(cored)
    if len(rows) <= TRIAL_ROWS:
        return rows
    starts = np.linspace(0, len(rows) - STRETCH, TRIAL_ROWS // STRETCH).astype(np.intp)
    return rows[(starts[:, None] + np.arange(STRETCH)).ravel()]


def _trials(samples: Samples, teaching: Bools, rows: Ints, raw: Floats) -> Iterator[Trial]:
    counts, seen = count_transitions(samples, teaching), tally(samples, teaching)
    matrix = TransitionMatrix.from_counts(samples.facies, counts, samples.step)
    joined = samples.joined[rows] & (np.diff(rows, prepend=-2) == 1)
    for well in np.unique(samples.well_of[rows]):
        own = samples.well_of[rows] == well
        section = Section(raw[own], joined[own], matrix.at_step(samples.steps[well]), seen / seen.sum())
        yield section, samples.core[rows[own]]
