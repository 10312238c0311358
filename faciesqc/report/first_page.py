"""Page one: the verdict, the scores with their intervals, and what to distrust."""

import math
from collections.abc import Sequence

from faciesqc.report.charts import WIDTH, proportions_chart
from faciesqc.report.fairness_charts import pooled_fairness_chart
from faciesqc.report.tables import SCORES, scores_table
from faciesqc.report.typesetting import Json, figure, paragraph
from faciesqc.study.assessment import Assessment

_LONGEST = 420  # letters in a sentence: a name that runs on must not push the rest off the page


def first_page(
    assessment: Assessment, about: str, heading: str, method: str, doubts: Sequence[str]
) -> Json:
    verdict, scores = assessment.verdict, scores_table(assessment)
    row = min(14, 125 / len(assessment.legend))
    charts = [
        proportions_chart(assessment, WIDTH - 195, row),
        pooled_fairness_chart(assessment, 180, 150),
    ]
    return {
        "about": _sentence(about),
        "grade": verdict.grade,
        "headline": verdict.headline,
        "checks": [(j.check, j.grade, _sentence(j.sentence)) for j in verdict.judgements],
        "scores_heading": heading,
        "scores": [_score(assessment, key) for key in SCORES],
        "scores_note": _sentence(
            f"{method} {scores.note}".replace("Low and high bound", "Each range is")
        ),
        "doubts": [_sentence(doubt) for doubt in doubts],
        "charts": [figure(chart) for chart in charts] if row >= 7 else [],
    }


def _score(assessment: Assessment, key: str) -> Json:
    column, (low, high) = SCORES[key], getattr(assessment.verdict.intervals, key)
    return {
        "name": column.name,
        "value": column.text(getattr(assessment.scores, key)),
        "range": "no interval" if math.isnan(low) else f"{column.text(low)} to {column.text(high)}",
        "meaning": column.tip.replace(". ", ".\n"),
    }


def _sentence(words: str) -> str:
    return paragraph(words if len(words) <= _LONGEST else words[:_LONGEST] + "…", WIDTH - 150)
