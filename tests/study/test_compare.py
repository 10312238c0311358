from dataclasses import replace

import numpy as np
import pytest

from faciesqc.base.errors import InputError
from faciesqc.study.compare import compare
from faciesqc.study.search import search
from faciesqc.study.study import Study
from faciesqc.study.worth import curve_worth
from faciesqc.wells.field import Field
from faciesqc.wells.picks import Picks
from faciesqc.wells.well import Curve, Well


def synthetic(sizes=(300,) * 5, curves=("ONE", "TWO", "NOISE")):
    """ONE and its TWIN tell facies A from the rest, and TWO tells B from C, less well."""
    rng, wells, core = np.random.default_rng(0), [], []
    for w, size in enumerate(sizes):
        facies = np.tile([0, 1, 2, 0, 2, 1], size).repeat(rng.integers(4, 14, 6 * size))[:size]
        one, two, noise, twin = rng.normal(size=(4, size))
        logs = {"ONE": one + 3 * (facies == 0), "TWO": two + 1.2 * (facies == 1), "NOISE": noise}
        logs["TWIN"] = logs["ONE"] + 0.05 * twin
        wells.append(
            Well(f"W{w}", 0.15 * np.arange(size), "m", tuple(map(Curve, logs, logs.values())))
        )
        core.append(
            Picks.from_samples(f"W{w}", wells[-1].edges, np.array([*"ABC"], object)[facies], "m")
        )
    return Study().with_field(Field(tuple(wells), tuple(core))).prepare(curves=curves)


def test_each_candidate_scores_as_it_would_alone_and_adopting_retrains_nothing():
    study = synthetic().train("knn", k=30)
    comparison = compare(study, ["knn", "bayes"], ["upward", "none"])
    assert [name for name, _ in comparison.verdicts] == [
        "Nearest neighbours (k 30), upward",
        "Nearest neighbours (k 30), unsmoothed",
        "Kernel naive Bayes, upward",
        "Kernel naive Bayes, unsmoothed",
    ]
    assert comparison.candidates[0].model is study.model
    alone = study.train("bayes").smooth("upward").results.scores
    assert comparison.candidates[2].verdict.checks.scores == alone
    adopted = comparison.candidates[2].adopted(study)
    assert not adopted.outdated and adopted.results.scores == alone


def test_an_overconfident_model_is_not_recommended():
    study = synthetic()
    one = study.train("knn", k=1).recipe.classifier
    comparison = compare(study, [one, "bayes"], ["none"])
    assert comparison.recommended is comparison.candidates[1]


def test_nothing_is_recommended_where_the_logs_say_nothing():
    comparison = compare(synthetic(curves=["NOISE"]), ["knn", "bayes"], ["none"])
    assert comparison.recommended is None and "No model" in comparison.reason


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda s: compare(s, ["forest"]), "no classifier forest"),
        (lambda s: compare(s, ["knn"], ["median"]), "method"),
        (lambda s: compare(s, []), "nothing to compare"),
        (lambda s: search(s, "auto"), "no settings to search"),
        (lambda _: search(Study(), "knn"), "No logs"),
        (lambda _: curve_worth(Study()), "No logs"),
    ],
)
def test_refusals_name_the_cause(call, words):
    with pytest.raises(InputError, match=words):
        call(synthetic())


@pytest.mark.parametrize("wells", [1, 2, 3, 14])
def test_the_search_leaves_too_few_neighbours_on_any_number_of_wells(wells):
    found = search(synthetic((max(600 // wells, 100),) * wells), "knn")
    assert found.best.k >= 20
    assert min(found.tried, key=lambda tried: tried.log_loss).classifier == found.best
    assert sum(tried.folds for tried in found.tried) == len(found.fold_models)


@pytest.mark.parametrize("sizes", [(2500, 150, 150, 150), (2500, 300)])
def test_a_wells_picks_never_choose_the_settings_that_predict_it(sizes):
    study = synthetic(sizes)
    first, *others = study.field.core
    scrambled = replace(first, label=np.random.default_rng(1).permutation(first.label))
    spoilt = study.with_field(replace(study.field, core=(scrambled, *others)))
    true, false = search(study, "knn"), search(spoilt, "knn")
    assert true.fold_models[1].classifier != false.fold_models[1].classifier
    own = slice(0, sizes[0])
    assert np.array_equal(
        true.nested().prediction.probabilities[own], false.nested().prediction.probabilities[own]
    )


def test_a_searched_comparison_reports_the_nested_scores():
    study = synthetic().smooth("none")
    (candidate,) = compare(study, ["knn"], ["none"], search=True).candidates
    assert candidate.verdict.checks.scores == search(study, "knn").nested().scores


def test_worth_ranks_the_curves_as_they_were_made():
    one, two, noise = curve_worth(synthetic())
    assert (one.curve, two.curve, noise.curve) == ("ONE", "TWO", "NOISE")
    assert one.accuracy_lost > 0.1 and abs(noise.accuracy_lost) < 0.03
    assert one.accuracy_alone > 0.6 > 0.45 > noise.accuracy_alone


def test_a_curve_with_a_twin_is_worth_little_and_a_lone_curve_all():
    worth = {w.curve: w for w in curve_worth(synthetic(curves=["ONE", "TWIN", "TWO"]))}
    assert worth["ONE"].accuracy_lost < 0.04 and worth["ONE"].accuracy_alone > 0.6
    (lone,) = curve_worth(synthetic(curves=["ONE"]))
    assert lone.accuracy_lost > 0.2
