"""Training: a blind model for each fold, a final model for every other well, and calibration."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from threadpoolctl import threadpool_limits

from faciesqc.base.arrays import Array, Bools, Floats, Ints
from faciesqc.base.lazy import cached_property
from faciesqc.base.progress import each
from faciesqc.classify.classifier import Classifier, Fitted, Predictor, require
from faciesqc.sequence.matrix import TransitionMatrix, count_transitions
from faciesqc.sequence.tuning import is_table
from faciesqc.study.folds import Folds, Parts, folds_of
from faciesqc.wells.findings import Finding
from faciesqc.wells.samples import Prediction, Samples

CHUNK = 2048  # rows predicted between chances to cancel
FAIR_SHARES = 2  # of the rows that a classifier needs: the most that one well offers
FINAL = -1  # the final model's place, after the folds'


@dataclass(frozen=True, eq=False)
class Training:
    """What was learnt. `tallies` and `transitions` have an entry per fold, then the final one."""

    classifier: Classifier
    seed: int
    facies: tuple[str, ...]
    step: float
    folds: Folds
    raw: Prediction  # blind in the cored wells
    fitted: Fitted  # the final model
    tallies: Ints  # training samples of each facies
    transitions: Floats
    later: dict[str, Array] = field(default_factory=dict)  # the calibration, once it is fitted

    @cached_property
    def matrices(self) -> list[TransitionMatrix]:
        return [TransitionMatrix.from_counts(self.facies, c, self.step) for c in self.transitions]

    def to_arrays(self) -> dict[str, Array]:
        model = {f"model.{name}": array for name, array in self.fitted.items()}
        return {"raw": self.raw.probabilities} | model | self.later


@dataclass(frozen=True, eq=False)
class Lessons:
    """The features of the rows that may teach, worked out once for all the models."""

    samples: Samples
    rows: Ints
    x: Floats

    @classmethod
    def of(cls, samples: Samples, classifier: Classifier, folds: Folds) -> Self:
        """Long cores are thinned, each alone, so that no one well drowns out the others."""
        rows = np.flatnonzero(samples.taught)
        if most := classifier.most_rows():
            ends = np.diff(samples.well_of[rows]) | np.diff(folds.part_of[rows])
            cores = np.split(rows, 1 + np.flatnonzero(ends))
            share = -(-FAIR_SHARES * most // len(cores))
            rows = np.concatenate([own[_thinned(samples.core[own], share)] for own in cores])
        return cls(samples, rows, features_of(samples, classifier, rows))

    def fit(self, classifier: Classifier, teaching: Bools, seed: int) -> Fitted:
        """A model of the facies that the teaching rows have."""
        chosen = np.flatnonzero(teaching[self.rows])
        core = self.samples.core[self.rows[chosen]]
        kept = _thinned(core, classifier.most_rows() or len(core))
        seen, y = np.unique(core[kept], return_inverse=True)
        facies = [self.samples.facies[k] for k in seen]
        return classifier.fit(self.x[chosen[kept]], y, facies, seed) | {"seen": seen}


def features_of(samples: Samples, classifier: Classifier, rows: Ints) -> Floats:
    """Of some rows, which must ascend."""
    wanted = np.zeros(len(samples), bool)
    wanted[rows] = True

    def features(well: int) -> Floats:
        return classifier.features(samples, well, wanted[samples.rows(well)])

    return np.concatenate(list(each(features, np.unique(samples.well_of[rows]).tolist())))


def _thinned(core: Ints, most: int) -> Ints:
    """Evenly spaced rows, as neighbours say much the same, and at least one of each facies."""
    spaced = np.linspace(0, len(core) - 1, min(most, len(core))).round().astype(np.intp)
    return np.union1d(spaced, np.unique(core, return_index=True)[1])


def predictor(classifier: Classifier, fitted: Fitted, size: int) -> Predictor:
    """Predicts all `size` facies, with zero for those that the model never saw."""
    predict = classifier.predictor(fitted)

    def predict_all(x: Floats) -> Floats:
        probabilities = np.zeros((len(x), size), np.float32)
        chunks = [slice(start, start + CHUNK) for start in range(0, len(x), CHUNK)]
        for rows, part in zip(chunks, each(lambda rows: predict(x[rows]), chunks), strict=True):
            probabilities[rows, fitted["seen"]] = part
        return probabilities

    return predict_all


def train(samples: Samples, classifier: Classifier, seed: int = 0) -> Training:
    """Predict every row: a cored well by a model that never saw it, the rest by the final one."""
    folds = folds_of(samples)
    raw = np.full((len(samples), len(samples.facies)), np.nan, np.float32)

    def learn(parts: Parts) -> Fitted | None:
        fitted = lessons.fit(classifier, folds.teaching(samples, parts), seed)
        _predict(samples, classifier, fitted, folds.rows(parts), raw)
        return None if parts else fitted

    # One BLAS thread is faster beside our own threads, and sums alike on every machine.
    with threadpool_limits(1):
        lessons = Lessons.of(samples, classifier, folds)
        final, *_ = each(learn, [frozenset(), *folds.held_out], "Training and blind-testing")
    assert final is not None
    return _assembled(samples, classifier, seed, folds, raw, final)


def _assembled(
    samples: Samples, classifier: Classifier, seed: int, folds: Folds, raw: Floats, final: Fitted
) -> Training:
    teaching = [folds.teaching(samples, parts) for parts in (*folds.held_out, frozenset())]
    tallies = np.array([tally(samples, rows) for rows in teaching])
    return Training(
        classifier=classifier,
        seed=seed,
        facies=samples.facies,
        step=samples.step,
        folds=folds,
        raw=Prediction.most_probable(raw),
        fitted=final,
        tallies=tallies,
        transitions=np.array([count_transitions(samples, rows) for rows in teaching]),
    )


def training_from_arrays(
    arrays: Mapping[str, Array], samples: Samples, classifier: Classifier, seed: int
) -> Training:
    """The inverse of `Training.to_arrays`, for the samples that were trained on."""
    require(all(array.dtype.kind in "fiu" for array in arrays.values()))
    raw, folds = arrays.get("raw", np.empty(0)), folds_of(samples)
    require(raw.dtype == np.float32 and raw.shape == (len(samples), len(samples.facies)))
    require(_are_shares(raw[samples.logged]) and np.isnan(raw[~samples.logged]).all())
    fitted = {k.removeprefix("model."): v for k, v in arrays.items() if k.startswith("model.")}
    require(_predicts(samples, classifier, fitted))
    training = _assembled(samples, classifier, seed, folds, raw, fitted)
    if (tables := arrays.get("calibration")) is not None:
        require(tables.shape[:1] == (len(folds) + 1,) and all(map(is_table, tables)))
        training.later["calibration"] = tables
    return training


def _predicts(samples: Samples, classifier: Classifier, fitted: Fitted) -> bool:
    """Whether the arrays work as a model. Those that a compiled loop reads are checked first."""
    x = features_of(samples, classifier, np.flatnonzero(samples.logged)[:1])
    try:
        with np.errstate(all="ignore"):
            return _are_shares(predictor(classifier, fitted, len(samples.facies))(x))
    except (LookupError, TypeError, ValueError):
        return False


def _are_shares(table: Floats) -> bool:
    return bool((table >= 0).all() and (np.abs(table.sum(axis=1) - 1) < 1e-3).all())


def tally(samples: Samples, rows: Bools) -> Ints:
    return np.bincount(samples.core[rows], minlength=len(samples.facies))


def final_prediction(samples: Samples, training: Training) -> Prediction:
    """What the final model makes of every row of any wells, whatever core they have."""
    raw = np.full((len(samples), len(training.facies)), np.nan, np.float32)
    with threadpool_limits(1):
        _predict(samples, training.classifier, training.fitted, samples.logged, raw, "Predicting")
    return Prediction.most_probable(raw)


def training_fit(samples: Samples, training: Training) -> Prediction:
    """The final model on the wells that taught it. It flatters, and must be labelled so."""
    return final_prediction(samples, training)


def _predict(
    samples: Samples,
    classifier: Classifier,
    fitted: Fitted,
    wanted: Bools,
    out: Floats,
    doing: str = "",
) -> None:
    """Well by well, so that no well's numbers depend on which others are loaded."""
    wanted = wanted & samples.logged
    if not wanted.any():
        return
    predict = predictor(classifier, fitted, out.shape[1])

    def fill(well: int) -> None:
        rows = samples.rows(well)
        out[rows][wanted[rows]] = predict(classifier.features(samples, well, wanted[rows]))

    list(each(fill, np.unique(samples.well_of[wanted]).tolist(), doing))


def unseen_facies(samples: Samples, training: Training, names: Sequence[str]) -> list[Finding]:
    folds, tallies = training.folds, training.tallies
    missed = np.zeros((len(samples.wells), len(samples.facies)), int)
    for parts, seen in zip((*folds.held_out, frozenset()), tallies, strict=True):
        rows = np.flatnonzero(folds.rows(parts) & samples.scored)
        rows = rows[seen[samples.core[rows]] == 0]
        np.add.at(missed, (samples.well_of[rows], samples.core[rows]), 1)
    return [
        Finding(
            kind="unseen_facies",
            well=samples.wells[well],
            message=f"The model that predicted well {samples.wells[well]} never saw the facies "
            f"{names[k]}, so it gave no probability to the {missed[well, k]} samples "
            "cored as that. More core of it, or lumping it with another facies, would help.",
        )
        for well, k in np.argwhere(missed)
    ]
