"""Each feature through the Python API, on one folder of wells. It prints JSON."""

import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from meter import of_call

import faciesqc
from faciesqc.checks.shift import suggest_shifts
from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.study.load import load
from faciesqc.study.recipe import Recipe
from faciesqc.study.smoothing import calibrate, warm_up

Feature = tuple[str, Callable[[], object]]


def features(logs: Path, curves: list[str] | None, out: Path) -> Iterator[Feature]:
    """Each must be run before the next is asked for, as it may build on the last."""
    made, recipe = {}, Recipe(preparation={"curves": curves})

    def keeping(name: str, work: Callable[[], object]) -> Feature:
        return name, lambda: made.update({name: work()})

    yield keeping("Open", lambda: load([logs]))
    yield keeping("Prepare", lambda: faciesqc.Study(recipe=recipe).with_field(made["Open"]))
    study = made["Prepare"]
    yield "Audit", lambda: study.findings
    for kind in reversed(CLASSIFIERS):
        made.clear()
        yield keeping(f"Train and blind-test {kind}", partial(study.train, kind))
    trained = made["Train and blind-test auto"]
    model = trained.model
    yield "Calibrate", lambda: calibrate(model.samples, model.training)
    for method in ("upward", "fair"):
        yield f"Smooth, {method}", lambda method=method: trained.smooth(method).results.after
    yield "Checks", trained.results.completed
    yield "Shift search", lambda: suggest_shifts(model.samples, model.training.raw)
    yield (
        "Matrix edit, to the scores",
        lambda: trained.forbid(*model.samples.facies[:2]).results.scores,
    )
    yield "Compare", lambda: faciesqc.compare(trained)
    yield "Curve worth", lambda: faciesqc.curve_worth(trained)
    yield "Save", lambda: faciesqc.save_project(trained, out / "study.fqc")
    yield "Reopen", lambda: faciesqc.open_project(out / "study.fqc").results.scores
    exports = {
        "Predictions": faciesqc.write_predictions,
        "LAS": faciesqc.write_las,
        "Intervals": faciesqc.write_intervals,
        "Discrete LAS": faciesqc.write_discrete_las,
        "Workbook": faciesqc.write_workbook,
        "Figures": faciesqc.write_figures,
        "Report": faciesqc.write_report,
    }
    for name, write in exports.items():
        yield name, partial(write, trained, out / name)
    yield "Apply", lambda: faciesqc.apply(trained, logs, out / "applied")


if __name__ == "__main__":
    warm_up()
    with tempfile.TemporaryDirectory() as scratch:
        costs = {}
        for name, work in features(Path(sys.argv[1]), sys.argv[2:] or None, Path(scratch)):
            costs[name] = of_call(work)
            print(f"{name}: {costs[name]}", file=sys.stderr)
    print(json.dumps(costs))
