"""LAS files as vendors and editors leave them."""

import numpy as np
import pytest

from faciesqc.base.errors import InputError

HEAD = """~Version
VERS. 2.0 : Version
WRAP. NO : One line per step
~Well
STRT.M 1500.0 : Start
STOP.M 1501.5 : Stop
STEP.M 0.5 : Step
NULL. -999.25 : Null
WELL. A-1 : Well
~Curve
DEPT.M : Depth
GR.GAPI : Gamma ray
RHOB.G/C3 : Density
"""
ROWS = "1500.0 45.2 2.31\n1500.5 -999.25 2.38\n1501.0 88.1 2.47\n1501.5 102.4 2.52\n"
CLEAN = f"{HEAD}~A\n{ROWS}"
VALUES = [[1500, 1500.5, 1501, 1501.5], [45.2, np.nan, 88.1, 102.4], [2.31, 2.38, 2.47, 2.52]]
WRAPPED = HEAD.replace("NO :", "YES :") + "~A\n"
VERSION_3 = CLEAN.replace("2.0 :", "3.0 :").replace("~Curve", "~Log_Definition")


def data(rows):
    return f"{HEAD}~A\n{rows}"


def null(declared, used):
    return HEAD.replace("-999.25", declared) + "~A\n" + ROWS.replace("-999.25", used)


SAME = {
    "clean": CLEAN,
    "no last line end": CLEAN.rstrip(),
    "blank lines": CLEAN.replace("\n", "\r\r\n"),
    "indented": "  " + CLEAN.replace("\n", "\n  "),
    "UTF-16": CLEAN.encode("utf-16"),
    "padded with zeros": CLEAN + "\x1a\n" + "\0" * 100,
    "page breaks": CLEAN.replace("1501.0", "\f1501.0"),
    "mail above": "From: the vendor\nSubject: logs\n\n" + CLEAN,
    "no version": CLEAN[CLEAN.index("~Well") :],
    "tabs": CLEAN.replace(" ", "\t"),
    "tabs and a blank": data(ROWS.replace(" ", "\t").replace("-999.25", "")),
    "commas and spaces": data(ROWS.replace(" ", ", ")),
    "commas at the end": data(ROWS.replace(" ", ",").replace("\n", ",\n")),
    "semicolons": data(ROWS.replace(" ", ";").replace(".", ",")),
    "through a spreadsheet": HEAD.replace("\n", ",,\n") + "~A,,\n" + ROWS.replace(" ", ","),
    "mnemonics on the title": CLEAN.replace("~A", "~A DEPT GR RHOB"),
    "mnemonics under the title": data("DEPT GR RHOB\n" + ROWS),
    "mnemonics and units": data("DEPT GR RHOB\nM GAPI G/C3\n---- -- ----\n" + ROWS),
    "closing word": CLEAN + "END\n",
    "closing tilde": CLEAN + "~END\n",
    "comment after a row": CLEAN.replace("2.47", "2.47 # splice"),
    "Fortran": CLEAN.replace("45.2", "0.452D+02").replace("88.1", ".881E2"),
    "wrapped": WRAPPED + ROWS.replace(".0 ", ".0\n").replace(".5 ", ".5\n"),
    "wrapped, a value a line": WRAPPED + ROWS.replace(" ", "\n"),
    "wrapped, though it says not": data(ROWS.replace(".0 ", ".0\n").replace(".5 ", ".5\n")),
    "not wrapped, though it says so": WRAPPED + ROWS,
    "null of its own": null("-9999.69", "-9999.690"),
    "null of zero": null("0", "0.0"),
    "positive null": null("999.25", "999.25"),
    "null of the other sign": null("999.25", "-999.25"),
    "null through float32": null("-9999.69", "-9999.690430"),
    "null rounded": null("-999.25", "-999.2"),
    "null rounded up": null("-999.25", "-999.3"),
    "null of six nines": null("-999.25", "-999999"),
    "no null": null("", "NaN"),
    "null against its dot": null("-1", "-1").replace("NULL. ", "NULL."),
    "name against its dot": CLEAN.replace("WELL. ", "WELL."),
    "name with no colon": CLEAN.replace("A-1 : Well", "A-1"),
    "name with no dot": CLEAN.replace("WELL. A-1 : Well", "WELL : A-1"),
    "name in quotes": CLEAN.replace("A-1", '"A-1"'),
    "name as WN": CLEAN.replace("WELL.", "WN  ."),
    "name after the colon": CLEAN.replace("2.0 :", "1.2 :").replace("A-1 : Well", "WELL : A-1"),
    "name after the colon in 2.0": CLEAN.replace("A-1 : Well", "Well Name: A-1"),
    "name after an empty value": CLEAN.replace("A-1 : Well", " : A-1"),
    "name before the colon in 1.2": CLEAN.replace("2.0 :", "1.2 :").replace(
        ": Well", ": Name of the well"
    ),
    "unit only in the header": CLEAN.replace("DEPT.M", "DEPT."),
    "unit after a space": CLEAN.replace(".M ", ". M "),
    "unit in brackets": CLEAN.replace(".M ", ".(m) "),
    "curve with no colon": CLEAN.replace(" : Gamma ray", ""),
    "curve with no dot": CLEAN.replace("GR.GAPI : Gamma ray", "GR"),
    "rule among the curves": CLEAN.replace(
        "~Curve\n", "~Curve\nMNEM.UNIT  API CODE : DESCRIPTION\n----.----  -------- : ---\n"
    ),
    "comments section": CLEAN.replace("~Curve", "~Comments\nSee the report.\n~Curve"),
    "another section in A": CLEAN.replace("~Curve", "~Additional notes\nNone.\n~Curve"),
    "core section first": CLEAN.replace("~Curve", "~Core\nCORE. 1 : Number\n~Curve"),
    "depth second": HEAD.replace("DEPT.M", "INDEX. : Row\nDEPT.M")
    + "~A\n"
    + "".join(f"{k} {r}\n" for k, r in enumerate(ROWS.splitlines())),
    "version 3": VERSION_3.replace("~A", "~Log_Data | Log_Definition"),
    "version 3 with formats": VERSION_3.replace("~A", "~Log_Data[1]").replace(
        "ray", "ray {F10.4} | RUN[1]"
    ),
}


