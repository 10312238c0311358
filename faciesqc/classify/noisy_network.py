"""Networks that learn from logs spoilt on purpose, as those of the next well will be.

Each batch gets noise, tools that read high or low, drift such as the core shows between one place
and another, and curves that were not run.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from faciesqc.base.arrays import Floats, Ints
from faciesqc.base.progress import checkpoint
from faciesqc.classify.classifier import Fitted, softmax
from faciesqc.classify.context import LEVELS, LOCAL, PER_CURVE, curves_and_kinds

NODES = 64
BATCH = 128
NODES_LOST = 0.3
PLACES = 12  # stretches of core between which drift is measured
SPOILS = 1024  # drawn once and used again, as drawing costs more than learning


class Regime(NamedTuple):
    """How one network is taught. Noise and offset are in standard deviations."""

    noise: float  # on each feature
    offset: float  # on the level of each curve
    drift: float  # times what the training core shows
    curves_lost: float
    features: int  # how many of each curve's it sees
    rate: float
    decay: float


# No one regime suits every field: the harsh wins where wells differ, the close where core is short.
HARSH = Regime(0.6, 0.5, 1.5, 0.15, PER_CURVE, rate=0.006, decay=0.5)
MILD = Regime(0.2, 0.05, 1.5, 0.03, PER_CURVE, rate=0.006, decay=1.0)
CLOSE = Regime(0.1, 0.05, 1.0, 0.03, LOCAL, rate=0.01, decay=0.1)


def grow_networks(z: Floats, y: Ints, regimes: Sequence[Regime], steps: int, seed: int) -> Fitted:
    """A network for each regime, as one wide one whose scores are the mean of theirs."""
    rng, drifts = np.random.default_rng(seed), _drifts(z, y)
    layers = [_learn(z, y, drifts, regime, steps, rng) for regime in regimes]
    hidden, output = zip(*layers, strict=True)
    return {
        "hidden": np.hstack(hidden),
        "output": np.vstack([layer[:-1] for layer in output]) / len(regimes),
        "bias": np.mean([layer[-1] for layer in output], axis=0),
    }


def network_scores(z: Floats, fitted: Fitted) -> Floats:
    """Log probabilities, but for a constant in each row."""
    nodes = z @ fitted["hidden"][:-1]
    nodes += fitted["hidden"][-1]
    return np.maximum(nodes, 0, out=nodes) @ fitted["output"] + fitted["bias"]


def _drifts(z: Floats, y: Ints) -> Floats:
    """How far each stretch of the rows, a well or part of one, reads from its facies' means."""
    means = np.array([z[y == k].mean(axis=0) for k in range(y.max() + 1)])
    stretches = np.array_split(z - means[y], min(PLACES, len(y)))
    return np.array([stretch.mean(axis=0) for stretch in stretches])


def _spoils(
    drifts: Floats, regime: Regime, rng: np.random.Generator
) -> tuple[Floats, Floats, Floats]:
    """What is added to the features, which of them are kept, and which nodes are."""
    places, width = drifts.shape
    curve, kind = curves_and_kinds(width)
    offsets = rng.standard_normal((SPOILS, curve[-1] + 1), np.float32)[:, curve] * (kind < LEVELS)
    added = (
        regime.noise * rng.standard_normal((SPOILS, width), np.float32) + regime.offset * offsets
    )
    added += regime.drift / places**0.5 * rng.standard_normal((SPOILS, places), np.float32) @ drifts
    run = rng.random((SPOILS, curve[-1] + 1)) > regime.curves_lost
    kept = (run[:, curve] & (kind < regime.features)).astype(np.float32, "C")
    awake = (rng.random((SPOILS, NODES)) > NODES_LOST) / np.float32(1 - NODES_LOST)
    return added, kept, awake


def _learn(
    z: Floats, y: Ints, drifts: Floats, regime: Regime, steps: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Adam with weight decay (Loshchilov and Hutter, 2019). Each layer's last row is its bias."""
    width, count = z.shape[1], int(y.max()) + 1
    cut = (width + 1) * NODES

    def layers(flat: Floats) -> tuple[Floats, Floats]:
        return flat[:cut].reshape(-1, NODES), flat[cut:].reshape(-1, count)

    weights, slope, mean, square, decay = np.zeros((5, cut + (NODES + 1) * count), np.float32)
    (hidden, output), (hidden_slope, output_slope) = layers(weights), layers(slope)
    added, kept, awake = _spoils(drifts, regime, rng)
    seen = kept.max(axis=0)[:, None]
    hidden[:-1] = rng.standard_normal((width, NODES)) * seen / np.sqrt(seen.sum())
    output[-1] = np.log(np.bincount(y) / len(y))
    for layer in layers(decay):
        layer[:-1] = regime.decay
    truth = np.eye(count, dtype=np.float32)
    for step, rows in enumerate(rng.integers(len(y), size=(steps, BATCH))):
        checkpoint()
        start = rng.integers(SPOILS - BATCH)
        spoilt = slice(start, start + BATCH)
        inputs = (z[rows] + added[spoilt]) * kept[spoilt]
        sums = inputs @ hidden[:-1] + hidden[-1]
        gates = (sums > 0) * awake[spoilt]
        nodes = sums * gates
        error = softmax(output[:-1].T @ nodes.T + output[-1, :, None]).T - truth[y[rows]]
        back = error @ output[:-1].T * gates
        hidden_slope[:-1], hidden_slope[-1] = inputs.T @ back, back.sum(axis=0)
        output_slope[:-1], output_slope[-1] = nodes.T @ error, error.sum(axis=0)
        mean += 0.1 * (slope - mean)
        square += max(0.01, 1 / (step + 1)) * (slope * slope - square)
        rate = regime.rate * min(1, 2 * (1 - step / steps))
        weights -= rate * (mean / (np.sqrt(square) + 1e-4) + decay * weights)
    return hidden, output
