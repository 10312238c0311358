"""Bohling's nearest neighbours: the probability of a facies is its share of the votes."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from faciesqc.base.arrays import Floats, Ints
from faciesqc.classify.classifier import Classifier, Fitted, Predictor, scaling_of, standardised

MOST_FOR_TREE = 15  # curves: with more, a search tree visits nearly every point, and slowly
DISTANCES = 4_000_000  # that are held at a time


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
        votes = fitted["votes"]
        k, count = min(self.k, len(votes)), int(votes.max()) + 1
        finder = _by_tree if fitted["points"].shape[1] <= MOST_FOR_TREE else _by_all_distances
        find = finder(fitted["points"], k, self.slack)

        def predict(x: Floats) -> Floats:
            nearest = find(standardised(x, fitted))
            cells = votes[nearest] + count * np.arange(len(x))[:, None]
            return np.bincount(cells.ravel(), minlength=len(x) * count).reshape(-1, count) / k

        return predict


class _Lighter(Neighbours):
    slack: ClassVar[float] = 1


def _by_tree(points: Floats, k: int, slack: float) -> Callable[[Floats], Ints]:
    from scipy.spatial import KDTree

    tree = KDTree(points, leafsize=96, balanced_tree=False, compact_nodes=False)
    return lambda z: tree.query(z, k, slack)[1].reshape(len(z), k)


def _by_all_distances(points: Floats, k: int, slack: float) -> Callable[[Floats], Ints]:
    halves = np.square(points).sum(axis=1) / 2

    def find(z: Floats) -> Ints:
        blocks = np.array_split(z, 1 + len(z) * len(points) // DISTANCES)
        # A row's own length is the same for every point, so it is left out of the distance.
        nearest = (np.argpartition(halves - block @ points.T, k - 1) for block in blocks)
        return np.vstack([order[:, :k].copy() for order in nearest])

    return find
