import pandas as pd
import pytest
from click.testing import CliRunner

from faciesqc.cli import main
from faciesqc.study.demo import write_field


@pytest.fixture(scope="session")
def command():
    """`command("run", ...)` runs it, and fails the test unless it ends with `status`."""

    def invoke(*words, status=0):
        result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture(scope="session")
def field(tmp_path_factory):
    """Synthetic: three cored wells and an uncored one."""
    folder = tmp_path_factory.mktemp("field")
    write_field(folder, cored=3, samples=300)
    return folder


@pytest.fixture(scope="session")
def run(command, field, tmp_path_factory):
    """The folder of one run with the default classifier and smoother."""
    out = tmp_path_factory.mktemp("run")
    command("run", field, "--out", out)
    return out


@pytest.fixture
def quick(command, field, tmp_path_factory):
    """`quick(options...)` runs a fast classifier, and gives the folder."""

    def invoke(*options, logs=(field,)):
        out = tmp_path_factory.mktemp("out")
        command("run", *logs, "--classifier", "bayes", "--no-report", "--out", out, *options)
        return out

    return invoke


@pytest.fixture(scope="session")
def predictions():
    text = dict.fromkeys(["well", "core", "facies"], str)
    return lambda folder: pd.read_csv(folder / "predictions.csv", dtype=text)
