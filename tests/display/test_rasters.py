from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from faciesqc.display.beds import Beds
from faciesqc.display.column import Column
from faciesqc.display.layout import Scale, Track
from faciesqc.display.patterns import pattern_tile
from faciesqc.display.raster import column_fill, column_image
from faciesqc.display.readings import number, reading
from faciesqc.display.series import Probabilities, Trace
from faciesqc.wells.legend import Facies, Pattern
from faciesqc.wells.well import Well

RED, BLUE, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]
LEGEND = (
    Facies(code="r", name="Red", colour="#ff0000"),
    Facies(code="b", name="Blue", colour="#0000ff"),
)
WELL = Well("W", np.arange(10_000.0), "m", ())
EDGES = np.linspace(-0.5, 9999.5, 101)


def column(kind, **content):
    return Column(0, Track.of(kind), "Title", LEGEND, **content)


def test_beds_end_halfway_between_samples_and_at_gaps():
    well = Well("W", np.array([0.0, 1, 2, 3, 10, 11, 12]), "m", ())
    beds = Beds.from_samples(well, np.array([0, 0, 1, 1, 1, -1, 0]))
    assert list(beds) == [(-0.5, 1.5, 0), (1.5, 3.5, 1), (9.5, 10.5, 1), (11.5, 12.5, 0)]


@given(st.integers(0, 9999))
def test_a_bed_and_a_flag_of_one_sample_survive(place):
    codes = (np.arange(10_000) == place).astype(int)
    image = column_image(column("core", facies=Beds.from_samples(WELL, codes)), EDGES, 20)
    assert np.flatnonzero((image == BLUE).all(axis=2).any(axis=1)).tolist() == [place // 100]
    flags = column_image(column("mismatch", flags=Beds.from_flags(WELL, codes == 1)), EDGES, 4)
    assert np.flatnonzero(flags[:, 0, 3]).tolist() == [place // 100]


def test_thick_beds_fill_their_rows_and_uncored_rows_are_clear():
    codes = np.repeat([0, 1, -1], [3030, 3970, 3000])
    image = column_image(column("core", facies=Beds.from_samples(WELL, codes)), EDGES, 20)
    expected = np.repeat([RED, BLUE, CLEAR], [30, 40, 30], axis=0)
    assert (image == expected[:, None]).all()


def test_unused_core_is_faded_and_says_so():
    core = column(
        "core", facies=Beds.from_intervals([(0, 9999)]), unused=Beds.from_intervals([(2000, 2999)])
    )
    faded = (column_image(core, EDGES, 20)[..., 3] < 255).any(axis=1)
    assert np.flatnonzero(faded).tolist() == list(range(20, 30))
    assert (reading(core, 10), reading(core, 2500)) == ("Title: Red", "Title: Red (not in use)")


def test_probabilities_stack_from_the_left_in_the_legends_colours():
    stack = Probabilities(WELL, np.tile([0.3, 0.7], (10_000, 1)), np.array([1, 0]))
    made = column("probabilities", probabilities=stack)
    assert (column_image(made, EDGES, 10) == [BLUE] * 3 + [RED] * 7).all()
    assert reading(made, 5) == "Red 70%, Blue 30%"


def test_crossover_lies_between_the_curves_and_is_yellow_where_density_is_left_of_neutron():
    scales = Scale(curve="N", left=0.45, right=-0.15), Scale(curve="D", left=1.95, right=2.95)
    logs = np.repeat([0.09, 0.33], 5000), np.repeat([2.15, 2.55], 5000)
    curves = tuple((s, Trace(WELL, v, s.curve)) for s, v in zip(scales, logs, strict=True))
    made = Column(0, Track.of("curves", scales, "crossover"), "", curves=curves)
    left, right, _ = column_fill(made, EDGES)
    np.testing.assert_allclose([left, right], np.repeat([[0.2], [0.6]], 100, axis=1))
    image = column_image(made, EDGES, 10).astype(int)
    assert (image[0, :, 3] > 0).tolist() == [False] * 2 + [True] * 4 + [False] * 4
    yellowness = image[:, 3, 0] - image[:, 3, 2]
    assert yellowness[0] > 100 > yellowness[-1]


@pytest.mark.parametrize("size", [12, 30])
def test_each_pattern_has_an_ornament_of_its_own(size):
    tiles = {name: pattern_tile(name, size) for name in get_args(Pattern)}
    assert len({tile.tobytes() for tile in tiles.values()}) == len(tiles)
    assert not tiles.pop("none").any()
    assert all(0.05 < tile.mean() < 0.35 for tile in tiles.values())


def test_readings_have_a_logs_precision():
    values = 0.23456, 2.65432, 87.654, 12345.6, np.nan
    assert list(map(number, values)) == ["0.235", "2.654", "87.65", "12346", "–"]


def test_a_flag_is_as_wide_as_its_share_of_the_row():
    flags = Beds.from_intervals([(0, 1), (1.1, 1.4), (1.6, 1.9), (3.5, 3.501)])
    pixels = column_image(column("mismatch", flags=flags), np.arange(5.0), 10)
    assert (pixels[..., 3] > 0).sum(axis=1).tolist() == [10, 6, 0, 3]
