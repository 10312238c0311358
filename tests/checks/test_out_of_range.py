from dataclasses import replace

import numpy as np
import pytest

from faciesqc.checks.out_of_range import (
    alien_curves,
    distrust_of,
    out_of_range,
    range_findings,
    reference_of,
)

SIZE = 400
CURVES = ("GR", "ILD_log10", "NPHI")


@pytest.fixture
def field(make):
    def build(wells=6, cored=5):
        """Each well is a little off the others, as real ones are."""
        rng = np.random.default_rng(0)
        z = rng.normal(size=(wells * SIZE, 3)) + rng.normal(0, 0.3, (wells, 3)).repeat(SIZE, 0)
        core = np.where(np.arange(len(z)) < cored * SIZE, make.beds(len(z)), -1)
        x = [70, 0.65, 0.2] + z * [20, 0.25, 0.05]
        return replace(make.samples(core, x, wells), curves=CURVES)

    return build


def changed(samples, rows, curve, change):
    x = samples.x.copy()
    x[rows, curve] = change(x[rows, curve])
    return replace(samples, x=x)


@pytest.mark.parametrize(("wells", "cored"), [(2, 1), (3, 2), (6, 5), (90, 80)])
def test_ordinary_wells_are_not_flagged(field, wells, cored):
    samples = field(wells, cored)
    reference = reference_of(samples)
    assert not range_findings(reference, samples)
    assert (out_of_range(reference, samples) >= 0).mean() < 0.02


@pytest.mark.parametrize("well", [1, 5], ids=["training", "uncored"])
@pytest.mark.parametrize(
    ("curve", "change"),
    [(1, lambda v: 10**v), (1, lambda v: v + 3), (2, lambda v: 100 * v), (0, lambda v: v / 1000)],
)
def test_a_wrong_unit_is_withheld_flagged_and_named(field, well, curve, change):
    samples = field()
    samples = changed(samples, samples.rows(well), curve, change)
    reference = reference_of(samples)
    assert np.argwhere(alien_curves(reference, samples)).tolist() == [[well, curve]]
    assert (out_of_range(reference, samples)[samples.rows(well)] == curve).all()
    (finding,) = range_findings(reference, samples)
    assert (finding.kind, finding.level) == ("out_of_range", "warning")
    assert f"W{well}" in finding.message and CURVES[curve] in finding.message


def test_a_few_extreme_beds_in_training_do_not_excuse_a_whole_well(field):
    samples = changed(field(), np.arange(0, 5 * SIZE, 25), 0, lambda v: v + 250)
    samples = changed(samples, samples.rows(5), 0, lambda v: 3 * v)
    reference = reference_of(samples)
    (finding,) = range_findings(reference, samples)
    assert (finding.kind, finding.well, finding.curve) == ("out_of_range", "W5", "GR")
    assert (out_of_range(reference, samples)[samples.rows(5)] == 0).mean() > 0.8


def test_one_strange_bed_is_flagged_and_its_well_is_not(field):
    bed = np.arange(2100, 2110)
    samples = changed(field(), bed, 2, lambda v: v + 0.5)
    reference = reference_of(samples)
    assert (out_of_range(reference, samples)[bed] == 2).all()
    assert not range_findings(reference, samples)


def test_overburden_that_the_training_wells_also_have_is_only_a_note(field):
    samples = field()
    above = np.arange(len(samples)) % SIZE < 150
    samples = replace(
        changed(samples, above, 2, lambda v: v + 0.4), core=np.where(above, -1, samples.core)
    )
    found = range_findings(reference_of(samples), samples)
    assert {(finding.kind, finding.level) for finding in found} == {("beyond_core", "note")}


def test_a_stuck_curve_is_withheld_and_condemns_no_other_well(field):
    samples = changed(field(3, 2), slice(0, SIZE), 0, lambda v: 0 * v + 71.5)
    assert np.argwhere(alien_curves(reference_of(samples), samples)).tolist() == [[0, 0]]


def test_a_wrong_unit_is_distrusted_however_sure_the_classifier(make, field):
    samples = field()
    samples = changed(samples, samples.rows(5), 1, lambda v: 10**v)
    sure = make.prediction(np.tile([0.97, 0.01, 0.01, 0.01], (len(samples), 1)))
    sound, wrong = (distrust_of(reference_of(samples), samples, sure, well) for well in (4, 5))
    assert sound.score < 0.1 and wrong.score == 1
    assert (wrong.curve, wrong.absent) == ("ILD_log10", ("ILD_log10",))


def test_readings_a_tenth_of_the_usual_are_flagged_though_training_reaches_zero(field):
    samples = changed(field(), slice(None), 0, lambda v: np.abs(2 * v - 75))
    samples = changed(samples, samples.rows(5), 0, lambda v: v / 14)
    (finding,) = range_findings(reference_of(samples), samples)
    assert (finding.kind, finding.well, finding.curve) == ("out_of_range", "W5", "GR")
