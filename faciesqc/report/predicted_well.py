"""One well's prediction, as rows of predictions.csv and as a LAS file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from faciesqc.base.arrays import Array, Ints
from faciesqc.formats.csv_writer import csv_bytes, guarded
from faciesqc.formats.las_writer import las_bytes, las_codes
from faciesqc.wells.legend import Legend
from faciesqc.wells.samples import Prediction
from faciesqc.wells.well import Curve, Well

DECIMALS = 7  # all that a probability has, so that the scores can be recomputed from the files


@dataclass(frozen=True, eq=False)
class PredictedWell:
    well: Well
    legend: Legend
    core: Ints  # places in `legend`, or -1
    prediction: Prediction
    out_of_range: Ints  # places in `inputs`, or -1
    inputs: Sequence[str]

    def csv(self, header: bool) -> bytes:
        codes = np.array([*(entry.code for entry in self.legend), None], object)
        # Spelt as in the cells, so that a script finds each facies' column.
        names = [f"p_{guarded(entry.code)}" for entry in self.legend]
        columns: dict[str, Array] = {
            "well": np.full(len(self.core), self.well.name, object),
            "depth": self.well.depth,
            "core": codes[self.core],
            "facies": codes[self.prediction.calls],
            **dict(zip(names, self.prediction.probabilities.T, strict=True)),
        }
        return csv_bytes(columns, dict.fromkeys(names, DECIMALS), header)

    def las(self) -> bytes:
        added = self._curves()
        ours = {curve.name for curve in added}
        # A file that we wrote may be predicted again. The usual names go to the new curves.
        source = (
            replace(curve, name=f"{curve.name}_OLD") if curve.name.upper() in ours else curve
            for curve in self.well.curves
        )
        return las_bytes(replace(self.well, curves=(*source, *added)), self.legend)

    def _curves(self) -> list[Curve]:
        codes, calls = las_codes(self.legend), self.prediction.calls
        numbered = np.array([*codes, np.nan])
        shares = self.prediction.probabilities.astype(float).round(DECIMALS)
        inputs = ", ".join(f"{k} {name}" for k, name in enumerate(self.inputs, 1))
        curves = [Curve("FACIES_PRED", numbered[calls], "", "Predicted facies")]
        if (self.core >= 0).any():
            curves.append(Curve("FACIES_CORE", numbered[self.core], "", "Core facies"))
        curves += [
            Curve(f"P_{code}", column, "", f"Probability of {entry.name}")
            for code, entry, column in zip(codes, self.legend, shares.T, strict=True)
        ]
        flag = np.where((calls >= 0) | (self.out_of_range >= 0), self.out_of_range + 1.0, np.nan)
        return [
            *curves,
            Curve("P_CALL", shares[np.arange(len(calls)), calls], "", "Probability of FACIES_PRED"),
            Curve("OUT_OF_RANGE", flag, "", f"Input outside the training range; 0 none, {inputs}"),
        ]
