import numpy as np
import pytest

from faciesqc.wells.legend import legend_for
from faciesqc.wells.samples import Prediction, Samples

STEP = 0.1524


class Synthetic:
    """Builds synthetic samples and predictions."""

    @staticmethod
    def samples(core, x=None, wells=1, facies=None, blind=(), unit="m"):
        """`wells` is a number of equal wells, or a list of their sizes."""
        core = np.asarray(core, np.int16)
        sizes = [len(core) // wells] * wells if isinstance(wells, int) else wells
        x = np.zeros((len(core), 1)) if x is None else x
        place = np.concatenate([np.arange(size) for size in sizes])
        return Samples(
            wells=tuple(f"W{w}" for w in range(len(sizes))),
            depth_units=(unit,) * len(sizes),
            bounds=np.cumsum([0, *sizes]),
            steps=np.full(len(sizes), STEP),
            step=STEP,
            depth=1000 + place * (0.5 if unit == "ft" else STEP),
            joined=place > 0,
            curves=tuple("ABCDEFGH"[: x.shape[1]]),
            x=np.asarray(x, np.float32),
            facies=tuple(facies or map(str, range(max(core.max() + 1, 2)))),
            core=core,
            blind=np.isin(np.arange(len(sizes)), blind),
        )

    @staticmethod
    def prediction(probabilities):
        return Prediction.most_probable(np.asarray(probabilities, np.float32))

    @staticmethod
    def legend(samples):
        return legend_for(samples.facies)

    @staticmethod
    def beds(count, facies=4, thickness=8, seed=0):
        rng = np.random.default_rng(seed)
        beds = rng.integers(facies, size=count)
        return np.repeat(beds, rng.geometric(1 / thickness, count))[:count]

    @staticmethod
    def posterior(core, facies=4, contrast=1.5, seed=0):
        """The exact probabilities given one noisy log per facies, so perfectly fair.

        The noise is shared by neighbouring samples, as a tool's is.
        """
        noise = np.random.default_rng(seed).normal(size=(len(core) + 3, facies))
        noise = sum(noise[k : k + len(core)] for k in range(4)) / 2
        odds = np.exp(contrast * (contrast * np.eye(facies)[core] + noise))
        return odds / odds.sum(axis=1, keepdims=True)


@pytest.fixture(scope="session")
def make():
    return Synthetic
