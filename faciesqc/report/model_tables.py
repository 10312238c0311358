"""The tables that set models, settings or inputs against each other."""

from collections.abc import Iterable
from dataclasses import astuple, replace

from faciesqc.report.table import Column, Table
from faciesqc.report.tables import SCORES, comparison_table
from faciesqc.study.compare import model_name
from faciesqc.study.search import Search, settings_text
from faciesqc.study.study import Study
from faciesqc.study.worth import Worth


def models_table(study: Study) -> Table:
    """The study's model, the same before smoothing, and the results that were kept."""
    results = study.results
    classifier, smoothing = results.model.classifier, results.smoothing
    models = [(f"{model_name(classifier, smoothing)} (in use)", results.verdict)]
    if smoothing.method != "none":
        models.append(
            (model_name(classifier, smoothing.but(method="none")), results.before.verdict)
        )
    models += [(name, kept.verdict) for name, kept in study.kept]
    table = comparison_table(models)
    return table if len(models) > 1 else replace(table, note="No other model was kept.")


def worth_table(worths: Iterable[Worth]) -> Table:
    columns = [
        Column("Curve"),
        Column("Accuracy lost", "+.3f", "Without this curve. Below zero, the curve does harm."),
        Column("Log loss added", "+.3f", "Without this curve. Below zero, the curve does harm."),
        Column("Accuracy alone", ".3f", "With this curve and no other."),
        Column("Coverage", ".0%", "The share of the training core that has it."),
    ]
    note = (
        "On blind wells, by quick context trees. A curve that another can stand in for loses "
        "little, however much it tells alone."
    )
    return Table.of("Curve worth", note, columns, map(astuple, worths))


def search_table(search: Search) -> Table:
    columns = [
        Column("Settings"),
        SCORES["log_loss"],
        SCORES["accuracy"],
        Column("Chosen by", ",d", "How many blind folds chose it, each without its own core."),
    ]
    rows = [
        (settings_text(tried.classifier), tried.log_loss, tried.accuracy, tried.folds)
        for tried in sorted(search.tried, key=lambda tried: tried.log_loss)
    ]
    note = (
        f"Best: {settings_text(search.best)}. These are quick trials before smoothing, and the "
        "best of many is flattered by the choice."
    )
    return Table.of("Settings tried", note, columns, rows)
