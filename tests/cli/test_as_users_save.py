"""Whole runs on a synthetic table with the faults, names and extra columns that users bring."""

import json

import numpy as np
import pandas as pd
import pytest

FACIES = ["Sand", "Silt", "Shale"]


@pytest.fixture
def logs():
    rng = np.random.default_rng(0)
    code = rng.integers(3, size=100).repeat(8)
    noise = rng.normal(size=(3, 800))
    return pd.DataFrame(
        {
            "Well": np.repeat(["A-1", "A-2", "A-3", "A-4"], 200),
            "Depth (m)": np.tile(1500 + 0.25 * np.arange(200), 4),
            "GR": 50 + 25 * code + 15 * noise[0],
            "RHOB": 2.3 + 0.1 * code + 0.06 * noise[1],
            "ILD": 10 ** (1.2 - 0.45 * code + 0.3 * noise[2]),
            "Facies": np.array(FACIES)[code],
        }
    )


@pytest.fixture
def run_on(quick, tmp_path):
    def invoke(table, *options):
        table.to_csv(tmp_path / "logs.csv", index=False)
        return quick(*options, logs=[tmp_path / "logs.csv"])

    return invoke


def summary(folder):
    return json.loads((folder / "summary.json").read_text("utf-8"))


def test_blurred_copies_of_the_core_the_depth_and_the_place_are_no_inputs(logs, run_on):
    noise = np.random.default_rng(1).normal(0, 0.1, len(logs))
    more = logs.assign(
        QI=logs.Facies.map(FACIES.index) + noise, DD=logs["Depth (m)"] + 5 * noise, X_UTM=noise
    )
    assert summary(run_on(more))["scores"] == summary(run_on(logs))["scores"]


def test_one_well_in_another_unit_is_converted_and_marked(logs, run_on):
    clean = summary(run_on(logs))["scores"]
    logs.loc[logs.Well == "A-2", "ILD"] = np.log10(logs.ILD)
    found = summary(run_on(logs.rename(columns={"ILD": "ILD (ohm.m)"})))
    assert found["scores"] == pytest.approx(clean, abs=1e-4)
    assert [f["well"] for f in found["findings"] if f["kind"] == "out_of_range"] == ["A-2"]


def test_apply_says_why_it_blanked_a_curve(logs, run_on, command, tmp_path):
    project = run_on(logs) / "project.fqc"
    logs.assign(RHOB=logs.RHOB * 62.4).to_csv(tmp_path / "new.csv", index=False)
    command("apply", project, tmp_path / "new.csv", "--out", tmp_path / "new")
    assert pd.read_csv(tmp_path / "new/wells.csv").Findings.str.contains("RHOB are outside").all()


def test_awkward_names_keep_their_rows_and_their_columns(logs, run_on, predictions):
    names = {"Sand": "=1+2", "Silt": "#1", "A-1": "Well", "A-4": "Total"}
    table = predictions(run_on(logs.replace(names)))
    assert table.core.count() == len(logs)
    assert {f"p_{name}" for name in table.core} == set(table.columns[4:])


def test_our_las_files_train_again_beside_the_source_s_own_facies(logs, run_on, quick):
    first = run_on(logs)
    assert summary(quick(logs=[first / "las"]))["scores"] == pytest.approx(summary(first)["scores"])


def test_logs_in_a_folder_called_las_are_not_taken_for_results(field, command, tmp_path):
    (tmp_path / "las").mkdir()
    for k, path in enumerate(sorted(field.iterdir())):
        name = f"las/{k}.las" if path.suffix == ".las" else path.name
        (tmp_path / name).write_bytes(path.read_bytes())
    words = ["run", tmp_path, "--classifier", "bayes", "--no-report", "--out", tmp_path]
    assert command(*words).stdout == command(*words).stdout


def test_a_matrix_may_lack_its_corner_and_hold_an_ignored_facies(logs, run_on, tmp_path):
    path, scores = tmp_path / "matrix.csv", []
    for text in (
        ",Sand,Shale\nSand,6,3\nShale,1,8",
        "Sand,Silt,Shale\nSand,6,1,3\nSilt,1,8,1\nShale,1,1,8",
    ):
        path.write_text(text)
        options = "--matrix", path, "--ignore-facies", "silt", "--smoothing", "upward"
        scores.append(summary(run_on(logs, *options))["scores"])
    assert scores[0] == scores[1]


def test_refusals_come_before_the_work_and_in_plain_words(field, command, tmp_path):
    (tmp_path / "file").touch()
    message = command("run", field, "--out", tmp_path / "file" / "out", status=2).stderr
    assert "file is a file" in message and message.count("\n") == 1
    message = command("run", field, "--blind", "Z", "--out", tmp_path, status=2).stderr
    assert "faciesqc: There is no well Z." in message


def test_names_that_differ_in_case_are_two_wells_where_both_have_the_same_depths(logs, run_on):
    found = summary(run_on(logs.replace({"A-2": "a-1"})))
    assert list(found["wells"]) == ["A-1", "a-1", "A-3", "A-4"]
    assert found["scores"]["samples"] == len(logs)
    logs.loc[100:199, "Well"] = "a-1"
    assert list(summary(run_on(logs))["wells"]) == ["A-1", "A-2", "A-3", "A-4"]
