"""The options that several commands share."""

import csv
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path
from typing import Any

import click

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

PATH = click.Path(path_type=Path, readable=False)


def together(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, outer: outer(inner), reversed(decorators), command)


def choice(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


def _listed(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    """Read as CSV, so that a name with a comma in it can be given in double quotes."""
    rows = csv.reader((text.replace("\n", ",") for text in given), skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip()]


def _paired(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> list[tuple[str, str]]:
    pairs = [text.rpartition("=") for text in _listed(context, option, given)]
    if not all(name for name, _, _ in pairs):
        raise click.BadParameter(f"write it as {option.metavar}.")
    return [(name.strip(), value.strip()) for name, _, value in pairs]


_names = partial(click.option, multiple=True, callback=_listed, metavar="A,B")
_pairs = partial(click.option, multiple=True, callback=_paired)
_file = partial(click.option, type=PATH, metavar="FILE")

LOGS = click.argument("logs", nargs=-1, required=True, type=PATH)
PROJECT = click.argument("project", type=PATH)
OUT_FOLDER = click.option("--out", type=PATH, required=True, metavar="DIR", help="Where to write.")
AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
PAPER = click.option("--paper", type=choice("a4", "letter"), default="a4", help="Of the PDF.")
TOPS = _file("--tops", multiple=True, help="Formation tops. Repeatable.")
ALIAS = _pairs("--alias", "aliases", metavar="CURVE=FAMILY", help="Read a curve as GR, RHOB...")

READING = together(
    click.option("--facies-curve", metavar="NAME", help="The curve or column of core facies."),
    click.option("--well-column", metavar="NAME", help="A table's column of well names."),
    click.option("--depth-column", metavar="NAME", help="A table's column of depths, or of tops."),
    click.option("--base-column", metavar="NAME", help="A table's column of interval bases."),
    click.option("--depth-unit", type=choice("m", "ft"), help="For files that state none."),
    click.option("--well", metavar="NAME", help="The well, for files that name none."),
    click.option("--sheet", metavar="NAME", help="The one sheet to read in a workbook."),
    click.option("--encoding", metavar="NAME", help="Of text files, such as cp1251."),
)

STUDY = together(
    LOGS,
    _file("--picks", multiple=True, help="Core picks. Repeatable."),
    TOPS,
    _file("--legend", help="Names and colours for the facies codes."),
    _file("--recipe", help="Settings saved from a study. Other options override it."),
    READING,
    _names("--curves", help="The inputs. By default, the logs that cover the core."),
    ALIAS,
    _names("--normalise", help="Inputs to normalise between wells."),
    _names("--ignore-facies", help="Facies to leave out."),
    _names("--keep-facies", help="Labels such as nc that are facies, and not gaps in the core."),
    _pairs("--lump", "lumps", metavar="FACIES=INTO", help="Lump one facies with another."),
    _names("--exclude-wells", help="Wells to leave out."),
    _names("--blind", help="Wells whose picks are used for scoring and for nothing else."),
    _pairs("--shift", metavar="WELL=AMOUNT", help="Add to the depths of a well's core."),
    _names("--zones", help="Train and score in these zones only."),
    click.option("--depths", type=(float, float), metavar="TOP BASE", help="Or at these depths."),
    click.option("--zone-input", is_flag=True, help="Use the zone as an input."),
    click.option("--washout", type=float, metavar="INCHES", help="Exclude hole wider by this."),
    click.option(
        "--density-correction", type=float, metavar="G/CM3", help="Exclude where it is over this."
    ),
    click.option(
        "--classifier",
        metavar="NAME",
        help="auto (the default), trees, knn, bayes or network.",
    ),
    _pairs("--set", "settings", metavar="NAME=VALUE", help="A classifier setting, such as k=10."),
    click.option("--smoothing", type=choice("fair", "upward", "none"), help="By default, fair."),
    click.option("--strength", type=float, metavar="0..1", help="By default, set from the data."),
    _file("--matrix", help="A transition matrix: the facies below down the side."),
    _file("--costs", help="The cost of each wrong call: the true facies down the side."),
    click.option(
        "--target",
        metavar="WHICH",
        help="Proportions to meet: core (the default), declustered, or A=0.7,B=0.3.",
    ),
    click.option("--seed", type=int, metavar="N", help="By default, 0."),
)
