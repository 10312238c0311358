"""What a cursor reads at one depth."""

import numpy as np

from faciesqc.display.column import Column
from faciesqc.display.series import samples_at

_LEAST_PROBABILITY = 0.05


def number(value: float) -> str:
    """A reading, to the precision that a log has."""
    if np.isnan(value):
        return "–"
    return f"{value:.0f}" if 1000 <= abs(value) < 1e8 else f"{value:.{3 + (abs(value) >= 1)}g}"


def reading(column: Column, depth: float) -> str:
    """The facies, probabilities or flag at that depth in words; empty where there is none."""
    at = np.array([depth])
    if column.facies is not None and (code := column.facies.codes_at(at)[0]) >= 0:
        unused = column.unused is not None and column.unused.codes_at(at)[0] >= 0
        return f"{column.title}: {column.legend[code].name}" + (" (not in use)" if unused else "")
    if column.flags is not None and (code := column.flags.codes_at(at)[0]) >= 0:
        return f"{column.title}: {column.flag_names[code]}" if column.flag_names else column.title
    if (stack := column.probabilities) and (row := samples_at(stack.well, at)[0]) >= 0:
        shares = stack.values[row]
        likely = [k for k in np.argsort(-shares) if shares[k] >= _LEAST_PROBABILITY]
        return ", ".join(f"{column.legend[stack.places[k]].name} {shares[k]:.0%}" for k in likely)
    return ""
