import numpy as np
import pytest

from faciesqc.checks.intervals import fairness_band
from faciesqc.checks.proportions import Target
from faciesqc.checks.tally import tally
from faciesqc.checks.verdict import choose, verdict_of


@pytest.fixture
def judge(make):
    def judge(core, p, wells=1, target=None):
        samples = make.samples(core, wells=wells, facies=["Sand", "Silt", "Shale", "Coal"])
        return verdict_of(tally(samples, make.prediction(p)), make.legend(samples), target)

    return judge


def sharpened(p, power):
    return p**power / (p**power).sum(axis=1, keepdims=True)


@pytest.mark.parametrize(("count", "least"), [(200, 0.8), (600, 0.9), (4000, 1)])
def test_a_fair_informative_model_passes_on_little_core_or_much(make, judge, count, least):
    cores = [make.beds(count, seed=seed) for seed in range(100)]
    grades = [judge(core, make.posterior(core, seed=999 - k)).grade for k, core in enumerate(cores)]
    assert grades.count("pass") >= least * 100 and grades.count("fail") <= 10 * (1 - least)


@pytest.mark.parametrize("count", [60, 5000])
def test_a_constant_model_is_fair_and_fails(make, judge, count):
    core = make.beds(count, thickness=3)
    verdict = judge(core, np.tile(np.bincount(core, minlength=4) / count, (count, 1)))
    assert [j.grade for j in verdict.judgements] == ["pass", "fail", "pass"]
    assert verdict.grade == "fail" and "no better than" in verdict.headline


@pytest.mark.parametrize("contrast", [1, 2, 3])
def test_rounding_raises_closeness_and_does_not_pass(make, judge, contrast):
    core = make.beds(1500)
    p = make.posterior(core, contrast=contrast)
    honest, rounded = judge(core, p), judge(core, np.eye(4)[p.argmax(axis=1)])
    assert rounded.checks.scores.closeness > honest.checks.scores.closeness
    assert rounded.fairness.grade != "pass" and "ruled out" in rounded.fairness.sentence
    assert choose([rounded, honest])[0] == 1


def test_wrong_proportions_name_the_facies(make, judge):
    core = make.beds(4000)
    p = make.posterior(core)
    biased = judge(core, sharpened(p * [1, 1, 12, 1], 1))
    assert biased.proportions.grade == "fail" and "Shale" in biased.proportions.sentence
    typed = Target(source="typed", typed=(("Sand", 0.7), ("Silt", 0.3)))
    assert judge(core, p, target=typed).proportions.grade == "fail"


def test_little_or_no_core_does_not_pass(make, judge):
    core = np.tile([0, 1, 2, 3], 5)
    assert judge(core, np.eye(4)[core]).headline == "Too little core to judge by: 20 samples."
    assert judge([0] * 99, [[1, 0, 0, 0]] * 99).grade == "caution"
    uncored = judge([-1] * 9, np.full((9, 4), 0.25))
    assert uncored.grade == "caution" and np.isnan(uncored.checks.scores.accuracy)


def test_the_choice_leaves_a_fair_model_that_is_far_less_close(make, judge):
    core = make.beds(20_000)
    weak = judge(core, make.posterior(core, contrast=0.6))
    strong = judge(core, sharpened(make.posterior(core), 1.3))
    assert weak.checks.scores.fairness_error + 0.02 < strong.checks.scores.fairness_error
    index, reason = choose([weak, strong])
    assert index == 1 and "loses too much closeness" in reason
    assert choose([judge(core, np.full((len(core), 4), 0.25))])[0] is None


def test_intervals_cover_the_truth_though_neighbours_are_alike(make, judge):
    long = make.beds(200_000)
    truth = (make.posterior(long).argmax(axis=1) == long).mean()
    cores = [make.beds(1200, seed=seed) for seed in range(60)]
    spans = [
        judge(core, make.posterior(core, seed=999 - k)).intervals.accuracy
        for k, core in enumerate(cores)
    ]
    assert 0.8 <= np.mean([low <= truth <= high for low, high in spans]) < 1


def test_wells_that_differ_widen_the_intervals(make, judge):
    core = make.beds(8000)
    p = make.posterior(core)
    p[:4000] = make.posterior(core[:4000], contrast=0.3)
    by_block, by_well = judge(core, p).intervals, judge(core, p, wells=8).intervals
    assert (by_block.resampled, by_well.resampled) == ("depth blocks", "wells")
    assert np.ptp(by_well.accuracy) > 3 * np.ptp(by_block.accuracy)


def test_the_band_holds_the_diagonal_only_for_a_fair_model(make):
    core = make.beds(6000)
    held = []
    for power in (1, 3):
        counted = tally(make.samples(core), make.prediction(sharpened(make.posterior(core), power)))
        low, high = fairness_band(counted)
        predicted = counted.predicted.sum(axis=(0, 1)) / counted.counts.sum(axis=(0, 1))
        held.append(((low <= predicted) & (predicted <= high)).sum())
    assert held[0] >= 8 and held[1] <= 3


def test_a_field_does_not_pass_on_errors_that_cancel_between_its_wells(make, judge):
    # Every well is given the field's odds, but holds mostly one facies of each pair.
    pair = make.beds(8000, facies=2)
    within = (np.arange(8000) % 10 > 0) ^ (np.arange(8000) // 1000 % 2 == 1)
    p = np.eye(2)[pair].repeat(2, axis=1) / 2
    verdict = judge(2 * pair + within, p, wells=8)
    assert [judgement.grade for judgement in verdict.judgements] == ["pass"] * 3
    assert verdict.grade == "caution" and "8 of the 8 wells fail" in verdict.headline
