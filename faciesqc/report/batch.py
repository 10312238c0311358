"""A field at once. Wells stream through, so memory does not grow with their number."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from faciesqc.base.atomic import staged
from faciesqc.base.errors import InputError
from faciesqc.base.progress import each
from faciesqc.formats.csv_writer import csv_bytes
from faciesqc.formats.file_names import file_stem
from faciesqc.formats.options import ReadOptions
from faciesqc.report.predicted_well import PredictedWell
from faciesqc.report.table import Column, Table
from faciesqc.report.tables import WELL
from faciesqc.study.load import Paths, files_among, load_file
from faciesqc.study.new_wells import File, NewWell, by_well, predict_files, tops_among
from faciesqc.study.results import Results
from faciesqc.study.smoothing import calibrate
from faciesqc.study.study import Study

_COLUMNS = (
    WELL,
    Column("Distrust", ".2f", "From 0 to 1. It grows with doubt, odd readings and absent inputs."),
    Column("Confidence", ".0%", "The mean of the highest probability."),
    Column("Out of range", ".0%", "The share of samples outside the training range."),
    Column("Mostly in", tip="The input that is most often out of range."),
    Column("Inputs absent", tip="Those that the well lacks, or that were withheld."),
    Column("LAS file"),
    Column("Findings"),
)


@dataclass(frozen=True)
class Batch:
    table: Table  # the wells, with the one to distrust most at the top
    refused: tuple[str, ...]  # why each file or well that is not in the table was left out


def apply(
    study: Study,
    logs: Paths,
    folder: str | Path,
    tops: Paths = (),
    aliases: Iterable[tuple[str, str]] = (),
    **reading: Any,
) -> Batch:
    """Predict more wells with the study's final model, into predictions.csv, wells.csv and las/.

    `aliases` add to the study's, and `reading` is as for `load`. Files that state no depth unit
    are taken to have the study's.
    """
    results, folder = study.current_results(), Path(folder)
    options = ReadOptions().but(**reading)
    options = options.but(depth_unit=options.depth_unit or study.recipe.reading.depth_unit)
    files = list({path.resolve(): (path, found) for path, found in files_among(logs)}.values())
    tops_files = [load_file(path, options, "tops") for path, _ in files_among(tops)]
    planned = results.model.prepared.inputs
    planned = planned.but(aliases=(*planned.aliases, *aliases))
    if planned.zones:
        tops_files += tops_among(files, options)
    if results.smoothing.method == "fair":
        calibrate(results.samples, results.model.training)

    def work(group: Sequence[File]) -> tuple[list[tuple[NewWell, bytes]], list[str]]:
        wells, refused = predict_files(results, planned, group, tops_files, options)
        return [(new, _predicted(results, new).las()) for new in wells], refused

    rows: list[tuple[Any, ...]] = []
    refused: list[str] = []
    stems: set[str] = set()
    names: set[str] = set()
    inputs = [*study.input_paths, *(str(path) for path, _ in files)]
    inputs += [file.source.path for file in tops_files]
    with (
        threadpool_limits(1),
        staged(folder, inputs) as staging,
        staging.draft(folder / "predictions.csv").open("wb") as table,
    ):
        for wells, reasons in each(work, by_well(files), "Predicting the wells"):
            refused += reasons
            for new, las in wells:
                name = next(name for name in _names(new) if name not in names)
                new = replace(new, well=replace(new.well, name=name))
                names.add(name)
                staging.write(folder / "las" / (file := f"{file_stem(name, stems)}.las"), las)
                table.write(_predicted(results, new).csv(header=not rows))
                rows.append(_row(new, file))
        if not rows:
            raise InputError("\n".join(refused) or "No logs were found among those files.")
        rows.sort(key=lambda row: -row[1])
        note = "The wells to distrust most are at the top. None of this is checked against core."
        ranking = Table.of("Wells by distrust", note, _COLUMNS, rows)
        staging.write(folder / "wells.csv", _csv(ranking))
    return Batch(ranking, tuple(refused))


def _predicted(results: Results, new: NewWell) -> PredictedWell:
    no_core = np.full(len(new.well.depth), -1)
    return PredictedWell(
        new.well, results.legend, no_core, new.prediction, new.out_of_range, results.samples.curves
    )


def _names(new: NewWell) -> Iterator[str]:
    """Unrelated wells of one name are told apart by their files."""
    yield new.well.name
    yield (filed := f"{new.well.name} ({Path(new.well.sources[0]).stem})")
    yield from (f"{filed} {k}" for k in count(2))


def _row(new: NewWell, file: str) -> tuple[Any, ...]:
    doubt = new.distrust
    warnings = " ".join(f.message for f in new.findings if f.level == "warning")
    numbers = doubt.score, doubt.confidence, doubt.out_of_range
    return new.well.name, *numbers, doubt.curve, ", ".join(doubt.absent), file, warnings


def _csv(table: Table) -> bytes:
    columns = {
        column.name: np.array(cells, float if column.format else object)
        for column, cells in zip(table.columns, zip(*table.rows, strict=True), strict=True)
    }
    return csv_bytes(columns, dict.fromkeys(columns, 4))
