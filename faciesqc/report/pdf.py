"""The PDF report, and a well's plot at a true scale."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from faciesqc.base import VERSION
from faciesqc.base.atomic import write_file
from faciesqc.base.errors import InputError
from faciesqc.base.progress import checkpoint, report
from faciesqc.formats.text import read_bytes
from faciesqc.report.contents import Section, check_sections, study_sections
from faciesqc.report.distrust import check_doubts, listed, study_doubts
from faciesqc.report.drawing import Drawing
from faciesqc.report.first_page import first_page
from faciesqc.report.lettering import printable, shortened
from faciesqc.report.log_plot import scaled_pages, well_page
from faciesqc.report.typesetting import Json, figure, section, typeset
from faciesqc.study.assessment import Assessment
from faciesqc.study.results import Results
from faciesqc.study.study import Study
from faciesqc.study.well_log import well_log
from faciesqc.wells.field import Source

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
_MARGINS = 98  # above and below, as the template has them


def write_report(study: Study, path: str | Path, paper: str = "a4") -> None:
    """The report of a trained study, on "a4" or "letter" paper."""
    write_file(Path(path), report_bytes(study, paper), study.input_paths)


def report_bytes(study: Study, paper: str = "a4") -> bytes:
    results, height = study.current_results(), _plot_height(paper)
    report("Writing the report", 0.0)
    model = results.model
    first = first_page(
        results.after,
        f"{_counts(results.after)} Classifier: {model.classifier.title}. "
        f"Smoothing: {results.smoothing.method}.",
        "Blind scores",
        model.training.folds.description,
        study_doubts(results, study.findings),
    )
    sections = study_sections(study)
    plots = [_plot(page, page.title) for page in well_pages(study, height)]
    return _document("Facies prediction report", paper, sections, plots, first=first)


def write_check_report(
    assessment: Assessment, source: str | Path, path: str | Path, paper: str = "a4"
) -> None:
    """The same report for another tool's probabilities, which were read from `source`."""
    source = Path(source)
    about = f"Another tool's probabilities, from {source.name}. {_counts(assessment)}"
    first = first_page(assessment, about, "Scores", "", check_doubts(assessment))
    sections = check_sections(assessment, Source.of(source, "probabilities", read_bytes(source)))
    content = _document("Facies probability check", paper, sections, [], first=first)
    write_file(Path(path), content, [source])


def write_well_plot(
    study: Study, well: str, path: str | Path, scale: float = 200, paper: str = "a4"
) -> None:
    """One well at 1:`scale`, over as many pages as it takes. An untrained study gives its logs."""
    results = study.current_results() if study.model else None
    log = well_log(study, well, results)
    pages = scaled_pages(log, _about_well(results, well), _plot_height(paper), scale)
    content = _document(printable(well), paper, [], [_plot(page) for page in pages])
    write_file(Path(path), content, study.input_paths)


def well_pages(study: Study, height: float = PAPERS["a4"][1] - _MARGINS) -> Iterator[Drawing]:
    results = study.current_results()
    for done, name in enumerate(wells := results.samples.wells):
        report("Drawing the wells", 0.8 * done / len(wells))
        yield well_page(well_log(study, name, results), _about_well(results, name), height)


def _about_well(results: Results | None, well: str) -> str:
    if results is None:
        return ""
    if not (verdict := results.after.wells.get(well)):
        return "Predicted by the model of all the training core. It has no core to be scored on."
    scores = verdict.checks.scores
    return (
        f"Predicted blind. Over {scores.samples:,} cored samples: accuracy {scores.accuracy:.3f}, "
        f"closeness {scores.closeness:.3f}, fairness error {scores.fairness_error:.3f}. "
        f"Verdict: {verdict.grade}."
    )


def _counts(assessment: Assessment) -> str:
    wells = assessment.samples.wells
    named = listed([shortened(name, 170, 8.5) for name in wells])
    return (
        f"{len(wells):,} well{'s' * (len(wells) > 1)} ({named}), {len(assessment.wells):,} cored; "
        f"{len(assessment.legend)} facies."
    )


def _size(paper: str) -> tuple[float, float]:
    if paper.lower() not in PAPERS:
        raise InputError(f"There is no paper size {paper}. Use {' or '.join(PAPERS)}.")
    return PAPERS[paper.lower()]


def _plot_height(paper: str) -> float:
    return _size(paper)[1] - _MARGINS


def _plot(page: Drawing, bookmark: str = "") -> Json:
    checkpoint()
    return figure(page) | {"bookmark": printable(bookmark)}


def _document(
    title: str, paper: str, sections: Iterable[Section], plots: Sequence[Json], **more: Json
) -> bytes:
    width, height = _size(paper)
    document = {
        "title": title,
        "footer": f"{shortened(title, 280, 6.5)} · faciesqc {VERSION} · {date.today()}",
        "width": width,
        "height": height,
        "sections": [section(content) for content in sections],
        "plots": plots,
    }
    report("Typesetting", 0.8)
    content = typeset(document | more)
    report("Typesetting", 1.0)
    return content
