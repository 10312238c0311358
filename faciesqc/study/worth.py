"""What each input is worth on blind wells: what is lost without it, and what it tells alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, product

import numpy as np
from threadpoolctl import threadpool_limits

from faciesqc.base.arrays import Floats
from faciesqc.base.errors import InputError
from faciesqc.base.progress import each
from faciesqc.classify.trees import Trees
from faciesqc.study.folds import Parts
from faciesqc.study.model import why_untrainable
from faciesqc.study.study import Study
from faciesqc.study.trials import Trials

Columns = tuple[int, ...]

MOST_ROWS = 5000
MOST_COMPANY = 10  # curves that each is weighed among, so that the time grows only as their number
# Wide leaves, as a few trees with narrow ones rule facies out by chance, which swamps the loss.
CLASSIFIER = Trees(trees=60, leaf=10)


@dataclass(frozen=True)
class Worth:
    """A curve that another can stand in for loses little, however much it tells alone."""

    curve: str
    accuracy_lost: float  # without it; below zero, it does harm
    log_loss_added: float
    accuracy_alone: float
    coverage: float  # the share of the training core that has it


def curve_worth(study: Study) -> list[Worth]:
    """The most valuable first. It refits quick context trees, whatever the study's classifier."""
    if reason := why_untrainable(study.prepared):
        raise InputError(reason)
    samples = study.prepared.samples
    trials = Trials.of(samples, study.recipe.seed, MOST_ROWS)
    columns = range(len(samples.curves))

    def features(c: int) -> Floats:
        alone = replace(samples, x=samples.x[:, c : c + 1], curves=samples.curves[c : c + 1])
        return trials.features(CLASSIFIER, alone)

    def run(job: tuple[Columns, Parts]) -> Floats:
        used, group = job
        # With no curve at all, the trees can only learn the proportions.
        x = np.hstack([blocks[c] for c in used] or [np.zeros((len(trials.rows), 1), np.float32)])
        return trials.outcomes(CLASSIFIER, x, group, [group])[0]

    def tried(sets: Iterable[Columns], doing: str) -> dict[Columns, list[float]]:
        """Each set's log loss and accuracy."""
        sets = list(dict.fromkeys(sets))
        outcomes = each(run, list(product(sets, trials.groups)), doing)
        return {
            used: np.hstack([next(outcomes) for _ in trials.groups]).mean(axis=1).tolist()
            for used in sets
        }

    with threadpool_limits(1):
        blocks = list(each(features, columns))
        alone = tried(((c,) for c in columns), "Trying each curve alone")
        company = set(sorted(columns, key=lambda c: alone[c,])[:MOST_COMPANY])
        pairs = [(tuple(sorted(company | {c})), tuple(sorted(company - {c}))) for c in columns]
        means = tried(chain(*pairs), "Weighing the curves")
    worths = (
        Worth(
            curve=name,
            accuracy_lost=means[within][1] - means[without][1],
            log_loss_added=means[without][0] - means[within][0],
            accuracy_alone=alone[c,][1],
            coverage=float(np.isfinite(samples.x[trials.rows, c]).mean()),
        )
        for c, name, (within, without) in zip(columns, samples.curves, pairs, strict=True)
    )
    return sorted(worths, key=lambda worth: -worth.log_loss_added)
