"""Picks and tops in tables, as people lay them out and as programs save them."""

from math import inf

import pytest

from faciesqc.base.errors import InputError
from faciesqc.formats.options import AmbiguousTable

BEDS = [(1500, 1501.5, "Sand"), (1501.5, 1502.25, "Shale"), (1502.25, 1504, "Sand")]
ROWS = "A-1,1500,1501.5,Sand\nA-1,1501.5,1502.25,Shale\nA-1,1502.25,1504,Sand\n"
CLEAN = "Well,Top,Base,Facies\n" + ROWS
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
GRID = [["A-1", *bed] for bed in BEDS]
HEADER = ["Well", "Top", "Base", "Facies"]


def table(header, pattern, beds=BEDS):
    rows = [
        pattern.format(top=top, base=base, label=label, k=k, thick=base - top, other=top - 31.5)
        for k, (top, base, label) in enumerate(beds, 1)
    ]
    return "\n".join([header, *rows, ""])


def headed(header):
    return f"{header}\n{ROWS}"


SAME = {
    "clean": CLEAN,
    "decimal commas": EUROPEAN,
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "spaces and decimal commas": EUROPEAN.replace(";", "  "),
    "quoted decimal commas": "\n".join(f'"{r}"'.replace(";", '","') for r in EUROPEAN.split()),
    "grouped thousands": EUROPEAN.replace("150", "1.50").replace("1.500;", "1.500,00;"),
    "spaced thousands": EUROPEAN.replace("150", "1\u00a050"),
    "separator line": "sep=;\n" + EUROPEAN,
    "unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "title": "Core description, from top to base\nBy J. Smith, 2019\n\n" + CLEAN,
    "padded title": "Facies by depth,,,\n,,,\n" + CLEAN + ",,,\n,,,\n",
    "title with a stray quote": 'Core from the 8.5" hole\n' + CLEAN,
    "title of pairs": "Field,Alpha\nTop,1500\nBase,1504\n\n" + CLEAN,
    "footer": CLEAN + "\nSource: the core store\n",
    "full-width digits": CLEAN.replace("1500", "１５００").replace("Shale", "Ｓhale\u00a0"),
    "total": CLEAN + "Total,,4,\n",
    "units row": headed("Well,Top,Base,Facies\n,m,m,"),
    "units row with dashes": headed("Well,Top,Base,Facies\n[-],[m],[m],[-]"),
    "header of two rows": headed("Well,Depth,,Facies\n,Top,Base,"),
    "header of two rows, filled": headed("Well,Top,Base,Facies\nname,depth,depth,name"),
    "hash header": "# made by hand\n" + headed("# Well,Top,Base,Facies"),
    "comment among rows": CLEAN.replace("Shale\n", "Shale\n#checked, twice\n"),
    "rule under the header": CLEAN.replace("Facies\n", "Facies\n---- --- ---- ------\n").replace(
        ",", " "
    ),
    "no header": ROWS,
    "no header, title": "Core picks\n\n" + ROWS,
    "header repeated": CLEAN.replace("Shale\n", "Shale\n\nWell,Top,Base,Facies\n"),
    "from and to": headed("HOLE_ID,FROM,TO,LITH"),
    "depth from": headed("Borehole,Depth From (m),Depth To (m),Rock Type"),
    "run together": headed("WELLNAME,TOPDEPTH,BOTTOMDEPTH,LITHOFACIES"),
    "abbreviated": headed("UWI,MDTOP,MDBASE,FAC"),
    "abbreviated more": headed("Well,DEPTHFROM,DEPTHTO,LITHCODE"),
    "numbered depths": headed("Well,Depth1,Depth2,Facies"),
    "depth twice": headed("Well,Depth,Depth,Facies"),
    "depth and base": headed("Well,Depth,Base,Facies"),
    "Techlog": headed("wellName,TOP,BOTTOM,ZONE_NAME"),
    "Russian": headed("Скважина,Кровля,Подошва,Литология").encode("cp1251"),
    "Russian, from and to": headed('№ скв.,"От, м","До, м",Порода').encode("cp1251"),
    "Norwegian": headed("Brønn,Topp,Bunn,Litologi").encode("cp1252"),
    "German": headed("Bohrung,Teufe von,Teufe bis,Fazies"),
    "Spanish": headed("Pozo,Tope,Base,Litología"),
    "French": headed("Puits,Toit,Mur,Faciès"),
    "unknown words": headed("Well,Ylä,Ala,Kivilaji"),
    "well written once": CLEAN.replace("\nA-1,1501", "\n,1501").replace("\nA-1,1502", "\n,1502"),
    "well in the title": table("Well: A-1\nTop,Base,Facies", "{top},{base},{label}"),
    "well in two title cells": table("Well name,A-1,\nTop,Base,Facies", "{top},{base},{label}"),
    "well among title cells": table(
        "Well:,A-1,Field:,Alpha\nTop,Base,Facies", "{top},{base},{label}"
    ),
    "well on a row of its own": table("Well,Top,Base,Facies\nA-1,,,", ",{top},{base},{label}"),
    "bottom up": table("Well,Top,Base,Facies", "A-1,{top},{base},{label}", BEDS[::-1]),
    "base first": table("Well,Base,Top,Facies", "A-1,{base},{top},{label}"),
    "swapped": table("Well,Top,Base,Facies", "A-1,{base},{top},{label}"),
    "row numbers": table(",Well,Top,Base,Facies", "{k},A-1,{top},{base},{label}"),
    "row numbers from R": table(
        '"Well" "Top" "Base" "Facies"', '"{k}" "A-1" {top} {base} "{label}"'
    ),
    "margin": table(",,Well,Top,Base,Facies,,", ",,A-1,{top},{base},{label},,"),
    "thickness": table("Well,Top,Thickness (m),Facies", "A-1,{top},{thick},{label}"),
    "range in a cell": table("Well,Depth (m),Facies", "A-1,{top} - {base},{label}"),
    "range in a cell, tight": table("Well,Interval,Facies", "A-1,{top}-{base},{label}"),
    "unit in each cell": table("Well,Top,Base,Facies", "A-1,{top} m,{base}m,{label}"),
    "core number": table("Well,Core,Top,Base,Lithology", "A-1,1,{top},{base},{label}"),
    "description too": table(
        "Well,Top,Base,Lithology description,Lith", 'A-1,{top},{base},"grey, {k}",{label}'
    ),
    "code and name": table("Well,Top,Base,Facies code,Facies", "A-1,{top},{base},{k},{label}"),
    "formation too": table("Well,Formation,Top,Base,Facies", "A-1,Brent,{top},{base},{label}"),
    "vertical first": table(
        "Well,Top TVDSS,Base TVDSS,Top MD,Base MD,Facies",
        "A-1,{other},{other},{top},{base},{label}",
    ),
    "driller's first": table(
        "Well,Core top,Core base,Log top,Log base,Facies",
        "A-1,{other},{other},{top},{base},{label}",
    ),
    "words that only sound like depths": table(
        "Well,Sand to shale,Start date,Top,Base,Facies", "A-1,0.5,2019,{top},{base},{label}"
    ),
    "cell of two lines": table(
        "Well,Top,Base,Facies,Remarks", 'A-1,{top},{base},{label},"one\ntwo"'
    ),
    "header of two lines": headed('Well,"Top\n(m)","Base\n(m)",Facies'),
    "inches in a remark": table(
        "Well,Top,Base,Facies,Remarks", 'A-1,{top},{base},{label},2" clasts'
    ),
    "gaps": CLEAN + "A-1,1504,1505,-9999\nA-1,1505,1506,missing strata\nA-1,1506,1507,\n",
    "row twice": CLEAN + "A-1,1500,1501.5,Sand\n",
    "tops, closed": table("Well,Top,Facies", "A-1,{top},{label}") + "A-1,1504,\n",
    "tops, closed by a word": table("Well,Top,Facies", "A-1,{top},{label}")
    + "A-1,1504,End of core\n",
    "workbook": {"Picks": [HEADER, *GRID]},
    "workbook with a title": {"S": [["Core"], [], [None, *HEADER], *([None, *r] for r in GRID)]},
    "workbook with other sheets": {
        "Read me": [["Picks of 2019"], ["Ask the core store"]],
        "Empty": [],
        "Blank form": [HEADER],
        "Picks": [HEADER, *GRID],
    },
    "workbook with numbers as text": {"S": [r.split(";") for r in EUROPEAN.split()]},
}


