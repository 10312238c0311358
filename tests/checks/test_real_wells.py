"""The checks on the public wells."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from faciesqc.checks.shift import suggest_shifts
from faciesqc.formats.options import ReadOptions
from faciesqc.study.assessment import Assessment
from faciesqc.study.load import load
from faciesqc.study.study import Study
from faciesqc.wells.samples import Prediction

CURVES = ("GR", "ILD_log10", "DeltaPHI", "PHIND", "PE", "NM_M", "RELPOS")


@pytest.fixture(scope="module")
def hugoton(data):
    options = ReadOptions(facies_curve="Facies", depth_unit="ft")
    field = load([data / "hugoton" / "facies_vectors.csv"], options=options)
    return Study().with_field(field).prepare(curves=CURVES)


@pytest.fixture(scope="module")
def nine(hugoton):
    return hugoton.prepare(exclude_wells=["Recruit F9"])


def with_curve(study, well, name, change):
    def changed(one):
        curves = (replace(c, values=change(c.values)) if c.name == name else c for c in one.curves)
        return replace(one, curves=tuple(curves))

    wells = tuple(changed(one) if one.name == well else one for one in study.field.wells)
    return study.with_field(replace(study.field, wells=wells))


def test_recruit_f9_does_not_leak_with_no_option_given(hugoton, nine):
    (finding,) = (f for f in hugoton.findings if f.kind == "copied_rows")
    assert finding.message.startswith("74 of the 80 cored samples of Recruit F9")
    samples = hugoton.prepared.samples
    assert samples.scored.sum() == nine.prepared.samples.scored.sum() + 6
    # One neighbour would find a copy at once.
    found = [
        s.train("knn", k=1).results.before.checks.confusion.per_facies[8] for s in (hugoton, nine)
    ]
    assert found[0] < found[1] + 0.1


@pytest.mark.parametrize(
    ("classifier", "least"), [("auto", 8), ("knn", 5), ("bayes", 5), ("network", 5)]
)
def test_hugoton_is_matched_and_planted_shifts_are_found(nine, classifier, least):
    model = nine.train(classifier).model
    samples, blind = model.samples, model.training.raw
    assert not [f for f in model.findings if f.kind in ("depth_shift", "out_of_range")]
    for feet in (1, -1, 3.5, -6, 10, -10):
        core = [
            nine.prepared.core[name]
            .shifted(feet)
            .codes_at(samples.depth[samples.rows(w)], samples.facies)
            for w, name in enumerate(samples.wells)
        ]
        found = [
            f.shift for f in suggest_shifts(replace(samples, core=np.concatenate(core)), blind)
        ]
        assert len(found) >= (least if abs(feet) == 1 else 9)
        assert found == pytest.approx([-feet] * len(found), abs=0.51)


@pytest.mark.parametrize(
    ("curve", "change"),
    [
        ("DeltaPHI", lambda v: v / 100),
        ("GR", lambda v: v * 1000),
        ("PE", lambda v: v * 100),
    ],
)
def test_a_wrong_unit_is_named_and_never_reaches_the_classifier(nine, curve, change):
    study = with_curve(nine, "NOLAN", curve, change).train("knn")
    assert {(f.well, f.curve) for f in study.findings if f.kind == "out_of_range"} == {
        ("NOLAN", curve)
    }
    samples = study.model.samples
    assert np.isnan(
        samples.x[samples.rows(samples.wells.index("NOLAN")), CURVES.index(curve)]
    ).all()


def test_a_constant_model_fails_in_the_field_and_passes_in_no_well(nine):
    results = nine.train("bayes").results
    samples = results.samples
    shares = np.bincount(samples.core[samples.scored]) / samples.scored.sum()
    constant = Prediction.most_probable(np.tile(shares.astype(np.float32), (len(samples), 1)))
    checked = Assessment(samples, constant, results.legend, results.target)
    assert checked.verdict.grade == "fail"
    assert "pass" not in {verdict.grade for verdict in checked.wells.values()}


@pytest.mark.parametrize(
    ("name", "ignored", "expected"),
    [("q204", ["nc", "bs"], "thin_beds"), ("force", [], "rare_facies")],
)
def test_the_audit_is_no_flood(data, name, ignored, expected):
    study = Study().with_field(
        load(sorted((data / name).glob("*.las")), picks=list((data / name).glob("core*.csv")))
    )
    study = study.prepare(ignore_facies=ignored)
    before = {*study.field.findings, *study.prepared.findings}
    kinds = Counter(f.kind for f in study.findings if f not in before)
    assert expected in kinds and kinds.total() < 25
    assert not [f for f in study.findings if f.kind in ("copied_rows", "label_leak")]
