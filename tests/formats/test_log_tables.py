"""Logs in CSV, text and Excel tables."""

import numpy as np
import pytest

from faciesqc.base.errors import InputError

DEPTH = [1500, 1500.5, 1501, 1501.5]
GR = [45.2, np.nan, 88.1, 102.4]
RHOB = [2.315, 2.38, 2.475, 2.52]
ROWS = "1500,45.2,2.315\n1500.5,,2.38\n1501,88.1,2.475\n1501.5,102.4,2.52\n"
CLEAN = "DEPTH,GR,RHOB\n" + ROWS
NULLED = CLEAN.replace(",,", ",-999.25,")
GRID = [
    ["DEPTH", "GR", "RHOB"],
    *([d, None if g != g else g, r] for d, g, r in zip(DEPTH, GR, RHOB, strict=True)),
]

SAME = {
    "clean": CLEAN,
    "decimal commas": NULLED.replace(",", ";").replace(".", ","),
    "spaces and decimal commas": NULLED.replace(",", "   ").replace(".", ","),
    "spaces": "  " + NULLED.replace(",", "   ").replace("\n", " \n  "),
    "hash and spaces": "# " + NULLED.replace(",", " "),
    "units in spaced headers": NULLED.replace(",", "  ")
    .replace("DEPTH", "DEPTH (m)")
    .replace("GR", "GR (API)"),
    "units row": "DEPTH,GR,RHOB\nm,gAPI,g/cm3\n" + ROWS,
    "descriptions and units": "DEPTH,GR,RHOB\nDepth,Gamma ray,Bulk density\nm,gAPI,g/cm3\n" + ROWS,
    "descriptions above": "Measured depth,Gamma ray,Bulk density\nDEPTH,GR,RHOB\n" + ROWS,
    "units in the header": "Depth (m),GR [gAPI],RHOB (g/cm3)\n" + ROWS,
    "units after a dot": "DEPT.M,GR.GAPI,RHOB.G/C3\n" + ROWS,
    "units after a comma": 'Depth,"GR, gAPI","RHOB, g/cm3"\n' + ROWS,
    "title": "Logs of run 2\nExported 12/03/2019, by hand\n\n" + CLEAN,
    "declared null": "NULL = -1\n" + CLEAN.replace(",,", ",-1,"),
    "spreadsheet errors": CLEAN.replace(",,", ",#N/A,"),
    "R": CLEAN.replace(",,", ",NA,"),
    "other null": CLEAN.replace(",,", ",-9999,"),
    "huge null": CLEAN.replace(",,", ",1e+30,"),
    "short integer null": CLEAN.replace(",,", ",-32768,"),
    "remark in a cell": CLEAN.replace(",,", ",tool stuck,"),
    "index of pandas": "".join(f"{k or ''},{row}\n" for k, row in enumerate(CLEAN.split())),
    "index of pandas, twice": "".join(
        f"{k or 'Unnamed: 0'},{row}\n" for k, row in enumerate(CLEAN.split())
    ),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators in rows": "DEPTH,GR,RHOB\n" + ROWS.replace("\n", ",,\n"),
    "upwards": "\n".join(["DEPTH,GR,RHOB", *ROWS.split()[::-1]]),
    "total": "Well," + CLEAN.replace("\n", "\nA,")[:-2] + "Total,6003,235.7,9.69\n",
    "summary rows": CLEAN + "\nMean,78.6,2.42\nMax,102.4,2.52\n",
    "workbook": {"Sheet1": GRID},
    "workbook with a title": {"Notes": [["None"]], "Logs": [["Logs", 2019], [], *GRID]},
}


@pytest.mark.parametrize("kind", SAME)
def test_a_table_of_logs_reads_as_the_clean_one(read, kind):
    (well,) = read(SAME[kind]).wells
    assert [curve.name for curve in well.curves] == ["GR", "RHOB"]
    np.testing.assert_array_equal([well.depth, *(c.values for c in well.curves)], [DEPTH, GR, RHOB])


@pytest.mark.parametrize(
    "kind", [kind for kind in SAME if "units" in kind and "spaced" not in kind]
)
def test_units_are_kept(read, kind):
    assert read(SAME[kind]).wells[0].curve("GR").unit.upper() == "GAPI"


def test_names_and_codes_are_never_retyped(read):
    text = "Well,Depth,GR,Facies\n007,1,50,1.1\n007,2,51,1.10\n7,1,52,NA\n7,2,53,1.1\n"
    wells = read(text).wells
    assert [(w.name, list(w.curve("Facies").values)) for w in wells] == [
        ("007", ["1.1", "1.10"]),
        ("7", ["NA", "1.1"]),
    ]


def test_wells_whose_rows_alternate_are_parted(read):
    wells = read("Well,Depth,GR\nA,1,10\nB,1,20\nA,2,11\nb ,2,21\n").wells
    assert [(w.name, list(w.curves[0].values)) for w in wells] == [("A", [10, 11]), ("B", [20, 21])]


def test_wells_under_an_unknown_header_are_not_run_together(read):
    text = "Hull,Depth,GR\n" + "".join(f"{w},{k},{k % 7}.5\n" for w in "AB" for k in range(30))
    with pytest.raises(InputError, match=r"depths start again.*--well-column"):
        read(text)
    assert [well.name for well in read(text, well_column="hull").wells] == ["A", "B"]


def test_a_row_of_spaced_columns_with_a_blank_is_not_reflowed(read):
    with pytest.raises(InputError, match="row 3 has 2 cells"):
        read(CLEAN.replace(",", "   "))


def test_a_curve_that_starts_late_is_a_curve(read):
    rows = "".join(f"{k},{k % 9}.5,{'' if k < 900 else 2.5}\n" for k in range(1000))
    (well,) = read("Depth,GR,RHOB\n" + rows).wells
    assert np.isfinite(well.curve("RHOB").values).sum() == 100


def test_logs_that_all_start_late_are_logs(read):
    rows = "".join(f"{k},{'' if k < 900 else k % 9 + 0.5},\n" for k in range(1000))
    (well,) = read("Depth,GR,Facies\n" + rows).wells
    assert np.isfinite(well.curve("GR").values).sum() == 100


def test_picks_that_start_late_in_a_table_of_samples_are_found(read):
    rows = "".join(f"{k},{k % 9}.5,{'' if k < 900 else 'Sand'}\n" for k in range(1000))
    (listed,) = read("Depth,GR,Facies\n" + rows, "picks").lists
    assert list(listed.picks) == [(899.5, 999.5, "Sand")]


@pytest.mark.parametrize("name", ["LITH_DENS", "Formation density", "Zone_RT", "Travel time"])
def test_a_log_whose_name_sounds_like_a_label_is_a_log(read, name):
    rows = "".join(f"{k},{2 + k / 1000:.4f}\n" for k in range(100))
    (well,) = read(f"Depth,{name}\n{rows}").wells
    assert well.curves[0].values[10] == 2.01


def test_numbers_keep_their_last_digit(read):
    values = np.random.default_rng(0).random(200)
    (well,) = read("Depth,GR\n" + "".join(f"{k},{v}\n" for k, v in enumerate(values))).wells
    np.testing.assert_array_equal(well.curves[0].values, values)
