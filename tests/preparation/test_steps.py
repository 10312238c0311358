"""Each step of the preparation, on two small wells whose answers are worked by hand."""

from dataclasses import replace

import numpy as np
import pytest

from faciesqc.base.errors import InputError
from faciesqc.study.preparation import Correction, Interval, Preparation, Shift
from faciesqc.study.prepare import prepare
from faciesqc.wells.field import Field
from faciesqc.wells.legend import Facies
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, Well

RNG = np.random.default_rng(0)
DEPTH = np.arange(100.0)
BEDS = [(10, 30, "Sandstone"), (30, 50, "Mudstone"), (50, 60, "3"), (60, 65, "nc")]
GR, RT = RNG.normal(60, 20, (2, 100)), RNG.lognormal(1, 1, (2, 100))


def field_with(a=(), b=()):
    wells = tuple(
        Well(name, DEPTH, "m", tuple(Curve(*pair) for pair in ({"GR": gr} | dict(own)).items()))
        for name, gr, own in (("A-1", GR[0], a), ("B-2", 2 * GR[1] + 10, b))
    )
    return Field(
        wells=wells,
        core=tuple(Picks.of(well.name, BEDS, "m") for well in wells),
        tops=(Picks.of("A-1", [(0, 40, "Upper"), (40, np.inf, "Lower")], "m"),),
        legend=(Facies(code="3", name="Coal"), Facies(code="4", name="Cool")),
    )


FIELD = field_with()
WHOLE = [(10, 30, "Sandstone"), (30, 50, "Mudstone"), (50, 60, "3")]


def beds_of(field=FIELD, **steps):
    """The first well's samples that are trained on, as beds."""
    samples = prepare(field, Preparation(**steps)).samples
    label = np.array([*samples.facies, None], object)[samples.core[samples.rows(0)]]
    return list(Picks.from_samples("", (DEPTH, DEPTH + 1), label, None))


STEPS = {
    "ignore": ({"ignore_facies": ["MUDSTONE", "coal"]}, WHOLE[:1]),
    "lump": ({"lumps": [("Coal", "mudstone")]}, [WHOLE[0], (30, 60, "Mudstone")]),
    "lump under a new name": (
        {"lumps": [("3", "Fines"), ("Mudstone", "fines")]},
        [WHOLE[0], (30, 60, "Fines")],
    ),
    "lump in a chain": (
        {"lumps": [("3", "Mudstone"), ("Mudstone", "Sandstone")]},
        [(10, 60, "Sandstone")],
    ),
    "keep": ({"keep_facies": ["NC"]}, BEDS),
    "shift": (
        {"core_edits": [Shift(well="a 1", amount=2)]},
        [(t + 2, b + 2, x) for t, b, x in WHOLE],
    ),
    "shift a part": (
        {"core_edits": [Shift(well="A-1", amount=-5, top=10, base=30)]},
        [(5, 25, "Sandstone"), *WHOLE[1:]],
    ),
    "correct": (
        {"core_edits": [Correction(well="A-1", top=25, base=30, facies="mudstone")]},
        [(10, 25, "Sandstone"), (25, 50, "Mudstone"), WHOLE[2]],
    ),
    "zone": ({"zones": ["lower"]}, [(40, 50, "Mudstone"), WHOLE[2]]),
    "range": (
        {"ranges": [Interval(top=20, base=35)]},
        [(20, 30, "Sandstone"), (30, 35, "Mudstone")],
    ),
    "exclusion": ({"exclusions": [Interval(well="A-1", top=0, base=30)]}, WHOLE[1:]),
    "another well's exclusion": ({"exclusions": [Interval(well="B-2", top=0, base=30)]}, WHOLE),
}


@pytest.mark.parametrize("name", STEPS)
def test_a_step_changes_the_core_and_can_be_taken_back(name):
    steps, wanted = STEPS[name]
    assert beds_of(**steps) == wanted
    preparation = Preparation(**steps)
    while listed := preparation.steps():
        preparation = listed[0][1]
    assert preparation == Preparation()


def test_facies_are_spelt_as_their_codes():
    steps = Preparation(lumps=[("coal", "MUDSTONE")], ignore_facies=["sandstone", "Sandstone"])
    spelt = prepare(FIELD, steps).preparation
    assert (spelt.lumps, spelt.ignore_facies) == ((("3", "Mudstone"),), ("Sandstone",))
    assert prepare(FIELD, spelt).preparation == spelt


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ({"ignore_facies": ["Sandstne"]}, "Did you mean Sandstone"),
        ({"lumps": [("mudstones", "3")]}, "Did you mean Mudstone"),
        ({"lumps": [("3", "Mudstome")]}, "Did you mean Mudstone"),
        ({"blind": ["C-3"]}, "no well C-3"),
        ({"exclude_wells": ["A-1", "B-2"]}, "Every well"),
        ({"zones": ["Middle"]}, "no zone Middle"),
        ({"curves": ["PEF"]}, "curve PEF"),
        ({"normalise": ["PEF"]}, "not among the inputs"),
    ],
)
def test_a_slip_is_refused(steps, cause):
    with pytest.raises(InputError, match=cause):
        prepare(FIELD, Preparation(**steps))


