"""A recipe as a JSON file that a person can read and edit."""

from pathlib import Path

from pydantic import ValidationError

from faciesqc.base.atomic import write_file
from faciesqc.base.errors import InputError
from faciesqc.base.settings import explain
from faciesqc.formats.text import decoded, read_bytes
from faciesqc.study.recipe import Recipe
from faciesqc.study.study import Study


def save_recipe(study: Study, path: str | Path) -> None:
    """Every setting of the study, so that `run` can repeat its result."""
    content = study.recipe.model_dump_json(indent=1).encode() + b"\n"
    write_file(Path(path), content, study.input_paths)


def read_recipe(path: str | Path) -> Recipe:
    """A setting that the file leaves out has its default."""
    path = Path(path)
    try:
        return Recipe.model_validate_json(decoded(read_bytes(path), path))
    except ValidationError as error:
        raise InputError(f"{path} is no recipe. {explain(error)} Mend it there.") from None