@pytest.mark.parametrize("kind", SAME)
def test_a_file_reads_as_the_clean_one(read, kind):
    (well,) = read(SAME[kind], name="a.las").wells
    curves = [curve for curve in well.curves if curve.name != "INDEX"]
    assert (well.name, well.depth_unit, [c.name for c in curves]) == ("A-1", "m", ["GR", "RHOB"])
    np.testing.assert_array_equal([well.depth, *(curve.values for curve in curves)], VALUES)


REFUSED = {
    "line 15: the row has 4 values, but 3": data(ROWS.replace("\n", " 7\n")),
    "line 17: the row has 2 values": CLEAN.replace("88.1", ""),
    "line 17: the row has 4 values": CLEAN.replace("88.1", "88 .1"),
    "line 17: the row has": WRAPPED + "1500\n45.2 2.31\n1500.5\n2.38\n1501\n88.1 2.47\n",
    "line 1[57].*wrapped": WRAPPED
    + "1500\n45\n2.3\n1501\n2.4\n1502\n88\n2.4\n1503\n2.5\n1504\n2.4\n",
    "no rows": data("\n"),
    "no ~Curve section": CLEAN.replace("~Curve\n", ""),
    "indexed by time": CLEAN.replace("DEPT.M", "TIME.S"),
    "no LAS file": "<html>Not found</html>",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_faulty_file_is_refused_with_the_cause(read, cause):
    with pytest.raises(InputError, match=rf"a\.las.*{cause}"):
        read(REFUSED[cause], name="a.las")


def test_a_real_depth_of_999_25_is_kept(read):
    text = HEAD.replace("-999.25", "999.25") + "~A\n999 1 2\n999.25 3 4\n999.5 5 6\n"
    assert list(read(text).wells[0].depth) == [999, 999.25, 999.5]


def test_an_elevation_may_pass_through_a_null_that_is_not_declared(read):
    (well,) = read(data("1 -998.5 2\n2 -999 2\n3 -999.5 -999\n")).wells
    np.testing.assert_array_equal(
        [curve.values for curve in well.curves], [[-998.5, -999, -999.5], [2, 2, np.nan]]
    )


def test_a_header_in_feet_over_tenths_of_an_inch(read):
    head = HEAD.replace(".M", ".F")
    contents = read(head + "~A\n180000 1 2\n180060 1 2\n180120 1 2\n180180 1 2\n")
    assert list(contents.wells[0].depth) == VALUES[0]
    assert contents.notes


def test_a_header_whose_range_is_in_the_other_unit_is_no_conflict(read):
    head = HEAD.replace("M 1500.0", "F 4921.26").replace("M 1501.5", "F 4926.18")
    assert read(f"{head}~A\n{ROWS}").wells[0].depth_unit == "m"


def test_a_file_that_is_cut_off_says_so(read):
    contents = read(CLEAN.replace("1501.5 : Stop", "1800 : Stop")[:-2])
    assert len(contents.wells[0].depth) == 3
    assert "cut" in contents.notes[0]


def test_dates_and_times_are_text_curves(read):
    head = HEAD.replace("GR.GAPI", "DATE.").replace("RHOB.G/C3", "TIME.")
    (well,) = read(head + "~A\n1 2019-03-12 10:15:00\n2 12.03.2019 10:16:00\n").wells
    assert [list(curve.values) for curve in well.curves] == [
        ["2019-03-12", "12.03.2019"],
        ["10:15:00", "10:16:00"],
    ]


def test_runs_that_overlap_are_spliced_and_not_shuffled_together(read):
    first = [f"{100 + k / 2} 10 2" for k in range(10)]
    second = [f"{103.2 + k / 2} 20 2" for k in range(10)]
    contents = read(data("\n".join([*first, *second, ""])))
    assert list(contents.wells[0].curves[0].values) == [10] * 10 + [20] * 7
    assert contents.notes


def test_a_repeated_depth_fills_what_its_first_row_lacks(read):
    (well,) = read(data("1 10 2\n2 -999.25 2.1\n2 30 2.2\n3 40 2.3\n")).wells
    assert [list(curve.values) for curve in well.curves] == [[10, 30, 40], [2, 2.1, 2.3]]


def test_every_run_of_a_version_3_file_is_read(read):
    second = (
        "~Log_Definition[2]\nDEPT.M :\nNPHI.V/V :\n~Log_Data[2] | Log_Definition[2]\n1500 0.2\n"
    )
    text = VERSION_3.replace("_Definition", "_Definition[1]").replace("~A", "~Log_Data[1]") + second
    assert [[c.name for c in w.curves] for w in read(text).wells] == [["GR", "RHOB"], ["NPHI"]]


def test_files_pasted_together_are_each_read(read):
    wells = read(CLEAN + CLEAN.replace("A-1", "B-2")).wells
    assert [(well.name, len(well.depth)) for well in wells] == [("A-1", 4), ("B-2", 4)]


@pytest.mark.parametrize("title", ["Lithology", "Core", "Facies"])
@pytest.mark.parametrize("mark", [",", " ", "\t"])
def test_picks_in_a_version_3_section(read, title, mark):
    rows = '1500|1501|"Shaly sand"\n1501|1502|Shale\n'.replace("|", mark)
    columns = "TOP.M : Top {F}\nBASE.M : Base {F}\nLITH. : Rock {S}"
    text = f"{CLEAN}~{title}_Definition\n{columns}\n~{title}_Data | {title}_Definition\n{rows}"
    for written in (
        text,
        text.replace("_Data", ""),
        text.replace(".M : Top", ". : Top").replace(".M : Base", ". : Base"),
    ):
        (listed,) = read(written, "picks").lists
        assert list(listed.picks) == [(1500, 1501, "Shaly sand"), (1501, 1502, "Shale")]


def test_tops_in_a_free_form_section(read):
    text = CLEAN.replace("~A", "~Tops\n# Name  Depth\nUpper Brent  1500.2\nDunlin  1501\n~A")
    (listed,) = read(text).lists
    assert list(listed.picks) == [(1500.2, 1501, "Upper Brent"), (1501, np.inf, "Dunlin")]
    assert not listed.is_core


def test_a_discrete_file_of_petrel(read):
    head = (
        HEAD.replace("0.5 : Step", "0 : Step")
        .replace("GR.GAPI", "Z.m")
        .replace("RHOB.G/C3", "Facies.")
    )
    rows = "10 -9 0\n10.3 -10 0\n12 -11 2\n13 -12 -999.25\n17 -13 1\n19 -14 -999.25\n"
    (listed,) = read(f"{head}~A\n{rows}", "picks").lists
    assert list(listed.picks) == [(10, 12, "0"), (12, 13, "2"), (17, 19, "1")]


def test_a_long_file_loses_no_row_and_hides_no_faulty_one(read):
    rows = [f"{k:14.4f}{k % 97:14.4f}{2.5:14.4f}\n" for k in range(60_000)]
    (well,) = read(data("".join(rows))).wells
    np.testing.assert_array_equal(well.curves[0].values, np.arange(60_000) % 97)
    rows[20_000] = rows[20_000].replace("2.5000", "2 5000")
    with pytest.raises(InputError, match="line 20015: the row has 4 values"):
        read(data("".join(rows)))
