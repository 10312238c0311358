"""The recipe of the winners of the 2016 SEG facies contest.

XGBoost on each curve, its neighbours above and below and its difference, then a median of five
calls.
"""

import numpy as np

SETTINGS = {
    "n_estimators": 150,
    "max_depth": 3,
    "learning_rate": 0.12,
    "min_child_weight": 10,
    "colsample_bytree": 0.9,
}


def features(logs: np.ndarray) -> np.ndarray:
    """Of one well."""
    above, below = np.vstack([logs[:1], logs[:-1]]), np.vstack([logs[1:], logs[-1:]])
    return np.hstack([above, logs, below, below - logs])
