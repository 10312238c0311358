"""From a study to a project's manifest and arrays. What two results share is saved once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
import pandas as pd

from faciesqc.base import VERSION
from faciesqc.base.arrays import Array
from faciesqc.study import project_format as saved
from faciesqc.study.model import Model
from faciesqc.study.prepare import Prepared
from faciesqc.study.recipe import Recipe
from faciesqc.study.results import Results
from faciesqc.study.smoothing import calibrate
from faciesqc.study.study import Study
from faciesqc.wells.field import Field
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Well

T = TypeVar("T")


class _Shelf(Generic[T]):
    """Packs each object the first time that it is met, and gives its place."""

    def __init__(self, pack: Callable[[Any], T]) -> None:
        self.packed: list[T] = []
        self._pack = pack
        self._places: dict[int, tuple[int, object]] = {}  # holding the object keeps its id its own

    def __call__(self, item: object) -> int:
        if id(item) not in self._places:
            self.packed.append(self._pack(item))
            self._places[id(item)] = len(self.packed) - 1, item
        return self._places[id(item)][0]


def packed(study: Study) -> tuple[saved.Manifest, list[Array]]:
    packer = _Packer()
    packer.samples(study.prepared)
    model = packer.model_of(study.results) if study.model else None
    kept = tuple(
        saved.SavedResults(
            name=name,
            model=packer.model_of(results),
            recipe=Recipe(
                smoothing=results.smoothing, target=results.target, styles=results.legend
            ),
        )
        for name, results in study.kept
    )
    manifest = saved.Manifest(
        format="faciesqc project",
        version=saved.VERSION,
        written_by=VERSION,
        fields=tuple(packer.fields.packed),
        samples=tuple(packer.samples.packed),
        models=tuple(packer.models.packed),
        recipe=study.recipe,
        model=model,
        kept=kept,
        tracks=study.tracks,
    )
    return manifest, packer.arrays.packed


class _Packer:
    def __init__(self) -> None:
        self.arrays: _Shelf[Array] = _Shelf(np.asarray)
        self.fields = _Shelf(self._field)
        self.samples = _Shelf(self._samples)
        self.models = _Shelf(self._model)

    def model_of(self, results: Results) -> int:
        if results.smoothing.method == "fair":
            calibrate(results.samples, results.model.training)
        return self.models(results.model)

    def _model(self, model: Model) -> saved.SavedModel:
        return saved.SavedModel(
            samples=self.samples(model.prepared),
            recipe=Recipe(classifier=model.classifier, seed=model.seed),
            training={name: self.arrays(a) for name, a in model.training.to_arrays().items()},
        )

    def _samples(self, prepared: Prepared) -> saved.SavedSamples:
        measured = prepared.measured
        return saved.SavedSamples(
            field=self.fields(prepared.field),
            preparation=prepared.preparation,
            inputs=prepared.inputs,
            step=measured.step,
            x=self.arrays(measured.x),
            withheld=self.arrays(prepared.alien),
            facies=measured.facies,
            core=self.arrays(measured.core),
            findings=prepared.findings,
        )

    def _field(self, field: Field) -> saved.SavedField:
        return saved.SavedField(
            wells=tuple(map(self._well, field.wells)),
            core=tuple(map(self._picks, field.core)),
            tops=tuple(map(self._picks, field.tops)),
            legend=field.legend,
            facies_curves=field.facies_curves,
            sources=field.sources,
            findings=field.findings,
        )

    def _well(self, well: Well) -> saved.SavedWell:
        curves = (
            saved.SavedCurve(
                name=c.name, unit=c.unit, description=c.description, values=self._values(c.values)
            )
            for c in well.curves
        )
        return saved.SavedWell(
            name=well.name,
            uwi=well.uwi,
            depth=self.arrays(well.depth),
            depth_unit=well.depth_unit,
            curves=tuple(curves),
            header=well.header,
            sources=well.sources,
        )

    def _picks(self, picks: Picks) -> saved.SavedPicks:
        return saved.SavedPicks(
            well=picks.well,
            depth_unit=picks.depth_unit,
            top=self.arrays(picks.top),
            base=self.arrays(picks.base),
            label=self._values(picks.label),
        )

    def _values(self, values: Array) -> saved.SavedValues:
        if values.dtype != object:
            return saved.SavedValues(array=self.arrays(values))
        places, words = pd.factorize(values)
        return saved.SavedValues(array=self.arrays(places.astype(np.int32)), words=tuple(words))
