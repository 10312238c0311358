import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import faciesqc
from faciesqc.cli import main
from faciesqc.study.demo import write_field

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return (ROOT / page).read_text("utf-8")


def examples(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", text(page), re.DOTALL)
    assert found
    return "\n".join(found)


def run_commands(page):
    for line in examples(page, "sh").splitlines():
        if line.startswith("faciesqc "):
            result = CliRunner().invoke(main, shlex.split(line)[1:], catch_exceptions=False)
            assert result.exit_code == 0, f"{line}\n{result.output}"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_readmes_two_ways_give_the_same_numbers():
    write_field(Path("wells"), cored=3, samples=200)
    Path("wells/synthetic_core.csv").rename("core.csv")
    run_commands("README.md")
    first = Path("results").rename("first")
    exec(examples("README.md", "python"), {})
    assert Path("results/summary.json").read_bytes() == (first / "summary.json").read_bytes()


def test_the_command_line_page():
    run_commands("docs/command-line.md")
    assert Path("again/predictions.csv").read_bytes() == Path("knn/predictions.csv").read_bytes()


def test_the_python_page():
    exec(examples("docs/python.md", "python"), names := {})
    assert len(names["batch"].table.rows) == 6
    assert names["probabilities"].shape == (len(names["depth"]), 6)


def test_the_recipe_on_the_project_page():
    write_field(Path("wells"))
    Path("recipe.json").write_text(examples("docs/project-format.md", "json"), "utf-8")
    study = faciesqc.load("wells", recipe=faciesqc.read_recipe("recipe.json"))
    assert study.recipe.classifier.k == 40
    assert "Splay" not in study.prepared.samples.facies


def test_the_classifier_on_the_architecture_page():
    exec(examples("docs/architecture.md", "python"), names := {"__name__": __name__})
    names["Centroids"].model_rebuild(_types_namespace=names)
    classifier, x = names["Centroids"](), np.array([[0.0], [0.0], [2.0], [2.0]])
    fitted = classifier.fit(x, np.array([0, 0, 1, 1]), "AB")
    assert classifier.predict(fitted, x)[0, 0] == pytest.approx(1 / (1 + np.exp(-2)))


def test_every_public_name_and_option_is_in_the_manual():
    assert [name for name in faciesqc.__all__ if name not in text("docs/python.md")] == []
    assert all(getattr(faciesqc, name) for name in faciesqc.__all__)
    options = {
        param.opts[0]
        for command in main.commands.values()
        for param in command.params
        if param.opts[0].startswith("--")
    }
    assert [option for option in options if option not in text("docs/command-line.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", text(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []
