"""The folder that a run writes. Its files appear together, or not at all."""

from pathlib import Path

from faciesqc.base.atomic import Staging, staged
from faciesqc.base.progress import each
from faciesqc.formats.file_names import file_stems
from faciesqc.report.predicted_well import PredictedWell
from faciesqc.report.summary import summary_bytes
from faciesqc.study.project import write_project
from faciesqc.study.study import Study


def write_run(
    study: Study, folder: str | Path, report: bool = True, paper: str = "a4"
) -> list[str]:
    """The predictions, the summary, LAS files, the project and the report.

    Returns the names of what was written.
    """
    folder, wells = Path(folder), _predicted_wells(study)
    with staged(folder, study.input_paths) as staging:
        _stage_predictions(staging, wells, folder / "predictions.csv")
        _stage_las(staging, wells, folder / "las")
        staging.write(folder / "summary.json", summary_bytes(study))
        with staging.draft(folder / "project.fqc").open("wb") as file:
            write_project(study, file)
        if report:
            # Its libraries are slow to import.
            from faciesqc.report.pdf import report_bytes

            staging.write(folder / "report.pdf", report_bytes(study, paper))
    return list(dict.fromkeys(path.relative_to(folder).parts[0] for path in staging.drafts))


def write_predictions(study: Study, path: str | Path) -> None:
    """A CSV with one row for each log sample. A cored well's rows are its blind predictions."""
    wells = _predicted_wells(study)
    with staged(Path(path), study.input_paths) as staging:
        _stage_predictions(staging, wells, Path(path))


def write_las(study: Study, folder: str | Path) -> None:
    """A LAS 2.0 file for each well: its own curves, the facies and the probabilities."""
    wells = _predicted_wells(study)
    with staged(Path(folder), study.input_paths) as staging:
        _stage_las(staging, wells, Path(folder))


def _predicted_wells(study: Study) -> list[PredictedWell]:
    results = study.current_results()
    samples, model, prediction = results.samples, results.model, results.after.prediction
    wells = zip(model.prepared.wells, map(samples.rows, range(len(samples.wells))), strict=True)
    return [
        PredictedWell(
            well=well,
            legend=results.legend,
            core=samples.core[rows],
            prediction=prediction[rows],
            out_of_range=model.out_of_range[rows],
            inputs=samples.curves,
        )
        for well, rows in wells
    ]


def _stage_predictions(staging: Staging, wells: list[PredictedWell], path: Path) -> None:
    with staging.draft(path).open("wb") as file:
        file.writelines(each(lambda w: w.csv(w is wells[0]), wells, "Writing the predictions"))


def _stage_las(staging: Staging, wells: list[PredictedWell], folder: Path) -> None:
    stems = file_stems(predicted.well.name for predicted in wells)
    for stem, content in zip(stems, each(PredictedWell.las, wells, "Writing LAS"), strict=True):
        staging.write(folder / f"{stem}.las", content)
