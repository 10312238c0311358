from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from faciesqc.base.errors import InputError
from faciesqc.checks.proportions import Target
from faciesqc.checks.scores import checks_of
from faciesqc.checks.selections import confident_mistakes, rows_in_bin, rows_in_cell
from faciesqc.checks.table import table_samples
from faciesqc.checks.tally import tally


def test_scores_worked_by_hand(make):
    p = [[0.7, 0.3, 0], [0.4, 0.6, 0], [0.3, 0.7, 0], [1, 0, 0], [np.nan] * 3, [0.5, 0.5, 0]]
    samples = make.samples([0, 0, 1, 1, 0, -1], facies="abc")
    checks = checks_of(tally(samples, make.prediction(p)))
    assert asdict(checks.scores) == pytest.approx(
        {
            "samples": 4,
            "accuracy": 0.5,
            "closeness": (0.55 + 0.35) / 2,
            "fairness_error": ((0.3 + 0.6 + 0.3 + 1) + (0.3 + 0.6 + 0.3 + 1)) / 8,
            "log_loss": -np.log([0.7, 0.4, 0.7, 1e-6]).mean(),
            "bed_ratio": 2.0,
        }
    )
    assert (checks.beds.core, checks.beds.called) == (2, 3)
    assert checks.closeness.baseline == 0.5
    assert np.isnan(checks.closeness.per_facies[2])


def test_a_vote_share_on_an_edge_belongs_to_the_bin_above(make):
    votes = np.arange(11) / 10
    counted = tally(make.samples([0] * 11), make.prediction(np.c_[votes, 1 - votes]))
    assert checks_of(counted).fairness.counts.tolist() == [[1] * 9 + [2]] * 2


@given(seed=st.integers(0, 10_000), facies=st.integers(2, 7), wells=st.integers(1, 4))
def test_scores_agree_with_scikit_learn_and_the_definitions(make, seed, facies, wells):
    rng = np.random.default_rng(seed)
    core = rng.integers(-1, facies, 120 * wells)
    p = 0.999 * rng.dirichlet([0.5] * facies, len(core)) + 0.001 / facies
    samples = make.samples(core, wells=wells, facies="abcdefg"[:facies])
    counted = tally(samples, make.prediction(p))
    for part, rows in ((counted, slice(None)), (counted.of_well(0), samples.rows(0))):
        truth, given = core[rows][core[rows] >= 0], p[rows][core[rows] >= 0]
        checks, labels = checks_of(part), range(facies)
        expected = metrics.confusion_matrix(truth, given.argmax(axis=1), labels=labels)
        assert (checks.confusion.counts == expected).all()
        assert checks.scores.log_loss == pytest.approx(
            metrics.log_loss(truth, given, labels=labels)
        )
        gaps = [
            (given[:, k] - (truth == k))[np.floor(given[:, k] * 10) == b].sum()
            for k in labels
            for b in range(10)
        ]
        assert checks.scores.fairness_error == pytest.approx(np.abs(gaps).sum() / 2 / len(truth))
        assert checks.proportions.predicted == pytest.approx(given.mean(axis=0))


def test_no_contact_is_counted_between_wells_or_across_uncored_rock(make):
    samples = make.samples([0, -1, 1, 0, 0, 1], wells=2)
    beds = checks_of(tally(samples, make.prediction([[1, 0]] * 6))).beds
    assert (beds.core, beds.called) == (4, 3)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        (Target(), [0.75, 0.25]),
        (Target(source="declustered"), [0.5, 0.5]),
        (Target(source="typed", typed=(("0", 10), ("1", 40), ("lumped", 50))), [0.2, 0.8]),
    ],
)
def test_targets(make, target, expected):
    samples = make.samples([0, 0, 0, 1], wells=[3, 1])
    shares = checks_of(tally(samples, make.prediction([[0.6, 0.4]] * 4)), target).proportions
    assert shares.target == pytest.approx(expected)
    assert shares.misplaced == pytest.approx(abs(0.6 - expected[0]))
    assert shares.called.tolist() == [1, 0]


def test_a_typed_target_needs_shares():
    with pytest.raises(InputError, match="share above zero"):
        Target().but(source="typed")


def test_selections_hold_the_rows_that_were_counted(make):
    core = make.beds(500)
    core[100:150] = -1
    samples, prediction = make.samples(core), make.prediction(make.posterior(core))
    checks = checks_of(tally(samples, prediction))
    counts = [rows_in_bin(samples, prediction, 2, b).sum() for b in range(10)]
    assert counts == checks.fairness.counts[2].tolist()
    assert rows_in_bin(samples, prediction, None, 9).sum() == checks.fairness.counts[:, 9].sum()
    assert rows_in_cell(samples, prediction, 1, 3).sum() == checks.confusion.counts[1, 3] > 0


def test_confident_mistakes_come_as_intervals_the_worst_first(make):
    p = np.array([0.99, 0.1, 0.8, 0.9, 0.9, 0.55])
    samples = make.samples([0] * 6, wells=[4, 2], unit="ft")
    found = confident_mistakes(samples, make.prediction(np.c_[1 - p, p]))
    assert [(m.well, m.rows) for m in found] == [
        ("W0", range(2, 4)),
        ("W0", range(1)),
        ("W1", range(4, 5)),
    ]
    worst = found[0]
    assert (worst.top, worst.base, worst.confidence) == pytest.approx((1000.75, 1001.75, 0.85))
    assert confident_mistakes(samples, make.prediction([[1, 0]] * 6)) == []


def test_another_tools_table_scores_alike_in_any_row_order(make):
    core = make.beds(400)
    samples, prediction = make.samples(core, wells=2), make.prediction(make.posterior(core))
    order = np.random.default_rng(1).permutation(400)
    wells = np.array(samples.wells, object)[samples.well_of]
    table = table_samples(
        samples.facies, core[order], prediction[order], wells[order], samples.depth[order]
    )
    expected = checks_of(tally(samples, prediction)).scores
    assert asdict(checks_of(tally(*table)).scores) == pytest.approx(asdict(expected))
    bare = checks_of(tally(*table_samples(samples.facies, core, prediction))).scores
    assert bare.fairness_error == pytest.approx(expected.fairness_error)
