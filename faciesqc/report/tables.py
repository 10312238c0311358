"""The tables that need only a prediction and its core, whichever tool made the prediction."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from faciesqc.checks.intervals import LEVEL, fairness_band
from faciesqc.checks.resolution import accuracy_by_thickness, lumping_gains
from faciesqc.checks.scores import BIN_EDGES
from faciesqc.checks.thickness import Thickness
from faciesqc.checks.verdict import Verdict, choose
from faciesqc.report.table import Column, Table
from faciesqc.study.assessment import Assessment
from faciesqc.wells.legend import Legend

SCORES = {
    "accuracy": Column("Accuracy", ".3f", "The share of calls that equal the core. 1 is best."),
    "closeness": Column(
        "Closeness", ".3f", "The mean probability given to the true facies. 1 is best."
    ),
    "fairness_error": Column(
        "Fairness error", ".3f", "The share of probability that is misplaced. 0 is best."
    ),
    "log_loss": Column("Log loss", ".3f", "The mean surprise at the true facies. 0 is best."),
    "bed_ratio": Column(
        "Bed ratio", ".2f", "Contacts in the calls over contacts in the core. 1 is best."
    ),
}
FACIES = Column("Facies")
WELL = Column("Well")
SAMPLES = Column("Samples", ",d", "Log samples that have both core and a prediction.")
GRADE = Column("Verdict", tip="The worst of proportions, closeness and fairness.")
TARGETS = {
    "core": "the core's proportions",
    "declustered": "the core's proportions, with each well weighted equally",
    "typed": "the proportions that were typed in",
}


def names_of(legend: Legend) -> list[str]:
    return [entry.name or entry.code for entry in legend]


def facies_table(
    title: str, note: str, legend: Legend, columns: Sequence[tuple[Column, Iterable[object]]]
) -> Table:
    """One row per facies, from each column's values."""
    headers = [FACIES, *(column for column, _ in columns)]
    rows = zip(names_of(legend), *(values for _, values in columns), strict=True)
    return Table.of(title, note, headers, rows, colours=(entry.colour for entry in legend))


def scores_table(after: Assessment, before: Assessment | None = None) -> Table:
    """The scores with their intervals; with `before`, also as they were before smoothing."""
    stages = {"After smoothing": after, "Before smoothing": before} if before else {"Value": after}
    columns = [Column("Score")]
    for name in stages:
        columns += [Column(name, ".3f"), *_interval_columns()]
    rows: list[list[object]] = [[column.name] for column in SCORES.values()]
    for row, key in zip(rows, SCORES, strict=True):
        for stage in stages.values():
            row += [getattr(stage.scores, key), *getattr(stage.verdict.intervals, key)]
    note = (
        f"Over {after.scores.samples:,} cored samples. Low and high bound a {LEVEL:.0%} interval, "
        f"from resampling {after.verdict.intervals.resampled}."
    )
    return Table.of("Scores", note, columns, rows, tips=(c.tip for c in SCORES.values()))


def _interval_columns() -> list[Column]:
    tip = f"end of the {LEVEL:.0%} interval."
    return [Column("Low", ".3f", f"The low {tip}"), Column("High", ".3f", f"The high {tip}")]


def verdict_table(verdict: Verdict) -> Table:
    rows = [(judged.check, judged.grade, judged.sentence) for judged in verdict.judgements]
    columns = [Column("Check"), Column("Verdict"), Column("Why")]
    return Table.of("Verdict", verdict.headline, columns, rows)


def proportions_table(assessment: Assessment) -> Table:
    shares = assessment.checks.proportions
    target = TARGETS[assessment.target.source]
    note = (
        f"Predicted is the mean of the probabilities, and the target is {target}. "
        f"{shares.misplaced:.1%} of the section would have to change facies to meet it."
    )
    columns = [
        (SAMPLES, assessment.checks.confusion.counts.sum(axis=1)),
        (Column("Target", ".1%", f"{target.capitalize()}."), shares.target),
        (Column("Predicted", ".1%", "The mean of the probabilities."), shares.predicted),
        (Column("Difference", "+.1%", "Predicted less target."), shares.predicted - shares.target),
        (Column("Called", ".1%", "The share of the calls."), shares.called),
    ]
    return facies_table("Proportions", note, assessment.legend, columns)


def closeness_table(assessment: Assessment) -> Table:
    checks = assessment.checks
    closeness, confusion = checks.closeness, checks.confusion
    note = (
        "Closeness is the mean probability given to a facies where the core is that facies. "
        f"Over all facies it is {closeness.overall:.3f}; a model with no skill scores "
        f"{closeness.baseline:.3f}."
    )
    columns = [
        (SCORES["closeness"], closeness.per_facies),
        (Column("No skill", ".3f", "What knowing the proportions scores."), closeness.baselines),
        (Column("Found", ".0%", "The share of its core called rightly."), confusion.per_facies),
        (Column("Calls right", ".0%", "The share of its calls that are so."), confusion.precision),
    ]
    return facies_table("Closeness", note, assessment.legend, columns)


