"""Bohling's tables, and the cases of Hong and Deutsch's figures."""

import numpy as np
import pytest
from scipy.stats import beta

from faciesqc.checks.scores import checks_of
from faciesqc.checks.tally import tally
from faciesqc.checks.verdict import choose, verdict_of

NEIGHBOURS = [
    [112, 2, 8, 0, 0, 6],
    [2, 110, 19, 19, 3, 3],
    [5, 7, 206, 7, 4, 3],
    [0, 1, 5, 254, 2, 0],
    [0, 0, 21, 2, 15, 0],
    [2, 5, 25, 0, 0, 34],
]
BAYES = [
    [116, 0, 6, 0, 0, 6],
    [4, 113, 18, 8, 3, 10],
    [20, 13, 156, 0, 16, 27],
    [0, 84, 1, 174, 3, 0],
    [0, 1, 9, 0, 28, 0],
    [4, 5, 10, 0, 0, 47],
]
NETWORK = [
    [124, 1, 1, 0, 0, 2],
    [0, 140, 5, 9, 0, 2],
    [0, 9, 216, 2, 2, 3],
    [0, 4, 2, 256, 0, 0],
    [0, 2, 8, 0, 28, 0],
    [0, 2, 7, 0, 0, 57],
]


@pytest.mark.parametrize(
    ("table", "accuracy", "splay"),
    [(NEIGHBOURS, 0.829, 15), (BAYES, 0.719, 28), (NETWORK, 0.931, 28)],
)
def test_the_lectures_tables(make, table, accuracy, splay):
    core, called = np.divmod(np.repeat(np.arange(36), np.ravel(table)), 6)
    checks = checks_of(tally(make.samples(core), make.prediction(np.eye(6)[called])))
    assert checks.scores.samples == 882
    assert checks.confusion.counts.tolist() == table
    assert checks.scores.accuracy == pytest.approx(accuracy, abs=5e-4)
    assert checks.confusion.per_facies[4] == pytest.approx(splay / 38)


def spread(a, b, count):
    """Evenly spaced quantiles of a beta distribution."""
    return beta.ppf((np.arange(count) + 0.5) / count, a, b)


def judged(make, where_true, where_not):
    """From the probabilities of facies 1 where the core is that facies, and where it is not."""
    core = np.repeat([1, 0], [len(where_true), len(where_not)])
    order = np.random.default_rng(0).permutation(len(core))
    p = np.r_[where_true, where_not][order]
    samples = make.samples(core[order])
    return verdict_of(tally(samples, make.prediction(np.c_[1 - p, p])), make.legend(samples))


def test_figures_1_and_2_one_proportion_hides_three_closenesses(make):
    """Where p follows Beta(a, b) and is fair, it follows Beta(a + 1, b) in the facies itself."""
    closeness = []
    for a, b in [(30, 70), (1.5, 3.5), (0.15, 0.35)]:
        checks = judged(make, spread(a + 1, b, 1500), spread(a, b + 1, 3500)).checks
        assert checks.proportions.predicted[1] == pytest.approx(0.3, abs=1e-3)
        assert checks.closeness.baselines[1] == pytest.approx(0.3)
        assert checks.closeness.per_facies[1] == pytest.approx((a + 1) / (a + b + 1), abs=1e-3)
        closeness.append(checks.closeness.overall)
    assert closeness == sorted(closeness)


def test_figure_3_accuracy_is_nil_where_closeness_shows_a_toss_up(make):
    checks = judged(make, [0.49, 0.48], [0.51, 0.52]).checks
    assert checks.confusion.per_facies.tolist() == [0, 0]
    assert checks.closeness.per_facies == pytest.approx([0.485, 0.485])


def test_figure_4_the_actual_fraction_is_the_ratio_of_the_split_histograms(make):
    fairness = judged(make, spread(2, 1, 1000), spread(1, 2, 1000)).checks.fairness.of(1)
    assert fairness.hits.tolist() == list(range(10, 200, 20))
    assert fairness.misses.tolist() == list(range(190, 0, -20))
    assert fairness.actual == pytest.approx(np.arange(0.05, 1, 0.1))
    assert fairness.predicted == pytest.approx(fairness.actual, abs=2e-3)


def test_figure_5_the_second_case_is_chosen_over_a_closer_one(make):
    def case(where_true):
        return judged(make, where_true, 1 - where_true)

    fair = spread(2, 1, 2000)
    bold = case(fair**2 / (fair**2 + (1 - fair) ** 2))
    honest, uniform, contrary = case(fair), case(spread(1, 1, 2000)), case(spread(1, 4, 2000))
    assert bold.checks.scores.closeness > honest.checks.scores.closeness
    assert bold.checks.scores.fairness_error > 0.05 > honest.checks.scores.fairness_error
    assert uniform.checks.fairness.of(1).actual == pytest.approx(np.full(10, 0.5))
    assert contrary.checks.closeness.overall == pytest.approx(0.2, abs=1e-3)
    cases = [bold, honest, uniform, contrary]
    assert [verdict.grade for verdict in cases] == ["caution", "pass", "fail", "fail"]
    assert choose(cases)[0] == 1


def test_figure_6_an_empty_bin_has_no_actual_fraction(make):
    fairness = judged(make, [0.95, 0.85], [0.05]).checks.fairness.of(1)
    assert np.flatnonzero(~fairness.empty).tolist() == [0, 8, 9]
    assert np.isnan(fairness.actual[1:8]).all() and np.isnan(fairness.predicted[1:8]).all()
