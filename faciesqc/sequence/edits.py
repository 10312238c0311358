"""Hand edits of the matrix. Each takes the settings and the matrix in use, and gives new settings.

Facies are named by their codes. Every edit leaves its row summing to one.
"""

from collections.abc import Sequence

import numpy as np

from faciesqc.base.arrays import Bools, Floats
from faciesqc.base.errors import InputError
from faciesqc.sequence.matrix import TransitionMatrix
from faciesqc.sequence.settings import Smoothing
from faciesqc.wells.legend import Legend

NEARLY_ALL = 1 - 1e-6  # a cell that took all the room would forbid the rest of its row


def set_cell(
    smoothing: Smoothing, matrix: TransitionMatrix, below: str, above: str, value: float
) -> Smoothing:
    """Set one probability. The row's unlocked cells make room in proportion."""
    j, k = _place(matrix, below), _place(matrix, above)
    row = _rebalanced(matrix.probabilities[j], k, value, _unlocked(smoothing, matrix, below))
    return _with_row(smoothing, matrix, below, row)


def set_thickness(
    smoothing: Smoothing, matrix: TransitionMatrix, facies: str, metres: float
) -> Smoothing:
    """Set a facies' mean bed thickness, which is at least one step. Its contact shares stay."""
    if not metres > 0:
        raise InputError(f"The mean thickness of {facies} must be above zero.")
    return set_cell(smoothing, matrix, facies, facies, 1 - matrix.step / max(metres, matrix.step))


def set_contact_share(
    smoothing: Smoothing, matrix: TransitionMatrix, below: str, above: str, share: float
) -> Smoothing:
    """Set the share of the tops of `below` that `above` lies on. The mean thickness stays."""
    j, k = _place(matrix, below), _place(matrix, above)
    if j == k:
        raise InputError(f"{below} has no contact with itself. Set its mean thickness instead.")
    row, free = matrix.probabilities[j], _unlocked(smoothing, matrix, below)
    free[j] = False
    return _with_row(smoothing, matrix, below, _rebalanced(row, k, share * (1 - row[j]), free))


def forbid(smoothing: Smoothing, matrix: TransitionMatrix, below: str, above: str) -> Smoothing:
    """Never call `above` directly on `below`. The bed thickens only if nothing else may follow."""
    j, k = _place(matrix, below), _place(matrix, above)
    edited = set_contact_share(smoothing, matrix, below, above, 0)
    row = matrix.with_rows(edited.rows).probabilities[j]
    row[j] += row[k]
    row[k] = 0
    return _with_row(smoothing, matrix, below, row)


def lock(smoothing: Smoothing, below: str, above: str, locked: bool = True) -> Smoothing:
    """Keep a cell as it is while others in its row are edited, or free it again."""
    others = [cell for cell in smoothing.locks if cell != (below, above)]
    return smoothing.but(locks=[*others, (below, above)] if locked else others)


def reset(smoothing: Smoothing, below: str | None = None) -> Smoothing:
    """Go back to the core's estimate, for one row or for all."""
    return smoothing.but(
        rows=[row for row in smoothing.rows if below not in (None, row[0])],
        locks=[cell for cell in smoothing.locks if below not in (None, cell[0])],
    )


def from_table(
    smoothing: Smoothing,
    facies: Sequence[str],
    below: Sequence[str],
    above: Sequence[str],
    values: Floats,
    source: str = "The matrix",
    legend: Legend = (),
) -> tuple[Smoothing, list[str]]:
    """Use a table of probabilities, percentages or counts, with notes on what was changed."""
    below, above = _checked(facies, below, above, values, source, legend)
    rows, notes = [], []
    for code, row in zip(below, np.asarray(values, float), strict=True):
        if (row < 0).any():
            raise InputError(f"{source}: row {code} has a negative value. Use zero or more.")
        if not row.any():
            raise InputError(f"{source}: row {code} is all zeros. Let some facies lie above it.")
        if abs(row.sum() - 1) > 1e-6:
            notes.append(f"{source}: row {code} summed to {row.sum():.6g}, and was rescaled to 1.")
        rows.append((code, tuple(zip(above, (row / row.sum()).tolist(), strict=True))))
    if absent := [code for code in facies if code not in below or code not in above]:
        notes.append(f"{source} leaves out {', '.join(absent)}: the core's estimate fills in.")
    return smoothing.but(rows=rows, locks=()), notes


