"""No core shapes its own prediction: not through the model, the matrix or the calibration."""

from dataclasses import replace

import numpy as np
import pytest

from faciesqc.classify.auto import Auto
from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.sequence.matrix import count_transitions
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.folds import folds_of
from faciesqc.study.smoothing import smooth
from faciesqc.study.training import train, unseen_facies

METHODS = ("none", "upward", "fair")


def falsified(samples, rows):
    """With random picks on those rows, among them a new facies that comes first in the list."""
    core = samples.core + 1
    core[rows] = np.random.default_rng(0).integers(3, size=len(core))[rows]
    return replace(samples, facies=("new", *samples.facies), core=core)


def assert_blind(samples, classifier, rows):
    false = falsified(samples, rows)
    trainings = train(samples, classifier), train(false, classifier)
    for smoothing in (Smoothing(method=method) for method in METHODS):
        before, after = map(smooth, (samples, false), trainings, [smoothing] * 2)
        if smoothing.method == "upward" and len(samples.wells) == 1:
            assert after.probabilities[rows, 1:] == pytest.approx(before.probabilities[rows])
        else:
            assert np.array_equal(before.probabilities[rows], after.probabilities[rows, 1:])
        assert np.array_equal(before.calls[rows] + 1, after.calls[rows])
    return before, after


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_falsifying_a_held_out_well_changes_only_the_others(wells, kind):
    samples = wells([150, 200, 120])
    before, after = assert_blind(samples, CLASSIFIERS[kind]().lighter(), samples.rows(1))
    assert not np.allclose(before.probabilities[:150], after.probabilities[:150, 1:], atol=0.01)


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_falsifying_a_blind_well_changes_no_well(wells, kind):
    samples = wells([100, 100, 120, 100], blind=[2])
    before, after = assert_blind(samples, CLASSIFIERS[kind]().lighter(), samples.rows(2))
    assert np.array_equal(before.probabilities, after.probabilities[:, 1:])


@pytest.mark.parametrize("sizes", [[400], [200, 200], [40] * 14])
def test_blocks_pairs_and_groups_of_wells_are_blind_too(wells, sizes, monkeypatch):
    monkeypatch.setattr(CLASSIFIERS["trees"], "most_rows", lambda self: 100)  # so core is thinned
    samples = wells(sizes)
    assert_blind(samples, CLASSIFIERS["trees"](trees=10), folds_of(samples).fold_of == 1)


def test_a_held_out_block_has_a_buffer_of_three_metres(wells):
    samples = wells([1000])
    teaching = folds_of(samples).teaching(samples, frozenset([2]))
    assert np.flatnonzero(~teaching).tolist() == list(range(380, 620))


def test_a_facies_of_one_well_keeps_its_column_and_is_reported(wells):
    samples = wells([100] * 3)
    samples = falsified(samples, samples.rows(1))
    training = train(samples, Auto().lighter())
    new = training.raw.probabilities[:, 0]
    assert not new[100:200].any() and new[:100].all()
    (found,) = unseen_facies(samples, training, ["Coal", *samples.facies[1:]])
    assert (found.kind, found.well) == ("unseen_facies", "W001")
    assert "never saw the facies Coal" in found.message


def test_transitions_run_upwards_and_stop_at_gaps_and_wells(wells):
    samples = wells([5, 2])
    joined = np.array([False, True, True, False, True, False, True])
    samples = replace(samples, core=np.array([0, 1, 1, 2, 0, 3, 3], np.int16), joined=joined)
    counts = count_transitions(samples, samples.taught)
    assert np.argwhere(counts).tolist() == [[0, 2], [1, 0], [1, 1], [3, 3]]
    assert counts.sum() == 4


def test_a_finer_log_gives_the_same_bed_thickness(wells):
    def thickness(samples):
        return train(samples, CLASSIFIERS["bayes"]()).matrices[-1].mean_thickness

    # A bed may be followed by another of its own facies, so they are 1.5 m times 4 / 3.
    assert thickness(wells([120_000], [0.05])) == pytest.approx(2, rel=0.1)
    assert thickness(wells([40_000], [0.15])) == pytest.approx(2, rel=0.1)
