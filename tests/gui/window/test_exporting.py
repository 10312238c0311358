import csv

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QComboBox, QPlainTextEdit


@pytest.fixture
def user(user, study):
    return user.start_with(study)


def points_wide(path):
    return round(PdfReader(path).pages[0].mediabox.width)


@pytest.mark.parametrize(("paper", "width"), [("A4", 595), ("Letter", 612)])
def test_the_report_is_on_the_paper_chosen(user, choose, tmp_path, paper, width):
    choose(path := tmp_path / "report.pdf")
    user.menu(f"Report, {paper}")
    assert points_wide(path) == width
    assert str(path) in user.window.status.currentMessage()


@pytest.mark.parametrize(
    ("command", "name", "start"),
    [
        ("Workbook", "tables.xlsx", b"PK"),
        ("Predictions, CSV", "p.csv", b"well,depth,core,facies"),
        ("Facies Intervals, CSV", "i.csv", b"well,top"),
    ],
)
def test_files(user, choose, tmp_path, command, name, start):
    choose(tmp_path / name)
    user.menu(command)
    assert start in (tmp_path / name).read_bytes()[:40]


@pytest.mark.parametrize(
    ("command", "pattern", "least"),
    [
        ("LAS Files", "*.las", 5),
        ("Discrete LAS, for Petrel", "*.las", 5),
        ("Figures, SVG", "*.svg", 3),
        ("Everything, to a Folder", "*.*", 4),
    ],
)
def test_folders(user, choose, tmp_path, command, pattern, least):
    choose(tmp_path)
    user.menu(command)
    assert len(list(tmp_path.glob(pattern))) >= least


def test_a_folder_that_holds_files_is_never_written_over(user, choose, tmp_path):
    (theirs := tmp_path / "Synthetic-1.las").write_text("theirs")
    for name in ("Field LAS", "Field LAS 2"):
        choose(tmp_path)
        user.menu("LAS Files")
        assert len(list((tmp_path / name).glob("*.las"))) == 5
    assert theirs.read_text() == "theirs"


def test_an_input_is_never_replaced(user, choose, field_folder):
    before = (core := field_folder / "synthetic_core.csv").read_bytes()
    for command in ("Predictions, CSV", "Save the Recipe", "Save Project As"):
        choose(core)
        user.menu(command)
        assert "one of the inputs" in user.read_message()
    assert core.read_bytes() == before


def test_a_well_is_plotted_at_the_scale_chosen(user, choose, tmp_path):
    user.menu("A Well's Plot at Scale")
    for box, text in zip(user.dialog.findChildren(QComboBox), ("Synthetic-3", "1:50"), strict=True):
        user.pick(box, text)
    choose(tmp_path / "well.pdf")
    user.click(user.dialog.ok)
    pages = PdfReader(tmp_path / "well.pdf").pages
    assert "Synthetic-3" in pages[0].extract_text()
    assert sum(page.mediabox.height for page in pages) > 200 * 12 * 72 / 50


def test_outdated_results_are_refused_before_a_name_is_asked_for(user):
    user.document.edit("Seed", lambda study: study.configure(seed=1))
    user.menu("Workbook")
    assert "Train again" in user.read_message()


def test_apply_ranks_the_wells_and_names_what_it_refused(user, choose, field_folder, tmp_path):
    (logs := tmp_path / "logs").mkdir()
    for name in ("Synthetic-4.las", "Synthetic-5.las"):
        (logs / name).write_bytes((field_folder / name).read_bytes())
    (logs / "broken.las").write_bytes(b"\0\1")
    (logs / "odd.csv").write_text("Depth,XQ7\n" + "".join(f"{k},{5 + k / 10}\n" for k in range(60)))
    choose(logs)
    user.menu("Apply to a Folder")
    form = user.dialog
    choose(tmp_path / "out")
    user.click(form.choose_out)
    user.pick(form.unit, "Feet")
    user.type(form.names, "XQ7=ZZZ")
    user.click(form.ok)
    assert "ZZZ" in form.problem.text()
    user.type(form.names, "XQ7 = thor")
    user.click(form.ok)
    assert len(user.dialog.table.table.rows) == 3 and user.dialog.findings.text.startswith("odd: ")
    assert "broken.las" in user.dialog.findChild(QPlainTextEdit).toPlainText()
    assert (tmp_path / "out" / "predictions.csv").exists()


def test_another_tools_table_is_checked_and_reported(new_user, choose, tmp_path):
    user = new_user()
    with (table := tmp_path / "theirs.csv").open("w", newline="") as file:
        rows = [("A", 0.8, 0.2)] * 60 + [("B", 0.8, 0.2)] * 15 + [("B", 0.1, 0.9)] * 25
        csv.writer(file).writerows([("core", "p_A", "p_B"), *rows])
    choose(table)
    user.menu("Check Another Tool's Probabilities")
    dialog = user.dialog
    tables = {}
    for row in range(dialog.contents.count()):
        dialog.contents.setCurrentRow(row)
        tables[dialog.table.table.title] = dialog.table.table
    assert tables["Scores"].rows[0][:2] == ("Accuracy", pytest.approx(0.85))
    choose(tmp_path / "check.pdf")
    user.click(dialog.report)
    assert "theirs.csv" in PdfReader(tmp_path / "check.pdf").pages[0].extract_text()