def fairness_table(assessment: Assessment, facies: Iterable[int | None] = (None,)) -> Table:
    """The bins of the given facies' fairness plots. None stands for all facies pooled."""
    columns = [
        FACIES,
        Column("From", ".0%", "The bin's least probability."),
        Column("To", ".0%", "The bin's greatest probability."),
        SAMPLES,
        Column("Predicted", ".3f", "The mean probability in the bin."),
        Column("Actual", ".3f", "The fraction of the bin's samples whose core is the facies."),
        *_interval_columns(),
    ]
    rows: list[tuple[object, ...]] = []
    for k in facies:
        bins = assessment.checks.fairness.of(k)
        name = "All facies" if k is None else names_of(assessment.legend)[k]
        values = (bins.counts, bins.predicted, bins.actual, *fairness_band(assessment.tally, k))
        rows += [(name, *row) for row in zip(BIN_EDGES[:-1], BIN_EDGES[1:], *values, strict=True)]
    note = "Probabilities are fair where a facies given 70% is there 70% of the time."
    return Table.of("Fairness", note, columns, rows)


def confusion_table(assessment: Assessment) -> Table:
    counts, names = assessment.checks.confusion.counts, names_of(assessment.legend)
    columns = [
        (Column(name, ",d", f"Called {name}."), counts[:, k]) for k, name in enumerate(names)
    ]
    note = "Samples by their facies in the core (rows) and by the facies called (columns)."
    return facies_table("Confusion", note, assessment.legend, columns)


def wells_table(assessment: Assessment) -> Table:
    rows = [
        (name, verdict.checks.scores.samples, *_scores(verdict), verdict.grade)
        for name, verdict in assessment.wells.items()
    ]
    note = (
        "Each cored well against its own core. One well's fairness error is larger than the "
        "field's by chance alone, and its verdict allows for that."
    )
    return Table.of("Scores by well", note, [WELL, SAMPLES, *SCORES.values(), GRADE], rows)


def _scores(verdict: Verdict) -> list[float]:
    return [getattr(verdict.checks.scores, key) for key in SCORES]


def check_tables(assessment: Assessment) -> list[Table]:
    """All the checks of one prediction, starting with the verdict."""
    makers = (
        scores_table,
        proportions_table,
        closeness_table,
        fairness_table,
        confusion_table,
        wells_table,
    )
    return [verdict_table(assessment.verdict), *(make(assessment) for make in makers)]


def comparison_table(models: Sequence[tuple[str, Verdict]]) -> Table:
    """Named models side by side. The note recommends one by Hong and Deutsch's rule."""
    best, reason = choose([verdict for _, verdict in models])
    note = reason
    if best is not None:
        name, chosen = models[best]
        opening = "Best, though it fails" if chosen.grade == "fail" else "Recommended"
        note = f"{opening}: {name}. {reason}"
    rows = [(name, *_scores(verdict), verdict.grade) for name, verdict in models]
    return Table.of("Model comparison", note, [Column("Model"), *SCORES.values(), GRADE], rows)


def lumping_table(assessment: Assessment, most: int | None = None) -> Table:
    names = names_of(assessment.legend)
    columns = [
        FACIES,
        Column("Confused with"),
        Column("Confused", ".0%", "The share of the two facies' samples called as the other."),
        Column("Gain", "+.3f", "In accuracy, if the two were one facies."),
        Column("Beyond chance", "+.3f", "The gain, less what random calls would gain."),
    ]
    rows = [
        (names[lump.first], names[lump.second], lump.confused, lump.gain, lump.beyond_chance)
        for lump in lumping_gains(assessment.checks.confusion)[:most]
    ]
    note = "The facies most often taken for each other, and the accuracy that lumping would add."
    return Table.of("Gain from lumping", note, columns, rows)


def bed_thickness_table(assessment: Assessment) -> Table:
    columns = [
        Column("Bed thickness"),
        Column("Beds", ",d", "Unbroken runs of one facies in the core."),
        SAMPLES,
        SCORES["accuracy"],
        Column("Beds found", ".0%", "The share of beds in which some sample is called rightly."),
    ]
    rows = [
        (group.label, group.beds, group.samples, group.accuracy, group.found)
        for group in accuracy_by_thickness(assessment.samples, assessment.prediction)
        if group.beds
    ]
    note = "Logging tools average over 0.3 to 1 m, so thinner beds are often missed."
    return Table.of("Accuracy by bed thickness", note, columns, rows)


def thickness_table(thicknesses: Sequence[Thickness], legend: Legend) -> Table:
    """One row for each facies in each well and zone."""
    columns = [
        WELL,
        Column("Zone"),
        FACIES,
        Column("Unit"),
        Column("Predicted", ",.1f", "The sum of the probabilities, along the hole."),
        Column("Called", ",.1f", "The thickness of the calls."),
        Column("Core", ",.1f", "The thickness in the core."),
        Column("Predicted in core", ",.1f", "The sum of the probabilities over the cored depths."),
    ]
    rows = []
    for part in thicknesses:
        cored = 1.0 if part.core.any() else np.nan
        sums = (part.predicted, part.called, cored * part.core, cored * part.predicted_in_core)
        for name, *values in zip(names_of(legend), *sums, strict=True):
            rows.append((part.well, part.zone or "Whole well", name, part.unit, *values))
    note = "Along the hole. Summed probabilities keep the thin and doubtful beds that calls lose."
    table = Table.of("Thickness", note, columns, rows)
    return replace(table, colours=tuple(entry.colour for entry in legend) * len(thicknesses))
