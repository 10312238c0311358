import ast
import runpy
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
DECLARED = SETTINGS["project"]["dependencies"]
LIBRARIES = runpy.run_path(str(ROOT / "packaging" / "libraries.py"))


def imported_modules(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_declared_libraries_are_those_imported():
    owners = packages_distributions()
    modules = set(imported_modules(ROOT / "faciesqc")) - sys.stdlib_module_names - {"faciesqc"}
    used = {canonicalize_name(owners.get(module, [module])[0]) for module in modules}
    assert used == {canonicalize_name(Requirement(line).name) for line in DECLARED}


def test_all_that_is_needed_is_pinned_within_its_range():
    lines = (ROOT / "packaging" / "constraints.txt").read_text("utf-8").splitlines()[1:]
    pins = {canonicalize_name(pin.name): pin.specifier for pin in map(Requirement, lines)}
    testing = SETTINGS["project"]["optional-dependencies"]["test"]
    assert set(LIBRARIES["needed_by"](DECLARED + testing)) - set(pins) == set()
    for wanted in map(Requirement, DECLARED):
        assert str(pins[canonicalize_name(wanted.name)]).removeprefix("==") in wanted.specifier


def test_the_wheel_has_every_package():
    folders = {path.parent.relative_to(ROOT) for path in (ROOT / "faciesqc").rglob("*.py")}
    packages = {".".join(folder.parts) for folder in folders} | {"faciesqc.resources"}
    assert set(SETTINGS["tool"]["setuptools"]["packages"]) == packages


@pytest.mark.parametrize(
    ("name", "carried"),
    [("numpy", True), ("llvmlite", True), ("sklearn", False), ("pytest", False)],
)
def test_only_our_libraries_may_enter_the_application(name, carried):
    assert (name not in LIBRARIES["foreign_modules"]()) == carried


def test_the_licences_are_gathered(tmp_path):
    LIBRARIES["write_licences"](tmp_path)
    notice = (tmp_path / "README.txt").read_text("utf-8")
    assert "LGPL" in next(line for line in notice.splitlines() if line.startswith("pyside6"))
    assert "NumPy Developers" in (tmp_path / "numpy" / "LICENSE.txt").read_text("utf-8")
    assert next(tmp_path.glob("matplotlib/**/LICENSE_DEJAVU")).stat().st_size
    assert "scikit-learn" not in notice
