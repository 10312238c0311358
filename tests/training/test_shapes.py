"""Fields of unusual shapes train, calibrate and smooth, on synthetic wells."""

from dataclasses import replace

import numpy as np
import pytest

from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.smoothing import smooth
from faciesqc.study.training import Lessons, train

each_classifier = pytest.mark.parametrize("kind", CLASSIFIERS)


def accuracy(samples, kind, **smoothing):
    training = train(samples, CLASSIFIERS[kind]().lighter())
    prediction = smooth(samples, training, Smoothing(**smoothing))
    assert prediction.probabilities.sum(axis=1) == pytest.approx(1, abs=1e-4)
    return (prediction.calls == samples.core).mean()


def with_curves(samples, more):
    x = np.hstack([samples.x, more], dtype=np.float32)
    return replace(samples, x=x, curves=tuple(f"C{c}" for c in range(x.shape[1])))


@each_classifier
def test_one_well_with_a_constant_curve_and_a_facies_of_one_sample(wells, kind):
    samples = with_curves(wells([800]), np.full((800, 1), 8.5))
    samples.core[400] = 4
    assert accuracy(replace(samples, facies=tuple("abcde")), kind) > 0.55


@pytest.mark.parametrize("method", ["fair", "upward"])
def test_a_matrix_row_of_zeros(wells, method):
    samples, rows = wells([300] * 3), [("a", [(code, 0) for code in "abcd"])]
    plain = accuracy(samples, "bayes", method=method)
    assert accuracy(samples, "bayes", method=method, rows=rows) == pytest.approx(plain, abs=0.005)


@each_classifier
def test_thirty_facies(wells, kind):
    rng = np.random.default_rng(0)
    core = np.concatenate([np.repeat(rng.permutation(30), 12) for _ in range(3)]).astype(np.int16)
    samples = replace(wells([360] * 3), core=core, facies=tuple(map(str, range(30))))
    logs = rng.normal(size=(30, 6))[core] + 0.3 * rng.normal(size=(len(core), 6))
    assert accuracy(with_curves(replace(samples, x=logs[:, :3]), logs[:, 3:]), kind) > 0.7


@each_classifier
def test_a_hundred_curves(wells, kind):
    samples, rng = wells([200] * 3), np.random.default_rng(0)
    more = samples.x @ rng.normal(size=(3, 97)) + rng.normal(size=(600, 97))
    assert accuracy(with_curves(samples, more), kind) > 0.55


def test_three_hundred_wells_need_no_more_models_than_eight(wells, monkeypatch):
    fits, fit = [], Lessons.fit
    monkeypatch.setattr(Lessons, "fit", lambda *given: fits.append(1) or fit(*given))
    assert accuracy(wells([20] * 300), "trees") > 0.6
    assert len(fits) == 1 + 8 + 8 * 7 // 2
