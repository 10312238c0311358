"""Projects as each format first saved them. They must open whole in every later version."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import faciesqc
from faciesqc.study.project_format import VERSION
from faciesqc.study.smoothing import predict_new

SAVED = Path(__file__).parent / "saved"


@pytest.fixture(params=range(1, VERSION + 1))
def path(request):
    return SAVED / f"synthetic-format-{request.param}.fqc"


def test_it_gives_the_predictions_that_it_gave(path, tmp_path):
    study = faciesqc.open_project(path)
    faciesqc.write_run(study, tmp_path)
    then, now = map(pd.read_csv, (path.with_suffix(".csv"), tmp_path / "predictions.csv"))
    pd.testing.assert_frame_equal(now, then, atol=1e-4)
    assert study.results.hand_edits == ["the transition matrix", "the core"]
    assert study.legend[0].name == "Renamed"
    assert study.tracks


def test_its_inputs_are_still_made_as_they_were(path):
    study = faciesqc.open_project(path)
    saved, redone = study.prepared.samples, study.with_field(study.field).prepared.samples
    np.testing.assert_allclose(redone.x, saved.x, rtol=1e-5)


def test_each_of_its_models_still_predicts_a_new_well_alike(path):
    study = faciesqc.open_project(path)
    assert [name for name, _ in study.kept] == ["knn", "bayes", "network", "trees"]
    for results in (study.results, *dict(study.kept).values()):
        samples, training = results.samples, results.model.training
        uncored = samples.rows(len(samples.wells) - 1)
        again = predict_new(training, samples, results.smoothing)[0].probabilities
        np.testing.assert_allclose(again[uncored], training.raw.probabilities[uncored], atol=1e-3)