@pytest.mark.parametrize("role", ["picks", None])
@pytest.mark.parametrize("kind", SAME)
def test_a_table_of_picks_reads_as_the_clean_one(read, kind, role):
    (listed,) = read(SAME[kind], role).lists
    assert (listed.picks.well, list(listed.picks)) == ("A-1", BEDS)


REFUSED = {
    "row 3.*overlaps Sand.*row 2": CLEAN.replace("A-1,1501.5", "A-1,1501"),
    "row 3: the top, 1501.5, is below the base": CLEAN.replace("1502.25,Shale", "1402,Shale"),
    "row 3: the depth “15O1.5”": CLEAN.replace("A-1,1501.5", "A-1,15O1.5"),
    "row 3 has more cells": CLEAN.replace("Shale", "Shale, grey"),
    "no measured depth": table("Well,TVDSS,Facies", "A-1,{top},{label}"),
    "several columns could hold": table("Top,Base,Facies A,Facies B", "{top},{base},{label},x"),
    "no column holds facies": table("Well,Top,Base", "A-1,{top},{base}"),
    "both Sand and Shale start at 1500": "Top,Facies\n1500,Sand\n1500,Shale\n1502,Sand\n",
    "has no rows": "Well,Top,Base,Facies\n",
    "is empty": "\n\n",
    "decimals or thousands": 'Top,Base,Facies\n"1,500","1,502",Sand\n',
    "depth 1.500 may part decimals or thousands": "Top,Base,Facies\n1.500,1.502,Sand\n",
    "row 2: the depth “about 1500”": "Zone,MD\nA,about 1500\nB,1600\nC,1700\n",
    "several depth units": "Top,Base,Facies\n1500 m,1502 m,Sand\n4930 ft,4940 ft,Shale\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_faulty_table_is_refused_with_the_cause(read, cause):
    with pytest.raises(InputError, match=rf"table\.csv.*{cause}"):
        read(REFUSED[cause], "picks")


def test_an_ambiguous_table_brings_its_preview_and_is_read_once_columns_are_named(read):
    text = table("hull,a,b,c,x,y", "A-1,{other},{top},{base},{label},grey")
    with pytest.raises(AmbiguousTable) as refusal:
        read(text, "picks")
    assert refusal.value.header == ["hull", "a", "b", "c", "x", "y"]
    assert len(refusal.value.rows) == 3
    named = {"well_column": "HULL", "depth_column": "b", "base_column": "Column 4"}
    (listed,) = read(text, "picks", facies_curve="x", **named).lists
    assert (listed.picks.well, list(listed.picks)) == ("A-1", BEDS)


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        (CLEAN, None),
        (headed("Well,Top (ft),Base (ft),Facies"), "ft"),
        (headed("Well,top_m,base_m,Facies"), "m"),
        (headed("Well,Top [mMD],Base [mMD],Facies"), "m"),
        (headed("Well,Top,Base,Facies\n,feet,feet,"), "ft"),
        ("Depths in feet\n" + CLEAN, "ft"),
        ("All depths are in metres below the rotary table\n" + CLEAN, "m"),
        (table("Well,Top,Base,Unit,Facies", "A-1,{top},{base},ft,{label}"), "ft"),
        (table("Well,Top,Base,Facies", "A-1,{top} ft,{base} ft,{label}"), "ft"),
        (table("Well,Top,Base,Facies", "A-1,{top}',{base}',{label}"), "ft"),
    ],
)
def test_the_depth_unit_is_found_wherever_it_is_stated(read, text, unit):
    (listed,) = read(text, "picks").lists
    assert (listed.picks.depth_unit, list(listed.picks)) == (unit, BEDS)
    assert read(text, "picks", depth_unit="m").lists[0].picks.depth_unit == (unit or "m")


