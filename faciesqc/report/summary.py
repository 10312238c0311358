"""summary.json: the scores, the verdict, the findings and every table, for programs."""

import json
import math
from dataclasses import asdict
from typing import Any

from faciesqc.base import VERSION
from faciesqc.checks.verdict import Verdict
from faciesqc.report.all_tables import all_tables
from faciesqc.report.table import Table
from faciesqc.report.tables import SCORES, check_tables
from faciesqc.study.assessment import Assessment
from faciesqc.study.study import Study

Json = dict[str, Any]


def summary_bytes(study: Study) -> bytes:
    results = study.current_results()
    summary = {
        **_verdict(results.verdict),
        "before_smoothing": _verdict(results.before.verdict),
        "wells": _wells(results.after),
        "blind_test": results.model.training.folds.description,
        "hand_edits": results.hand_edits,
        "findings": [
            {"well": None} | finding.model_dump(exclude_none=True) for finding in study.findings
        ],
        "inputs": results.samples.curves,
        "facies": [entry.model_dump() for entry in results.legend],
        "version": VERSION,
        "tables": {table.title: table_summary(table) for table in all_tables(study)},
    }
    return json.dumps(summary, indent=1, allow_nan=False).encode() + b"\n"


def assessment_summary(assessment: Assessment) -> Json:
    """For another tool's probabilities."""
    tables = {table.title: table_summary(table) for table in check_tables(assessment)}
    return {**_verdict(assessment.verdict), "wells": _wells(assessment), "tables": tables}


def table_summary(table: Table) -> Json:
    return {"note": table.note, "columns": [c.name for c in table.columns], "rows": table.rows}


def _wells(assessment: Assessment) -> Json:
    return {name: _verdict(verdict) for name, verdict in assessment.wells.items()}


def _verdict(verdict: Verdict) -> Json:
    scores = verdict.checks.scores
    return {
        "scores": {"samples": scores.samples} | {k: _number(getattr(scores, k)) for k in SCORES},
        "intervals": {key: [*map(_number, getattr(verdict.intervals, key))] for key in SCORES},
        "verdict": {
            "grade": verdict.grade,
            "headline": verdict.headline,
            "checks": [asdict(judgement) for judgement in verdict.judgements],
        },
    }


def _number(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
