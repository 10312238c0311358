"""What is written reads back the same, in our readers and in lasio."""

import io
from pathlib import Path

import lasio
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from faciesqc.formats.csv_writer import csv_bytes
from faciesqc.formats.digits import joined_rows, number_text
from faciesqc.formats.file_names import file_stems
from faciesqc.formats.las_writer import discrete_las_bytes, las_bytes
from faciesqc.formats.options import ReadOptions
from faciesqc.formats.reading import read_file
from faciesqc.wells.legend import legend_for
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, HeaderLine, Well

READINGS = st.one_of(
    st.just(np.nan),
    st.floats(-900, 1e20),
    st.floats(0, 1),
    st.floats(-900, 1e4).map(lambda value: round(value, 4)),
)
NAMES = st.sampled_from(
    ["007", "25_11", "15/9-F-1 C", "Blåbær Sør", "Северная-12", "A: B", "=1+1", "#3", 'a"b,c']
)
WORDS = st.sampled_from(["Sand", "Shaly sand", "NA", "1.10", "a,b;c", "=SUM(A1)", "-x", None])


@st.composite
def wells(draw):
    steps = draw(st.lists(st.sampled_from([0.1524, 0.1524, 0.5, 7]), min_size=2, max_size=12))
    depth = draw(st.floats(10, 9000)) + np.cumsum(steps)
    column = st.lists(READINGS, min_size=len(depth), max_size=len(depth)).map(np.array)
    curves = tuple(Curve(name, draw(column), "V/V") for name in ("GR", "X1"))
    return Well(draw(NAMES), depth, draw(st.sampled_from(["m", "ft", None])), curves)


def ours(raw, name="a.las", role=None):
    return read_file(raw, Path(name), ReadOptions(), role)


def by_lasio(raw):
    return lasio.read(io.StringIO(raw.decode()))


def numbers_of(well):
    return np.array([well.depth, *(curve.values for curve in well.curves)])


@given(wells())
def test_a_las_file_reads_back_exactly(well):
    contents = ours(raw := las_bytes(well))
    (back,) = contents.wells
    assert (back.name, back.depth_unit, contents.notes) == (well.name, well.depth_unit, [])
    np.testing.assert_array_equal(numbers_of(back), numbers_of(well))
    np.testing.assert_array_equal(by_lasio(raw).data.T, numbers_of(well))
    assert las_bytes(back) == las_bytes(ours(las_bytes(back)).wells[0])


@given(wells(), st.data())
def test_a_csv_file_reads_back_exactly(well, data):
    words = [
        "Sand",
        *data.draw(st.lists(WORDS, min_size=len(well.depth) - 1, max_size=len(well.depth) - 1)),
    ]
    columns = {"well": np.full(len(words), well.name, object), "depth": well.depth}
    columns |= {curve.name: curve.values for curve in well.curves} | {
        "core": np.array(words, object)
    }
    (back,) = ours(csv_bytes(columns, {}), "a.csv", "logs").wells
    assert (back.name, list(back.curves[-1].values)) == (well.name, words)
    np.testing.assert_array_equal(
        [back.depth, *(c.values for c in back.curves[:2])], numbers_of(well)
    )


@given(st.lists(st.floats(allow_infinity=False), min_size=1))
def test_numbers_are_written_so_that_python_reads_the_same(values):
    lines = joined_rows([number_text(np.array(values), "nan")], " ").split()
    np.testing.assert_array_equal(list(map(float, lines)), values)


@given(
    st.lists(
        st.tuples(st.integers(1, 99), st.sampled_from(["Sand", "Shale", "2", None])), min_size=1
    )
)
def test_a_discrete_file_reads_back_as_the_same_beds(beds):
    edges = 1500 + np.cumsum([0, 1, *(thickness / 8 for thickness, _ in beds)])
    labels = np.array(["Sand", *(label for _, label in beds)], object)
    picks = Picks.from_samples("A", (edges[:-1], edges[1:]), labels, "ft")
    raw = discrete_las_bytes(picks, legend_for(["2", "Sand", "Shale"]))
    assert list(ours(raw, role="picks").lists[0].picks) == list(picks)
    assert by_lasio(raw).well.STEP.value == 0


@pytest.mark.parametrize(
    ("depth", "step"), [([1, 1.5, 2, 2.5], 0.5), ([1, 1.5, 2, 9], 0), ([1], 0)]
)
def test_the_step_is_true(depth, step):
    well = Well("A", np.array(depth, float), None, (Curve("GR", np.zeros(len(depth))),))
    las = by_lasio(las_bytes(well))
    assert (las.well.STEP.value, las.well.STRT.unit, las["GR"][0]) == (step, "", 0)


def test_awkward_text_does_not_break_the_header():
    header = (
        HeaderLine("Well", "COMP", "", "Oil: & gas\n~A", "Company: owner"),
        HeaderLine("Parameter", "BHT", "deg C", "", "Blank"),
        HeaderLine("Other", "", "", "~A remark", ""),
    )
    words = Curve("Rock type", np.array(['5" sand', None, "x # y"], object))
    curves = (Curve("GR:1", np.ones(3), "gAPI", "Run: 1\n2"), words, Curve("DEPT", np.ones(3)))
    raw = las_bytes(Well("A", np.arange(3.0), "m", curves, header=header))
    (back,) = ours(raw).wells
    assert [c.name for c in back.curves] == ["GR_1", "Rock_type", "DEPT_"]
    assert list(back.curves[1].values) == ["5' sand", None, "x # y"]
    values = {line.mnemonic: line.value for line in back.header}
    assert (values["COMP"], values["BHT"]) == ("Oil: & gas ~A", "")
    assert by_lasio(raw).data.shape == (3, 4)


@given(st.lists(st.text(max_size=80) | st.sampled_from(["a/1", "A_1", "CON", ".."])))
def test_file_names_are_distinct_and_stay_in_their_folder(names):
    stems = file_stems(names)
    assert len({stem.casefold() for stem in stems}) == len(names)
    assert all(stem and not {*stem} & {*'./\\:*?"<>|'} and stem.lower() != "con" for stem in stems)
