"""From files and folders to a field."""

import numpy as np
import pytest

from faciesqc.base.errors import InputError
from faciesqc.formats.las_writer import discrete_las_bytes, las_bytes
from faciesqc.formats.options import ReadOptions
from faciesqc.study.load import facies_curve_candidates, load, with_facies_curve
from faciesqc.study.preparation import Preparation
from faciesqc.study.prepare import prepare
from faciesqc.wells.legend import legend_for
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, Well

DEPTH = 1000 + np.arange(100) / 2
CODES = np.repeat([1.0, 2.0], 50)
PICKS = "Well,Top,Base,Facies\nA-1,1010,1020,Sand\nA-1,1020,1030,Shale\n"
BEDS = [(1010, 1020, "Sand"), (1020, 1030, "Shale")]


def las(name="A/1", seed=0, depth=DEPTH, unit="m", **curves):
    curves = {"GR": np.random.default_rng(seed).normal(60, 20, len(depth))} | curves
    return las_bytes(Well(name, depth, unit, tuple(Curve(*pair) for pair in curves.items())))


@pytest.fixture
def folder(tmp_path):
    def folder(**files):
        for name, content in files.items():
            path = tmp_path / ".".join(name.rsplit("_", 1))
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return folder


def messages(field, kind):
    return " ".join(finding.message for finding in field.findings if finding.kind == kind)


def test_each_file_of_a_folder_is_told_by_what_it_holds(folder):
    field = load(
        folder(
            a_las=las(),
            b_csv=PICKS,
            c_csv="Well,Formation,MD\na 1,Brent,1005\n",
            d_csv="Code,Name\nSAND,Clean sand\n",
            broken_las="~Version\n",
            empty_txt="",
            notes_txt="Logs from the archive, as sent.\nAsk for more, if needed.\n",
            heads_csv="Well,Operator,KB,Total depth\nA-1,Oil Co,25,3000\nB-1,Oil Co,26,3100\n",
            survey_csv="MD,INC,AZI\n0,0,0\n30,0.5,120.5\n60,1.5,121.5\n",
        )
    )
    assert ([well.name for well in field.wells], list(field.core[0])) == (["A/1"], BEDS)
    assert list(field.tops[0]) == [(1005, np.inf, "Brent")]
    assert (field.legend[0].code, field.legend[0].name) == ("Sand", "Clean sand")
    for name in ("broken", "empty", "notes", "heads", "survey"):
        assert name in messages(field, "skipped_file")


def test_faulty_core_stops_a_folder(folder):
    with pytest.raises(InputError, match="overlaps"):
        load(folder(a_las=las(), b_csv=PICKS.replace("1020,1030", "1015,1030")))


def test_picks_in_feet_are_converted_whether_or_not_they_say_so(folder):
    rows = "".join(f"A-1,{top / 0.3048},{base / 0.3048},{label}\n" for top, base, label in BEDS)
    for header in ("Well,Top (ft),Base (ft),Facies\n", "Well,Top,Base,Facies\n"):
        field = load(folder(a_las=las(), b_csv=header + rows))
        np.testing.assert_allclose(field.core[0].top, [1010, 1020])
        assert bool(messages(field, "unit")) == ("ft" not in header)


def test_one_file_is_in_one_unit_for_all_its_wells(folder):
    deep = np.arange(0, 4000, 10.0)
    rows = "Well,Zone,MD\nA-1,X,305\nA-1,Y,310\nA-1,Z,315\nB-1,X,304.8\n"
    field = load(folder(a_las=las(unit="ft"), b_las=las("B-1", 1, deep, "ft"), c_csv=rows))
    assert field.tops[1].top[0] == pytest.approx(1000)


def test_what_does_not_match_is_reported_with_its_rows(folder):
    rows = "A-1,2000,2001,Sand\nZ-9,1010,1011,Sand\nZ-8,1010,1011,Sand\n"
    field = load(folder(a_las=las(), b_csv=PICKS + rows))
    assert "row 4:" in messages(field, "picks_outside_logs")
    assert "rows 5 to 6: no logs were loaded for the wells Z-9, Z-8" in messages(
        field, "unmatched_well"
    )


