"""Legends, matrices and tables of probabilities."""

import numpy as np
import pytest

from faciesqc.base.errors import InputError
from faciesqc.formats.probabilities import read_probabilities
from faciesqc.formats.square import read_square, square_bytes

LEGENDS = {
    "clean": "Code,Name,Colour\n0,Grå sand,#FFFF00\n10,Shale,#008000\n",
    "colour first": "Color,Name,Code\n#ffff00,Grå sand,0\n#008000,Shale,10\n",
    "no header": "0,Grå sand,#ffff00\n10,Shale,#008000\n",
    "abbreviations": "0;Sst;Grå sand;#ffff00\n10;Sh;Shale;#008000\n",
    "decomposed": "Code,Name,Colour\n0,Gra\u030a sand,ffff00\n10,Shale,008000\n",
    "red, green and blue": "Facies code,Name,R,G,B\n0,Grå sand,255,255,0\n10,Shale,0,128,0\n",
    "triples": 'Facies,Description,RGB\n0,Grå sand,"255, 255, 0"\n10,Shale,0 128 0\n',
    "name first": "Legend\n\nLithology,Code,Colour\nGrå sand,0.0,Yellow\nShale,10.0,green\n",
    "codes with no such header": "Facies,No.,Colour\nGrå sand,0,yellow\nShale,10,green\n",
    "workbook": {
        "Key": [["ID", "Label", "Hex"], [0, "Grå sand", "#ffff00"], [10, "Shale", "#008000"]]
    },
}


@pytest.mark.parametrize("role", ["legend", None])
@pytest.mark.parametrize("kind", LEGENDS)
def test_a_legend_reads_as_the_clean_one(read, kind, role):
    entries = [(e.code, e.name, e.colour) for e in read(LEGENDS[kind], role).legend]
    assert entries == [("0", "Grå sand", "#ffff00"), ("10", "Shale", "#008000")]


def test_a_legend_may_only_colour_the_names(read):
    (entry,) = read("Facies,Colour\nSand,yellow\n", "legend").legend
    assert (entry.code, entry.colour) == ("Sand", "#ffff00")


def test_a_wrong_colour_is_refused_with_its_row(read):
    with pytest.raises(InputError, match="row 3: “sandy” is no colour"):
        read("Code,Name,Colour\n1,A,red\n2,B,sandy\n", "legend")


VALUES = [[0.875, 0.125], [0, 1]]
MATRIX = "below/above,1,10\n1,0.875,0.125\n10,0,1\n"
MATRICES = {
    "clean": MATRIX,
    "ours": square_bytes("below/above", ["1", "10"], np.array(VALUES)),
    "no corner, and a blank": ",1,10\n1,0.875,0.125\n10,,1\n",
    "decimal commas": "Matrix\n\n" + MATRIX.replace(",", ";").replace(".", ","),
    "totals": "x,1,10,Total\n1,0.875,0.125,1\n10,-,1,1\nTotal,0.875,1.125,2\n",
    "later sheet": {
        "A": [["Notes"]],
        "B": [[], [None, None, 1, 10], [None, 1, 0.875, 0.125], [None, 10, 0, 1]],
    },
}


@pytest.mark.parametrize("kind", MATRICES)
def test_a_matrix_reads_as_the_clean_one(write, kind):
    down, across, values = read_square(write("m.csv", MATRICES[kind]))
    assert (down, across, values.tolist()) == (["1", "10"], ["1", "10"], VALUES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MATRIX.replace("0.125", "#DIV/0!"), "row 1, column 10: “#DIV/0!” is no number"),
        (MATRIX.replace("\n10,", "\n,"), "with no facies"),
        ("Sand\nShale\n", "is no matrix"),
    ],
)
def test_a_faulty_matrix_is_refused_with_the_cause(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_square(write("m.csv", text))


CLEAN = "well,core,p_Sand,p_Shale\nA,Sand,0.75,0.25\nA,Shale,0.5,0.5\nA,,,\n"
PROBABILITIES = {
    "clean": CLEAN,
    "percent": CLEAN.replace("0.75", "75%").replace("0.25", "25%").replace("0.5", "50%"),
    "decimal commas": "Run 2\n" + CLEAN.replace(",", ";").replace(".", ","),
    "spellings": CLEAN.replace("p_", "P ").replace("A,Shale", ",SHALE."),
    "total": CLEAN + "Total,,1.25,0.75\n",
}


@pytest.mark.parametrize("kind", PROBABILITIES)
def test_probabilities_read_as_the_clean_ones(write, kind):
    table = read_probabilities(write("p.csv", PROBABILITIES[kind]))
    assert (table.facies, [*table.core], [*table.wells]) == (
        ("Sand", "Shale"),
        [0, 1, -1],
        [*"AAA"],
    )
    np.testing.assert_array_equal(table.values, [[0.75, 0.25], [0.5, 0.5], [np.nan, np.nan]])


def test_probabilities_that_do_not_sum_to_one_are_refused(write):
    with pytest.raises(InputError, match=r"row 2: the probabilities \(0.75, 0.75\)"):
        read_probabilities(write("p.csv", CLEAN.replace("0.25", "0.75")))
