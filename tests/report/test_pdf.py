import hashlib
import io
from dataclasses import replace

import numpy as np
import pytest
from pypdf import PdfReader

from faciesqc.base.errors import InputError
from faciesqc.display.layout import Scale, Track, TrackLayout
from faciesqc.report.pdf import report_bytes, write_check_report, write_report, write_well_plot
from faciesqc.sequence.edits import set_cell
from faciesqc.wells.findings import Finding

MILLIMETRE = 72 / 25.4


def pages_of(pdf):
    return PdfReader(io.BytesIO(pdf) if isinstance(pdf, bytes) else pdf).pages


def texts_of(pdf):
    return [" ".join(page.extract_text().split()) for page in pages_of(pdf)]


def places_of(page):
    """Where each piece of text starts, in points from the bottom left corner."""
    places, starts = [], [(0, 0)]

    def visit(text, matrix, line, *_):
        if text := text.strip():
            x, y = np.array(line[4:]) @ np.reshape(matrix[:4], (2, 2)) + matrix[4:]
            # A figure's text comes letter by letter.
            if y == starts[-1][1] and 0 < x - starts[-1][0] < 8:
                places[-1][0] += text
            else:
                places.append([text, x, y])
            starts.append((x, y))

    page.extract_text(visitor_text=visit)
    return places


@pytest.fixture(scope="module")
def pdf(study):
    return report_bytes(study)


@pytest.fixture(scope="module")
def texts(pdf):
    return texts_of(pdf)


def test_page_one_has_the_verdict_and_the_scores_with_their_intervals(study, texts):
    results = study.results
    samples, calls = results.samples, results.after.prediction.calls
    accuracy = (calls == samples.core)[samples.core >= 0].mean()
    assert f"Accuracy {accuracy:.3f}" in texts[0]
    assert "{:.3f} to {:.3f}".format(*results.verdict.intervals.log_loss) in texts[0]
    assert results.verdict.headline in texts[0]
    assert "What to distrust" in texts[0]


def test_every_section_is_there_in_order(pdf):
    titles = [
        entry.title for entry in PdfReader(io.BytesIO(pdf)).outline if isinstance(entry, dict)
    ]
    assert titles == [
        *("Data and audit", "Method and settings", "Proportions", "Closeness", "Fairness"),
        *("Confusion", "Transition matrix", "Model comparison", "Wells", "Inputs and versions"),
        "Log plots",
    ]


def test_names_stay_text_in_tables_and_on_the_plots(study, texts):
    wells = study.results.samples.wells
    for name, plot in zip(wells, texts[-len(wells) :], strict=True):
        assert name in texts[1]
        assert name in plot
        assert "@SUM(1)" in plot
        assert "Глина" in plot


def test_the_inputs_are_named_with_checksums_but_without_their_folder(texts, source):
    whole = " ".join(texts)
    assert hashlib.sha256(b"abc").hexdigest() in whole
    assert source.name in whole
    assert source.parent.name not in whole


def test_it_is_all_vectors(pdf):
    assert not any(page.images for page in pages_of(pdf))


def test_hand_edits_are_listed_and_page_one_warns_of_them(study, texts):
    edited = study.shift_core("=1+2", 1.5).train()
    smoothing = set_cell(edited.recipe.smoothing, edited.results.matrix, "Sand", "Глина", 0.25)
    pages = texts_of(report_bytes(edited.configure(smoothing=smoothing).keep("Earlier")))
    assert "hand edits of the transition matrix and the core" in pages[0]
    for words in ("Core of =1+2 shifted by +1.5", "Above Sand:", "Глина = 0.25", "Earlier"):
        assert words in " ".join(pages)
        assert words not in " ".join(texts)


def test_the_plots_follow_the_track_layout(study, texts):
    density = Track.of("curves", [Scale(curve="RHOB", left=1.25, right=3.75)])
    layout = TrackLayout(tracks=(Track.of("after"), density))
    page = pages_of(report_bytes(study.with_tracks(layout)))[-1]
    across = {text: x for text, x, _ in places_of(page)}
    assert across["Predicted"] < across["1.25"] < across["3.75"]
    assert "Probabilities" in texts[-1]
    assert "Probabilities" not in across
    assert "Predicted blind" in texts_of(report_bytes(study.with_tracks(TrackLayout())))[-2]


def test_many_long_names_and_warnings_stay_on_the_paper_and_page_one(trained):
    long = "Западно-Сибирская_разведочная_скважина_" * 3
    study = trained([f"{long}{k}" for k in range(3)], [f"{long[:60]} {k}" for k in range(15)])
    warnings = tuple(Finding(kind=f"kind {k}", message=f"{long} is odd. " * 9) for k in range(12))
    study = study.with_field(replace(study.field, findings=warnings)).train()
    pages = pages_of(report_bytes(study, "letter"))
    assert (pages[0].mediabox.width, pages[0].mediabox.height) == (612, 792)
    assert "Reviewed by" in pages[0].extract_text()
    for page in pages:
        assert not [text for text, x, y in places_of(page) if not (30 < x < 582 and 20 < y < 772)]


def test_one_well_of_two_facies_with_no_depth_unit(trained, tmp_path):
    study = trained(["A"], ["1", "2"], unit=None)
    assert "Only one well has core" in texts_of(report_bytes(study))[0]
    with pytest.raises(InputError, match="A has no depth unit"):
        write_well_plot(study, "A", tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("unit", "scale", "millimetres"), [("m", 200, 100), ("ft", 240, 25.4), ("m", 500, 40)]
)
def test_a_well_alone_is_at_a_true_scale(trained, tmp_path, unit, scale, millimetres):
    write_well_plot(trained(["A"], ["1", "2"], unit=unit), "A", tmp_path / "a.pdf", scale)
    pages = pages_of(tmp_path / "a.pdf")
    heights = {text: y for text, _, y in places_of(pages[0])}
    assert (heights["1000"] - heights["1020"]) / MILLIMETRE == pytest.approx(millimetres, abs=0.02)
    assert f"1,149.8 {unit}, at 1:{scale}" in pages[-1].extract_text()


@pytest.mark.parametrize("scale", [0, -200, float("nan"), 0.01])
def test_an_impossible_scale_is_refused(study, tmp_path, scale):
    with pytest.raises(InputError, match="scale"):
        write_well_plot(study, "../up", tmp_path / "a.pdf", scale)


def test_an_unknown_paper_is_refused(study, tmp_path):
    with pytest.raises(InputError, match="a4 or letter"):
        write_report(study, tmp_path / "a.pdf", "a3")


def test_another_tools_probabilities_get_the_same_checks(study, source, tmp_path):
    theirs = study.results.before
    write_check_report(theirs, source, tmp_path / "check.pdf")
    pages = texts_of(tmp_path / "check.pdf")
    assert f"Log loss {theirs.scores.log_loss:.3f}" in pages[0]
    assert "blind only if" in pages[0]
    assert hashlib.sha256(b"abc").hexdigest() in pages[-1]
    assert "Transition matrix" not in " ".join(pages)
    with pytest.raises(InputError, match="one of the inputs"):
        write_check_report(theirs, source, source)


def test_page_one_names_a_facies_and_a_well_that_fail(trained):
    study = trained(["A", "B", "C", "D", "E"], ["Sand", "Shale", "Marl"])
    study = study.correct_core("C", 990, 1200, "Coal").train()
    first = texts_of(report_bytes(study))[0]
    assert '"Coal" (0%)' in first
    assert "C (0%)" in first


def test_page_one_says_where_most_inputs_are_missing(trained):
    study = trained(["A", "B", "C"], ["Sand", "Shale"])
    *cored, bare = study.field.wells
    field = replace(study.field, wells=(*cored, replace(bare, curves=bare.curves[:1])))
    first = texts_of(report_bytes(study.with_field(field).train()))[0]
    assert "300 samples predicted away from core, 100% have half the usual inputs or fewer" in first


def test_each_short_core_is_drawn_again_enlarged(trained):
    study = trained(["A", "B", "C", "D"], ["Sand", "Shale"])
    study = study.correct_core("A", 1010, 1130, None).train()
    plots = texts_of(report_bytes(study))[-4:]
    assert [plot.count("Cored part") for plot in plots] == [2, 0, 0, 0]
