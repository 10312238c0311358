"""The recipe of the winners of the 2016 SEG facies contest, on the folds that faciesqc uses.

XGBoost on each curve, its neighbours above and below and its difference, then a median of five
calls.
"""

import numpy as np
from scipy.ndimage import median_filter
from xgboost import XGBClassifier

from faciesqc.base.arrays import Floats
from faciesqc.study.folds import folds_of
from faciesqc.wells.samples import Prediction, Samples

SETTINGS = {
    "n_estimators": 150,
    "max_depth": 3,
    "learning_rate": 0.12,
    "min_child_weight": 10,
    "colsample_bytree": 0.9,
}


def features(logs: Floats) -> Floats:
    """Of one well."""
    above, below = np.vstack([logs[:1], logs[:-1]]), np.vstack([logs[1:], logs[-1:]])
    return np.hstack([above, logs, below, below - logs])


def contest_prediction(samples: Samples) -> Prediction:
    """Blind in the cored wells. A model of all the core predicts the rest, as in faciesqc."""
    wells = [samples.rows(well) for well in range(len(samples.wells))]
    x, folds = np.vstack([features(samples.x[rows]) for rows in wells]), folds_of(samples)
    probabilities = np.zeros((len(samples), len(samples.facies)), np.float32)
    for parts in (*folds.held_out, frozenset()):
        teaching, rows = folds.teaching(samples, parts), np.flatnonzero(folds.rows(parts))
        seen, y = np.unique(samples.core[teaching], return_inverse=True)
        model = XGBClassifier(**SETTINGS).fit(x[teaching], y)
        if len(rows):
            probabilities[np.ix_(rows, seen)] = model.predict_proba(x[rows])
    calls = np.concatenate([median_filter(probabilities[rows].argmax(axis=1), 5) for rows in wells])
    probabilities[~samples.logged], calls[~samples.logged] = np.nan, -1
    return Prediction(probabilities, calls.astype(np.int16))
