"""The default classifier, which needs no settings."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from faciesqc.base.arrays import Floats, Ints
from faciesqc.classify.classifier import Classifier, Fitted, Predictor
from faciesqc.classify.trees import Trees
from faciesqc.wells.samples import Samples


class Auto(Classifier):
    kind: Literal["auto"] = "auto"
    title: ClassVar = "Automatic"

    def features(self, samples: Samples, well: int) -> Floats:
        return Trees().features(samples, well)

    def most_rows(self) -> int:
        return 20_000

    def lighter(self) -> Classifier:
        return Trees().lighter()

    def fit(self, x: Floats, y: Ints, facies: Sequence[str], seed: int = 0) -> Fitted:
        return Trees().fit(x, y, facies, seed)

    def predictor(self, fitted: Fitted) -> Predictor:
        return Trees().predictor(fitted)
