"""Wells that a study has never seen, read a few at a time and predicted by its final model."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from faciesqc.base.arrays import Ints
from faciesqc.base.errors import InputError
from faciesqc.checks.audit_logs import log_findings
from faciesqc.checks.out_of_range import (
    Distrust,
    alien_curves,
    distrust_of,
    out_of_range,
    range_findings,
)
from faciesqc.formats.options import NoDepths, ReadOptions
from faciesqc.formats.reading import TABLE_SUFFIXES
from faciesqc.formats.stated_well import stated_well
from faciesqc.study.inputs import Inputs, uncored_samples, withheld
from faciesqc.study.load import LoadedFile, field_of, load_file
from faciesqc.study.prepare import unit_findings
from faciesqc.study.results import Results
from faciesqc.study.smoothing import predict_new
from faciesqc.wells.field import Field
from faciesqc.wells.findings import Finding
from faciesqc.wells.merging import well_keys
from faciesqc.wells.picks import Picks
from faciesqc.wells.samples import Prediction
from faciesqc.wells.well import Well

File = tuple[Path, bool]  # and whether it was found in a folder


@dataclass(frozen=True, eq=False)
class NewWell:
    well: Well
    prediction: Prediction
    out_of_range: Ints
    distrust: Distrust
    findings: Sequence[Finding]


def by_well(files: Sequence[File]) -> list[list[File]]:
    """Files that may be of one well, by their headers alone, so that they are read together."""
    groups: list[list[File]] = []
    by_key: dict[str, list[File]] = {}
    for file in files:
        keys = well_keys(stated_well(file[0]))
        if (group := next((by_key[key] for key in keys if key in by_key), None)) is None:
            groups.append(group := [])
        group.append(file)
        by_key |= dict.fromkeys(keys, group)
    return groups


def tops_among(files: Sequence[File], options: ReadOptions) -> Iterator[LoadedFile]:
    """The tables of tops that lie among the logs."""
    for path, _ in files:
        if path.suffix.lower() in TABLE_SUFFIXES:
            with suppress(InputError):  # it is listed when it is read for its logs
                if (file := load_file(path, options)).source.role == "tops":
                    yield file


def predict_files(
    results: Results,
    inputs: Inputs,
    files: Sequence[File],
    tops: Sequence[LoadedFile],
    options: ReadOptions,
) -> tuple[list[NewWell], list[str]]:
    """The wells in those files, and the reason for each file or well that is left out."""
    loaded, refused = [], []
    for path, in_folder in files:
        try:
            loaded.append(file := load_file(path, options))
            if not (in_folder or file.contents.wells):
                refused.append(f"{path} holds no logs. Give the well's LAS or log table.")
        except InputError as error:
            if not (in_folder and isinstance(error, NoDepths)):
                refused.append(str(error))
    # Core plays no part here, so that no fault in it can stop a well.
    plain = options.but(facies_curve=None)
    try:
        field = field_of([replace(file, options=plain) for file in (*loaded, *tops)], Field())
    except InputError as error:
        return [], [*refused, str(error)]
    known_tops = [*results.model.prepared.field.tops, *field.tops]
    wells = []
    for well in field.wells:
        try:
            wells.append(predict_well(results, inputs, well, known_tops))
        except InputError as error:
            refused.append(f"{', '.join(well.sources)}: {error}")
    return wells, refused


def predict_well(results: Results, inputs: Inputs, well: Well, tops: Sequence[Picks]) -> NewWell:
    """Exactly as an uncored well of the study itself is predicted."""
    prepared = results.model.prepared
    reference = prepared.reference
    measured = uncored_samples([well], tops, inputs, prepared.samples.step)
    samples = withheld(measured, alien_curves(reference, measured))
    findings = [*unit_findings([well], inputs), *range_findings(reference, measured)]
    findings += [
        f for f in log_findings(well, measured, 0, inputs.aliases) if f.kind == "out_of_range"
    ]
    if not np.any(samples.logged):
        own = ", ".join(curve.name for curve in well.curves[:12]) + "…" * (len(well.curves) > 12)
        raise InputError(
            " ".join(finding.message for finding in findings)
            or f"{well.name} has none of the model's inputs ({', '.join(inputs.curves)}). It has "
            f"{own}. If one is an input under another name, give it an alias (--alias)."
        )
    prediction = predict_new(results.model.training, samples, results.smoothing)[1]
    flags, distrust = (
        out_of_range(reference, measured),
        distrust_of(reference, measured, prediction),
    )
    return NewWell(well, prediction, flags, distrust, findings)
