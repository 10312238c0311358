"""The three public data sets, as studies that are ready to train. docs/accuracy.md credits them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from faciesqc.formats.options import ReadOptions
from faciesqc.study.load import load
from faciesqc.study.study import Study


@dataclass(frozen=True)
class PublicField:
    logs: str  # a pattern, within the data folder
    curves: tuple[str, ...]
    picks: tuple[str, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    preparation: dict[str, Any] = field(default_factory=dict)

    def paths(self, data: Path) -> list[Path]:
        if paths := sorted(data.glob(self.logs)):
            return paths
        raise SystemExit(f"There is no {data / self.logs}. See docs/accuracy.md for the data.")

    def study(self, data: Path) -> Study:
        picks = [data / name for name in self.picks]
        wells = load(self.paths(data), picks=picks, options=ReadOptions(**self.options))
        return Study().with_field(wells).prepare(curves=self.curves, **self.preparation)


FIELDS = {
    "Hugoton": PublicField(
        logs="hugoton/facies_vectors.csv",
        curves=("GR", "ILD_log10", "DeltaPHI", "PHIND", "PE", "NM_M", "RELPOS"),
        options={"facies_curve": "Facies", "depth_unit": "ft"},
        preparation={"exclude_wells": ["Recruit F9"]},
    ),
    "Q204": PublicField(
        logs="q204/*.las",
        curves=("GR", "DENS", "NEUT", "PEF", "DTC", "RDEP"),
        picks=("q204/core_lithology.csv",),
        preparation={"ignore_facies": ["nc", "bs"]},
    ),
    "FORCE": PublicField(
        logs="force/*.las",
        curves=("GR", "RHOB", "NPHI", "DTC", "RDEP", "RMED", "PEF", "CALI"),
        options={"facies_curve": "FORCE_2020_LITHOFACIES_LITHOLOGY"},
    ),
}
