"""Several files of one well, and unrelated wells of one name."""

import numpy as np
import pytest

from faciesqc.wells.derived import curve_in_units
from faciesqc.wells.merging import grouped, merged
from faciesqc.wells.well import Curve, HeaderLine, Well

RNG = np.random.default_rng(0)
DEPTH = np.arange(100.0)
GR, OTHER = RNG.normal(60, 20, (2, 100))


def part(file, name="Alpha-1", depth=DEPTH, unit="m", uwi="", field="", **curves):
    found = tuple(Curve(key, np.asarray(values)) for key, values in curves.items())
    header = (HeaderLine("Well", "FLD", "", field, ""),)
    return Well(name, np.asarray(depth, float), unit, found, uwi, header, (file,))


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ({"GR": GR}, {"name": "ALPHA 1", "RHOB": OTHER}, True),
        ({"GR": GR}, {"GR": OTHER, "depth": DEPTH + 100}, True),
        ({"GR": GR}, {"GR": 1.1 * GR + 3}, True),
        ({"GR": GR}, {"GR": OTHER}, False),
        ({"GR": GR, "uwi": "4200100001"}, {"RHOB": GR, "uwi": "4200100002"}, False),
        (
            {"GR": GR, "uwi": "42-001-00001"},
            {"RHOB": GR, "name": "Old name", "uwi": "4200100001"},
            True,
        ),
        ({"GR": GR, "uwi": "42-001-00001"}, {"RHOB": GR, "uwi": "42001000010000"}, True),
        ({"GR": GR, "field": "North"}, {"RHOB": GR, "field": "South"}, False),
        ({"GR": GR, "name": "1"}, {"GR": OTHER, "name": "1", "depth": DEPTH + 500}, False),
        ({"GR": GR, "name": "1"}, {"RHOB": OTHER, "name": "1"}, True),
        ({"GR": GR, "name": "1"}, {"GR": OTHER, "name": "1", "depth": DEPTH + 98}, True),
        ({"GR": GR, "name": "Well 1"}, {"GR": GR, "name": "WELL-1", "depth": DEPTH + 500}, False),
        ({"GR": GR, "name": ""}, {"RHOB": OTHER, "name": ""}, False),
        ({"GR": GR, "name": "25/1-11"}, {"RHOB": OTHER, "name": "25/11-1"}, False),
    ],
)
def test_which_files_are_of_one_well(one, other, same):
    assert len(grouped([part("a.las", **one), part("b.las", **other)])) == 2 - same


def test_a_file_in_feet_is_interpolated_onto_the_grid_and_no_gap_is_bridged():
    metres = np.r_[np.arange(10, 20, 1.5), np.arange(60, 70, 1.5)]
    well = merged([part("a", GR=GR), part("b", depth=metres / 0.3048, unit="ft", RT=metres * 1.5)])
    inside = ((DEPTH >= 10) & (DEPTH <= 19)) | ((DEPTH >= 60) & (DEPTH <= 69))
    np.testing.assert_array_equal(well.depth, DEPTH)
    np.testing.assert_allclose(well.curve("RT").values, np.where(inside, DEPTH * 1.5, np.nan))
    np.testing.assert_array_equal(well.curve("GR").values, GR)


def test_codes_and_words_are_never_interpolated():
    words = np.array(["a", "b", "a"], object)
    coded = part("b", depth=[10.2, 13.2, 16.2], CODE=[1.0, 9.0, 1.0], WORD=words)
    well = merged([part("a", GR=GR), coded])
    assert list(well.curve("CODE").values[11:17]) == [1, 9, 9, 9, 1, 1]
    assert "".join(well.curve("WORD").values[11:17]) == "abbbaa"


def test_a_deeper_run_extends_the_grid_in_the_unit_of_the_first():
    upper = part("a", NPHI=np.full(100, 0.2))
    well = merged([upper, part("b", depth=DEPTH[:50] + 90, NPHI=np.full(50, 30.0))])
    np.testing.assert_array_equal(well.depth, np.arange(140))
    np.testing.assert_allclose(well.curves[0].values, [0.2] * 100 + [0.3] * 40)


def test_runs_that_call_a_log_by_different_names_give_one_input():
    well = merged(
        [part("a", RHOB=np.full(100, 2.3)), part("b", depth=DEPTH + 100, RHOZ=np.full(100, 2500.0))]
    )
    np.testing.assert_allclose(curve_in_units(well, "RHOB").values, [2.3] * 100 + [2.5] * 100)
