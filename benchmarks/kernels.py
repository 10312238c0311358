"""The lecture's classifiers and the two passes, beside the libraries that a user would script.

Run `python benchmarks/kernels.py --data FOLDER`. It uses FORCE, and checks that answers agree.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from fields import FIELDS
from hmmlearn import _hmmc
from scipy.special import softmax
from sklearn.metrics import log_loss
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from faciesqc.base.arrays import Floats, Ints
from faciesqc.classify.bayes import KernelBayes, spread
from faciesqc.classify.classifier import Classifier, scaling_of, standardised
from faciesqc.classify.knn import Neighbours
from faciesqc.classify.network import Network
from faciesqc.sequence.passes import two_pass
from faciesqc.study.training import predictor

ASKED = 20_000  # rows to predict
EXACT = 200  # of them, for the exact kernel densities, whose time is scaled up


class Race(NamedTuple):
    ours: float  # seconds
    peer: float
    agreement: str


def timed(work: Callable[[], Any], repeats: int = 3) -> tuple[float, Any]:
    """The least time, and the answer."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return min(times), answer


def learnt(classifier: Classifier, x: Floats, y: Ints, asked: Floats) -> Floats:
    """As the pipeline does it."""
    seen = np.unique(y)
    with threadpool_limits(1):
        fitted = classifier.fit(x, y, seen.astype(str).tolist()) | {"seen": seen}
        return predictor(classifier, fitted, len(seen))(asked)


def neighbours(x: Floats, y: Ints, asked: Floats) -> Race:
    ours, p = timed(lambda: learnt(Neighbours(), x, y, asked))
    peer, q = timed(lambda: KNeighborsClassifier(20, n_jobs=2).fit(x, y).predict_proba(asked))
    return Race(ours, peer, f"{np.isclose(p, q).all(axis=1).mean():.2%} of rows equal")


def bayes(x: Floats, y: Ints, asked: Floats) -> Race:
    ours, p = timed(lambda: learnt(KernelBayes(), x, y, asked))
    few = slice(None, None, len(asked) // EXACT)

    def exact() -> Floats:
        logs = np.zeros_like(p[few], float)
        for values, at in zip(x.T, asked[few].T, strict=True):
            for k in np.unique(y):
                width = KernelBayes().width(values[y == k], spread(values))
                density = KernelDensity(bandwidth=width).fit(values[y == k, None])
                logs[:, k] += density.score_samples(at[:, None])
        return softmax(logs, axis=1)

    peer, q = timed(exact, 1)
    return Race(ours, peer * len(p) / len(q), f"within {np.abs(p[few] - q).max():.4f}")


def network(x: Floats, y: Ints, asked: Floats) -> Race:
    """Ours takes as many steps as it needs to reach the loss of the peer's hundred."""
    model = MLPClassifier(20, "logistic", solver="lbfgs", alpha=0.2, max_iter=100, random_state=0)
    with warnings.catch_warnings(action="ignore"):
        peer, _ = timed(lambda: model.fit(x.astype(float), y), 1)
    goal = log_loss(y, model.predict_proba(x.astype(float)))
    for steps in range(40, 400, 10):
        ours, p = timed(lambda steps=steps: learnt(Network(iterations=steps), x, y, x), 1)
        if (loss := log_loss(y, p)) <= goal:
            break
    return Race(ours, peer, f"loss {loss:.3f} against {goal:.3f}")


def passes(x: Floats, y: Ints, asked: Floats) -> Race:
    """The peer is hmmlearn's own compiled recursions, with scaling."""
    evidence = learnt(KernelBayes(), x, y, asked) ** 0.2 + 1e-3
    size, upwards = evidence.shape[1], evidence[::-1].astype(float)
    matrix, start = 0.95 * np.eye(size) + 0.05 / size, np.full(size, 1 / size)

    def hmmlearn() -> Floats:
        _, forward, scales = _hmmc.forward_scaling(start, matrix, upwards)
        both = forward * _hmmc.backward_scaling(start, matrix, upwards, scales)
        return both / both.sum(axis=1, keepdims=True)

    ours, p = timed(lambda: two_pass(evidence, np.ones(len(asked), bool), matrix, start), 30)
    peer, q = timed(hmmlearn, 30)
    return Race(ours, peer, f"within {np.abs(p - q[::-1]).max():.0e}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds force")
    samples = FIELDS["FORCE"].study(parser.parse_args().data).prepared.samples
    logs = samples.x[samples.scored, :6]
    z = standardised(logs, scaling_of(logs[:-ASKED]))
    z = standardised(z, scaling_of(z[:-ASKED]))  # again, now that the gaps are filled
    y = np.unique(samples.core[samples.scored][:-ASKED], return_inverse=True)[1]
    print("| Work | faciesqc, ms | Peer, ms | Ratio | Answers |\n|---|--:|--:|--:|---|")
    for race in (neighbours, bayes, network, passes):
        ours, peer, agreement = race(z[:-ASKED], y, z[-ASKED:])
        cells = f"{1000 * ours:.1f} | {1000 * peer:.1f} | {peer / ours:.1f} | {agreement}"
        print(f"| {race.__name__} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
