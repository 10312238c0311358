"""From a project's manifest and arrays to a study. Nothing in the file is taken on trust."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from faciesqc.base import limits
from faciesqc.base.arrays import Array
from faciesqc.study import project_format as saved
from faciesqc.study.inputs import Inputs, uncored_samples, withheld
from faciesqc.study.model import Model
from faciesqc.study.prepare import Prepared
from faciesqc.study.results import Results
from faciesqc.study.study import Study
from faciesqc.study.training import training_from_arrays
from faciesqc.wells.field import Field
from faciesqc.wells.legend import legend_for
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, Well


def unpacked(manifest: saved.Manifest, array: Callable[[int], Array]) -> Study:
    """Raises ValueError or LookupError where the parts do not fit together."""
    unpacker = _Unpacker(array)
    fields = [unpacker.field(field) for field in manifest.fields]
    prepared = [unpacker.prepared(samples, fields[samples.field]) for samples in manifest.samples]
    models = [unpacker.model(model, prepared[model.samples]) for model in manifest.models]
    kept = tuple((entry.name, _results(entry, models[entry.model])) for entry in manifest.kept)
    _require(manifest.recipe.preparation == prepared[0].preparation, "the preparation")
    model = None if manifest.model is None else models[manifest.model]
    return Study(prepared[0], manifest.recipe, model, kept, manifest.tracks)


def _results(entry: saved.SavedResults, model: Model) -> Results:
    legend = legend_for(model.samples.facies, entry.recipe.styles)
    return Results(model, entry.recipe.smoothing, entry.recipe.target, legend)


def _require(sound: object, part: str) -> None:
    if not sound:
        raise ValueError(f"{part} does not fit the rest")


@dataclass(frozen=True)
class _Unpacker:
    array: Callable[[int], Array]

    def _typed(self, place: int, dtype: type, *shape: int) -> Array:
        """With no `shape`, a column of any length."""
        array = self.array(place)
        fits = array.shape == shape if shape else array.ndim == 1
        _require(array.dtype == dtype and fits, f"array {place}")
        return array

    def _values(self, values: saved.SavedValues, length: int) -> Array:
        if values.words is None:
            return self._typed(values.array, np.float64, length)
        return np.array([*values.words, None], object)[self._typed(values.array, np.int32, length)]

    def field(self, field: saved.SavedField) -> Field:
        names = {well.name for well in field.wells}
        _require(len(names) == len(field.wells), "the list of wells")
        _require({picks.well for picks in (*field.core, *field.tops)} <= names, "a list of picks")
        return Field(
            wells=tuple(map(self._well, field.wells)),
            core=tuple(map(self._picks, field.core)),
            tops=tuple(map(self._picks, field.tops)),
            legend=field.legend,
            facies_curves=field.facies_curves,
            sources=field.sources,
            findings=field.findings,
        )

    def _well(self, well: saved.SavedWell) -> Well:
        depth = self._typed(well.depth, np.float64)
        ascends = len(depth) and np.isfinite(depth).all() and (np.diff(depth) > 0).all()
        _require(ascends, f"the depth of {well.name}")
        curves = tuple(
            Curve(c.name, self._values(c.values, len(depth)), c.unit, c.description)
            for c in well.curves
        )
        return Well(well.name, depth, well.depth_unit, curves, well.uwi, well.header, well.sources)

    def _picks(self, picks: saved.SavedPicks) -> Picks:
        top = self._typed(picks.top, np.float64)
        base, label = (
            self._typed(picks.base, np.float64, len(top)),
            self._values(picks.label, len(top)),
        )
        named = all(isinstance(word, str) for word in label)
        _require(
            named and np.isfinite(top).all() and (base >= top).all(), f"a pick of {picks.well}"
        )
        return Picks(picks.well, top, base, label, picks.depth_unit)

    def prepared(self, samples: saved.SavedSamples, field: Field) -> Prepared:
        preparation, curves, facies = samples.preparation, samples.inputs.names, samples.facies
        wells = tuple(well for well in field.wells if well.name not in preparation.exclude_wells)
        rows = sum(len(well.depth) for well in wells)
        core = self._typed(samples.core, np.int16, rows)
        _require(samples.step > 0 and len(set(facies)) == len(facies) <= limits.FACIES, "a facies")
        _require(((core >= -1) & (core < len(facies))).all(), "the core")
        measured = replace(
            uncored_samples(wells, (), Inputs(curves=()), samples.step),
            joined=np.concatenate([np.empty(0, bool), *(well.joined for well in wells)]),
            curves=curves,
            x=self._typed(samples.x, np.float32, rows, len(curves)),
            facies=facies,
            core=core,
            blind=np.array([well.name in preparation.blind for well in wells], bool),
        )
        _require(not np.isinf(measured.x).any(), "an input")
        alien = self._typed(samples.withheld, np.bool_, len(wells), len(curves))
        return Prepared(
            field=field,
            preparation=preparation,
            wells=wells,
            inputs=samples.inputs,
            measured=withheld(measured, np.zeros_like(alien)),
            alien=alien,
            findings=samples.findings,
        )

    def model(self, model: saved.SavedModel, prepared: Prepared) -> Model:
        classifier, seed = model.recipe.classifier, model.recipe.seed
        arrays = {name: self.array(place) for name, place in model.training.items()}
        _require(prepared.samples.taught.any(), "the model")
        training = training_from_arrays(arrays, prepared.samples, classifier, seed)
        return Model(prepared, classifier, seed, training)
