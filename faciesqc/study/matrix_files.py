"""A study's transition matrix and cost matrix, from and to files."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path

from faciesqc.base.atomic import write_file
from faciesqc.formats.square import read_square, square_bytes
from faciesqc.sequence.edits import costs_from_table, from_table
from faciesqc.study.study import Study
from faciesqc.wells.legend import label_key


def load_matrix(study: Study, path: str | Path) -> tuple[Study, list[str]]:
    """The study with that transition matrix, and notes on whatever had to be changed in it."""
    below, above, values = read_square(Path(path))
    ignored = {*map(label_key, (study.model.prepared if study.model else study.prepared).ignored)}
    rows, columns = ([label_key(name) not in ignored for name in side] for side in (below, above))
    table = [*compress(below, rows)], [*compress(above, columns)], values[rows][:, columns]
    smoothing, notes = from_table(
        study.recipe.smoothing, _facies(study), *table, str(path), study.legend
    )
    return study.configure(smoothing=smoothing), notes


def load_costs(study: Study, path: str | Path) -> Study:
    """The study with its calls steered by the cost of each mistake."""
    table = read_square(Path(path))
    smoothing = costs_from_table(
        study.recipe.smoothing, _facies(study), *table, str(path), study.legend
    )
    return study.configure(smoothing=smoothing)


def save_matrix(study: Study, path: str | Path) -> None:
    """The transition matrix in use, as CSV."""
    matrix = study.results.matrix
    content = square_bytes("below/above", matrix.facies, matrix.probabilities)
    write_file(Path(path), content, study.input_paths)


def _facies(study: Study) -> Sequence[str]:
    return (study.model or study.prepared).samples.facies