def test_a_file_of_picks_may_name_its_well_in_its_own_name(folder):
    files = {
        "a_las": las(),
        "b_las": las("B-2", 1),
        "B-2 core_csv": "Top,Base,Facies\n1010,1020,Sand\n",
    }
    assert [picks.well for picks in load(folder(**files)).core] == ["B-2"]


def test_unrelated_wells_of_one_name_stay_apart_with_their_own_core(folder):
    field = load(
        folder(
            a_las=las("1", 0, FACIES=CODES), b_las=las("1", 1, FACIES=CODES[::-1]), c_las=las("", 2)
        )
    )
    assert [well.name for well in field.wells] == ["1 (a)", "1 (b)", "c"]
    assert [picks.label[0] for picks in field.core] == ["1", "2"]


def test_labels_take_their_commonest_spelling(folder):
    field = load(folder(a_las=las(), b_csv=PICKS + "A-1,1030,1031,SAND.\nA-1,1032,1033,Sand\n"))
    assert list(field.core[0].label) == ["Sand", "Shale", "Sand", "Sand"]


def test_a_discrete_file_wins_over_the_curve_that_samples_it(folder):
    beds = [(999, 1024.6, "1"), (1024.6, 1051, "2")]
    discrete = discrete_las_bytes(Picks.of("A/1", beds, "m"), legend_for(["1", "2"]))
    assert list(load(folder(a_las=las(Facies=CODES), b_las=discrete)).core[0]) == beds


def test_facies_in_a_second_file_at_another_step(folder):
    depth, codes = 1010.05 + np.arange(200) / 10, np.repeat([3.0, 4.0], 100)
    second = las_bytes(Well("A-1", depth, "m", (Curve("Lithology", codes),)))
    field = load(folder(a_las=las(), b_las=second))
    assert len(field.wells[0].depth) == 100
    np.testing.assert_allclose(
        [field.core[0].top, field.core[0].base], [[1010, 1020], [1020, 1030]]
    )


def test_a_table_of_picks_outranks_a_curve_unless_the_curve_is_named(folder):
    files = folder(a_las=las(LITH=CODES), b_csv=PICKS)
    assert list(load(files).core[0]) == BEDS
    assert "LITH" in messages(load(files), "unmatched_curve")
    assert list(load(files, options=ReadOptions(facies_curve="lith")).core[0].label) == ["1", "2"]
    with pytest.raises(InputError, match=r"GR has 100 different values.*continuous"):
        load(files, options=ReadOptions(facies_curve="GR"))


def test_picks_added_later_replace_older_ones_at_their_own_depths_only(folder):
    files = folder(
        a_las=las(), b_csv=PICKS, c_csv="Top,Base,Facies\n1005,1012,Coal\n1028,1035,Coal\n"
    )
    field = load([], picks=[files / "c.csv"], onto=load([files / "a.las", files / "b.csv"]))
    assert [pick[::2] for pick in field.core[0]] == [
        (1005, "Coal"),
        (1012, "Sand"),
        (1020, "Shale"),
        (1028, "Coal"),
    ]


def test_a_curve_is_made_the_core_after_loading(folder):
    field = load(folder(a_las=las(RT7=CODES, BS=np.full(100, 8.0), EMPTY=np.full(100, np.nan))))
    assert (field.core, facies_curve_candidates(field)) == ((), ["RT7"])
    field = with_facies_curve(field, "RT7")
    assert list(field.core[0]) == [(999.75, 1024.75, "1"), (1024.75, 1049.75, "2")]
    assert prepare(field, Preparation()).samples.curves == ("GR",)
    with pytest.raises(InputError, match="No well has the curve X"):
        with_facies_curve(field, "X")


def test_files_from_petrel_load_as_they_are(data):
    field = load(data / "west-siberia")
    samples = prepare(field, Preparation()).samples
    assert (samples.wells, samples.curves) == (("12", "13", "14"), ("GGKP", "NEU"))
    assert {*samples.facies} <= {entry.code for entry in field.legend if entry.name}


def test_a_workbook_of_one_cored_well_loads_as_it_is(data):
    samples = prepare(load(data / "real-files/PDB03_training_ready.xlsx"), Preparation()).samples
    assert (len(samples.curves), len(samples.facies), samples.scored.sum()) == (5, 6, 4928 - 44)
