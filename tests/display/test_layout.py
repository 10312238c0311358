import numpy as np
import pytest

from faciesqc.base.errors import InputError
from faciesqc.display.layout import Scale, TrackLayout, default_layout, default_scale
from faciesqc.display.ticks import depth_ticks
from faciesqc.wells.well import Curve, Well


def well_with(**spans):
    curves = tuple(Curve(name, np.linspace(*span, 100)) for name, span in spans.items())
    return Well("W", np.arange(100.0), "m", curves)


def test_the_default_is_the_triple_combo_then_core_and_prediction():
    well = well_with(DENS=(2, 2.7), ILD=(1, 50), NEUT=(5, 35), GR=(20, 140), ODD=(13, 87))
    layout = default_layout([well], ["DENS", "ILD", "ODD", "NEUT"], ())
    gamma, resistivity, porosity, odd, core, *_ = layout.tracks
    assert (gamma.title, gamma.fill, core.kind) == ("GR", "gamma", "core")
    assert resistivity.scales[0].logarithmic
    assert porosity.fill == "crossover"
    ends = [(scale.curve, scale.left, scale.right) for scale in porosity.scales + odd.scales]
    assert ends == [("NEUT", 0.45, -0.15), ("DENS", 1.95, 2.95), ("ODD", 0, 100)]
    assert TrackLayout.model_validate_json(layout.model_dump_json()) == layout


@pytest.mark.parametrize(
    ("name", "span", "ends"),
    [
        ("GR", (50, 380), (0, 400)),
        ("DT", (60, 185), (200, 50)),
        ("ILD_log10", (0.1, 1.1), (0, 1.2)),
    ],
)
def test_a_scale_follows_readings_that_the_usual_one_would_hide(name, span, ends):
    scale = default_scale([well_with(**{name: span})], name, ())
    assert (scale.left, scale.right, scale.logarithmic) == (*ends, False)


@pytest.mark.parametrize("value", [0, 7, np.nan])
def test_a_flat_or_empty_curve_still_has_a_scale(value):
    scale = default_scale([well_with(X=(value, value))], "X", ())
    assert scale.left < scale.right


def test_a_logarithmic_scale_has_even_decades_and_pins_what_is_off_it():
    scale = Scale(curve="RT", left=0.2, right=2000, logarithmic=True)
    across = scale.across(np.array([-1, 0.2, 2, 20, 1e9, np.nan]))
    np.testing.assert_allclose(across, [0, 0, 0.25, 0.5, 1, np.nan])
    np.testing.assert_allclose(scale.grid()[0], (np.log10(5) + np.arange(4)) / 4)
    with pytest.raises(InputError, match="above 0"):
        scale.but(left=0)


@pytest.mark.parametrize(
    ("top", "base", "least", "labels"),
    [(1003, 1031, 8, ["1010", "1020", "1030"]), (-0.25, 0.25, 0.15, ["-0.2", "0.0", "0.2"])],
)
def test_depth_ticks_are_round(top, base, least, labels):
    assert depth_ticks(top, base, least).labels == labels
