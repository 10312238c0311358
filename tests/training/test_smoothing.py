"""What the fair smoother promises, on synthetic wells."""

from dataclasses import replace

import numpy as np
import pytest

from faciesqc.base.arrays import runs
from faciesqc.checks.scores import checks_of
from faciesqc.checks.tally import tally
from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.sequence import edits
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.calibration import calibrate
from faciesqc.study.smoothing import matrix_in_use, predict_new, smooth, strength_in_use
from faciesqc.study.training import train

FAIR = Smoothing()


def scores(samples, prediction):
    return checks_of(tally(samples, prediction)).scores


def beds(prediction):
    return np.count_nonzero(np.diff(prediction.calls))


@pytest.fixture(scope="module", params=[[800] * 4, [3000]], ids=["wells", "blocks"])
def trained(request, wells):
    samples = wells(request.param)
    training = train(samples, CLASSIFIERS["knn"]())
    return samples, training, matrix_in_use(samples, training, FAIR)


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_it_helps_every_classifier_across_gaps_and_steps(wells, kind):
    samples = wells([600, 1200, 300, 600], [0.15, 0.075, 0.3, 0.15])
    samples.x[200:230], samples.joined[200:231] = np.nan, False
    training = train(samples, CLASSIFIERS[kind]().lighter())
    prediction = smooth(samples, training, FAIR)
    before, after = scores(samples, training.raw), scores(samples, prediction)
    assert after.log_loss < before.log_loss and 0.7 < after.bed_ratio < 1.4
    assert np.flatnonzero(prediction.calls < 0).tolist() == list(range(200, 230))
    assert np.isnan(prediction.probabilities[200:230]).all()
    assert prediction.probabilities[samples.logged].sum(axis=1) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_it_does_no_harm_where_there_are_no_beds(wells, kind):
    samples = wells([500] * 4)
    order = np.random.default_rng(0).permutation(len(samples))
    samples = replace(samples, x=samples.x[order], core=samples.core[order])
    training = train(samples, CLASSIFIERS[kind]().lighter())
    after = scores(samples, smooth(samples, training, FAIR))
    assert after.log_loss < scores(samples, training.raw).log_loss + 0.01


def test_it_is_fairer_than_the_upward_smoother(trained):
    samples, training, _ = trained
    fair, upward = (smooth(samples, training, Smoothing(method=m)) for m in ("fair", "upward"))
    assert scores(samples, fair).fairness_error < scores(samples, upward).fairness_error / 1.5


def test_a_forbidden_contact_never_occurs(trained):
    samples, training, _ = trained
    smoothing, banned = FAIR, [(j, k) for j in range(4) for k in range(4) if (k - j) % 4 > 1]
    for j, k in banned:
        matrix = matrix_in_use(samples, training, smoothing)
        smoothing = edits.forbid(smoothing, matrix, samples.facies[j], samples.facies[k])
    for strength in (None, 0):
        calls = smooth(samples, training, smoothing.but(strength=strength)).calls
        pairs = np.column_stack([calls[1:], calls[:-1]])[samples.joined[1:]]
        assert not set(map(tuple, pairs.tolist())) & set(banned)
        assert (calls == samples.core).mean() > 0.5


def test_a_cell_set_to_its_own_value_changes_nothing(trained):
    samples, _, matrix = trained
    for j, below in enumerate(samples.facies):
        assert edits.set_thickness(FAIR, matrix, below, matrix.mean_thickness[j]) == FAIR
        for k, above in enumerate(samples.facies):
            assert edits.set_cell(FAIR, matrix, below, above, matrix.probabilities[j, k]) == FAIR
    assert edits.set_contact_share(FAIR, matrix, "a", "b", matrix.contact_shares[0, 1]) == FAIR


@pytest.mark.parametrize("thicker", [1, 1.01])
def test_calls_seldom_trail_the_most_probable_facies(trained, thicker):
    samples, training, matrix = trained
    metres = thicker * matrix.mean_thickness[0]
    prediction = smooth(samples, training, edits.set_thickness(FAIR, matrix, "a", metres))
    called = np.take_along_axis(prediction.probabilities, prediction.calls[:, None], 1)[:, 0]
    assert (prediction.probabilities.max(axis=1) - called > 0.2).mean() < 0.01


@pytest.mark.parametrize("facies", range(4))
def test_a_change_of_thickness_shows(trained, facies):
    samples, training, matrix = trained

    def with_thickness(factor):
        metres = factor * matrix.mean_thickness[facies]
        return smooth(samples, training, edits.set_thickness(FAIR, matrix, "abcd"[facies], metres))

    def called_thickness(prediction):
        return np.mean(np.diff(runs(prediction.calls == facies), axis=0))

    thin, same, thick = map(with_thickness, (0.33, 1, 3))
    assert called_thickness(thin) < called_thickness(same) < called_thickness(thick)
    assert np.abs(thin.probabilities - thick.probabilities).max() > 0.02


def test_the_strength_can_be_overridden(trained):
    samples, training, _ = trained
    none, full = (smooth(samples, training, FAIR.but(strength=s)) for s in (0, 1))
    assert 0 < strength_in_use(samples, training, FAIR) <= 1
    assert strength_in_use(samples, training, FAIR.but(strength=0.42)) == pytest.approx(0.42)
    assert (none.calls == training.raw.calls).mean() > 0.97
    assert beds(full) < 0.7 * beds(none)


def test_costs_steer_the_calls_and_leave_the_probabilities(trained):
    samples, training, _ = trained
    costs = (1 - np.eye(4)) * np.array([1, 1, 1, 8])[:, None]
    codes = samples.facies
    plain = smooth(samples, training, FAIR)
    steered = smooth(samples, training, edits.costs_from_table(FAIR, codes, codes, codes, costs))
    assert np.array_equal(plain.probabilities, steered.probabilities)
    assert costs[samples.core, steered.calls].sum() < 0.9 * costs[samples.core, plain.calls].sum()


def test_one_well_alone_or_applied_later_is_as_in_the_whole(wells):
    samples = wells([200] * 4, blind=[3])
    training = train(samples, CLASSIFIERS["trees"](trees=10))
    calibrate(samples, training)
    whole = smooth(samples, training, FAIR)[600:]
    for other in smooth(samples, training, FAIR, 3), predict_new(training, samples, FAIR)[1][600:]:
        assert np.array_equal(other.probabilities, whole.probabilities)
        assert np.array_equal(other.calls, whole.calls)


@pytest.mark.parametrize("kind", CLASSIFIERS)
@pytest.mark.parametrize("sizes", [[12], [1, 1, 20]])
def test_the_least_core_still_gives_probabilities(wells, kind, sizes):
    samples = wells(sizes)
    prediction = smooth(samples, train(samples, CLASSIFIERS[kind]().lighter()), FAIR)
    assert prediction.probabilities.sum(axis=1) == pytest.approx(1, abs=1e-5)
