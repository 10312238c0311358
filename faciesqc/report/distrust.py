"""What a reviewer who reads one page should distrust, the gravest first."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from faciesqc.report.tables import names_of
from faciesqc.study.assessment import Assessment
from faciesqc.study.results import Results
from faciesqc.wells.findings import Finding

SELDOM_FOUND = 0.25
BED_RATIO = (0.75, 1.5)
WEAK_WELL = 0.1  # of accuracy, below the field's
UNLIKE_CORE = 0.1  # of the samples away from core
_NAMED = 4
# These can make the scores themselves wrong, so they come before any other warning.
_GRAVEST = ("label_leak", "copied_rows", "depth_shift", "unit", "out_of_range")


def study_doubts(results: Results, findings: Iterable[Finding]) -> list[str]:
    doubts = []
    if edits := results.hand_edits:
        doubts.append(
            f"The scores follow hand edits of {listed(edits)}. Edits made with the scores in "
            "view can flatter them."
        )
    if len(results.after.wells) == 1:
        doubts.append("Only one well has core, so the scores do not show how another would fare.")
    kinds: dict[str, list[Finding]] = {kind: [] for kind in _GRAVEST}
    for finding in findings:
        if finding.level == "warning":
            kinds.setdefault(finding.kind, []).append(finding)
    grave = [_summed_up(alike) for kind in _GRAVEST if (alike := kinds.pop(kind))]
    doubts += [*grave[:2], *_weaknesses(results.after), *_beyond_the_core(results), *grave[2:]]
    return doubts + [_summed_up(alike) for alike in kinds.values()]


def check_doubts(assessment: Assessment) -> list[str]:
    blind = (
        "The scores are blind only if the tool that made these probabilities never saw this "
        "core. That cannot be told from the table."
    )
    return [blind, *_weaknesses(assessment)]


def _summed_up(alike: Sequence[Finding]) -> str:
    more = f" The audit has {len(alike) - 1} more like it." if len(alike) > 1 else ""
    return alike[0].message + more


def _weaknesses(assessment: Assessment) -> Iterator[str]:
    grades = [verdict.grade for verdict in assessment.wells.values()]
    if "fail" in grades and assessment.verdict.grade != "fail":
        yield (
            "The verdict is for the field as a whole. Judged one by one, the checks fail in "
            f"{grades.count('fail')} of the {len(grades)} cored wells."
        )
    names, scores = names_of(assessment.legend), assessment.scores
    found = assessment.checks.confusion.per_facies
    if seldom := [
        f'"{names[k]}" ({found[k]:.0%})' for k in np.argsort(found) if found[k] < SELDOM_FOUND
    ]:
        yield f"Facies that are seldom called where the core has them: {listed(seldom)}."
    wells = sorted((v.checks.scores.accuracy, name) for name, v in assessment.wells.items())
    if weak := [f"{name} ({a:.0%})" for a, name in wells if a < scores.accuracy - WEAK_WELL]:
        yield f"Wells far below the field's accuracy of {scores.accuracy:.0%}: {listed(weak)}."
    if scores.bed_ratio < BED_RATIO[0]:
        yield (
            f"The calls have only {scores.bed_ratio:.0%} as many contacts as the core. Thin beds "
            "are lost, so take thicknesses from the probabilities."
        )
    elif scores.bed_ratio > BED_RATIO[1]:
        yield f"The calls have {scores.bed_ratio:.1f} times the core's contacts: many are noise."


def _beyond_the_core(results: Results) -> Iterator[str]:
    """Where the rock or the logs are unlike those that were scored."""
    samples = results.samples
    uncored = samples.logged & ~samples.scored
    if not uncored.any():
        return
    read = np.isfinite(samples.x).sum(axis=1)
    shares = {
        "have half the usual inputs or fewer": 2 * read <= np.median(read[samples.scored]),
        "lie outside the training range": results.model.out_of_range >= 0,
    }
    if odd := [
        f"{share:.0%} {fault}"
        for fault, rows in shares.items()
        if (share := rows[uncored].mean()) >= UNLIKE_CORE
    ]:
        yield (
            f"Of the {uncored.sum():,} samples predicted away from core, {listed(odd)}. "
            "The blind scores do not speak for those."
        )


def listed(items: Sequence[str]) -> str:
    if len(items) > _NAMED + 1:
        items = [*items[:_NAMED], f"{len(items) - _NAMED} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
