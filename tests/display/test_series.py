import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from faciesqc.display.series import THIN_SHARE, Probabilities, Trace
from faciesqc.wells.well import Well


def trace_of(depth, values):
    return Trace(Well("W", np.asarray(depth, float), "m", ()), np.asarray(values, float), "X")


@given(st.integers(0, 999), st.integers(40, 300))
def test_the_envelope_is_each_rows_least_and_greatest(seed, rows):
    random = np.random.default_rng(seed)
    depth, values = np.arange(1000.0), random.normal(size=1000)
    edges = np.linspace(random.uniform(0, 100), random.uniform(800, 999), rows + 1)
    low, high = trace_of(depth, values).envelope(edges)
    for k in range(rows):
        inside = values[(depth >= edges[k]) & (depth < edges[k + 1])]
        assert (low[k], high[k]) == (inside.min(), inside.max())


@given(st.integers(0, 199_999), st.sampled_from([20, 300]))
def test_a_spike_survives_within_a_row_of_its_depth(place, rows):
    depth, values = 1000 + 0.1 * np.arange(200_000), np.zeros(200_000)
    values[place] = 9
    edges = np.linspace(900, 21_100, rows + 1)
    at, drawn = trace_of(depth, values).line(edges)
    assert len(at) == 2 * rows
    assert np.nanmax(drawn) == 9
    assert abs(at[np.nanargmax(drawn)] - depth[place]) <= 0.75 * (edges[1] - edges[0])


@pytest.mark.parametrize("rows", [50, 5000])
@pytest.mark.parametrize("missing", ["rows", "values"])
def test_no_line_crosses_a_gap(rows, missing):
    depth = np.arange(3000.0)
    gap = (depth > 1000) & (depth < 1500)
    values = np.where(gap, np.nan, 1.0)
    trace = trace_of(depth[~gap], values[~gap]) if missing == "rows" else trace_of(depth, values)
    edges = np.linspace(0, 3000, rows + 1)
    at, drawn = trace.line(edges)
    segments = np.isfinite(drawn[1:] + drawn[:-1])
    assert segments[at[1:] < 900].all()
    assert not segments[(at[1:] > 1100) & (at[:-1] < 1400)].any()
    assert np.isnan(trace.envelope(edges)[0][(edges[1:] > 1150) & (edges[1:] < 1450)]).all()
    assert np.isnan(trace.at(1200))


def test_rows_between_samples_are_interpolated_and_those_beyond_them_blank():
    trace = trace_of([10, 11, 12], [0, 4, 0])
    low, _ = trace.envelope(np.arange(9.6, 11, 0.2))
    np.testing.assert_allclose(low[[0, 1, 3, 4]], [np.nan, np.nan, 1.2, 2.0])
    assert np.isnan(trace.envelope(np.arange(5.0))[0]).all()
    assert (trace.at(10.4), trace.at(10.6)) == (0, 4)


def test_probabilities_are_means_in_which_a_thin_bed_keeps_a_share():
    values = np.tile(np.float32([0.75, 0.25, 0]), (10_000, 1))
    values[2500], values[9000:] = [0, 0, 1], np.nan
    stack = Probabilities(Well("W", np.arange(10_000.0), "m", ()), values, np.arange(3))
    shares = stack.shares(np.linspace(0, 12_000, 7))
    np.testing.assert_allclose(shares[[0, 4, 5]], [[0.75, 0.25, 0]] * 2 + [[0, 0, 0]], atol=1e-5)
    assert shares[1, 2] == pytest.approx(THIN_SHARE / (1 + THIN_SHARE), abs=1e-3)
    np.testing.assert_array_equal(stack.shares(np.array([2499.9, 2500.1])), [[0, 0, 1]])
