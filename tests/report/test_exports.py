import csv
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from openpyxl import load_workbook

from faciesqc.base.errors import Cancelled, InputError
from faciesqc.base.progress import watching
from faciesqc.formats.las_writer import las_bytes
from faciesqc.formats.options import ReadOptions
from faciesqc.report.exports import write_discrete_las, write_figures, write_intervals
from faciesqc.report.pdf import write_report, write_well_plot
from faciesqc.report.workbook import write_workbook
from faciesqc.study.load import load
from faciesqc.study.study import Study

FILES = {
    "report": write_report,
    "well": lambda study, path: write_well_plot(study, "../up", path, 1000),
    "workbook": write_workbook,
    "intervals": write_intervals,
}
FOLDERS = {"las": write_discrete_las, "figures": lambda s, f: write_figures(s, f, "svg")}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def book(study, tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "tables.xlsx"
    write_workbook(study, path)
    return load_workbook(path)


def test_the_workbook_has_real_numbers_with_formats(study, book):
    samples, prediction = study.results.samples, study.results.after.prediction
    cored = samples.core >= 0
    name, count, target, predicted, difference, _ = book["Proportions"][5]
    assert (name.value, count.value) == (samples.facies[0], (samples.core == 0).sum())
    assert predicted.value == pytest.approx(prediction.probabilities[cored, 0].mean(), abs=1e-5)
    formats = [cell.number_format for cell in (count, target, difference)]
    assert formats == ["#,##0", "0.0%", "+0.0%;-0.0%;0.0%"]


def test_thicknesses_add_up_to_the_well(book):
    rows = book["Thickness"].iter_rows(min_row=5, values_only=True)
    whole = [row[4] for row in rows if row[:2] == ("../up", "Whole well")]
    assert sum(whole) == pytest.approx(150, abs=0.01)


def test_no_name_becomes_a_formula(study, book):
    assert [cell.value for cell in book["Wells"]["A"][4:]] == list(study.results.samples.wells)
    kinds = {cell.data_type for sheet in book for row in sheet.iter_rows() for cell in row}
    assert kinds == {"s", "n"}


def assert_same_calls(study, field):
    samples, calls = study.results.samples, study.results.after.prediction.calls
    core = {picks.well: picks for picks in field.core}
    for w, name in enumerate(samples.wells):
        rows = samples.rows(w)
        picks = core[name]
        np.testing.assert_array_equal(
            picks.codes_at(samples.depth[rows], samples.facies), calls[rows]
        )


def test_intervals_read_back_as_the_calls(study, logs, tmp_path):
    write_intervals(study.restyle("Sand", name="=Clean sand"), tmp_path / "beds.csv")
    assert "Clean sand" in (tmp_path / "beds.csv").read_text("utf-8")
    assert_same_calls(study, load([logs], picks=[tmp_path / "beds.csv"]))
    with (tmp_path / "beds.csv").open(encoding="utf-8-sig") as file:
        assert not any(cell.startswith(("=", "@")) for row in csv.reader(file) for cell in row)


def test_discrete_las_reads_back_as_the_calls(study, logs, tmp_path):
    write_discrete_las(study, tmp_path / "out")
    assert {path.parent for path in contents(tmp_path)} == {tmp_path / "out"}
    assert_same_calls(study, load([logs, tmp_path / "out"]))


def test_wells_that_differ_only_in_unsafe_letters_get_a_file_each(trained, tmp_path):
    study = trained(["a/b", "a:b", "A_B", "../proportions"], ["1", "2"], samples=60)
    write_discrete_las(study, tmp_path / "out" / "las")
    write_figures(study, tmp_path / "out", "svg")
    for folder in ("las", "wells"):
        assert len({path.name.lower() for path in (tmp_path / "out" / folder).iterdir()}) == 4
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_svg_keeps_names_as_text(study, tmp_path):
    write_figures(study, tmp_path, "svg")
    words = {
        text for path in contents(tmp_path) for text in ElementTree.parse(path).getroot().itertext()
    }
    assert {*study.results.samples.wells, "@SUM(1)", "Глина"} <= words


def test_png_shows_each_facies_in_its_colour(trained, tmp_path):
    study = trained(["A"], ["1", "2"], samples=60).restyle("1", colour="#123456")
    write_figures(study, tmp_path, "png")
    assert len(contents(tmp_path)) == 6
    for path in contents(tmp_path):
        pixels = (imread(path)[..., :3] * 255).round()
        assert (pixels == (0x12, 0x34, 0x56)).all(axis=-1).sum() > 100, path


@pytest.mark.parametrize("export", (FILES | FOLDERS).values(), ids=FILES | FOLDERS)
def test_a_cancelled_or_refused_export_leaves_earlier_files(study, tmp_path, export):
    chances = []
    with watching(lambda *_: None, lambda: chances.append(None)):
        export(study, tmp_path / "out")
    for path in contents(tmp_path):
        path.write_bytes(b"earlier")
    earlier = contents(tmp_path)

    def cancel_at_the_last_chance():
        chances.pop()
        if not chances:
            raise Cancelled

    with watching(lambda *_: None, cancel_at_the_last_chance), pytest.raises(Cancelled):
        export(study, tmp_path / "out")
    with pytest.raises(InputError, match="Train again"):
        export(study.shift_core("../up", 1), tmp_path / "out")
    assert contents(tmp_path) == earlier


def test_one_file_that_cannot_be_written_leaves_the_others(study, tmp_path):
    write_discrete_las(study, tmp_path)
    for path in contents(tmp_path):
        path.write_bytes(b"earlier")
    blocked = max(contents(tmp_path))
    blocked.unlink()
    blocked.mkdir()
    with pytest.raises(InputError, match="is a folder"):
        write_discrete_las(study, tmp_path)
    assert list(contents(tmp_path).values()) == [b"earlier"] * 3


@pytest.mark.parametrize("export", FILES.values(), ids=FILES)
def test_no_export_replaces_an_input(study, source, export):
    with pytest.raises(InputError, match="one of the inputs"):
        export(study, source)
    assert source.read_bytes() == b"abc"


@pytest.mark.parametrize("export", [write_intervals, write_discrete_las])
def test_real_wells_with_gaps_read_back(data, tmp_path, export):
    options = ReadOptions(facies_curve="Facies", depth_unit="ft")
    field = load([data / "hugoton" / "facies_vectors.csv"], options=options)
    study = Study().with_field(field).prepare(exclude_wells=["Recruit F9"]).train("bayes")
    for number, well in enumerate(study.prepared.wells):
        logs = replace(well, curves=(well.curve("GR"),))
        (tmp_path / f"{number}.las").write_bytes(las_bytes(logs))
    export(study, tmp_path / "beds.csv" if export is write_intervals else tmp_path)
    assert_same_calls(study, load([tmp_path]))
