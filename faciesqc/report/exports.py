"""The predicted facies as intervals, for other tools, and the report's figures as files."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from faciesqc.base.atomic import staged, write_file
from faciesqc.base.errors import InputError
from faciesqc.base.progress import checkpoint, report
from faciesqc.formats.csv_writer import csv_bytes
from faciesqc.formats.file_names import file_stems
from faciesqc.formats.las_writer import discrete_las_bytes
from faciesqc.study.results import Results
from faciesqc.study.study import Study
from faciesqc.wells.picks import Picks

FIGURE_KINDS = ("png", "svg")


def write_intervals(study: Study, path: str | Path) -> None:
    """One CSV with the top and base of every predicted bed."""
    results = study.current_results()
    beds = list(_beds(results))
    sizes = [len(picks) for picks in beds]
    columns = {
        "well": np.repeat(np.array([picks.well for picks in beds], object), sizes),
        "top": np.concatenate([picks.top for picks in beds]),
        "base": np.concatenate([picks.base for picks in beds]),
        "unit": np.repeat(np.array([picks.depth_unit for picks in beds], object), sizes),
        "facies": np.concatenate([picks.label for picks in beds]),
    }
    names = {entry.code: entry.name for entry in results.legend}
    if any(code != name for code, name in names.items()):
        columns["description"] = np.array([names[code] for code in columns["facies"]], object)
    content = csv_bytes(columns, {"top": 4, "base": 4})
    checkpoint()
    write_file(Path(path), content, study.input_paths)


def write_discrete_las(study: Study, folder: str | Path) -> None:
    """For each well a LAS with one row for each change of facies, as Petrel writes them."""
    results, folder = study.current_results(), Path(folder)
    with staged(folder, study.input_paths) as staging:
        for stem, picks in zip(file_stems(results.samples.wells), _beds(results), strict=True):
            if len(picks):
                staging.write(
                    folder / f"{stem}_facies.las", discrete_las_bytes(picks, results.legend)
                )
        checkpoint()


def _beds(results: Results) -> Iterator[Picks]:
    samples, calls = results.samples, results.after.prediction.calls
    labels = np.array([*samples.facies, None], object)
    for w, well in enumerate(wells := results.model.prepared.wells):
        report("Finding the beds", w / len(wells))
        called = labels[calls[samples.rows(w)]]
        yield Picks.from_samples(well.name, well.edges, called, well.depth_unit)


def write_figures(study: Study, folder: str | Path, kind: str = "png") -> None:
    """The report's charts, and each well's plot under wells/, as "png" or "svg"."""
    # Only this export needs matplotlib, which is slow to import.
    from faciesqc.report.contents import study_sections
    from faciesqc.report.drawing import Drawing
    from faciesqc.report.pdf import well_pages

    folder, kind = Path(folder), kind.lower()
    if kind not in FIGURE_KINDS:
        raise InputError(f"Figures cannot be written as {kind}. Use {' or '.join(FIGURE_KINDS)}.")
    parts = [part for section in study_sections(study) for part in section.parts]
    with staged(folder, study.input_paths) as staging:

        def write(name: str, drawing: Drawing) -> None:
            content = drawing.png() if kind == "png" else drawing.svg().encode()
            staging.write(folder / f"{name}.{kind}", content)
            checkpoint()

        for chart in parts:
            if isinstance(chart, Drawing):
                write(chart.title.lower().replace(" ", "_"), chart)
        stems = file_stems(study.results.samples.wells)
        for stem, page in zip(stems, well_pages(study), strict=True):
            write(f"wells/{stem}", page)
