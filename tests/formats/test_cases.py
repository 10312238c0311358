"""The small awkward files, through `faciesqc inspect`, against their expected readings."""

import json
from pathlib import Path

import pytest

from faciesqc.base.errors import InputError
from faciesqc.cli.inspect import inspect

FOLDER = Path(__file__).parent / "cases"
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))
CAUSES = {
    "blank-cells.las": "line 16: the row has 2 values, but 3",
    "depth-unit-conflict.las": "M in ~Well but F in ~Curve",
    "fewer-columns.las": "3 values, but 4 curves",
    "lidar.las": "lidar",
    "no-data-marker.las": "no ~A data section",
    "picks-overlap.csv": "row 3: .* overlaps",
    "run-on-digits.las": "line 16: two numbers run together",
}


@pytest.fixture
def inspected(capsys):
    def inspected(path, picks=False, **options):
        inspect(path, picks, True, **options)
        return json.loads(capsys.readouterr().out)

    return inspected


@pytest.mark.parametrize("name", sorted(CASES.keys() - CAUSES))
def test_a_case_is_read_as_expected(inspected, name):
    case = CASES[name]
    shown = inspected(FOLDER / name, "picks" in case)
    well = shown["wells"][0]
    well |= {"well": well["name"], "intervals": well["picks"]}
    wanted = case.get("picks") or case["logs"]
    assert {key: well[key] for key in wanted} == wanted
    assert shown["notes"] or not case.get("note")


@pytest.mark.parametrize("name", CAUSES)
def test_a_case_is_refused_with_its_cause(inspected, name):
    with pytest.raises(InputError, match=f"{name}.*{CAUSES[name]}"):
        inspected(FOLDER / name, "refused_picks" in CASES[name])


def test_options_settle_what_a_file_leaves_open(inspected):
    shown = inspected(FOLDER / "depth-unit-conflict.las", depth_unit="ft")
    assert shown["wells"][0]["depth_unit"] == "ft"
    shown = inspected(FOLDER / "utf8-norwegian.las", encoding="cp1252")
    assert shown["wells"][0]["name"].startswith("BlÃ¥")


def test_the_plain_view_lists_curves_and_repairs(capsys):
    inspect(FOLDER / "null-undeclared.las", False, False)
    shown = capsys.readouterr().out
    assert all(word in shown for word in ("TEST-1", "RHOB", "102.4", "-9999"))


def test_a_dlis_file_gives_its_frames_by_depth(inspected, data):
    frames = inspected(next((data / "real-files").glob("*.DLIS")))["wells"]
    assert [(frame["name"], frame["depth_unit"]) for frame in frames] == [("206/05a-3", "ft")] * 2
    assert frames[0]["depth"][0] == pytest.approx(852606 / 120)  # it is in tenths of an inch


def test_public_files_are_read_as_expected(inspected, data):
    folder = data / "real-files"
    for name, case in json.loads((folder / "expected.json").read_text("utf-8")).items():
        wells = inspected(folder / name, "picks" in case)["wells"]
        if "picks" in case:
            tops = [[top, label] for well in wells for top, _, label in well["picks"]]
            assert case["picks"]["includes"] in tops, name
            continue
        depth, wanted = wells[0]["depth"], case["logs"]
        values = [abs(v) for c in wells[0]["curves"].values() for v in c if isinstance(v, float)]
        found = {"rows": len(depth), "top": depth[0], "base": depth[-1], "well": wells[0]["name"]}
        found |= {"readings": len(values), "total": sum(values)}
        assert {key: found[key] for key in wanted} == pytest.approx(wanted), name
