"""Our checks, on another tool's probabilities."""

from pathlib import Path

import numpy as np

from faciesqc.base.errors import InputError
from faciesqc.checks.proportions import Target
from faciesqc.checks.table import table_samples
from faciesqc.formats.probabilities import read_probabilities
from faciesqc.study.assessment import Assessment
from faciesqc.wells.legend import legend_for
from faciesqc.wells.samples import Prediction


def check_table(path: str | Path) -> Assessment:
    """Check a table with `core` and `p_<facies>` columns. By default the likeliest is called."""
    table = read_probabilities(Path(path))
    prediction = Prediction.most_probable(table.values.astype(np.float32))
    if table.calls is not None:
        stated = (table.calls >= 0) & (prediction.calls >= 0)
        prediction.calls[stated] = table.calls[stated]
    samples, prediction = table_samples(
        table.facies, table.core, prediction, table.wells, table.depth
    )
    if not samples.scored.any():
        raise InputError(f"{path} has no row with both core and probabilities. Add the core.")
    return Assessment(samples, prediction, legend_for(table.facies), Target())
