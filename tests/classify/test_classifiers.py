"""Each classifier against an independent answer, on synthetic rows."""

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import norm
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.metrics import log_loss
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from faciesqc.classify.auto import Auto
from faciesqc.classify.bayes import KernelBayes
from faciesqc.classify.filling import filled, filling_of
from faciesqc.classify.knn import Neighbours
from faciesqc.classify.network import Network
from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.classify.trees import Trees

FACIES = "abcdef"
CENTRES = np.random.default_rng(0).normal(size=(6, 6))
UNITS = np.array([30, 0.1, 5, 1, 200, 0.02])


def rows(count, seed):
    rng = np.random.default_rng(seed)
    y = rng.choice(6, count, p=[0.3, 0.2, 0.2, 0.1, 0.1, 0.1])
    return ((CENTRES[y] + rng.normal(size=(count, 6))) * UNITS).astype(np.float32), y


X, Y = rows(900, 1)
ASKED, TRUTH = rows(600, 2)
SCALED = StandardScaler().fit(X.astype(float)).transform


def predicted(classifier, asked=ASKED, x=X, y=Y, seed=0):
    return classifier.predict(classifier.fit(x, y, FACIES[: y.max() + 1], seed), asked)


@pytest.mark.parametrize("k", [1, 20])
def test_neighbours_agree_with_scikit_learn(k):
    expected = KNeighborsClassifier(k).fit(SCALED(X), Y).predict_proba(SCALED(ASKED))
    assert predicted(Neighbours(k=k)) == pytest.approx(expected)


def test_neighbours_among_many_curves_agree_with_scikit_learn():
    x, asked = np.split(np.random.default_rng(1).normal(size=(len(Y) + 50, 40)), [len(Y)])
    scaled = StandardScaler().fit(x).transform
    expected = KNeighborsClassifier(20).fit(scaled(x), Y).predict_proba(scaled(asked))
    classifier = Neighbours()
    assert classifier.predict(classifier.fit(x, Y, FACIES), asked) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("settings", "priors"),
    [
        ({}, np.ones(6)),
        ({"priors": "core", "bandwidth": 2}, np.bincount(Y)),
        ({"priors": "typed", "typed_priors": [("a", 3), ("b", 1)]}, [3, 1, 2, 2, 2, 2]),
    ],
)
def test_bayes_agrees_with_exact_kernel_densities(settings, priors):
    def spread(values):
        return min(values.std(), np.ptp(np.percentile(values, [25, 75])) / 1.34)

    logs = np.tile(np.log(priors), (len(ASKED), 1))
    for curve, k in np.ndindex(6, 6):
        own = X[np.equal(Y, k), curve]
        silverman = 0.9 * max(spread(own), spread(X[:, curve]) / 2) * len(own) ** -0.2
        density = KernelDensity(bandwidth=settings.get("bandwidth", 1) * silverman)
        logs[:, k] += density.fit(own[:, None]).score_samples(ASKED[:, [curve]])
    assert predicted(KernelBayes(**settings)) == pytest.approx(softmax(logs, axis=1), abs=0.01)


def test_a_missing_curve_drops_out_of_the_bayes_product():
    lacking = ASKED.copy()
    lacking[:, 0] = np.nan
    without = predicted(KernelBayes(), ASKED[:, 1:], X[:, 1:])
    assert predicted(KernelBayes(), lacking) == pytest.approx(without)


def test_the_lectures_network_has_266_weights():
    fitted = Network().fit(X, Y, FACIES)
    assert fitted["hidden"].size + fitted["output"].size == 266


def test_the_network_agrees_with_scikit_learn():
    # Its penalty is half of alpha times the squares, and spares the biases.
    peer = MLPClassifier(20, "logistic", solver="lbfgs", alpha=2, max_iter=999, random_state=0)
    expected = peer.fit(SCALED(X), Y).predict_proba(SCALED(ASKED))
    assert np.abs(predicted(Network(decay=1)) - expected).mean() < 0.01


def test_the_trees_agree_with_scikit_learn():
    peer = ExtraTreesClassifier(200, min_samples_leaf=5, max_features=4, random_state=0)
    expected, ours = peer.fit(X, Y).predict_proba(ASKED), predicted(Trees())
    assert np.abs(ours - expected).mean() < 0.025
    assert log_loss(TRUTH, ours) < log_loss(TRUTH, expected) + 0.02


def test_auto_comes_near_the_best_possible():
    likelihood = norm.logpdf((ASKED / UNITS)[:, None] - CENTRES).sum(axis=2)
    best = softmax(likelihood + np.log([0.3, 0.2, 0.2, 0.1, 0.1, 0.1]), axis=1)
    ours = predicted(Auto())
    assert (ours.argmax(axis=1) == best.argmax(axis=1)).mean() > 0.88
    assert log_loss(TRUTH, ours) < log_loss(TRUTH, best) + 0.12


def test_a_missing_curve_is_filled_from_those_that_vary_with_it():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(500, 1)) * [1, -2, 3, 1] + 0.1 * rng.normal(size=(500, 4))
    lacking, filling = np.where([True, True, True, False], x, np.nan), filling_of(x)
    assert np.abs(filled(lacking, filling) - filled(x, filling))[:, 3].mean() < 0.25


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_gaps_constants_spikes_and_a_lone_sample_give_probabilities(kind):
    x, y = X[:60].copy(), np.append(2, Y[1:60] % 2)
    x[:, 0], x[:, 1], x[::3, 2], x[5, 3] = np.nan, 7, np.nan, 1e12
    p = predicted(CLASSIFIERS[kind](), np.vstack([x, ASKED[:5] * 1e9]), x, y)
    assert p.shape == (65, 3) and p.min() >= 0
    assert p.sum(axis=1) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("classifier", [Auto().lighter(), Trees(trees=9), Network(iterations=9)])
def test_the_seed_alone_decides_the_luck(classifier):
    first, again, other = (predicted(classifier, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)
