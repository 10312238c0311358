"""The transition matrix at other steps, and its edits."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from faciesqc.base.errors import InputError
from faciesqc.sequence import edits
from faciesqc.sequence.matrix import TransitionMatrix
from faciesqc.sequence.settings import Smoothing
from faciesqc.wells.legend import Facies

FACIES = ("sand", "silt", "shale")
TABLE = np.array([[0.9, 0.075, 0.025], [0.2, 0.8, 0], [0.01, 0.04, 0.95]])
MATRIX = TransitionMatrix(FACIES, TABLE, np.zeros((3, 3)), 0.1524)
PLAIN = Smoothing()


def table(smoothing):
    return MATRIX.with_rows(smoothing.rows).probabilities


def test_twice_the_step_squares_the_diagonal_and_keeps_shares_and_zeros():
    expected = np.array([[0.81, 0.1425, 0.0475], [0.36, 0.64, 0], [0.0195, 0.078, 0.9025]])
    coarse = MATRIX.at_step(0.3048)
    assert coarse.probabilities == pytest.approx(expected)
    assert coarse.probabilities[1, 2] == 0
    assert coarse.at_step(0.1524).probabilities == pytest.approx(TABLE)


def test_thickness_and_proportions():
    assert MATRIX.mean_thickness == pytest.approx([1.524, 0.762, 3.048])
    assert MATRIX.proportions @ TABLE == pytest.approx(MATRIX.proportions)


def test_a_contact_that_the_core_lacks_is_rare_but_not_forbidden():
    counts = np.array([[90, 10, 0], [5, 40, 5], [0, 5, 45.0]])
    estimate = TransitionMatrix.from_counts(FACIES, counts, 0.15).probabilities
    assert estimate == pytest.approx(counts / counts.sum(axis=1, keepdims=True), abs=0.01)
    assert estimate.min() > 0


def test_a_cell_takes_its_room_from_the_others_in_proportion():
    edited = table(edits.set_cell(PLAIN, MATRIX, "sand", "sand", 0.6))
    assert edited == pytest.approx(np.vstack([[0.6, 0.3, 0.1], TABLE[1:]]))


def test_a_locked_cell_stays():
    edited = edits.set_cell(edits.lock(PLAIN, "sand", "shale"), MATRIX, "sand", "sand", 0.6)
    assert table(edited)[0] == pytest.approx([0.6, 0.375, 0.025])
    assert edits.reset(edited, "sand") == edits.reset(edited) == PLAIN


def test_thickness_and_contact_shares_are_set_apart():
    thick = edits.set_thickness(PLAIN, MATRIX, "sand", 3.048)
    assert table(thick)[0] == pytest.approx([0.95, 0.0375, 0.0125])
    even = edits.set_contact_share(PLAIN, MATRIX, "sand", "shale", 0.5)
    assert table(even)[0] == pytest.approx([0.9, 0.05, 0.05])


def test_forbidding_the_last_way_out_leaves_the_bed_itself():
    assert table(edits.forbid(PLAIN, MATRIX, "sand", "silt"))[0] == pytest.approx([0.9, 0, 0.1])
    assert table(edits.forbid(PLAIN, MATRIX, "silt", "sand"))[1].tolist() == [0, 1, 0]


@given(st.lists(st.tuples(*[st.sampled_from(FACIES)] * 2, st.sampled_from([-1, 0, 0.3, 1, 2]))))
def test_no_edits_leave_a_row_of_zeros_or_one_that_does_not_sum_to_one(changes):
    smoothing = PLAIN
    for change in changes:
        smoothing = edits.set_cell(smoothing, MATRIX.with_rows(smoothing.rows), *change)
    for _, cells in smoothing.rows:
        assert sum(dict(cells).values()) == pytest.approx(1)


def test_the_lectures_rows_that_miss_one_are_rescaled_visibly():
    values = np.array([[0.01, 0.98, 0.02], [0.02, 0.01, 0.96], [1, 0, 0]])
    legend, rows = (Facies(code="shale", name="Mudstone"),), ["SILT", "mudstone", "sand"]
    smoothing, notes = edits.from_table(PLAIN, FACIES, rows, FACIES, values, "m.csv", legend)
    assert table(smoothing) == pytest.approx(
        np.array([[1, 0, 0], values[0] / 1.01, values[1] / 0.99])
    )
    assert ["1.01" in notes[0], "0.99" in notes[1], len(notes)] == [True, True, 2]


@pytest.mark.parametrize(
    ("label", "row", "message"),
    [
        ("sand", [0, 0, 0], "row sand is all zeros"),
        ("sand", [1, -1, 1], "negative"),
        ("sand", [1, np.nan, 1], "column silt needs a number"),
        ("coal", [1, 1, 1], "coal is not a facies"),
    ],
)
def test_a_bad_row_is_refused_by_name(label, row, message):
    with pytest.raises(InputError, match=f"m.csv: .*{message}"):
        edits.from_table(PLAIN, FACIES, [label], FACIES, np.array([row], float), "m.csv")


def test_a_saved_row_of_zeros_falls_back_on_the_core():
    zeros = PLAIN.but(rows=[("sand", [(code, 0) for code in FACIES])])
    assert table(zeros) == pytest.approx(TABLE)


def test_costs_are_in_units_of_the_usual_mistake_and_may_name_other_facies():
    labels, values = ["sand", "coal", "shale"], np.array([[0, 9, 10], [9, 0, 9], [30, 9, 0.0]])
    costs = edits.costs_from_table(PLAIN, ("sand", "shale"), labels, labels, values)
    assert costs.cost_matrix(FACIES).tolist() == [[0, 1, 0.5], [1, 0, 1], [1.5, 1, 0]]
    with pytest.raises(InputError, match="no costs for silt"):
        edits.costs_from_table(PLAIN, FACIES, labels, labels, values)
