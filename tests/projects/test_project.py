import io
import json
import random
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import faciesqc
from faciesqc.base import limits
from faciesqc.report.summary import summary_bytes
from faciesqc.study.demo import write_field
from faciesqc.wells.well import Curve


@pytest.fixture(scope="module")
def untrained(tmp_path_factory):
    write_field(folder := tmp_path_factory.mktemp("field"), cored=3, samples=150)
    study = faciesqc.load(folder)
    first, *rest = study.field.wells
    words = Curve("NOTE", np.array(["Глина", None, "=1+2"] * 50, object))
    wells = (replace(first, curves=(*first.curves, words)), *rest)
    return study.with_field(replace(study.field, wells=wells))


@pytest.fixture(scope="module")
def saved(untrained, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "study.fqc"
    faciesqc.save_project(untrained.train("trees", trees=3), path)
    return path


def reopened(study, tmp_path):
    faciesqc.save_project(study, tmp_path / "study.fqc")
    return faciesqc.open_project(tmp_path / "study.fqc")


def rewritten(path, target, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return target


@pytest.mark.parametrize("classifier", ["auto", "trees", "knn", "bayes", "network"])
def test_a_project_opens_with_the_same_numbers_and_no_training(
    untrained, tmp_path, monkeypatch, classifier
):
    study = untrained.shift_core("Synthetic-1", 0.5).prepare(normalise=["GR"]).train(classifier)
    study = study.keep("First").forbid(*study.results.samples.facies[:2])
    study = study.restyle("Channel", colour="#123456").with_tracks(study.layout)
    expected = summary_bytes(study)
    monkeypatch.setattr("faciesqc.study.training.Lessons.of", None)
    opened = reopened(study, tmp_path)
    assert summary_bytes(opened) == expected
    assert (opened.recipe, opened.tracks) == (study.recipe, study.tracks)
    assert opened.field.wells[0].curve("NOTE").values[:3].tolist() == ["Глина", None, "=1+2"]
    np.testing.assert_array_equal(
        opened.results.after.prediction.probabilities, study.results.after.prediction.probabilities
    )


def test_untrained_empty_and_outdated_studies_stay_so(untrained, tmp_path):
    assert reopened(faciesqc.Study(), tmp_path).field.wells == ()
    assert reopened(untrained, tmp_path).model is None
    trained = untrained.train("bayes")
    opened = reopened(trained.prepare(exclude_wells=["Synthetic-1"]), tmp_path)
    assert opened.outdated
    assert opened.results.scores == trained.results.scores
    assert opened.train().results.scores.samples == 300


def test_a_newer_project_is_refused_as_newer(saved, tmp_path):
    def change(members):
        members["project.json"] = json.dumps({"format": "faciesqc project", "version": 99})

    with pytest.raises(faciesqc.InputError, match="newer faciesqc"):
        faciesqc.open_project(rewritten(saved, tmp_path / "new.fqc", change))


def test_a_pickle_is_never_loaded(saved, tmp_path):
    def change(members):
        np.save(content := io.BytesIO(), np.array([{}], object), allow_pickle=True)
        members["arrays/0.npy"] = content.getvalue()

    with pytest.raises(faciesqc.InputError, match="allow_pickle"):
        faciesqc.open_project(rewritten(saved, tmp_path / "pickle.fqc", change))


def test_a_project_past_the_limit_is_refused_unread(saved, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    monkeypatch.setattr(zipfile.ZipFile, "read", None)
    with pytest.raises(faciesqc.InputError, match="unpacks to more than the limit"):
        faciesqc.open_project(saved)


def test_a_cut_or_garbled_file_is_refused_or_whole(saved, tmp_path):
    whole, chance = saved.read_bytes(), random.Random(0)
    expected = faciesqc.open_project(saved).results.scores
    for trial in range(60):
        raw, at = bytearray(whole), chance.randrange(len(whole))
        raw[at:] = b"" if trial % 3 == 0 else bytes([raw[at] ^ 0x55]) + raw[at + 1 :]
        (tmp_path / "bad.fqc").write_bytes(raw)
        try:
            assert faciesqc.open_project(tmp_path / "bad.fqc").results.scores == expected
        except faciesqc.InputError as error:
            assert "bad.fqc" in str(error)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("seed", range(3))
def test_parts_that_do_not_fit_are_refused_or_work(saved, tmp_path, seed):
    chance, refused = random.Random(seed), 0

    def change(members):
        manifest = json.loads(members["project.json"])
        if chance.random() < 0.5:
            number = chance.choice(
                [*manifest["models"][0]["training"].values(), chance.randrange(60)]
            )
            array = np.load(io.BytesIO(members[name := f"arrays/{number}.npy"]))
            flat = array.reshape(-1)
            flat[chance.randrange(len(flat))] = chance.choice([-1, 0, 99])
            np.save(content := io.BytesIO(), array[:-1] if chance.random() < 0.3 else array)
            members[name] = content.getvalue()
            return
        node = manifest
        while True:
            key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key] and chance.random() < 0.9):
                break
            node = node[key]
        node[key] = chance.choice([None, 0, 1, 10**9, -1, "x", [], {}, 1e300])
        members["project.json"] = json.dumps(manifest)

    for _ in range(30):
        try:
            study = faciesqc.open_project(rewritten(saved, tmp_path / "bad.fqc", change))
            faciesqc.write_run(study, tmp_path / "out", report=False)
        except faciesqc.InputError:
            refused += 1
    assert refused > 5