def test_top_and_base_come_from_one_pair_of_columns(read):
    text = "Top (ft),Top (m),Base (m),Base (ft),Facies\n100,30.48,33.528,110,Sand\n"
    assert list(read(text, "picks").lists[0].picks) == [(100, 110, "Sand")]


def test_a_row_per_sample_becomes_beds_and_no_gap_is_bridged(read):
    labels = {10: 1, 10.5: 1, 11: 2, 11.5: 2, 12: 2, 20: 2, 20.5: 2}
    text = "Depth,Facies\n" + "".join(f"{depth},{code}.0\n" for depth, code in labels.items())
    beds = [(9.75, 10.75, "1"), (10.75, 12.25, "2"), (19.75, 20.75, "2")]
    assert list(read(text, "picks").lists[0].picks) == beds


def test_plugs_at_uneven_depths_do_not_label_the_rock_between_cores(read):
    depths = [10, 10.3, 10.55, 10.9, 11.1, 11.45, 11.7, 12.1, 60, 60.25, 60.6, 60.9]
    rows = (f"{depth},{'Sand' if k < 5 else 'Shale'}\n" for k, depth in enumerate(depths))
    picks = read("Depth,Facies\n" + "".join(rows), "picks").lists[0].picks
    assert not any(top < 30 < base for top, base, _ in picks)
    assert all(any(top <= depth < base for top, base, _ in picks) for depth in depths)


