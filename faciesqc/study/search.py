"""Choosing a classifier's settings. A held-out well's picks never choose those that predict it."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from threadpoolctl import threadpool_limits

from faciesqc.base.arrays import Floats
from faciesqc.base.errors import InputError
from faciesqc.base.progress import each
from faciesqc.classify.registry import CLASSIFIERS, AnyClassifier
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.assessment import Assessment
from faciesqc.study.folds import Parts
from faciesqc.study.model import Model, why_untrainable
from faciesqc.study.study import Study
from faciesqc.study.trials import Trials
from faciesqc.wells.samples import Prediction

MOST_ROWS = 20_000

Test = tuple[Parts, Parts]  # the parts that a model is blind to, and those of them that test it


@dataclass(frozen=True)
class Tried:
    """One setting's quick trial, before smoothing. The best of many is flattered by the choice."""

    classifier: AnyClassifier
    log_loss: float
    accuracy: float
    folds: int  # how many chose it, each without its own core


@dataclass(frozen=True, eq=False)
class Search:
    study: Study  # trained with the settings that all the training core chose
    tried: tuple[Tried, ...]
    fold_models: tuple[Model, ...]  # for each fold, with the settings that the others chose

    @property
    def best(self) -> AnyClassifier:
        return self.study.recipe.classifier

    def nested(self, smoothing: Smoothing | None = None) -> Assessment:
        """The search's own blind test: each fold as predicted with the others' choice."""
        study = self.study.configure(smoothing=smoothing or self.study.recipe.smoothing)
        whole = study.results.after
        p, calls = whole.prediction.probabilities.copy(), whole.prediction.calls.copy()
        for model in dict.fromkeys(self.fold_models):
            folds = model.training.folds
            own = zip(folds.held_out, self.fold_models, strict=True)
            rows = folds.rows(frozenset().union(*(held for held, m in own if m is model)))
            theirs = study.with_model(model).results.after.prediction
            p[rows], calls[rows] = theirs.probabilities[rows], theirs.calls[rows]
        return Assessment(whole.samples, Prediction(p, calls), whole.legend, whole.target)


def settings_text(classifier: AnyClassifier) -> str:
    """The settings that a search varies, as in "nodes 20, decay 0.1"."""
    return ", ".join(f"{name} {getattr(classifier, name):g}" for name in classifier.search)


def search(study: Study, classifier: str | AnyClassifier | None = None) -> Search:
    """Try the settings that are worth trying, and keep those with the least blind log loss."""
    base = study.recipe.classifier_of(classifier)
    if not base.search:
        others = ", ".join(kind for kind, other in CLASSIFIERS.items() if other.search)
        raise InputError(
            f"The {base.kind} classifier has no settings to search. These do: {others}."
        )
    if reason := why_untrainable(study.prepared):
        raise InputError(reason)
    grid = [
        base.but(**dict(zip(base.search, values, strict=True)))
        for values in product(*base.search.values())
    ]
    trials = Trials.of(study.prepared.samples, study.recipe.seed, MOST_ROWS)
    groups = trials.groups
    hidden = [frozenset().union(*(g for g in groups if g & f)) for f in trials.folds.held_out]
    tests = {own: [(own | g, g) for g in groups if not g & own] for own in hidden}
    sums = _sums(trials, grid, {test for listed in tests.values() for test in listed})

    choices = [int(np.argmin(sum(sums[test][:, 0] for test in tests[own]))) for own in hidden]
    loss, right, count = np.sum(list(sums.values()), axis=0).T
    best = int(loss.argmin())
    trained = {k: study.train(grid[k]) for k in sorted({best, *choices})}
    tried = (
        Tried(setting, loss[k] / count[k], right[k] / count[k], choices.count(k))
        for k, setting in enumerate(grid)
    )
    return Search(trained[best], tuple(tried), tuple(trained[k].results.model for k in choices))


def _sums(trials: Trials, grid: list[AnyClassifier], tests: set[Test]) -> dict[Test, Floats]:
    """For each test, every setting's loss, right calls and samples."""
    tested: dict[Parts, list[Parts]] = {}
    for hidden, group in sorted(tests, key=lambda test: [sorted(parts) for parts in test]):
        tested.setdefault(hidden, []).append(group)
    sums: dict[Test, Floats] = {
        (h, group): np.zeros((len(grid), 3)) for h in tested for group in tested[h]
    }

    def run(job: tuple[int, Parts]) -> None:
        k, hidden = job
        outcomes = trials.outcomes(grid[k].lighter(), x, hidden, tested[hidden])
        for group, outcome in zip(tested[hidden], outcomes, strict=True):
            sums[hidden, group][k] = *outcome.sum(axis=1), outcome.shape[1]

    with threadpool_limits(1):
        x = trials.features(grid[0].lighter(), trials.samples)
        list(each(run, list(product(range(len(grid)), tested)), "Searching the settings"))
    return sums
