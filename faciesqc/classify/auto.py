"""The default classifier: context trees blended with networks that learn from spoilt logs.

Trees follow sharp limits and the networks carry trends across wells, so they err differently.
"""

from collections.abc import Sequence
from typing import ClassVar, Literal

import numpy as np

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.classify.classifier import Classifier, Fitted, Predictor, softmax
from faciesqc.classify.filling import filled, filling_of
from faciesqc.classify.noisy_network import (
    CLOSE,
    HARSH,
    MILD,
    Regime,
    grow_networks,
    network_scores,
)
from faciesqc.classify.trees import Trees
from faciesqc.wells.samples import Samples

LEAF = 5
TREES = 0.7  # their weight in the blend
UNSEEN = 0.001  # added to the trees' shares, so that a facies in no leaf is not ruled out


class Auto(Classifier):
    kind: Literal["auto"] = "auto"
    title: ClassVar = "Automatic"
    trust: ClassVar = 1.0

    trees: ClassVar[int] = 150
    regimes: ClassVar[tuple[Regime, ...]] = (HARSH, MILD, CLOSE)
    steps: ClassVar[int] = 400

    def features(self, samples: Samples, well: int, wanted: Bools | None = None) -> Floats:
        return Trees().features(samples, well, wanted)

    def most_rows(self) -> int:
        return Trees().most_rows()

    def lighter(self) -> Classifier:
        return _Lighter()

    def fit(self, x: Floats, y: Ints, facies: Sequence[str], seed: int = 0) -> Fitted:
        from faciesqc.classify.forest import grow_forest

        filling = filling_of(x)
        z = filled(x, filling)
        forest = grow_forest(z, y, self.trees, LEAF, seed)
        return filling | forest | grow_networks(z, y, self.regimes, self.steps, seed)

    def predictor(self, fitted: Fitted) -> Predictor:
        from faciesqc.classify.forest import forest_predictor

        forest = forest_predictor(fitted)

        def predict(x: Floats) -> Floats:
            z = filled(x, fitted)
            scores = TREES * np.log(forest(z) + UNSEEN) + (1 - TREES) * network_scores(z, fitted)
            return softmax(scores.T.copy()).T

        return predict


class _Lighter(Auto):
    trees: ClassVar[int] = 16
    regimes: ClassVar = (HARSH, CLOSE)
    steps: ClassVar[int] = 160

    def most_rows(self) -> int:
        return 8000
