"""The contest recipe, on the samples and folds that faciesqc uses."""

import numpy as np
from contest_recipe import SETTINGS, features
from scipy.ndimage import median_filter
from xgboost import XGBClassifier

from faciesqc.study.folds import folds_of
from faciesqc.wells.samples import Prediction, Samples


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
