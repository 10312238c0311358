"""A network that learns from logs spoilt on purpose, as those of the next well will be.

Each batch gets noise, tools that read high or low, drift such as the core shows between one place
and another, and curves that were not run.
"""

import numpy as np

from faciesqc.base.arrays import Floats, Ints
from faciesqc.base.progress import checkpoint
from faciesqc.classify.classifier import Fitted, softmax
from faciesqc.classify.context import LEVELS, PER_CURVE

NODES = 64
BATCH = 128
RATE = 0.006
DECAY = 0.5
NOISE = 0.6  # standard deviations, on each feature
OFFSET = 0.5  # standard deviations, on the level of each curve
DRIFT = 1.5  # times the differences that the training core shows from place to place
PLACES = 12
RARE = 0.25  # the power by which rare facies are drawn more often
CURVES_LOST = 0.15
NODES_LOST = 0.3
SPOILS = 1024  # drawn once and used again, as drawing costs more than learning


def grow_networks(z: Floats, y: Ints, networks: int, steps: int, seed: int) -> Fitted:
    """Several networks as one wide one, whose scores are the mean of theirs."""
    rng = np.random.default_rng(seed)
    hidden, output = zip(*(_learn(z, y, steps, rng) for _ in range(networks)), strict=True)
    return {
        "hidden": np.hstack(hidden),
        "output": np.vstack([layer[:-1] for layer in output]) / networks,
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


def _spoils(drifts: Floats, rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """What is added to the features, which of them are kept, and which nodes are."""
    places, width = drifts.shape
    # A table that did not come from `context` has a column for each curve.
    curve, kind = np.divmod(np.arange(width), 1 if width % PER_CURVE else PER_CURVE)
    offsets = rng.standard_normal((SPOILS, curve[-1] + 1), np.float32)[:, curve] * (kind < LEVELS)
    added = NOISE * rng.standard_normal((SPOILS, width), np.float32) + OFFSET * offsets
    added += DRIFT / places**0.5 * rng.standard_normal((SPOILS, places), np.float32) @ drifts
    kept = (rng.random((SPOILS, curve[-1] + 1)) > CURVES_LOST)[:, curve].astype(np.float32, "C")
    awake = (rng.random((SPOILS, NODES)) > NODES_LOST) / np.float32(1 - NODES_LOST)
    return added, kept, awake


def _learn(z: Floats, y: Ints, steps: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Adam with weight decay (Loshchilov and Hutter, 2019). Each layer's last row is its bias."""
    width, count = z.shape[1], int(y.max()) + 1
    cut = (width + 1) * NODES

    def layers(flat: Floats) -> tuple[Floats, Floats]:
        return flat[:cut].reshape(-1, NODES), flat[cut:].reshape(-1, count)

    weights, slope, mean, square, decay = np.zeros((5, cut + (NODES + 1) * count), np.float32)
    (hidden, output), (hidden_slope, output_slope) = layers(weights), layers(slope)
    hidden[:-1] = rng.standard_normal((width, NODES)) / np.sqrt(width)
    output[-1] = np.log(np.bincount(y) / len(y))
    for layer in layers(decay):
        layer[:-1] = DECAY
    added, kept, awake = _spoils(_drifts(z, y), rng)
    truth = np.eye(count, dtype=np.float32)
    chances = (np.bincount(y) / len(y) + 0.02)[y] ** -RARE
    for step, rows in enumerate(rng.choice(len(y), (steps, BATCH), p=chances / chances.sum())):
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
        rate = RATE * min(1, 2 * (1 - step / steps))
        weights -= rate * (mean / (np.sqrt(square) + 1e-4) + decay * weights)
    return hidden, output
