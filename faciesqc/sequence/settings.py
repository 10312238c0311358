"""How probabilities are smoothed along a well, and what the user changed by hand."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from faciesqc.base.arrays import Floats
from faciesqc.base.settings import Settings

# A row of a table is keyed by facies codes, so it outlives a change in the list of facies.
Row = tuple[tuple[str, Annotated[float, Field(ge=0)]], ...]
CostRow = tuple[tuple[str, float], ...]


class Smoothing(Settings):
    method: Literal["fair", "upward", "none"] = Field(
        default="fair",
        title="Smoothing",
        description="Fair uses the logs above and below, and is recalibrated on blind wells. "
        "Upward is Bohling's formula",
    )
    strength: float | None = Field(
        default=None,
        ge=0,
        le=1,
        title="Strength",
        description="From 0 (each sample stands alone) to 1. Left empty, it is set from the data",
    )
    rows: tuple[tuple[str, Row], ...] = ()  # facies below: (facies above, probability)
    locks: tuple[tuple[str, str], ...] = ()  # (below, above): cells that other edits leave alone
    costs: tuple[tuple[str, CostRow], ...] = ()  # true facies: (called facies, cost)

    @property
    def hand_edited(self) -> bool:
        """Whether rows of the user's stand in for rows estimated from core."""
        return bool(self.rows) and self.method != "none"

    def cost_matrix(self, facies: Sequence[str]) -> Floats | None:
        """(true, called), in units of the usual mistake. One that is not listed costs that."""
        given = {(true, called): cost for true, row in self.costs for called, cost in row}
        table = np.array([[given.get((a, b), np.nan) for b in facies] for a in facies])
        table -= np.nan_to_num(table.diagonal())[:, None]
        right = np.eye(len(facies), dtype=bool)
        mistakes = np.abs(table[np.isfinite(table) & ~right])
        if not mistakes.any():
            return None
        return np.where(np.isfinite(table), table / mistakes.mean(), ~right).astype(np.float32)
