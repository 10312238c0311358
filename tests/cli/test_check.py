import json
import math

import pytest

TABLE = "core,p_A,p_B\nA,0.8,0.2\nA,0.4,0.6\nB,0.25,0.75\nB,0.25,0.75\n"
# Worked by hand. For A the bins misplace 0.2, 0.6 and 0.5, and B mirrors them.
SCORES = {
    "samples": 4,
    "accuracy": 0.75,
    "closeness": (0.6 + 0.75) / 2,
    "fairness_error": 2 * 1.3 / 4 / 2,
    "log_loss": -math.log(0.8 * 0.4 * 0.75 * 0.75) / 4,
    "bed_ratio": 1,
}


@pytest.fixture
def check(command, tmp_path):
    def invoke(text, status=0):
        (tmp_path / "table.csv").write_text(text, "utf-8")
        result = command("check", tmp_path / "table.csv", "--json", status=status)
        return result.stderr if status else json.loads(result.stdout)["scores"]

    return invoke


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "Exported today\n\n" + TABLE.replace(",", ";").replace(".", ","),
        TABLE.replace("core,p_A,p_B", "Core,P_a,P_b"),
        "core,p_A,p_B\nA,80,20\nA,40,60\nB,25,75\nB,25,75\n",
        "core,p_1,p_2\n1.0,0.8,0.2\n1.0,0.4,0.6\n2.0,0.25,0.75\n2.0,0.25,0.75\n",
        TABLE + ",0.5,0.5\nA,,\n",
        TABLE + "NA,0.5,0.5\nA,NA,NA\n<NA>,0.5,0.5\nNone,0.5,0.5\n",
        TABLE.replace("A", "NA"),
        TABLE.replace("p_A", "p_Fine.sand").replace("A,", "Fine sand,"),
        TABLE.replace("p_A,p_B", "p_1,p_10").replace("A,", "1E+00,").replace("B,", "1.0e+01,"),
        TABLE.replace("p_B\n", "p_B\ncode,0-1,0-1\n"),
        TABLE.replace("p_B\n", "p_B\n,frac,frac\n"),
    ],
)
def test_a_table_gets_the_hand_worked_scores(check, text):
    assert check(text) == pytest.approx(SCORES, abs=1e-6)


def test_a_facies_with_no_column_counts_as_ruled_out(check):
    scores = check(TABLE + "C,0.5,0.5\n")
    assert scores["log_loss"] == pytest.approx((4 * SCORES["log_loss"] - math.log(1e-6)) / 5)
    assert scores["closeness"] == pytest.approx((0.6 + 0.75) / 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TABLE.replace("core", "truth"), "needs a column core"),
        (TABLE.replace("0.4,0.6", "0.4,0.9"), "row 3"),
        (TABLE.replace("0.4,0.6", "-0.4,1.4"), "row 3"),
        (TABLE.replace("0.4,", "high,"), "row 3"),
        (TABLE.replace("p_A,p_B", "p_1,p_2"), "Spell them alike"),
    ],
)
def test_a_faulty_table_is_refused_with_its_place(check, text, cause):
    message = check(text, status=2)
    assert "table.csv" in message
    assert cause in message


def test_our_own_predictions_check_to_our_own_scores(command, run, tmp_path):
    words = ["check", run / "predictions.csv", "--json", "--report", tmp_path / "check.pdf"]
    ours = json.loads((run / "summary.json").read_text("utf-8"))["scores"]
    assert json.loads(command(*words).stdout)["scores"] == pytest.approx(ours, abs=1e-5)
    assert (tmp_path / "check.pdf").read_bytes().startswith(b"%PDF")
