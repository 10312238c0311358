"""The ways to read and edit the transition matrix: as probabilities, as beds, and as counts."""

import math
from dataclasses import dataclass, replace

from faciesqc.base.arrays import Floats
from faciesqc.base.errors import InputError
from faciesqc.base.lazy import cached_property
from faciesqc.gui.docks.heatmap import Cell, count_texts
from faciesqc.sequence import edits
from faciesqc.sequence.matrix import TransitionMatrix
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.results import Results
from faciesqc.wells.units import DepthUnit, depth_factor

PROBABILITIES, BEDS, COUNTS = MODES = ("Probabilities", "Beds and contacts", "Core counts")

_PIXELS_PER_FOLD = 45  # a drag this long multiplies the odds, or a thickness, by e
_LEAST = 1e-4  # a drag from zero starts here


@dataclass(frozen=True, eq=False)
class Sheet:
    """A matrix in one mode. As beds, its diagonal is mean thickness and the rest contact shares."""

    results: Results
    mode: str

    @property
    def matrix(self) -> TransitionMatrix:
        return self.results.matrix

    @cached_property
    def unit(self) -> DepthUnit:
        return "ft" if set(self.results.samples.depth_units) == {"ft"} else "m"

    @cached_property
    def _thickness(self) -> Floats:
        return self.matrix.mean_thickness * depth_factor("m", self.unit)

    @cached_property
    def _shares(self) -> Floats:
        return self.matrix.contact_shares

    def codes(self, row: int, column: int) -> tuple[str, str]:
        return self.matrix.facies[row], self.matrix.facies[column]

    def locked(self, row: int, column: int) -> bool:
        return self.codes(row, column) in self.results.smoothing.locks

    def forbidden(self, row: int, column: int) -> bool:
        return row != column and bool(self.matrix.probabilities[row, column] == 0)

    def value(self, row: int, column: int) -> float:
        if self.mode == BEDS:
            return float(self._thickness[row] if row == column else self._shares[row, column])
        table = self.matrix.counts if self.mode == COUNTS else self.matrix.probabilities
        return float(table[row, column])

    def cell(self, row: int, column: int) -> Cell:
        value, icon = self.value(row, column), "lock" if self.locked(row, column) else ""
        if self.mode == COUNTS:
            texts = count_texts(value) if value >= 0.5 else ()
        elif self.forbidden(row, column):
            return Cell((), 0.18, "poor", "cancel")
        elif self.mode == PROBABILITIES:
            texts = _probability_texts(value)
        elif row != column:
            texts = (f"{value:.0%}", f"{100 * value:.0f}") if value >= 0.005 else ("·",)
        else:
            number = "∞" if math.isinf(value) else f"{value:.{(value < 100) + (value < 1)}f}"
            texts = (f"{number} {self.unit}", number, f"{value:.0f}")
        # The diagonal would outshine every contact, so each is shaded on a scale of its own.
        if row == column:
            stays = self.matrix.probabilities[row, row]
            return Cell(texts, 0.1 + 0.3 * stays, "muted", icon)
        return Cell(texts, 0.9 * self._shares[row, column] ** 0.8 * bool(texts), "accent", icon)

    def explain(self, row: int, column: int) -> str:
        below, above = (self.results.legend[k].name for k in (row, column))
        count, chance = self.matrix.counts[row, column], self.matrix.probabilities[row, column]
        step = f"{self.matrix.step * depth_factor('m', self.unit):.3g} {self.unit}"
        if row == column:
            return (
                f"{below} goes on upwards with a probability of {chance:.4f} in each {step}: its "
                f"beds average {self._thickness[row]:.3g} {self.unit}. In the core: {count:,.0f}."
            )
        if self.forbidden(row, column):
            return f"{above} on {below} is forbidden. Contacts in the core: {count:,.0f}."
        return (
            f"{above} lies on {self._shares[row, column]:.0%} of the beds of {below}: a "
            f"probability of {chance:.4f} in each {step}. Contacts in the core: {count:,.0f}."
        )

    def text(self, row: int, column: int) -> str:
        """As it would be typed."""
        value = self.value(row, column)
        return f"{100 * value:.3g}%" if self.mode == BEDS and row != column else f"{value:.4g}"

    def typed(self, row: int, column: int, text: str) -> float:
        """A share is in percent, as shown. So is a probability with a % sign, or above 1."""
        thickness = self.mode == BEDS and row == column
        number = text.strip().removesuffix(self.unit if thickness else "%")
        try:
            value = float(number.replace(",", "."))
        except ValueError:
            value = math.nan
        if not thickness and (self.mode == BEDS or "%" in text or value > 1):
            value /= 100
        if thickness and not 0 < value < math.inf:
            raise InputError(f"{text} is not a thickness. Type a number of {self.unit} above 0.")
        if not thickness and not 0 <= value <= 1:
            raise InputError(f"{text} is not a probability. Type a number from 0% to 100%.")
        return value

    def dragged(self, row: int, column: int, pixels: int) -> float:
        """A drag scales the odds, so that 0.001 and 0.999 are as easy to set as 0.5."""
        value = self.value(row, column)
        factor = math.exp(min(max(pixels / _PIXELS_PER_FOLD, -12), 12))
        if self.mode == BEDS and row == column:
            return min(value, 1 / _LEAST) * factor
        value = min(max(value, _LEAST), 1 - _LEAST)
        return value * factor / (value * factor + 1 - value)

    def with_value(self, row: int, column: int, value: float) -> Smoothing:
        state, (below, above) = (self.results.smoothing, self.matrix), self.codes(row, column)
        if row != column and value == 0:
            return edits.forbid(*state, below, above)
        if self.mode == PROBABILITIES:
            return edits.set_cell(*state, below, above, value)
        if row == column:
            return edits.set_thickness(*state, below, value * depth_factor(self.unit, "m"))
        return edits.set_contact_share(*state, below, above, value)

    def allowing(self, row: int, column: int) -> Smoothing:
        """With a forbidden contact back at the share that the core gives it."""
        smoothing = self.results.smoothing
        core = replace(self.results, smoothing=edits.reset(smoothing)).matrix
        share = core.contact_shares[row, column]
        allowed = edits.set_contact_share(smoothing, self.matrix, *self.codes(row, column), share)
        if replace(self.results, smoothing=allowed).matrix.probabilities[row, column]:
            return allowed
        # No other contact could make room, so the bed gets thinner.
        chance = core.probabilities[row, column]
        return edits.set_cell(smoothing, self.matrix, *self.codes(row, column), chance)


def _probability_texts(value: float) -> tuple[str, ...]:
    if value < 0.0005:
        return ("·",)
    three, two = f"{value:.3f}", f"{min(value, 0.99):.2f}".lstrip("0")
    return three, three.lstrip("0"), two if value >= 0.005 else "·"
