"""Fitting the fair smoother for each fold, without a glimpse of that fold's core.

A fold's calibration is fitted on the other parts, each predicted by a model that saw neither it
nor the fold. One such model serves both members of a pair.
"""

import numpy as np
from threadpoolctl import threadpool_limits

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.base.progress import each
from faciesqc.sequence.fair import Section
from faciesqc.sequence.matrix import TransitionMatrix, count_transitions
from faciesqc.sequence.tuning import Trial, tuned
from faciesqc.study.folds import Parts
from faciesqc.study.training import Lessons, Training, features_of, predictor, tally
from faciesqc.wells.samples import Samples

TRIAL_ROWS = 4000  # of each part: enough to fit a handful of numbers
STRETCH = 500  # rows: long enough for the two passes to work as they do in a whole well


def calibrate(samples: Samples, training: Training) -> Floats:
    """A table for each fold, then the final model's. They are fitted once, and kept in `later`."""
    if "calibration" not in training.later:
        held_out, trust = training.folds.held_out, training.classifier.trust
        parts = [sum(map(len, held_out)) - len(held) for held in (*held_out, ())]
        with threadpool_limits(1):
            jobs = list(zip(_trials_by_fold(samples, training), parts, strict=True))
            tables = each(lambda job: tuned(*job, trust), jobs, "Calibrating")
            training.later["calibration"] = np.array(list(tables))
    return training.later["calibration"]


def _trials_by_fold(samples: Samples, training: Training) -> list[list[Trial]]:
    folds, light = training.folds, training.classifier.lighter()
    lessons = Lessons.of(samples, light, folds)
    parts = sorted(frozenset().union(*folds.held_out))
    tested = [_trial_rows(samples.taught & (folds.part_of == part)) for part in parts]
    x = list(each(lambda rows: features_of(samples, light, rows), tested))
    needs: dict[Parts, list[int]] = {}
    for held in folds.held_out:
        for part in set(parts) - held:
            needs.setdefault(held | {part}, []).append(part)

    def test(held: Parts) -> dict[int, list[Trial]]:
        teaching = folds.teaching(samples, held)
        if not teaching[lessons.rows].any():
            return {part: [] for part in needs[held]}
        fitted = lessons.fit(light, teaching, training.seed)
        predict = predictor(light, fitted, len(samples.facies))
        return {p: _trials(samples, teaching, tested[p], predict(x[p])) for p in needs[held]}

    def blind(held: Parts) -> list[Trial]:
        rows = np.concatenate([tested[part] for part in sorted(held)])
        raw = training.raw.probabilities[rows]
        return _trials(samples, folds.teaching(samples, held), rows, raw)

    inner = dict(zip(needs, each(test, list(needs), "Testing for the calibration"), strict=True))
    nested = [
        [trial for part in parts if part not in held for trial in inner[held | {part}][part]]
        for held in folds.held_out
    ]
    return [*nested, [trial for held in folds.held_out for trial in blind(held)]]


def _trial_rows(cored: Bools) -> Ints:
    """Unbroken stretches, spread evenly through a part's core."""
    rows = np.flatnonzero(cored)
    if len(rows) <= TRIAL_ROWS:
        return rows
    starts = np.linspace(0, len(rows) - STRETCH, TRIAL_ROWS // STRETCH).astype(np.intp)
    return rows[(starts[:, None] + np.arange(STRETCH)).ravel()]


def _trials(samples: Samples, teaching: Bools, rows: Ints, raw: Floats) -> list[Trial]:
    """One for each step that the rows were logged at, to the nearest millimetre."""
    counts, seen = count_transitions(samples, teaching), tally(samples, teaching)
    matrix = TransitionMatrix.from_counts(samples.facies, counts, samples.step)
    core = np.where(seen > 0, np.cumsum(seen > 0) - 1, -1)[samples.core[rows]]
    joined = samples.joined[rows] & (np.diff(rows, prepend=-2) == 1)
    steps = samples.steps[samples.well_of[rows]]
    alike = (steps.round(3) == step for step in np.unique(steps.round(3)))
    return [
        Trial(Section.of(raw[own], joined[own], steps[own][0], seen, matrix), core[own])
        for own in alike
    ]
