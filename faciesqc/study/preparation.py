"""The steps between the files and the samples. Each is a setting, so each can be taken back."""

from collections.abc import Callable
from typing import Any, Self

from pydantic import Field, model_validator

from faciesqc.base.settings import Settings
from faciesqc.wells.families import Aliases


class Interval(Settings):
    """Depths in the well's own unit. With no well named, it applies to every well."""

    well: str | None = None
    top: float
    base: float

    @model_validator(mode="after")
    def _top_above_base(self) -> Self:
        if self.top >= self.base:
            raise ValueError(f"the top, {self.top:g}, must be above the base, {self.base:g}")
        return self

    def __str__(self) -> str:
        return f"{self.top:g} to {self.base:g} in {self.well or 'every well'}"


class Correction(Interval):
    """Gives an interval of core another facies, or none."""

    well: str
    facies: str | None


class Shift(Settings):
    """Adds `amount` to the core's depths: the whole well's, or those from `top` to `base`."""

    well: str
    amount: float
    top: float | None = None
    base: float | None = None


class Preparation(Settings):
    """Which wells, curves and core are used, and how."""

    curves: tuple[str, ...] | None = None  # None: the logs that cover the core
    aliases: Aliases = ()
    normalise: tuple[str, ...] = ()
    zone_input: bool = False
    exclude_wells: tuple[str, ...] = ()
    blind: tuple[str, ...] = ()
    # In order, each on the core as the one before left it.
    core_edits: tuple[Shift | Correction, ...] = ()
    lumps: tuple[tuple[str, str], ...] = ()  # (facies, the facies that it joins)
    ignore_facies: tuple[str, ...] = ()
    keep_facies: tuple[str, ...] = ()  # labels such as nc, which would be taken for no core
    zones: tuple[str, ...] = ()
    ranges: tuple[Interval, ...] = ()
    exclusions: tuple[Interval, ...] = ()
    washout: float | None = Field(None, gt=0)  # inches of caliper over the bit size
    density_correction: float | None = Field(None, gt=0)  # g/cm3, of either sign

    def steps(self) -> list[tuple[str, Self]]:
        """Each step in words, with the preparation as it would be without that step."""
        listed = []
        for name, sentence in _SENTENCES.items():
            value = getattr(self, name)
            if isinstance(value, tuple):
                listed += [
                    (sentence(item), self.but(**{name: value[:k] + value[k + 1 :]}))
                    for k, item in enumerate(value)
                ]
            elif value:
                listed.append(
                    (sentence(value), self.but(**{name: False if value is True else None}))
                )
        return listed


def _core_edit(edit: Shift | Correction) -> str:
    if isinstance(edit, Correction):
        return f"Core from {edit} " + (f"set to {edit.facies}" if edit.facies else "cleared")
    part = "" if edit.top is None or edit.base is None else f" from {edit.top:g} to {edit.base:g}"
    return f"Core of {edit.well}{part} shifted by {edit.amount:+g}"


_SENTENCES: dict[str, Callable[[Any], str]] = {
    "aliases": lambda pair: f"{pair[0]} read as {pair[1] or 'a curve of no family'}",
    "normalise": "{} normalised between wells".format,
    "zone_input": lambda _: "The zone is an input",
    "exclude_wells": "Well {} excluded".format,
    "blind": "Well {} kept blind".format,
    "core_edits": _core_edit,
    "lumps": lambda pair: f"Facies {pair[0]} lumped with {pair[1]}",
    "ignore_facies": "Facies {} ignored".format,
    "keep_facies": "Label {} kept as a facies".format,
    "zones": "Limited to zone {}".format,
    "ranges": "Limited to {}".format,
    "exclusions": "Excluded {}".format,
    "washout": "Excluded where the hole is over {:g} in wider than the bit".format,
    "density_correction": "Excluded where the density correction is over {:g} g/cm3".format,
}