@pytest.mark.parametrize("name", ["Granite", "Cool", "33"])
def test_a_facies_that_this_field_lacks_is_only_reported(name):
    prepared = prepare(FIELD, Preparation(ignore_facies=[name], lumps=[(name, "Sandstone")]))
    assert [finding.kind for finding in prepared.findings].count("unknown_facies") == 2


@pytest.mark.parametrize(
    "label", ["nc", "N/C", "No core", "NO_RECOVERY", "not cored", "core loss", "9"]
)
def test_a_label_that_means_no_core_is_not_trained_on_until_it_is_kept(label):
    core = tuple(picks.relabelled({"nc": label}) for picks in FIELD.core)
    field = replace(FIELD, core=core, legend=(Facies(code="9", name="No core"),))
    prepared = prepare(field, Preparation())
    assert beds_of(field) == WHOLE
    assert [label in f.message for f in prepared.findings if f.kind == "no_core"] == [True]
    kept = prepare(field, prepared.using(label, True))
    assert (label in kept.samples.facies, kept.ignored) == (True, set())
    assert kept.using(label, False) == Preparation()


def test_an_alias_names_its_family_in_any_spelling():
    aliases = [("A", "thor"), ("B", "")]
    assert Preparation().but(aliases=aliases).aliases == (("A", "TH"), ("B", ""))
    with pytest.raises(InputError, match=r"no family GRX.*Choose from GR, "):
        Preparation().but(aliases=[("A", "GRX")])


def test_bad_hole_is_left_out():
    washed = np.where(DEPTH < 30, 300.0, 216.0)  # mm, in a hole of 8.5 in
    field = field_with({"CALI": washed, "DRHO": np.where(DEPTH >= 50, -0.2, 0.01)})
    assert beds_of(field, washout=2) == WHOLE[1:]
    assert beds_of(field, density_correction=0.1) == WHOLE[:2]
    wide = field_with({"CALI": washed, "BS": np.where(DEPTH < 30, 12.25, 8.5)})
    assert beds_of(wide, washout=2) == WHOLE


def test_normalised_wells_share_the_percentiles_of_the_training_wells():
    x = prepare(FIELD, Preparation(normalise=["gr"], blind=["B-2"])).samples.x.reshape(2, 100)
    np.testing.assert_allclose(
        np.percentile(x, [5, 95], axis=1).T, [np.percentile(GR[0], [5, 95])] * 2, 1e-5
    )


def test_the_zone_is_an_input_from_the_top_down():
    samples = prepare(FIELD, Preparation(zone_input=True)).samples
    np.testing.assert_array_equal(samples.x[:, 1], [0] * 40 + [1] * 60 + [np.nan] * 100)


@pytest.mark.parametrize("curves", [None, ["ILD"], ["ILD_log10"]])
@pytest.mark.parametrize("blind", [[], ["A-1"], ["B-2"]])
def test_wells_that_mix_a_resistivity_and_its_logarithm_train_together(curves, blind):
    field = field_with({"ILD": RT[0]}, {"ILD_log10": np.log10(RT[1])})
    x = prepare(field, Preparation(curves=curves, blind=blind)).samples.x
    np.testing.assert_allclose(x[:, -1], np.log10(RT).ravel(), atol=1e-6)


def test_the_default_inputs_are_logs_of_the_rock():
    noise = RNG.random(100) + 0.5
    curves = {"SP": -50 * noise, "CALI": 9 * noise, "TVDSS": DEPTH, "PATH": DEPTH**2, "NMR": noise}
    curves |= {"KB2": np.ones(100), "PEF": np.where(DEPTH < 15, 3 * noise, np.nan)}
    curves["LEAK"] = FIELD.core[0].codes_at(DEPTH, ["Sandstone", "Mudstone", "3"]) * 1.0
    field = field_with(curves, curves)
    prepared = prepare(field, Preparation())
    assert prepared.samples.curves == ("GR", "NMR")
    assert prepared.why_not.keys() == curves.keys() - {"NMR"}
    assert any(f.message.endswith("not the rock: CALI, TVDSS.") for f in prepared.findings)
    assert "SP" in prepare(field, Preparation(normalise=["SP"])).samples.curves


def test_vendors_and_units_are_harmonised_and_impossible_readings_blanked():
    density = RNG.uniform(2.2, 2.6, (2, 100))
    density[0, 0] = 0
    prepared = prepare(field_with({"RHOZ": density[0]}, {"DEN": 1000 * density[1]}), Preparation())
    np.testing.assert_allclose(prepared.samples.x[:, 1], [np.nan, *density.ravel()[1:]], 1e-6)
    assert [finding.well for finding in prepared.findings if finding.kind == "unit"] == ["B-2"]
