"""From the options of `run`, `compare` and `worth` to a study."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from faciesqc.base.errors import InputError
from faciesqc.checks.proportions import Target
from faciesqc.cli.terminal import say
from faciesqc.formats.options import ReadOptions
from faciesqc.study.matrix_files import load_costs, load_matrix
from faciesqc.study.opening import load
from faciesqc.study.preparation import Preparation
from faciesqc.study.project import SUFFIX, open_project
from faciesqc.study.recipe import Recipe
from faciesqc.study.recipe_file import read_recipe
from faciesqc.study.study import Study

Options = dict[str, Any]


def read_options(options: Options, defaults: ReadOptions | None = None) -> ReadOptions:
    given = {name: options[name] for name in ReadOptions.model_fields if options.get(name)}
    return (defaults or ReadOptions()).but(**given)


def study_of(logs: Sequence[Path], options: Options) -> Study:
    """Ready to train. A project may stand in for the logs."""
    saved = _project(logs, options)
    recipe = saved.recipe if saved else Recipe()
    recipe = _recipe(read_recipe(options["recipe"]) if options["recipe"] else recipe, options)
    if saved:
        study = saved.with_recipe(recipe)
    else:
        study = load(logs, options["picks"], options["tops"], options["legend"], recipe)
    if options["matrix"]:
        study, notes = load_matrix(study, options["matrix"])
        for note in notes:
            say(note)
    return load_costs(study, options["costs"]) if options["costs"] else study


def _project(logs: Sequence[Path], options: Options) -> Study | None:
    if logs[0].suffix.lower() != SUFFIX:
        return None
    if len(logs) > 1 or options["picks"] or options["tops"] or options["legend"]:
        raise InputError(
            f"{logs[0]} is a project, which holds its own logs and picks. Give it alone, or "
            "predict other wells with `faciesqc apply`."
        )
    return open_project(logs[0])


def _recipe(recipe: Recipe, options: Options) -> Recipe:
    steps = {name: options[name] for name in Preparation.model_fields if _given(options.get(name))}
    if shifts := [{"well": well, "amount": amount} for well, amount in options["shift"]]:
        steps["core_edits"] = [*recipe.preparation.core_edits, *shifts]
    if options["depths"]:
        steps["ranges"] = [dict(zip(("top", "base"), options["depths"], strict=True))]
    smoothing = {"method": options["smoothing"], "strength": options["strength"]}
    kind = options["classifier"] and options["classifier"].lower()
    return recipe.but(
        reading=read_options(options, recipe.reading),
        preparation=recipe.preparation.but(**steps),
        classifier=recipe.classifier_of(kind).but(**_settings(options["settings"])),
        smoothing=recipe.smoothing.but(**{k: v for k, v in smoothing.items() if v is not None}),
        target=_target(options["target"]) if options["target"] else recipe.target,
        seed=recipe.seed if options["seed"] is None else options["seed"],
    )


def _given(value: object) -> bool:
    return not (value is None or value is False or value == [])


def _settings(pairs: Sequence[tuple[str, str]]) -> Options:
    """`prior:Sand=3` is one of the typed priors."""
    priors = [(name.partition(":")[2], value) for name, value in pairs if name.startswith("prior:")]
    settings: Options = {name: value for name, value in pairs if not name.startswith("prior:")}
    return settings | ({"priors": "typed", "typed_priors": priors} if priors else {})


def _target(text: str) -> Target:
    if "=" not in text:
        return Target().but(source=text.lower())
    shares = [part.rpartition("=")[::2] for part in text.split(",")]
    return Target().but(source="typed", typed=[(code.strip(), share) for code, share in shares])
