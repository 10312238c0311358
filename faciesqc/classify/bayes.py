"""Bohling's kernel naive Bayes: a product of one-dimensional Gaussian kernel densities."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from faciesqc.base.arrays import Floats, Ints
from faciesqc.base.errors import InputError
from faciesqc.base.progress import checkpoint
from faciesqc.classify.classifier import Classifier, Fitted, Predictor, softmax

REACH = 36  # bandwidths, past which a Gaussian kernel is too small for a float
NODES_PER_BANDWIDTH = 16
MOST_NODES = 1 << 15


@dataclass(frozen=True, eq=False)
class Density:
    """A kernel density, tabulated finely enough to stand for the exact sum of kernels."""

    nodes: Floats
    logs: Floats

    def log_at(self, values: Floats) -> Floats:
        return np.interp(values, self.nodes, self.logs)

    def at(self, values: Floats) -> Floats:
        return np.exp(self.log_at(values))


class KernelBayes(Classifier):
    kind: Literal["bayes"] = "bayes"
    title: ClassVar = "Kernel naive Bayes"
    search: ClassVar = {"bandwidth": (0.5, 1.0, 2.0, 4.0, 8.0)}

    bandwidth: float = Field(
        default=1.0,
        ge=0.05,
        le=20,
        title="Bandwidth",
        description="The width of the kernels, as a multiple of Silverman's rule",
    )
    priors: Literal["equal", "core", "typed"] = Field(
        default="equal",
        title="Priors",
        description="How likely each facies is before the logs are seen",
    )
    typed_priors: tuple[tuple[str, Annotated[float, Field(ge=0)]], ...] = Field(
        default=(),
        title="Typed priors",
        description="A weight for each facies. One that is left out gets the mean of the others",
    )

    def fit(self, x: Floats, y: Ints, facies: Sequence[str], seed: int = 0) -> Fitted:
        return {"x": x, "y": y, "priors": self._priors(y, facies)}

    def _priors(self, y: Ints, facies: Sequence[str]) -> Floats:
        if self.priors == "core":
            return np.bincount(y) / len(y)
        typed = {code: weight for code, weight in self.typed_priors if code in facies}
        if self.priors == "equal" or not typed:
            return np.full(len(facies), 1 / len(facies))
        usual = sum(typed.values()) / len(typed)
        if usual == 0:
            raise InputError("The typed priors are all zero. Give some facies a weight above zero.")
        weights = np.array([typed.get(code, usual) for code in facies])
        return weights / weights.sum()

    def densities(self, fitted: Fitted, curve: int) -> list[Density]:
        """Each facies' density along one column; none if the column is empty or constant."""
        checkpoint()
        known = np.isfinite(fitted["x"][:, curve])
        values, y = fitted["x"][known, curve].astype(np.float64), fitted["y"][known]
        if not len(values) or values.min() == values.max():
            return []
        # Where a facies never had the curve, the curve speaks neither for it nor against it.
        groups = (values[y == k] if k in y else values for k in range(len(fitted["priors"])))
        overall = spread(values)
        return [kernel_density(group, self.width(group, overall)) for group in groups]

    def width(self, values: Floats, overall: float) -> float:
        """Silverman's rule for one facies' values. `overall` is the spread of all the facies'."""
        # A facies that is constant on a curve would otherwise outshout the rest with a spike.
        return float(self.bandwidth * 0.9 * max(spread(values), overall / 2) * len(values) ** -0.2)

    def predictor(self, fitted: Fitted) -> Predictor:
        curves = [self.densities(fitted, curve) for curve in range(fitted["x"].shape[1])]
        with np.errstate(divide="ignore"):
            log_priors = np.log(fitted["priors"])

        def predict(x: Floats) -> Floats:
            logs = np.repeat(log_priors[:, None], len(x), axis=1)
            for values, densities in zip(x.T.astype(np.float64), curves, strict=True):
                known = np.isfinite(values)
                for total, density in zip(logs, densities, strict=False):
                    np.add(total, density.log_at(values), out=total, where=known)
            return softmax(logs).T

        return predict


def spread(values: Floats) -> float:
    low, high = np.percentile(values, [25, 75])
    return float(min(values.std(), (high - low) / 1.34 or np.inf))


def kernel_density(values: Floats, bandwidth: float) -> Density:
    """Share each value between its two nearest nodes, and convolve the nodes with the kernel."""
    low, high = values.min(), values.max()
    gap = max(bandwidth / NODES_PER_BANDWIDTH, (high - low) / MOST_NODES)
    past, node = np.modf((values - low) / gap)
    below = node.astype(np.intp)
    size = below.max() + 2
    mass = np.bincount(below, 1 - past, size) + np.bincount(below + 1, past, size)
    # Sharing has already spread each value a little, so the kernel is that much narrower.
    width = np.sqrt(max((bandwidth / gap) ** 2 - 1 / 6, 1))
    reach = int(REACH * width)
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / width) ** 2)
    density = np.convolve(mass, kernel) / (kernel.sum() * gap * len(values))
    logs = np.log(np.maximum(density, 1e-250))
    return Density(low + gap * np.arange(-reach, size + reach), logs)
