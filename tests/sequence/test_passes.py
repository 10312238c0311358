"""The recursions, against hand-worked cases and against trying every path."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from faciesqc.sequence.passes import FORBIDDEN, best_path, two_pass, upward

MATRIX = np.array([[0.9, 0.1], [0.3, 0.7]])
P = np.array([[0.5, 0.5], [0.2, 0.8], [0.6, 0.4]])  # from the top down
JOINED = np.array([False, True, True])


def test_upward_by_hand():
    # The deepest sample keeps (.6, .4), which expects (.66, .34) above it.
    middle = np.array([0.2 * 0.66, 0.8 * 0.34]) / 0.404
    top = np.array([0.132 * 0.9 + 0.272 * 0.3, 0.132 * 0.1 + 0.272 * 0.7]) / 0.404
    assert upward(P, JOINED, MATRIX) == pytest.approx(np.array([top, middle, [0.6, 0.4]]))


def test_upward_starts_again_after_a_gap():
    smoothed = upward(P, np.array([False, True, False]), MATRIX)
    assert smoothed == pytest.approx(np.array([[0.42, 0.58], [0.2, 0.8], [0.6, 0.4]]))


def test_upward_starts_again_where_the_denominator_is_zero():
    p = np.array([[0.5, 0.5], [0, 1], [1, 0]])
    assert upward(p, JOINED, np.eye(2)).tolist() == [[0, 1], [0, 1], [1, 0]]


def case(seed):
    rng = np.random.default_rng(seed)
    return rng.random((5, 3)) + 0.01, rng.random(5) < 0.8, rng.dirichlet(np.ones(3), 4)


def contacts(path, joined):
    """(below, above), or None where a run starts."""
    return [(path[i + 1], path[i]) if i < 4 and joined[i + 1] else None for i in range(5)]


@given(st.integers(0, 10**6))
def test_two_passes_sum_over_every_path(seed):
    evidence, joined, (*matrix, start) = case(seed)
    expected = np.zeros((5, 3))
    for path in product(range(3), repeat=5):
        pairs = zip(path, contacts(path, joined), strict=True)
        chance = np.prod([matrix[c[0]][c[1]] if c else start[k] for k, c in pairs])
        expected[range(5), path] += chance * evidence[range(5), path].prod()
    posterior = two_pass(evidence, joined, np.array(matrix), start)
    assert posterior == pytest.approx(expected / expected[0].sum(), abs=1e-5)


@given(st.integers(0, 10**6))
def test_the_best_path_is_the_best_of_all(seed):
    gains, joined, table = case(seed)
    prices = np.where((table[:3] < 0.15) & (np.eye(3) == 0), FORBIDDEN, table[:3] - 1)

    def total(path):
        return gains[range(5), path].sum() + sum(prices[c] for c in contacts(path, joined) if c)

    best = max(map(total, product(range(3), repeat=5)))
    assert total(best_path(gains, joined, prices)) == pytest.approx(best, abs=1e-5)


def test_a_long_run_of_contrary_evidence_stays_finite():
    evidence = np.tile([[1, 1e-9], [1e-9, 1]], (20_000, 1))
    posterior = two_pass(evidence, np.ones(len(evidence), bool), np.eye(2), np.ones(2))
    assert posterior.sum(axis=1) == pytest.approx(1, abs=1e-5)
