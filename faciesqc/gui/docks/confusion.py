"""The confusion matrix as a heat map, with each facies' accuracy beside it."""

import math

from faciesqc.checks.scores import Confusion
from faciesqc.checks.tally import ratio
from faciesqc.gui.docks.heatmap import Cell, HeatMap, count_texts
from faciesqc.wells.legend import Legend


class ConfusionMap(HeatMap):
    """Each cell is shaded by its share of the row: right calls in one colour, wrong in another."""

    def __init__(self) -> None:
        super().__init__("Confusion", "Core \\ Called")
        self._confusion: Confusion | None = None

    def show_confusion(self, confusion: Confusion, legend: Legend) -> None:
        self._confusion = confusion
        shares = ratio(confusion.counts, confusion.counts.sum(axis=1, keepdims=True))
        cells = [
            [
                Cell(count_texts(count), shares[j, k], "accent" if j == k else "fair")
                if count
                else Cell()
                for k, count in enumerate(row)
            ]
            + [Cell(("–" if math.isnan(found) else f"{found:.0%}",), role="surface", shade=1)]
            for j, (row, found) in enumerate(
                zip(confusion.counts.tolist(), confusion.per_facies, strict=True)
            )
        ]
        self.present(legend, cells, ("Found",))

    def explain(self, row: int, column: int) -> str:
        assert self._confusion
        name, counts = self.legend[row].name, self._confusion.counts[row]
        if not counts.any():
            return f"This core has no {name}."
        called = row if column >= len(counts) else column
        return (
            f"Of {counts.sum():,} samples of {name} in the core, {counts[called]:,} "
            f"({counts[called] / counts.sum():.0%}) are called {self.legend[called].name}.\n"
            "Click to light them up in the tracks."
        )
