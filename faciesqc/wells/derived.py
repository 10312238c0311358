"""Curves computed from others: the apparent matrix density and photoelectric absorption."""

import numpy as np

from faciesqc.base.arrays import Floats
from faciesqc.wells.families import Aliases, family_of, find_curve, harmonised, runs_of, says_log10
from faciesqc.wells.well import Curve, Well

LIMESTONE_DENSITY = 2.71  # g/cm3: porosity logs are stated in limestone units
FLUID_DENSITY = 1.0  # g/cm3, fresh water
FLUID_ABSORPTION = 0.398  # barns/cm3, fresh water


def rhomaa(density: Floats, neutron: Floats) -> Floats:
    """Apparent matrix density in g/cm3: (rho_b - phi rho_f) / (1 - phi).

    >>> rhomaa(np.array([2.368]), np.array([0.2])).round(2)  # limestone with 20% water
    array([2.71])
    """
    return _matrix_value(density, FLUID_DENSITY, density, neutron)


def umaa(density: Floats, neutron: Floats, pe: Floats) -> Floats:
    """Apparent matrix absorption in barns/cm3: (Pe rho_e - phi U_f) / (1 - phi).

    >>> umaa(np.array([2.71]), np.array([0.0]), np.array([5.08])).round(1)  # calcite
    array([13.8])
    """
    return _matrix_value(pe * (density + 0.1883) / 1.0704, FLUID_ABSORPTION, density, neutron)


def _matrix_value(bulk: Floats, fluid: float, density: Floats, neutron: Floats) -> Floats:
    density_porosity = (LIMESTONE_DENSITY - density) / (LIMESTONE_DENSITY - FLUID_DENSITY)
    porosity = (neutron + density_porosity) / 2
    # With next to no rock left, the quotient is only noise.
    return (bulk - porosity * fluid) / np.where(porosity < 0.9, 1 - porosity, np.nan)


def curve_in_units(well: Well, name: str, aliases: Aliases = ()) -> Curve | None:
    """The curve of that name or family in the family's unit, derived where the well has none.

    A resistivity is in log10 if `name` says so, whichever way the well has it.
    """
    family = family_of(name, aliases)
    if (curve := find_curve(well, name, aliases)) is not None:
        unit = family.unit if family and family.unit else curve.unit
        values = harmonised(curve, family)[0]
        for run, rows in runs_of(well, curve, aliases):
            values = np.where(rows, harmonised(run, family)[0], values)
        if family and family.logarithmic and says_log10(name):
            values, unit = np.log10(np.where(values > 0, values, np.nan)), f"log10 {unit}"
        return Curve(curve.name, values, unit, curve.description)
    if family is None or family.role != "derived":
        return None
    density, neutron, pe = (curve_in_units(well, n, aliases) for n in ("RHOB", "NPHI", "PEF"))
    if density is None and (porosity := curve_in_units(well, "DPHI", aliases)):
        lightened = porosity.values * (LIMESTONE_DENSITY - FLUID_DENSITY)
        density = Curve("RHOB", LIMESTONE_DENSITY - lightened)
    if density and neutron and family.name == "RHOMAA":
        return Curve(name, rhomaa(density.values, neutron.values), family.unit, family.title)
    if density and neutron and pe and family.name == "UMAA":
        values = umaa(density.values, neutron.values, pe.values)
        return Curve(name, values, family.unit, family.title)
    return None
