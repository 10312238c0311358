"""The context features, on a synthetic curve that is known at every depth."""

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter1d

from faciesqc.classify.blur import blurred
from faciesqc.classify.context import LEVELS, LOCAL, context
from faciesqc.wells.samples import Samples


def curve(metres):
    return 60 + 20 * np.sin(metres / 1.3) + 10 * np.sin(metres / 17)


def features(metres, values=None, wanted=None, unit=1.0):
    x, step = curve(metres) if values is None else values, np.median(np.diff(metres))
    well = Samples(
        wells=("W",),
        depth_units=("m",),
        bounds=np.array([0, len(x)]),
        steps=np.array([step]),
        step=step,
        depth=metres / unit,
        joined=np.ones(len(x), bool),
        curves=("GR",),
        x=x[:, None].astype(np.float32),
        facies=(),
        core=np.full(len(x), -1),
        blind=np.zeros(1, bool),
    )
    return context(well, 0, wanted)


DEPTH = np.arange(10_000) * 0.15
WHOLE = features(DEPTH)


def differences(one, other):
    return np.abs(one - other).mean(axis=0) / WHOLE.std(axis=0)


def test_the_blur_is_nearly_a_gaussian():
    values = curve(DEPTH)
    weight, total = blurred(np.column_stack([values**0, values]), np.full(len(values), 0.15), 0.6).T
    assert (total / weight)[50:-50] == pytest.approx(gaussian_filter1d(values, 4)[50:-50], abs=0.2)


def test_another_step_or_depth_unit_changes_little():
    fine = features(np.arange(30_000) * 0.05, unit=0.3048)
    assert differences(fine[::3], WHOLE).max() < 0.15


def test_logs_far_away_do_not_matter():
    assert differences(features(DEPTH[2000:8000])[2500:3500], WHOLE[4500:5500]).max() < 0.01


def test_a_tool_that_reads_high_moves_only_the_levels():
    moved = features(DEPTH, curve(DEPTH) + 15) - WHOLE
    assert moved[:, :LEVELS] == pytest.approx(15, abs=1e-3)
    assert moved[:, LEVELS:] == pytest.approx(0, abs=1e-3)


def test_missing_readings_are_as_if_the_rows_were_absent():
    kept = (DEPTH < 100) | (DEPTH > 160)
    blanked = features(DEPTH, np.where(kept, curve(DEPTH), np.nan))
    assert np.isnan(blanked[~kept]).all()
    assert blanked[kept] == pytest.approx(features(DEPTH[kept]), abs=1e-4)


def test_a_gap_parts_the_rock_on_its_two_sides():
    metres = np.append(DEPTH[:100], DEPTH[:100] + 500)
    table = features(metres, np.repeat([20.0, 120.0], 100))
    assert table[:, 1] == pytest.approx(table[:, 0], abs=0.1)
    assert table[:, LEVELS:LOCAL] == pytest.approx(0, abs=0.1)


def test_some_rows_are_as_in_the_whole():
    wanted = np.arange(len(DEPTH)) % 7 == 0
    assert np.array_equal(features(DEPTH, wanted=wanted), WHOLE[wanted])
