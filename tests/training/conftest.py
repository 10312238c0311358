import numpy as np
import pytest
from scipy.ndimage import gaussian_filter1d

from faciesqc.wells.samples import Samples


def synthetic(sizes, steps=None, blind=(), seed=0):
    """Wells with beds of four facies about 1.5 m thick, and three blurred, noisy logs."""
    rng, steps = np.random.default_rng(seed), np.array(steps or [0.15] * len(sizes))
    centres, cores, logs = np.array([[0, 0, 0], [2, 0, 1], [0, 2, 1], [2, 2, -1.0]]), [], []
    for size, step in zip(sizes, steps, strict=True):
        core = np.repeat(rng.integers(4, size=size), rng.geometric(step / 1.5, size))[:size]
        noisy = centres[core] + rng.normal(size=(size, 3)) * 1.3 * np.sqrt(0.15 / step)
        logs.append(gaussian_filter1d(noisy, 0.1 / step, axis=0) + 0.15 * rng.normal(size=3))
        cores.append(core)
    place = np.concatenate([np.arange(size) for size in sizes])
    return Samples(
        wells=tuple(f"W{well:03}" for well in range(len(sizes))),
        depth_units=("m",) * len(sizes),
        bounds=np.cumsum([0, *sizes]),
        steps=steps,
        step=0.15,
        depth=1000 + place * np.repeat(steps, sizes),
        joined=place > 0,
        curves=("A", "B", "C"),
        x=np.concatenate(logs).astype(np.float32),
        facies=("a", "b", "c", "d"),
        core=np.concatenate(cores).astype(np.int16),
        blind=np.isin(np.arange(len(sizes)), blind),
    )


@pytest.fixture(scope="session")
def wells():
    return synthetic
