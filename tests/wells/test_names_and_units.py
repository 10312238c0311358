import numpy as np
import pytest

from faciesqc.wells.derived import curve_in_units
from faciesqc.wells.families import families, family_of, find_curve, harmonised
from faciesqc.wells.legend import Facies, legend_for
from faciesqc.wells.names import match_name, name_within
from faciesqc.wells.units import stated_unit
from faciesqc.wells.well import Curve, Well

WELLS = [
    "204/20-6A",
    "204/20-1",
    "204/20-1Z",
    "25/1-11",
    "25/11-1",
    "25/11-15 Grane",
    "100/12-06-039-03W4/00",
    "007",
    "15/9-F-1 C",
    "Smith #1",
    "15-015-24095-0000",
]


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("204-20-6a", "204/20-6A"),
        ("204_20-06 A", "204/20-6A"),
        ("204/20- 1z", "204/20-1Z"),
        ("25_11_1", "25/11-1"),
        ("25/11-15", "25/11-15 Grane"),
        ("100120603903W400", "100/12-06-039-03W4/00"),
        ("00/12-06-039-03W4/0", "100/12-06-039-03W4/00"),
        ("7", "007"),
        ("Well 7", "007"),
        ("скв. 7", "007"),
        ("NO 15/9-F-1 C", "15/9-F-1 C"),
        ("SMITH NO. 1", "Smith #1"),
        ("1501524095", "15-015-24095-0000"),
        ("15-015-24095", "15-015-24095-0000"),
        ("15-015-24095-0100", None),
        ("25111", None),
        ("204/20-6", None),
        ("204/20-1 sidetrack", None),
        ("15/9-F-1", None),
    ],
)
def test_a_name_matches_its_other_spellings_and_no_other_well(name, meant):
    assert match_name(name, WELLS) == meant


def test_a_file_name_may_hold_a_well():
    assert name_within("core_204-20-1_picks", WELLS) == "204/20-1"
    assert name_within("204-20-1Z core", WELLS) == "204/20-1Z"
    assert name_within("204-20-1Y", WELLS) is None


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("M", ("m", 1)),
        ("Metres", ("m", 1)),
        ("F", ("ft", 1)),
        (".1IN", ("ft", 1 / 120)),
        ("MS", None),
        ("m/s", None),
    ],
)
def test_depth_units(text, unit):
    assert stated_unit(text) == unit


def test_no_mnemonic_is_in_two_families():
    for family in families().values():
        assert {family_of(alias) for alias in [family.name, *family.aliases]} == {family}


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("rhoz", "RHOB"),
        ("GR:2", "GR"),
        ("TNPH_ED", "NPHI"),
        ("ILD_log10", "RDEP"),
        ("log(RT)", "RDEP"),
        ("Log9", None),
        ("GR_MERGE", "GR"),
        ("Gamma Ray", "GR"),
    ],
)
def test_mnemonics_have_families(name, family):
    assert family_of(name) is families().get(family)


def test_the_users_aliases_win():
    aliases = (("XYZ", "GR"), ("RES", ""))
    assert (family_of("xyz", aliases).name, family_of("RES", aliases)) == ("GR", None)


@pytest.mark.parametrize(
    ("name", "unit", "value", "wanted", "told"),
    [
        ("NPHI", "%", 25, 0.25, False),
        ("NPHI", "PU", 0.25, 0.25, True),
        ("NPHI", "", 25, 0.25, True),
        ("NPHI", "V/V", 25, 0.25, True),
        ("RHOB", "K/M3", 2400, 2.4, False),
        ("RHOB", "g/cc", 2400, 2.4, True),
        ("DT", "US/M", 300, 91.44, False),
        ("DT", "US/M", 170, 51.816, False),
        ("DT", "", 300, 91.44, True),
        ("DT", "US/M", 80, 80, True),
        ("ILD_log10", "", 40, 40, True),
        ("CALI", "mm", 254, 10, False),
        ("DRHO", "K/M3", 20, 0.02, False),
        ("ILD", "log10(ohm.m)", 2, 100, False),
    ],
)
def test_where_unit_and_values_disagree_the_values_win(name, unit, value, wanted, told):
    values, note = harmonised(Curve(name, np.full(5, float(value)), unit), family_of(name))
    assert (values[0], bool(note)) == (pytest.approx(wanted), told)


def well_with(**curves):
    found = tuple(Curve(name, np.array(values, float)) for name, values in curves.items())
    return Well("A", np.arange(4.0), "m", found)


def test_a_resistivity_with_negative_values_is_in_log10():
    values = curve_in_units(well_with(RT=[-1, -0.5, 0, 2]), "RDEP").values
    np.testing.assert_allclose(values, [0.1, 0.1**0.5, 1, 100])


def test_the_preferred_curve_of_a_family_gives_way_where_it_is_mostly_empty():
    full, part = [1, 2, 3, 4], [1, np.nan, np.nan, np.nan]
    assert find_curve(well_with(ILD=full, RT=full), "RDEP").name == "RT"
    assert find_curve(well_with(ILD=full, RT=part), "RDEP").name == "ILD"


def test_water_filled_limestone_has_the_matrix_of_calcite():
    well = well_with(RHOB=[2.71, 2.368, 2.539, 2.71], NPHI=[0, 0.2, 0.1, 0])
    np.testing.assert_allclose(curve_in_units(well, "RHOMAA").values, 2.71)
    assert curve_in_units(well, "UMAA") is None


def test_every_facies_has_a_colour_of_its_own():
    legend = legend_for(
        ["Sand", "Sandstone", *map(str, range(60))], [Facies(code="3", name="Coal")]
    )
    assert len({facies.colour for facies in legend}) == 62
    assert (legend[0].pattern, legend[5].name) == ("dots", "Coal")
