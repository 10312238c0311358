"""Bohling's neural network: one hidden layer of sigmoid nodes, softmax, and weight decay."""

from collections.abc import Sequence
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from faciesqc.base.arrays import Floats, Ints
from faciesqc.base.progress import checkpoint
from faciesqc.classify.classifier import (
    Classifier,
    Fitted,
    Predictor,
    scaling_of,
    softmax,
    standardised,
)

BLOCK = 4096  # rows whose layers fit in the processor's cache


class Network(Classifier):
    kind: Literal["network"] = "network"
    title: ClassVar = "Neural network"
    search: ClassVar = {"nodes": (5, 10, 20), "decay": (0.1, 1.0, 10.0)}

    nodes: int = Field(
        default=20, ge=1, le=500, title="Hidden nodes", description="The size of the hidden layer"
    )
    decay: float = Field(
        default=0.1,
        ge=0,
        le=1000,
        title="Weight decay",
        description="The penalty on squared weights. More gives smoother boundaries",
    )
    iterations: int = Field(
        default=200,
        ge=1,
        le=10_000,
        title="Iterations",
        description="The most steps that the optimiser may take",
    )

    def most_rows(self) -> int:
        return 30_000

    def lighter(self) -> Classifier:
        return _Lighter(nodes=self.nodes, decay=self.decay, iterations=min(self.iterations, 100))

    def fit(self, x: Floats, y: Ints, facies: Sequence[str], seed: int = 0) -> Fitted:
        from scipy.optimize import minimize

        scaling = scaling_of(x)
        inputs = _inputs(x, scaling)
        blocks = [
            (inputs[:, start : start + BLOCK].copy(), y[start : start + BLOCK])
            for start in range(0, len(y), BLOCK)
        ]
        cut = self.nodes * len(inputs)

        def layers(weights: Floats) -> tuple[Floats, Floats]:
            weights = weights.astype(np.float32)
            return weights[:cut].reshape(self.nodes, -1), weights[cut:].reshape(len(facies), -1)

        def objective(weights: Floats) -> tuple[float, Floats]:
            hidden, output = layers(weights)
            loss, slope = self.decay * float(weights @ weights), 2 * self.decay * weights
            for block in blocks:
                checkpoint()
                block_loss, block_slope = cross_entropy(hidden, output, *block)
                loss += block_loss
                slope += block_slope
            return loss / len(y), slope / len(y)

        reach = min(0.7, 2 / np.sqrt(len(inputs)))
        count = cut + len(facies) * (self.nodes + 1)
        start = np.random.default_rng(seed).uniform(-reach, reach, count)
        options = {"maxiter": self.iterations, "ftol": 1e-7}
        best = minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
        hidden, output = layers(best.x)
        return scaling | {"hidden": hidden, "output": output}

    def predictor(self, fitted: Fitted) -> Predictor:
        def predict(x: Floats) -> Floats:
            return softmax(fitted["output"] @ _nodes(fitted["hidden"], _inputs(x, fitted))).T

        return predict


class _Lighter(Network):
    def most_rows(self) -> int:
        return 5000


def _inputs(x: Floats, scaling: Fitted) -> Floats:
    """One column per sample, with the bias node last."""
    return np.vstack([standardised(x, scaling).T, np.ones(len(x), np.float32)])


def _nodes(hidden: Floats, inputs: Floats) -> Floats:
    """The hidden layer, with the bias node last. The sigmoid is by tanh, which cannot overflow."""
    nodes = np.empty((len(hidden) + 1, inputs.shape[1]), np.float32)
    np.tanh((hidden / 2) @ inputs, out=nodes[:-1])
    nodes[-1] = 1
    nodes += 1
    nodes *= 0.5
    return nodes


def cross_entropy(hidden: Floats, output: Floats, inputs: Floats, y: Ints) -> tuple[float, Floats]:
    """The summed cross-entropy, and its slope along every weight."""
    nodes = _nodes(hidden, inputs)
    error = softmax(output @ nodes)
    cored = y, np.arange(len(y))
    loss = -np.log(np.maximum(error[cored], 1e-30)).sum(dtype=np.float64)
    error[cored] -= 1
    back = output[:, :-1].T @ error
    back *= nodes[:-1]
    back *= 1 - nodes[:-1]
    return float(loss), np.concatenate([(back @ inputs.T).ravel(), (error @ nodes.T).ravel()])
