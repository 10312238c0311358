"""Bohling's nearest neighbours: the probability of a facies is its share of the votes."""

from collections.abc import Sequence
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from faciesqc.base.arrays import Floats, Ints
from faciesqc.classify.classifier import Classifier, Fitted, Predictor, scaling_of, standardised


class Neighbours(Classifier):
    kind: Literal["knn"] = "knn"
    title: ClassVar = "Nearest neighbours"
    search: ClassVar = {"k": (5, 10, 20, 40, 80, 160)}
    slack: ClassVar[float] = 0  # by what share a voter may be further off than the kth nearest

    k: int = Field(
        default=20, ge=1, le=1000, title="Neighbours", description="How many core samples vote"
    )

    def lighter(self) -> Classifier:
        return _Lighter(k=self.k)

    def fit(self, x: Floats, y: Ints, facies: Sequence[str], seed: int = 0) -> Fitted:
        scaling = scaling_of(x)
        return scaling | {"points": standardised(x, scaling), "votes": y.astype(np.uint8)}

    def predictor(self, fitted: Fitted) -> Predictor:
        from scipy.spatial import KDTree

        tree = KDTree(fitted["points"], leafsize=96, balanced_tree=False, compact_nodes=False)
        votes = fitted["votes"]
        k, count = min(self.k, len(votes)), int(votes.max()) + 1

        def predict(x: Floats) -> Floats:
            nearest = tree.query(standardised(x, fitted), k, self.slack)[1].reshape(len(x), k)
            cells = votes[nearest] + count * np.arange(len(x))[:, None]
            return np.bincount(cells.ravel(), minlength=len(x) * count).reshape(-1, count) / k

        return predict


class _Lighter(Neighbours):
    slack: ClassVar[float] = 1
