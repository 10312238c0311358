"""From files to a study."""

from pathlib import Path
from typing import Any

from faciesqc.study.load import Paths
from faciesqc.study.load import load as load_field
from faciesqc.study.prepare import prepare
from faciesqc.study.recipe import Recipe
from faciesqc.study.study import Study


def load(
    logs: Paths,
    picks: Paths = (),
    tops: Paths = (),
    legend: str | Path | None = None,
    recipe: Recipe | None = None,
    **reading: Any,
) -> Study:
    """Read files and folders into a study that is ready to train.

    `reading` is what a file may leave unsaid, such as `facies_curve` or `depth_unit`.
    """
    recipe = recipe or Recipe()
    recipe = recipe.but(reading=recipe.reading.but(**reading))
    field = load_field(logs, picks=picks, tops=tops, legend=legend, options=recipe.reading)
    prepared = prepare(field, recipe.preparation)
    return Study(prepared, recipe).with_prepared(prepared)
