"""A training as plain arrays: it comes back whole, and damage is refused."""

import numpy as np
import pytest

from faciesqc.base.errors import InputError
from faciesqc.classify.classifier import Classifier
from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.calibration import calibrate
from faciesqc.study.smoothing import predict_new, smooth
from faciesqc.study.training import Lessons, train, training_from_arrays


@pytest.fixture(scope="module")
def samples(wells):
    return wells([100] * 3)


def saved(samples, classifier: Classifier):
    training = train(samples, classifier)
    calibrate(samples, training)
    return training, {name: array.copy() for name, array in training.to_arrays().items()}


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_it_comes_back_without_training_and_needs_every_array(samples, kind, monkeypatch):
    classifier, fair = CLASSIFIERS[kind]().lighter(), Smoothing()
    training, arrays = saved(samples, classifier)
    monkeypatch.delattr(Lessons, "fit")
    opened = training_from_arrays(arrays, samples, classifier, 0)
    for use in (lambda t: smooth(samples, t, fair), lambda t: predict_new(t, samples, fair)[1]):
        assert np.array_equal(use(opened).probabilities, use(training).probabilities)
        assert np.array_equal(use(opened).calls, use(training).calls)
    for name in arrays.keys() - {"calibration"}:
        without = {key: array for key, array in arrays.items() if key != name}
        for damaged in (without, arrays | {name: np.array(["text"])}):
            with pytest.raises(InputError, match="damaged"):
                training_from_arrays(damaged, samples, classifier, 0)


@pytest.mark.parametrize(
    ("name", "place", "value"),
    [
        ("model.links", (0, 0), 10**6),  # a feature that is not there
        ("model.links", (0, 1), 0),  # a loop
        ("model.links", (0, 1), 10**6),
        ("model.links", (-1, 1), -5),
        ("model.sizes", (0, 0), 3),
        ("model.values", (0, 0), np.nan),
        ("model.seen", 0, 99),
        ("raw", (0, 0), np.inf),
        ("calibration", (0, 0, 1), 1e9),
    ],
)
def test_a_damaged_number_is_refused(samples, name, place, value):
    classifier = CLASSIFIERS["trees"](trees=3)
    _, arrays = saved(samples, classifier)
    arrays[name][place] = value
    with pytest.raises(InputError, match="damaged"):
        training_from_arrays(arrays, samples, classifier, 0)
