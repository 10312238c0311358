import json
import shutil
import subprocess
import sys

import lasio
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, log_loss

import faciesqc


def summary(folder):
    return json.loads((folder / "summary.json").read_text("utf-8"))


def test_the_summary_agrees_with_scores_recomputed_from_the_predictions(run, predictions):
    table = predictions(run).dropna(subset=["core", "facies"])
    shares = table.filter(like="p_").rename(columns=lambda name: name[2:]).sort_index(axis=1)
    truth = pd.get_dummies(table.core)[shares.columns]
    gaps = (shares - truth).melt().assign(bin=(shares.melt().value * 10).clip(0, 9).astype(int))
    assert summary(run)["scores"] | {"bed_ratio": 0} == pytest.approx(
        {
            "samples": 900,
            "accuracy": accuracy_score(table.core, table.facies),
            "log_loss": log_loss(
                table.core, shares.clip(1e-6).div(shares.clip(1e-6).sum(axis=1), axis=0)
            ),
            "closeness": shares[truth].mean().mean(),
            "fairness_error": gaps.groupby(["variable", "bin"]).value.sum().abs().sum() / 1800,
            "bed_ratio": 0,
        },
        abs=1e-4,
    )


def test_a_run_writes_the_promised_files_and_nothing_else(run, predictions):
    names = {"predictions.csv", "summary.json", "las", "project.fqc", "report.pdf"}
    assert {path.name for path in run.iterdir()} == names
    table = predictions(run)
    assert list(table.columns[:4]) == ["well", "depth", "core", "facies"]
    assert table.groupby("well").core.count().tolist() == [300, 300, 300, 0]
    assert all({"kind", "well", "message"} <= set(found) for found in summary(run)["findings"])


def test_the_las_files_keep_the_source_and_agree_with_the_predictions(run, field, predictions):
    source, written = (lasio.read(folder / "Synthetic-2.las") for folder in (field, run / "las"))
    for curve in source.curves:
        np.testing.assert_array_equal(written[curve.mnemonic], curve.data)
    own = predictions(run).query("well == 'Synthetic-2'")
    legend = {int(p.mnemonic.split("_")[1]): p.value for p in written.params}
    assert [legend[code] for code in written["FACIES_PRED"]] == own.facies.tolist()
    assert [legend[code] for code in written["FACIES_CORE"]] == own.core.tolist()
    for code, name in legend.items():
        np.testing.assert_allclose(written[f"P_{code}"], own[f"p_{name}"], atol=1e-12)


def test_the_api_gives_the_command_lines_numbers(run, field, tmp_path):
    faciesqc.write_predictions(faciesqc.load(field).train(), tmp_path / "own.csv")
    assert (tmp_path / "own.csv").read_bytes() == (run / "predictions.csv").read_bytes()


def test_falsifying_a_blind_wells_picks_leaves_its_probabilities(
    quick, field, tmp_path, predictions
):
    forged = shutil.copytree(field, tmp_path / "forged")
    core = pd.read_csv(forged / "synthetic_core.csv")
    own = core.well == "Synthetic-1"
    core.loc[own, "facies"] = core.facies[own].to_numpy()[::-1]
    core.to_csv(forged / "synthetic_core.csv", index=False)
    true, false = (predictions(quick("--blind", "synthetic-1", logs=[f])) for f in (field, forged))
    assert (true.core != false.core)[:300].any()
    pd.testing.assert_frame_equal(true.drop(columns="core"), false.drop(columns="core"))


def test_a_recipe_repeats_a_result(command, quick, field, tmp_path):
    first = quick(
        *("--curves", "GR,RHOB,NPHI", "--lump", "Splay=Channel", "--shift", "Synthetic-2=1.5"),
        *("--set", "bandwidth=2", "--strength", "0.4", "--normalise", "GR", "--seed", "3"),
        *("--target", "declustered", "--exclude-wells", "Synthetic-4"),
    )
    command("export", first / "project.fqc", "recipe", "--out", tmp_path / "recipe.json")
    recipe = json.loads((tmp_path / "recipe.json").read_text("utf-8"))
    assert (recipe["classifier"]["bandwidth"], recipe["seed"]) == (2, 3)
    command("run", field, "--recipe", tmp_path / "recipe.json", "--no-report", "--out", tmp_path)
    for name in ("predictions.csv", "summary.json"):
        assert (tmp_path / name).read_bytes() == (first / name).read_bytes()
    assert b"Splay" not in (first / "predictions.csv").read_bytes()


