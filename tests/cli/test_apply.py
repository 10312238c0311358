import shutil

import lasio
import openpyxl
import pandas as pd
import pytest

from faciesqc.study.new_wells import by_well


@pytest.fixture
def uncored(field):
    return lasio.read(field / "Synthetic-4.las")


def save(las, path, name=None):
    if name is not None:
        las.well.WELL.value = name
    path.parent.mkdir(exist_ok=True)
    las.write(str(path), fmt="%.6f")


def test_a_well_is_predicted_exactly_as_in_the_study(command, run, field, tmp_path, predictions):
    command("apply", run / "project.fqc", field / "Synthetic-4.las", "--out", tmp_path)
    own = predictions(run).query("well == 'Synthetic-4'").reset_index(drop=True)
    pd.testing.assert_frame_equal(predictions(tmp_path), own)
    las = "las/Synthetic-4.las"
    assert (tmp_path / las).read_bytes() == (run / las).read_bytes()


def test_the_zone_is_an_input_for_new_wells_too(command, quick, field, tmp_path, predictions):
    project = quick("--zone-input", "--exclude-wells", "Synthetic-4") / "project.fqc"
    new = tmp_path / "new"
    save(lasio.read(field / "Synthetic-4.las"), new / "new.las", "New")
    tops = (field / "synthetic_tops.csv").read_text("utf-8").replace("Synthetic-4", "New")
    (new / "tops.csv").write_text(tops, "utf-8")
    command("apply", project, new, "--out", tmp_path)
    own = predictions(quick("--zone-input")).query("well == 'Synthetic-4'")
    assert (
        predictions(tmp_path).filter(like="p_").values.tolist()
        == own.filter(like="p_").values.tolist()
    )


def test_files_of_one_well_are_merged(command, run, field, tmp_path, predictions):
    for name, dropped in (("a", ["GR", "THOR", "URAN"]), ("z", ["POTA", "NPHI", "RHOB", "PEF"])):
        las = lasio.read(field / "Synthetic-4.las")
        for curve in dropped:
            las.delete_curve(curve)
        save(las, tmp_path / "new" / f"{name}.las")
    shutil.copy(field / "Synthetic-1.las", tmp_path / "new" / "m.las")
    command("apply", run / "project.fqc", tmp_path / "new", "--out", tmp_path)
    merged, own = (predictions(f).query("well == 'Synthetic-4'") for f in (tmp_path, run))
    assert merged.facies.tolist() == own.facies.tolist()


def test_bad_files_are_listed_and_the_rest_are_ranked(command, run, field, uncored, tmp_path):
    new = tmp_path / "new"
    save(uncored, new / "good.las", "=1+2")
    uncored["GR"], uncored["THOR"] = uncored["GR"] * 1000, uncored["THOR"] * 1000
    save(uncored, new / "odd.las", "../up")
    (new / "broken.las").write_text("~Version\n~Well\n")
    (new / "other.csv").write_text("well,depth,XYZ\nOther,1,2.5\nOther,2,3.5\n")
    result = command("apply", run / "project.fqc", new, "--out", tmp_path / "out", status=2)
    assert "broken.las" in result.stderr
    assert "other.csv: Other has none of the model's inputs" in result.stderr
    ranking = pd.read_csv(tmp_path / "out" / "wells.csv")
    assert ranking.Well.tolist() == ["../up", "'=1+2"]
    assert "GR" in ranking["Inputs absent"][0]
    assert {path.name for path in (tmp_path / "out" / "las").iterdir()} == {"up.las", "1_2.las"}


def test_unrelated_wells_of_one_name_stay_apart(command, run, field, tmp_path, predictions):
    (new := tmp_path / "new").mkdir()
    for k in (1, 2):
        table = lasio.read(field / f"Synthetic-{k}.las").df().assign(well="1")
        table.rename_axis("depth_ft").to_csv(new / f"file{k}.csv")
    command("apply", run / "project.fqc", new, "--out", tmp_path)
    assert predictions(tmp_path).well.value_counts().to_dict() == {"1": 300, "1 (file2)": 300}


def test_with_nothing_to_predict_nothing_is_written(command, run, field, tmp_path):
    core = field / "synthetic_core.csv"
    result = command("apply", run / "project.fqc", core, "--out", tmp_path, status=2)
    assert "holds no logs" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_project_gives_its_report_and_workbook(command, run, tmp_path):
    project = run / "project.fqc"
    command("report", project, "--out", tmp_path / "a.PDF")
    command("report", project, "--out", tmp_path / "a.xlsx")
    assert (tmp_path / "a.PDF").read_bytes().startswith(b"%PDF")
    assert "Scores" in openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames
    assert ".pdf or .xlsx" in command("report", project, "--out", "a.doc", status=2).stderr
    assert "inputs" in command("export", project, "intervals", "--out", project, status=2).stderr


def test_an_alias_reads_a_vendors_name_for_an_input(command, run, uncored, tmp_path, predictions):
    uncored.curves["THOR"].mnemonic = "XQ7"
    save(uncored, new := tmp_path / "new.las")
    command("apply", run / "project.fqc", new, "--alias", "XQ7=THOR", "--out", tmp_path)
    own = predictions(run).query("well == 'Synthetic-4'").reset_index(drop=True)
    pd.testing.assert_frame_equal(predictions(tmp_path), own)


@pytest.mark.parametrize(("line", "groups"), [("WN. North 7 :", 1), ("WELL. UNKNOWN :", 2)])
def test_files_are_grouped_by_the_name_that_the_reader_gives(tmp_path, line, groups):
    files = [(tmp_path / name, True) for name in ("a.las", "b.las")]
    for path, _ in files:
        path.write_text(f"~Version\nVERS. 2.0 :\n~Well\n{line}\n")
    assert len(by_well(files)) == groups
