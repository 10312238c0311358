"""Studies with little to learn from give a right result, or a message that names the cause."""

import json

import numpy as np
import pandas as pd
import pytest

CLASSIFIERS = ["auto", "trees", "knn", "bayes", "network"]


@pytest.fixture
def table():
    """Three wells in which GR alone tells sand from shale."""
    random = np.random.default_rng(0)
    shale = np.tile(np.arange(120) // 15 % 2, 3)
    return pd.DataFrame(
        {
            "well": np.repeat([*"ABC"], 120),
            "depth_m": np.tile(1000 + 0.25 * np.arange(120), 3),
            "GR": (40 + 70 * shale + random.normal(0, 6, 360)).round(2),
            "RHOB": random.normal(2.4, 0.05, 360).round(3),
            "facies": np.array(["Sand", "Shale"])[shale],
        }
    )


@pytest.fixture
def run(command, tmp_path):
    """Gives the summary or, where `status` is 2, the message."""

    def invoke(tables, *options, status=0):
        tables = tables if isinstance(tables, list) else [tables]
        paths = [tmp_path / f"{k}.csv" for k in range(len(tables))]
        for table, path in zip(tables, paths, strict=True):
            table.to_csv(path, index=False)
        result = command("run", *paths, "--out", tmp_path / "out", *options, status=status)
        return result.stderr if status else json.loads((tmp_path / "out/summary.json").read_bytes())

    return invoke


@pytest.mark.parametrize(
    ("spoil", "options", "cause"),
    [
        (lambda t: t.drop(columns="facies"), [], "no core facies"),
        (lambda t: t.assign(facies="Sand"), [], "only the facies Sand"),
        (lambda t: t.assign(facies=t.facies.where(t.index % 75 == 20)), [], "are the least"),
        (lambda t: t, ["--ignore-facies", "Sand,Shale"], "every facies is ignored"),
        (lambda t: t, ["--blind", "A,B,C"], "Every cored well is blind"),
        (lambda t: t, ["--exclude-wells", "A,B,C"], "Every well is excluded"),
        (lambda t: t, ["--facies-curve", "GR"], "continuous"),
        (lambda t: t.assign(GR=np.nan), ["--curves", "GR"], "GR"),
        (lambda t: t.assign(GR=50.5, RHOB=2.3), [], "No curve is an input"),
    ],
)
def test_the_cause_is_named(run, table, spoil, options, cause):
    assert cause in run(spoil(table), *options, status=2)


def test_core_that_misses_the_logs_is_told_with_both_depths(run, table):
    picks = pd.DataFrame({"well": "A", "top": [10, 20], "base": [20, 30], "facies": [*"XY"]})
    message = run([table.drop(columns="facies"), picks], status=2)
    assert "from 10 to 30" in message
    assert "from 1000 to 1029.75" in message


def test_a_matrix_row_of_zeros_is_refused(run, table, tmp_path):
    (tmp_path / "matrix").write_text(",Sand,Shale\nSand,0,0\nShale,0.1,0.9\n")
    assert "row Sand is all zeros" in run(table, "--matrix", tmp_path / "matrix", status=2)


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_a_lone_sample_and_useless_curves_do_no_harm(run, table, classifier):
    table.loc[7, "facies"] = "Coal"
    table = table.assign(PEF=3.0, NPHI=np.where(table.well == "A", table.RHOB / 10, np.nan))
    summary = run(table, "--curves", "GR,PEF,NPHI", "--classifier", classifier, "--no-report")
    assert summary["scores"]["accuracy"] > 0.97
    assert "unseen_facies" in {finding["kind"] for finding in summary["findings"]}


def test_a_well_in_feet_at_another_step_is_predicted_as_well(run, table):
    feet = table[table.well == "C"][::2].rename(columns={"depth_m": "depth_ft"})
    feet = feet.assign(depth_ft=feet.depth_ft / 0.3048, RHOB=feet.RHOB * 1000)
    summary = run([table[table.well != "C"], feet])
    assert summary["wells"]["C"]["scores"]["samples"] == 60
    assert summary["wells"]["C"]["scores"]["accuracy"] > 0.95
    assert "out_of_range" not in {finding["kind"] for finding in summary["findings"]}


def test_one_cored_well_is_tested_in_blocks_and_says_so(run, table):
    summary = run(table.assign(facies=table.facies.where(table.well == "A")))
    assert "depth blocks" in summary["blind_test"]
    assert summary["scores"]["accuracy"] > 0.9
    assert "Fit for use:" not in summary["verdict"]["headline"]


def test_logs_of_noise_do_not_pass(run, table):
    assert run(table, "--curves", "RHOB", "--no-report")["verdict"]["grade"] != "pass"


def test_a_well_of_one_sample_is_predicted(run, table, tmp_path, predictions):
    run(pd.concat([table, table[20:21].assign(well="D", facies=None)]))
    assert predictions(tmp_path / "out").query("well == 'D'").facies.tolist() == ["Shale"]