def test_a_matrix_file_forbids_a_contact(command, quick, tmp_path, predictions):
    def contacts(folder):
        table = predictions(folder)
        pairs = pd.DataFrame(
            {"above": table.facies, "below": table.groupby("well").facies.shift(-1)}
        )
        return pairs[pairs.above != pairs.below].value_counts()

    usual = quick()
    above, below = contacts(usual).idxmax()
    command("export", usual / "project.fqc", "matrix", "--out", tmp_path / "matrix.csv")
    matrix = pd.read_csv(tmp_path / "matrix.csv", index_col=0)
    matrix.loc[below, above] = 0
    matrix.to_csv(tmp_path / "matrix.csv", sep=";", decimal=",")
    edited = quick("--matrix", tmp_path / "matrix.csv")
    assert (above, below) not in contacts(edited)
    assert summary(edited)["hand_edits"] == ["the transition matrix"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--curves", "GR,NOPE"], "NOPE"),
        (["--blind", "Synthetic-9"], "no well Synthetic-9"),
        (["--classifier", "forest"], "knn"),
        (["--classifier", "knn", "--set", "kk=3"], "no setting kk"),
        (["--classifier", "knn", "--set", "k=0"], "k:"),
        (["--strength", "2"], "strength"),
        (["--facies-curve", "GR"], "continuous"),
        (["--picks", "absent.csv"], "absent.csv"),
        (["--matrix", "absent.csv"], "absent.csv"),
        (["--recipe", "absent.json"], "absent.json"),
        (["--shift", "Synthetic-1=far"], "amount"),
        (["--depths", "5000", "6000"], "depths in use"),
    ],
)
def test_refused_input_gets_its_cause_and_writes_nothing(command, field, tmp_path, options, cause):
    result = command("run", field, "--out", tmp_path / "out", *options, status=2)
    assert cause in result.stderr.splitlines()[-1]
    assert not result.stdout
    assert not list(tmp_path.iterdir())


def test_no_input_is_replaced(command, run, tmp_path):
    out = shutil.copytree(run, tmp_path / "out")
    before = {path: path.read_bytes() for path in out.rglob("*.*")}
    for logs in (out / "project.fqc", out / "las"):
        options = ["--facies-curve", "FACIES_CORE", "--classifier", "bayes", "--no-report"]
        result = command("run", logs, *options, "--out", out, status=2)
        assert "is one of the inputs" in result.stderr
    assert {path: path.read_bytes() for path in out.rglob("*.*")} == before


def test_a_cancelled_run_leaves_the_earlier_files(run, field, tmp_path):
    out = shutil.copytree(run, tmp_path / "out")
    before = {path: path.read_bytes() for path in out.rglob("*.*")}
    study = faciesqc.load(field).train("bayes")

    def cancel(doing, fraction):
        if doing == "Saving the project":
            raise faciesqc.Cancelled

    with pytest.raises(faciesqc.Cancelled), faciesqc.watching(cancel):
        faciesqc.write_run(study, out)
    assert {path: path.read_bytes() for path in out.rglob("*.*")} == before


def test_compare_search_and_worth_print_their_tables(command, field):
    def tables(*words):
        return json.loads(command(*words, field, "--curves", "THOR,CALI", "--json").stdout)[
            "tables"
        ]

    compared = tables("compare")["Model comparison"]
    assert len(compared["rows"]) == 15
    assert any(row[0] in compared["note"] for row in compared["rows"])
    assert len(tables("search", "--classifier", "knn")["Settings tried"]["rows"]) > 2
    assert {row[0] for row in tables("worth")["Curve worth"]["rows"]} == {"THOR", "CALI"}


def test_the_demo_runs_with_no_display(tmp_path):
    words = [sys.executable, "-m", "faciesqc", "demo", "--out", tmp_path]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    assert "synthetic" in done.stdout
    assert str(tmp_path) in done.stdout
    assert 0.6 < summary(tmp_path)["scores"]["accuracy"] < 0.9


def test_help_imports_no_numerical_library():
    code = "import sys, faciesqc.cli; assert not {'numpy', 'pydantic', 'PySide6'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_file_opens_the_window_and_a_misspelt_command_does_not(command, monkeypatch):
    opened = []
    monkeypatch.setattr("faciesqc.gui.app.launch", lambda paths: opened.extend(paths))
    assert "no display" in command("study.fqc", status=2).stderr
    monkeypatch.setattr("faciesqc.gui.app.has_display", lambda: True)
    command("a.las", "b.las")
    assert "No such command" in command("rnu", status=2).stderr
    assert [path.name for path in opened] == ["a.las", "b.las"]


def test_predictions_given_as_picks_give_their_core(quick, run, field, predictions):
    again = quick("--picks", run / "predictions.csv", logs=sorted(field.glob("*.las")))
    pd.testing.assert_series_equal(predictions(again).core, predictions(run).core)
