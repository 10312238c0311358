import numpy as np
import pytest
from matplotlib.path import Path
from scipy.stats import gaussian_kde

from faciesqc.classify.bayes import KernelBayes, spread
from faciesqc.study.pictures import Axis, Crossplot, Histograms, facies_densities
from faciesqc.study.study import Study
from faciesqc.wells.field import Field
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, Well

SIZE = 3000


@pytest.fixture(scope="module")
def prepared():
    """Synthetic: two facies that differ in GR alone, at 40 and 80, with a deviation of 12."""
    rng, wells, core = np.random.default_rng(0), [], []
    facies = np.arange(SIZE) // 50 % 2
    for name in ("A", "B"):
        usual = {
            "GR": (40 + 40 * facies, 12),
            "RHOB": (2.4, 0.05),
            "NPHI": (0.2, 0.03),
            "PEF": (3, 0.3),
            "RDEP": (100, 5),
        }
        curves = tuple(Curve(curve, rng.normal(*law, SIZE)) for curve, law in usual.items())
        wells.append(Well(name, 0.15 * np.arange(SIZE), "m", curves))
        core.append(
            Picks.from_samples(name, wells[-1].edges, np.array(["1", "2"], object)[facies], "m")
        )
    return (
        Study().with_field(Field(tuple(wells), tuple(core))).prepare(curves=["GR", "RHOB"]).prepared
    )


def test_the_half_contour_runs_midway_between_the_facies(prepared):
    plot = Crossplot.of(prepared, "GR", "RHOB")
    p = plot.probability_map(KernelBayes())
    assert p[70, np.searchsorted(plot.xs, 40), 0] > 0.98
    half = next(contour for contour in plot.probability_contours(p) if contour.main)
    assert np.nanmedian(half.points[:, 0]) == pytest.approx(60, abs=1.5)


def test_density_contours_hold_their_share_of_the_points(prepared):
    plot = Crossplot.of(prepared, "GR", "RHOB")
    contours = plot.density_contours(KernelBayes())
    assert len(contours) == 4
    for contour in contours:
        held = plot.inside(contour.points)[plot.samples.core == contour.facies].mean()
        assert held == pytest.approx(0.5 if contour.main else 0.9, abs=0.04)


def test_a_tangled_lasso_agrees_with_matplotlib(prepared):
    plot = Crossplot.of(prepared, "GR", "RHOB")
    outline = np.random.default_rng(0).uniform([20, 2.3], [100, 2.5], (15, 2))
    expected = Path(outline).contains_points(plot.points(np.arange(2 * SIZE)))
    assert expected.any() and np.array_equal(plot.inside(outline), expected)


def test_densities_agree_with_scipy(prepared):
    axis, at = Axis.of(prepared, "GR"), np.linspace(10, 70, 30)
    values = axis.values[(prepared.samples.core == 0) & np.isfinite(axis.values)].astype(float)
    overall = spread(axis.values[prepared.samples.taught & np.isfinite(axis.values)])
    expected = gaussian_kde(values, KernelBayes().width(values, overall) / values.std(ddof=1))(at)
    assert facies_densities(prepared.samples, axis, at, KernelBayes())[0] == pytest.approx(
        expected, rel=0.01
    )


def test_the_mineral_triangle_is_in_view_either_way_round(prepared):
    plot = Crossplot.of(prepared, "UMAA", "RHOMAA")
    assert plot.minerals["Calcite"] == (13.8, 2.71)
    assert plot.xs[0] < 4.8 < 13.8 < plot.xs[-1] and plot.ys[-1] > 2.87
    assert Crossplot.of(prepared, "RHOMAA", "UMAA").minerals["Quartz"] == (2.65, 4.8)
    assert not Crossplot.of(prepared, "GR", "UMAA").minerals


def test_histograms_of_a_resistivity_that_is_no_input_are_in_log10(prepared):
    histograms = Histograms.of(prepared, "RDEP", cored=True)
    assert histograms.wells == ("A", "B") and histograms.axis.logarithmic
    assert histograms.medians == pytest.approx([2, 2], abs=0.005)
    assert histograms.shares.sum(axis=1) == pytest.approx([1, 1], abs=0.01)
