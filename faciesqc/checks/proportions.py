"""Hong and Deutsch's first check: does the mean probability of each facies meet a target?"""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from pydantic import NonNegativeFloat, model_validator

from faciesqc.base.arrays import Floats
from faciesqc.base.settings import Settings
from faciesqc.checks.tally import Tally, ratio


class Target(Settings):
    """The core's proportions, the same with each well weighted equally, or the user's own."""

    source: Literal["core", "declustered", "typed"] = "core"
    typed: tuple[tuple[str, NonNegativeFloat], ...] = ()  # (facies code, share), in any total

    @model_validator(mode="after")
    def _typed_has_shares(self) -> Self:
        if self.source == "typed" and not any(share for _, share in self.typed):
            raise ValueError("a typed target needs a share above zero for some facies")
        return self


@dataclass(frozen=True, eq=False)
class Proportions:
    """Shares of each facies."""

    predicted: Floats  # the mean of the probabilities
    target: Floats
    core: Floats
    called: Floats

    @property
    def misplaced(self) -> float:
        """The share of the section that would have to change facies to meet the target."""
        return float(np.abs(self.predicted - self.target).sum() / 2)


def proportions_of(tally: Tally, target: Target) -> Proportions:
    cored = tally.hits.sum(axis=2)
    core = wanted = ratio(cored.sum(axis=0), tally.samples)
    if target.source == "declustered":
        wells = tally.per_well(cored)
        wanted = ratio((wells / wells.sum(axis=1, keepdims=True)).sum(axis=0), len(wells))
    elif target.source == "typed":
        shares = np.array([dict(target.typed).get(code, 0.0) for code in tally.facies])
        # Every facies that was typed may have been lumped or ignored since.
        wanted = shares / shares.sum() if shares.any() else core
    return Proportions(
        predicted=ratio(tally.predicted.sum(axis=(0, 2)), tally.samples),
        target=wanted,
        core=core,
        called=ratio(tally.confusion.sum(axis=(0, 1)), tally.samples),
    )
