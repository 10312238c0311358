"""A synthetic field in the image of the Dakota section in Bohling's lecture.

The facies, the six logs and the transition matrix are his. Every number in the files is made up.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.ndimage import gaussian_filter1d

from faciesqc.base.arrays import Floats, Ints
from faciesqc.base.atomic import staged
from faciesqc.formats.csv_writer import csv_bytes
from faciesqc.formats.las_writer import las_bytes
from faciesqc.study.load import load
from faciesqc.study.study import Study
from faciesqc.wells.derived import FLUID_ABSORPTION, FLUID_DENSITY
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, HeaderLine, Well, sample_edges

FACIES = ("Marine", "Paralic", "Floodplain", "Channel", "Splay", "Paleosol")
COLOURS = ("#0072b2", "#56b4e9", "#009e73", "#f0e442", "#e69f00", "#cc79a7")
ZONES = ("Upper Dakota", "Middle Dakota", "Lower Dakota")
INPUTS = ("THOR", "URAN", "POTA", "NPHI", "RHOMAA", "UMAA")
STEP = 0.5  # ft

MATRIX = np.array(
    [
        [0.99, 0.00, 0.00, 0.00, 0.00, 0.01],
        [0.01, 0.98, 0.01, 0.01, 0.00, 0.00],
        [0.00, 0.01, 0.96, 0.01, 0.00, 0.01],
        [0.00, 0.00, 0.01, 0.97, 0.01, 0.01],
        [0.00, 0.00, 0.03, 0.00, 0.97, 0.00],
        [0.00, 0.03, 0.03, 0.00, 0.00, 0.94],
    ]
)
"""As printed: rows are the facies below, at half-foot steps. Two rows do not sum to one."""

# Per facies: Th (ppm), U (ppm), K (%), porosity, clay-bound water, grain density, grain U.
_ROCK = np.array(
    [
        [11.5, 4.6, 2.00, 0.16, 0.19, 2.70, 9.2],
        [8.0, 3.0, 1.25, 0.23, 0.09, 2.66, 6.8],
        [13.0, 3.5, 1.55, 0.17, 0.16, 2.67, 7.6],
        [4.5, 1.8, 0.70, 0.29, 0.01, 2.65, 5.5],
        [9.5, 2.8, 1.20, 0.22, 0.10, 2.66, 6.5],
        [15.5, 3.6, 1.20, 0.16, 0.19, 2.70, 8.2],
    ]
)
_SPREAD = np.array([2.0, 0.75, 0.28, 0.022, 0.03, 0.02, 0.75])
# How much each property follows the clay content, which ties the logs' noise together.
_WITH_CLAY = np.array([0.8, 0.5, 0.7, -0.7, 0.9, 0.2, 0.5])


def write_field(folder: Path, cored: int = 5, samples: int = 900, seed: int = 0) -> None:
    """LAS files of `cored` wells and an uncored one, with core, tops and a legend as CSV."""
    random = np.random.default_rng(seed)
    core, tops = [], []
    with staged(folder) as staging:
        for number in range(1, cored + 2):
            name = f"Synthetic-{number}"
            depth = 100.0 + random.integers(0, 120) + STEP * np.arange(samples)
            facies = _succession(samples, random)
            staging.write(folder / f"{name}.las", las_bytes(_well(name, depth, facies, random)))
            thirds = np.array([0, *random.normal([1, 2], 0.1)]) / 3
            breaks = depth[(thirds * samples).astype(int)]
            tops += [(name, top, zone) for top, zone in zip(breaks, ZONES, strict=True)]
            if number <= cored:
                labels = np.array(FACIES, object)[facies]
                picks = Picks.from_samples(name, sample_edges(depth), labels, "ft")
                core += [(name, *pick) for pick in picks]
        tables: dict[str, tuple[tuple[str, ...], Sequence[tuple[object, ...]]]] = {
            "core": (("well", "top_ft", "base_ft", "facies"), core),
            "tops": (("well", "top_ft", "zone"), tops),
            "legend": (("code", "name", "colour"), list(zip(FACIES, FACIES, COLOURS, strict=True))),
        }
        for stem, (header, rows) in tables.items():
            columns = {
                title: np.array(cells, object if isinstance(cells[0], str) else float)
                for title, cells in zip(header, zip(*rows, strict=True), strict=True)
            }
            staging.write(folder / f"synthetic_{stem}.csv", csv_bytes(columns, {}))


def demo_study(folder: str | Path) -> Study:
    """Write the synthetic field to `folder` and read it back, ready to train."""
    write_field(Path(folder))
    return Study().with_field(load([folder])).prepare(curves=INPUTS)


def _succession(samples: int, random: np.random.Generator) -> Ints:
    """A Markov chain from the deepest sample up, returned from the top down."""
    cumulative = np.cumsum(MATRIX / MATRIX.sum(axis=1, keepdims=True), axis=1)[:, :-1]
    chain = [FACIES.index("Channel")]
    for draw in random.random(samples - 1):
        chain.append(int((cumulative[chain[-1]] <= draw).sum()))
    return np.array(chain[::-1])


def _well(name: str, depth: Floats, facies: Ints, random: np.random.Generator) -> Well:
    def noise(length: float) -> Floats:
        """Unit noise, correlated over `length` samples."""
        smooth = gaussian_filter1d(random.normal(size=len(depth)), length)
        return smooth / smooth.std()

    bed = np.cumsum(np.diff(facies, prepend=-1) != 0)
    clay = 0.75 * noise(4) + 0.65 * random.normal(size=bed[-1] + 1)[bed]
    own = np.column_stack([noise(3) for _ in _SPREAD])
    well_offset = 0.45 * random.normal(size=len(_SPREAD))
    rock = _ROCK[facies] + _SPREAD * (clay[:, None] * _WITH_CLAY + 0.75 * own + well_offset)
    thorium, uranium, potassium, porosity, bound, grain, absorption = np.maximum(rock, 0.005).T
    density = porosity * FLUID_DENSITY + (1 - porosity) * grain
    pe = (porosity * FLUID_ABSORPTION + (1 - porosity) * absorption) * 1.0704 / (density + 0.1883)
    tools = [
        ("GR", "gAPI", 4 * thorium + 8 * uranium + 16 * potassium, 3.0, "Gamma ray"),
        ("THOR", "ppm", thorium, 0.7, "Thorium"),
        ("URAN", "ppm", uranium, 0.3, "Uranium"),
        ("POTA", "%", potassium, 0.08, "Potassium"),
        ("NPHI", "v/v", porosity + bound - 0.02, 0.008, "Neutron porosity, limestone units"),
        ("RHOB", "g/cm3", density, 0.008, "Bulk density"),
        ("PEF", "b/e", pe, 0.06, "Photoelectric factor"),
        ("CALI", "in", 8 + 4 * bound * np.abs(noise(6)), 0.03, "Caliper"),
    ]
    # A tool averages over about two feet of rock, and counts with some scatter.
    curves = tuple(
        Curve(
            mnemonic,
            np.abs(gaussian_filter1d(true, 1.5) + scatter * noise(0.7)).round(4),
            unit,
            title,
        )
        for mnemonic, unit, true, scatter, title in tools
    )
    header = (HeaderLine("Well", "FLD", "", "Synthetic: not a real field", "Field"),)
    return Well(name, depth, "ft", curves, header=header)
