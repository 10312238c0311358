"""Blind scores of the defaults and of the contest recipe, on the same samples and folds.

Run `python benchmarks/accuracy.py --data FOLDER`. It prints the table of docs/accuracy.md.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from contest import contest_prediction
from fields import FIELDS

from faciesqc.checks.scores import checks_of
from faciesqc.checks.tally import tally
from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.study.smoothing import warm_up
from faciesqc.study.study import Study
from faciesqc.wells.samples import Prediction

HEADER = "Wells | Model | Accuracy | Closeness | Fairness error | Log loss | Bed ratio | Seconds"


def ours(study: Study, classifier: str, smoothing: str) -> Prediction:
    return study.smooth(smoothing).train(classifier).results.after.prediction


def models(study: Study, everything: bool) -> dict[str, Callable[[], Prediction]]:
    others = [(kind, method) for kind in CLASSIFIERS for method in ("none", "upward", "fair")]
    pairs = [("auto", "fair"), *(others if everything else [])]
    runs = {", ".join(pair): partial(ours, study, *pair) for pair in pairs}
    return {**runs, "contest recipe": partial(contest_prediction, study.prepared.samples)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds hugoton, q204 and force")
    parser.add_argument("--fields", nargs="+", choices=FIELDS, default=list(FIELDS))
    parser.add_argument("--all", action="store_true", help="every classifier and smoother")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warm_up()
    print(f"| {HEADER} |\n|---|---|" + "--:|" * 6)
    for name in options.fields:
        study = FIELDS[name].study(options.data).configure(seed=options.seed)
        for model, run in models(study, options.all).items():
            start = time.perf_counter()
            prediction = run()
            seconds = time.perf_counter() - start
            s = checks_of(tally(study.prepared.samples, prediction)).scores
            figures = [f"{x:.3f}" for x in (s.accuracy, s.closeness, s.fairness_error, s.log_loss)]
            cells = [name, model, *figures, f"{s.bed_ratio:.2f}", f"{seconds:.1f}"]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
