"""How each facies is named and drawn."""

import colorsys
import re
from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from faciesqc.base.settings import Settings

Pattern = Literal["none", "dots", "dashes", "dot-dash", "bricks", "rhombs", "crosses", "vees"]

# Okabe and Ito's colours, then Tol's muted ones: both were made for colour-blind readers.
_COLOURS = (
    *("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#0072b2", "#d55e00", "#999999"),
    *("#332288", "#882255", "#ddcc77", "#117733", "#aaeedd", "#664422", "#aa4499", "#999933"),
)

# The first that matches a name gives the trade's colour and ornament for that rock.
_LITHOLOGIES: tuple[tuple[str, str, Pattern], ...] = (
    (r"silt|sand.*(shal|mud|clay)|(shal|mud|clay).*sand|hetero|paralic", "#e69f00", "dot-dash"),
    (r"sand|channel|splay|conglom|^s?st?$", "#f0e442", "dots"),
    (r"dolo", "#cc79a7", "rhombs"),
    (r"chalk", "#aaeedd", "bricks"),
    (r"marl", "#0072b2", "dot-dash"),
    (r"lime|carbonate|(wacke|pack|grain|baffle|bound)stone|^ls$", "#56b4e9", "bricks"),
    (r"shale|mud|clay|floodplain|^sh$", "#009e73", "dashes"),
    (r"halite|salt|anhydr|gyps|evapor", "#aa4499", "crosses"),
    (r"tuff|volcan|basalt|basement|granit", "#d55e00", "vees"),
    (r"coal", "#333333", "none"),
)


class Facies(Settings):
    """`code` is the facies as the picks spell it. What is left empty gets a default."""

    code: str
    name: str = ""
    colour: str = Field("", pattern=r"^(#[0-9a-fA-F]{6})?$")
    pattern: Pattern | None = None


Legend = tuple[Facies, ...]


def legend_for(codes: Sequence[str], given: Iterable[Facies] = ()) -> Legend:
    """A name, a colour of its own and a pattern for each code. Later entries of `given` win."""
    stated: dict[str, dict[str, str]] = {code: {} for code in codes}
    for entry in given:
        stated.get(entry.code, {}).update({key: value for key, value in entry if value})
    taken = {entry["colour"].lower() for entry in stated.values() if "colour" in entry}
    for code, known in stated.items():
        colour, pattern = _lithology(known.setdefault("name", code))
        known.setdefault("pattern", pattern)
        if colour and colour not in taken:
            taken.add(known.setdefault("colour", colour))
    spare = (colour for colour in _palette(len(codes) + len(taken)) if colour not in taken)
    return tuple(
        Facies.model_validate(known | {"code": code, "colour": known.get("colour") or next(spare)})
        for code, known in stated.items()
    )


def entries_for(codes: Sequence[str], legend: Legend) -> Legend:
    """The part of a legend that has those codes, in their order."""
    entries = {entry.code: entry for entry in legend}
    return tuple(entries[code] for code in codes)


def label_key(label: str) -> str:
    """The same for `Shaly sand`, `SHALY_SAND` and `shaly sand.`"""
    return " ".join(label.casefold().replace("_", " ").split()).rstrip(".")


def natural_order(text: str) -> tuple[tuple[tuple[int, str], ...], str]:
    """A sort key that puts 2 before 10."""
    parts = re.findall(r"(\d{1,18})|(\D+)", text.casefold())
    return tuple((int(digits), "") if digits else (10**18, word) for digits, word in parts), text


def _lithology(name: str) -> tuple[str, Pattern]:
    for words, colour, pattern in _LITHOLOGIES:
        if re.search(words, name, re.IGNORECASE):
            return colour, pattern
    return "", "none"


def _palette(count: int) -> Iterable[str]:
    yield from _COLOURS
    for k in range(count):
        rgb = colorsys.hls_to_rgb(k * 0.618034 % 1, 0.35 + 0.15 * (k % 3), 0.6)
        yield "#" + bytes(round(255 * part) for part in rgb).hex()
