"""Context trees: a forest on each curve and its surroundings."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import Field

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.classify.classifier import Classifier, Fitted, Predictor
from faciesqc.classify.filling import filled, filling_of
from faciesqc.wells.samples import Samples


class Trees(Classifier):
    kind: Literal["trees"] = "trees"
    title: ClassVar = "Context trees"
    trust: ClassVar = 1.0
    search: ClassVar = {"leaf": (2, 5, 12, 30)}

    trees: int = Field(
        default=200, ge=1, le=2000, title="Trees", description="More are steadier, and slower"
    )
    leaf: int = Field(
        default=5,
        ge=1,
        le=1000,
        title="Smallest leaf",
        description="The fewest core samples that a tree may set apart",
    )

    def features(self, samples: Samples, well: int, wanted: Bools | None = None) -> Floats:
        from faciesqc.classify.context import context

        return context(samples, well, wanted)

    def most_rows(self) -> int:
        return 20_000

    def lighter(self) -> Classifier:
        return _Lighter(trees=min(self.trees, 24), leaf=self.leaf)

    def fit(self, x: Floats, y: Ints, facies: Sequence[str], seed: int = 0) -> Fitted:
        from faciesqc.classify.forest import grow_forest

        filling = filling_of(x)
        return filling | grow_forest(filled(x, filling), y, self.trees, self.leaf, seed)

    def predictor(self, fitted: Fitted) -> Predictor:
        from faciesqc.classify.forest import forest_predictor

        forest = forest_predictor(fitted)
        return lambda x: forest(filled(x, fitted))


class _Lighter(Trees):
    def most_rows(self) -> int:
        return 8000
