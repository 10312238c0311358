from dataclasses import replace

import numpy as np
import pytest

from faciesqc.checks.shift import shift_curve, suggest_shifts


def misplaced(core, steps):
    """The core as it would be if it were hung that many samples too deep."""
    moved = np.roll(core, steps)
    moved[: abs(steps)] = moved[len(core) - abs(steps) :] = -1
    return moved


@pytest.mark.parametrize("steps", [2, -2, 5, -11, 20, -20])
@pytest.mark.parametrize(("unit", "step"), [("m", 0.1524), ("ft", 0.5)])
def test_a_planted_shift_is_found_in_its_well_with_the_sign_that_undoes_it(make, steps, unit, step):
    core = make.beds(1200)
    blind = make.prediction(make.posterior(core))
    samples = make.samples(np.r_[core[:600], misplaced(core[600:], steps)], wells=2, unit=unit)
    (finding,) = suggest_shifts(samples, blind)
    assert (finding.well, finding.shift) == ("W1", pytest.approx(-steps * step))
    assert f"{unit} {'shallower' if steps > 0 else 'deeper'}" in finding.message


@pytest.mark.parametrize("size", [60, 150, 600])
@pytest.mark.parametrize("contrast", [0.5, 1.5])
def test_matched_core_is_left_alone(make, size, contrast):
    core = make.beds(100 * size)
    blind = make.prediction(make.posterior(core, contrast=contrast))
    assert len(suggest_shifts(make.samples(core, wells=100), blind)) <= 3


def test_a_prediction_that_knows_nothing_seldom_suggests_a_shift(make):
    unrelated = make.prediction(make.posterior(make.beds(30_000, seed=1)))
    assert len(suggest_shifts(make.samples(make.beds(30_000), wells=100), unrelated)) <= 10


def test_little_core_or_one_facies_gives_no_curve(make):
    core = make.beds(300)
    samples, blind = make.samples(core), make.prediction(make.posterior(core))
    assert shift_curve(samples, blind, 0).suggested is None
    for poor in (np.where(np.arange(300) < 30, core, -1), 0 * core):
        assert shift_curve(replace(samples, core=poor), blind, 0) is None


def test_depths_with_no_unit_are_searched_as_far_as_feet_would_be(make):
    core = make.beds(600)
    samples = make.samples(misplaced(core, 19), unit="ft")
    samples = replace(samples, depth_units=(None,), steps=np.array([0.5]))
    (finding,) = suggest_shifts(samples, make.prediction(make.posterior(core)))
    assert finding.shift == -9.5
