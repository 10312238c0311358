"""The studies that are timed, as files. All are synthetic but FORCE and its noisy copies."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from fields import FIELDS
from scipy.ndimage import uniform_filter1d

from faciesqc.formats.las_writer import las_bytes
from faciesqc.study.demo import write_field
from faciesqc.wells.well import Curve, Well

STEP = 0.15  # m


def synthetic(
    folder: Path, data: Path, wells: int, samples: int, facies: int = 6, curves: int = 6
) -> None:
    """Beds of ten samples on average, blurred, with noise and an offset for each well."""
    random = np.random.default_rng(0)
    means = random.normal(size=(facies, curves))
    for number in range(wells):
        beds = np.cumsum(random.random(samples) < 0.1)
        core = random.integers(facies, size=beds[-1] + 1)[beds]
        x = uniform_filter1d(means[core] + 2 * random.normal(size=(samples, curves)), 4, axis=0)
        x = (10 + x + 0.2 * random.normal(size=curves)).round(4)
        logs = (Curve(f"LOG{k}", x[:, k]) for k in range(curves))
        depth = (1000 + STEP * np.arange(samples)).round(2)
        well = Well(f"Synthetic-{number}", depth, "m", (*logs, Curve("FACIES", core + 1.0)))
        (folder / f"{well.name}.las").write_bytes(las_bytes(well))


def force(folder: Path, data: Path, copies: int) -> None:
    """Copies get noise, or the audit would drop them. Their scores mean nothing."""
    field, random = FIELDS["FORCE"], np.random.default_rng(0)
    for k, well in enumerate(field.study(data).field.wells):
        for copy in range(copies):
            noisy = [
                replace(c, values=(c.values * random.normal(1, 0.08, len(c.values))).round(6))
                if copy and c.name in field.curves
                else c
                for c in well.curves
            ]
            twin = replace(well, name=f"W{k}-{copy}", uwi="", curves=tuple(noisy), header=())
            (folder / f"{twin.name}.las").write_bytes(las_bytes(twin))


SHAPES: dict[str, Callable[[Path, Path], None]] = {
    "Demo": lambda folder, data: write_field(folder),
    "FORCE": partial(force, copies=1),
    "10 x FORCE": partial(force, copies=10),
    "Million samples": partial(synthetic, wells=1, samples=1_000_000),
    "300 wells": partial(synthetic, wells=300, samples=300),
    "30 facies": partial(synthetic, wells=10, samples=3000, facies=30),
    "100 curves": partial(synthetic, wells=10, samples=3000, curves=100),
    "1,005 wells": partial(synthetic, wells=1005, samples=5000),
}

if __name__ == "__main__":
    shape, folder, data = sys.argv[1], *map(Path, sys.argv[2:])
    folder.mkdir(parents=True)
    SHAPES[shape](folder, data)