def costs_from_table(
    smoothing: Smoothing,
    facies: Sequence[str],
    true: Sequence[str],
    called: Sequence[str],
    values: Floats,
    source: str = "The cost matrix",
    legend: Legend = (),
) -> Smoothing:
    """Steer the calls by the cost of each mistake. The table may hold facies that are not here."""
    true, called = _codes(true, facies, legend), _codes(called, facies, legend)
    known = list(dict.fromkeys([*facies, *(code for code in true if code in called)]))
    true, called = _checked(known, true, called, values, source, legend)
    if absent := [code for code in facies if code not in true or code not in called]:
        raise InputError(f"{source} has no costs for {absent[0]}. Add its row and its column.")
    rows = (tuple(zip(called, row, strict=True)) for row in np.asarray(values, float).tolist())
    return smoothing.but(costs=tuple(zip(true, rows, strict=True)))


def _codes(labels: Sequence[str], facies: Sequence[str], legend: Legend) -> list[str]:
    """A label may be a code or the legend's name for it, in any letter case."""
    spelt = {entry.name.casefold(): entry.code for entry in legend}
    spelt |= {code.casefold(): code for code in reversed(facies)}
    return [label if label in facies else spelt.get(label.casefold(), label) for label in labels]


def _checked(
    facies: Sequence[str],
    rows: Sequence[str],
    columns: Sequence[str],
    values: Floats,
    source: str,
    legend: Legend,
) -> tuple[list[str], list[str]]:
    """The labels of a full table of numbers, spelt as the facies are."""

    def codes(labels: Sequence[str], side: str) -> list[str]:
        found = _codes(labels, facies, legend)
        for code in found:
            if code not in facies:
                listed = ", ".join(facies)
                raise InputError(f"{source}: {side} {code} is not a facies. Use {listed}.")
            if found.count(code) > 1:
                raise InputError(f"{source}: {side} {code} appears twice. Keep one.")
        return found

    labels = codes(rows, "row"), codes(columns, "column")
    for j, k in np.argwhere(~np.isfinite(values)):
        raise InputError(f"{source}: row {rows[j]}, column {columns[k]} needs a number.")
    return labels


def _place(matrix: TransitionMatrix, code: str) -> int:
    if code not in matrix.facies:
        raise InputError(f"There is no facies {code}. The facies are {', '.join(matrix.facies)}.")
    return matrix.facies.index(code)


def _unlocked(smoothing: Smoothing, matrix: TransitionMatrix, below: str) -> Bools:
    return np.array([(below, above) not in smoothing.locks for above in matrix.facies])


def _rebalanced(row: Floats, k: int, value: float, free: Bools) -> Floats:
    """With cell k as near to `value` as the other free cells can make up for."""
    if not np.isfinite(value):
        raise InputError("A transition probability must be a number from 0 to 1.")
    row, others = row.copy(), free & (np.arange(len(row)) != k)
    if rest := row[others].sum():
        room = rest + row[k]
        row[k] = np.clip(value, 0, max(room * NEARLY_ALL, row[k]))
        row[others] *= (room - row[k]) / rest
    return row


def _with_row(smoothing: Smoothing, matrix: TransitionMatrix, below: str, row: Floats) -> Smoothing:
    # Held-out wells have matrices of their own, which even an unchanged row would replace.
    if np.allclose(row, matrix.probabilities[_place(matrix, below)], rtol=1e-9, atol=0):
        return smoothing
    cells = tuple(zip(matrix.facies, row.tolist(), strict=True))
    return smoothing.but(rows=tuple((dict(smoothing.rows) | {below: cells}).items()))