def test_a_sheet_for_each_well_and_one_for_the_legend(read):
    rows = [HEADER[1:], *map(list, BEDS)]
    contents = read({"A-1": rows, "B-2": rows, "Key": [["Code", "Name"], ["Sand", "Clean sand"]]})
    assert [listed.other_names[0] for listed in contents.lists] == ["A-1", "B-2"]
    assert [entry.name for entry in contents.legend] == ["Clean sand"]


def test_a_block_of_rows_for_each_well(read):
    block = table("Top,Base,Facies", "{top},{base},{label}")
    lists = read(f"Well: A-1\n{block}\nWell: B-2\n{block}", "picks").lists
    assert [(x.picks.well, list(x.picks)) for x in lists] == [("A-1", BEDS), ("B-2", BEDS)]


ZONES = [(1500, 1620.5, "Upper Brent"), (1620.5, 1700, "Dunlin"), (1700, inf, "Statfjord")]
PETREL = "# Petrel well tops\n# Unit in depth: m\nVERSION 2\nBEGIN HEADER\n{}\nEND HEADER"
TOPS = {
    "plain": table("Well,Formation,MD", "A-1,{label},{top}", ZONES),
    "top holds the names": table("Well,Top,Depth", "A-1,{label},{top}", ZONES),
    "pick and MD": table("Well,Pick,MD (m)", "A-1,{label},{top}", ZONES),
    "no header": table("", "A-1,{label},{top}", ZONES),
    "MD last": table(
        "Well,Surface,TVD,Depth (TVDSS),Depth (MD)", "A-1,{label},{other},{other},{top}", ZONES
    ),
    "subsea": table("Well,Name,Depth SS,Depth KB", "A-1,{label},{other},{top}", ZONES),
    "Petrel": table(
        PETREL.format("X\nY\nZ\nMD\nType\nSurface\nWell\nZone log\nLocked to fault"),
        '479.0 500.0 -{other} {top} Horizon "{label}" "A-1" -999 0',
        ZONES,
    ),
    "Petrel spreadsheet": table(
        "Well identifier\tSurface\tX\tY\tZ\tMD", "A-1\t{label}\t4\t5\t-{other}\t{top}", ZONES
    ),
    "a column for each": "Well,Upper Brent,Dunlin,Cook,Statfjord\nA-1,1500,1620.5,,1700\n",
    "a column for each top": "Well,KB,Top Upper Brent,Top Dunlin,Top Statfjord\n"
    "A-1,25,1500,1620.5,1700\n",
}


@pytest.mark.parametrize("role", ["tops", None])
@pytest.mark.parametrize("kind", TOPS)
def test_a_table_of_tops_reads_as_the_plain_one(read, kind, role):
    (listed,) = read(TOPS[kind], role, "tops.txt" if "column" in kind else "table.txt").lists
    assert (listed.picks.well, list(listed.picks), listed.is_core) == ("A-1", ZONES, False)


def test_a_formation_is_cut_out_of_its_group(read):
    text = "Zone,Top,Base\nGroup,100,200\nFormation,120,150\nOther,200,250\n"
    zones = [(100, 120, "Group"), (120, 150, "Formation"), (150, 200, "Group"), (200, 250, "Other")]
    assert list(read(text, "tops").lists[0].picks) == zones
