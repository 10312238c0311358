import numpy as np
import pytest

from faciesqc.checks.resolution import accuracy_by_thickness, lumping_gains
from faciesqc.checks.scores import Confusion
from faciesqc.checks.thickness import thicknesses
from faciesqc.wells.picks import Picks


def test_lumping_gains_worked_by_hand():
    first, second = lumping_gains(Confusion(np.array([[30, 10, 0], [20, 20, 0], [0, 5, 15]])))
    assert (first.first, first.second, second.first, second.second) == (0, 1, 1, 2)
    assert (first.gain, first.confused) == pytest.approx((0.3, 30 / 80))
    assert first.beyond_chance == pytest.approx(0.3 - 0.4 * 0.35 - 0.4 * 0.5)


def test_accuracy_by_bed_thickness_worked_by_hand(make):
    core = np.repeat([0, 1, 0, 1, 0], [10, 2, 10, 3, 30])
    calls = np.zeros(55, int)
    calls[23] = 1
    classes = accuracy_by_thickness(make.samples(core), make.prediction(np.eye(2)[calls]))
    assert [(c.label, c.beds, c.accuracy, c.found) for c in classes if c.beds] == [
        ("under 0.5 m", 2, 0.2, 0.5),
        ("1 to 2 m", 2, 1, 1),
        ("4 to 8 m", 1, 1, 1),
    ]


def test_thickness_by_well_and_zone_worked_by_hand(make):
    samples = make.samples([0] * 6 + [1] * 4 + [-1] * 10, unit="ft")
    p = np.tile([0.7, 0.3], (20, 1))
    p[18:] = np.nan
    tops = Picks.of("W0", [(1000, 1004, "Upper"), (1004, np.inf, "Lower")], "ft")
    whole, upper, lower = thicknesses(samples, make.prediction(p), [tops])
    assert (whole.zone, upper.zone, lower.zone, whole.unit) == (None, "Upper", "Lower", "ft")
    assert whole.predicted == pytest.approx([6.3, 2.7])
    assert (whole.called.tolist(), whole.core.tolist()) == ([9, 0], [3, 2])
    assert whole.predicted_in_core == pytest.approx([3.5, 1.5])
    assert (upper.core.tolist(), lower.core.tolist()) == ([3, 1], [0, 1])
    assert upper.predicted + lower.predicted == pytest.approx(whole.predicted)
