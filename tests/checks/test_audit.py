"""The audit as a user meets it: in the findings of a study of synthetic wells."""

import numpy as np
import pytest

from faciesqc.checks.coverage import coverage
from faciesqc.study.study import Study
from faciesqc.wells.field import Field
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, Well

SIZE = 400
DEPTH = 1000 + 0.25 * np.arange(SIZE)
BEDS = [(1000 + 5 * k, 1005 + 5 * k, "AB"[k % 2]) for k in range(20)]
USUAL = {"GR": (70, 15), "RHOB": (2.4, 0.08), "CALI": (9, 0.3)}


def study_of(spoil=lambda logs: None, wells=5, first_core=BEDS):
    rng = np.random.default_rng(0)
    logs = [{name: rng.normal(*usual, SIZE) for name, usual in USUAL.items()} for _ in range(wells)]
    spoil(logs)
    field = Field(
        tuple(
            Well(f"W{w}", DEPTH, "m", tuple(map(Curve, one, one.values())))
            for w, one in enumerate(logs)
        ),
        tuple(Picks.of(f"W{w}", BEDS if w else first_core, "m") for w in range(wells)),
    )
    return Study().with_field(field).prepare(curves=list(USUAL))


def test_clean_wells_have_no_findings():
    assert study_of().findings == ()


@pytest.mark.parametrize(
    ("kind", "level", "last", "value"),
    [
        ("flat_curve", "warning", 139, 2.41),
        ("gap", "warning", 139, np.nan),
        ("impossible_values", "warning", 139, -5),
        ("impossible_values", "note", 101, 9),
    ],
)
def test_a_fault_is_told_once_and_leads_to_its_place(kind, level, last, value):
    (finding,) = study_of(lambda logs: logs[2]["RHOB"][100 : last + 1].fill(value)).findings
    assert (finding.kind, finding.level, finding.well, finding.curve) == (kind, level, "W2", "RHOB")
    assert (finding.top, finding.base) == (DEPTH[100], DEPTH[last])


def test_a_curve_that_is_mostly_impossible_is_out_of_range():
    (finding,) = study_of(lambda logs: logs[1].update(GR=1000 * logs[1]["GR"])).findings[1:]
    assert (finding.kind, finding.well, finding.curve) == ("out_of_range", "W1", "GR")


def test_a_well_that_reads_high_is_named_but_not_one_drilled_with_a_larger_bit():
    def spoil(logs):
        logs[3]["GR"] += 45
        logs[1]["CALI"] += 3.5
        logs[2]["CALI"][50:200] = 8.5

    assert [(f.kind, f.well, f.curve) for f in study_of(spoil).findings] == [
        ("curve_offset", "W3", "GR")
    ]


def test_one_fault_in_many_wells_is_no_flood():
    def spoil(logs):
        for w, one in enumerate(logs):
            one["GR"][100 : 105 + (w == 17)] = np.nan
            if w % 2:
                del one["RHOB"]

    absent, longest, others = study_of(spoil, wells=40).findings
    assert "W15 and 12 more have no usable RHOB" in absent.message
    assert (longest.kind, longest.well) == ("gap", "W17")
    assert "and 30 more" in others.message


def test_a_facies_in_one_well_and_beds_thinner_than_the_step():
    core = [*BEDS[:18], (1090, 1090.1, "A"), (1090.1, 1100, "Coal")]
    found = {f.kind: f for f in study_of(first_core=core).findings}
    assert "Coal has all of its 39 samples in well W0." in found["rare_facies"].message
    assert "1 of the core's 100" in found["thin_beds"].message


def test_coverage_counts_each_wells_readings():
    study = study_of(lambda logs: logs[0]["GR"][:100].fill(np.nan), first_core=BEDS[:10])
    table = coverage(study.field, study.prepared.samples)
    assert table.overall[0].tolist() == [0.75, 1, 1]
    assert table.cored[0].tolist() == [0.5, 1, 1]
