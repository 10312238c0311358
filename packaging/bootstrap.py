"""Set up a checkout on a machine that has only Python, then run something in it.

    python3 packaging/bootstrap.py demo         the window, on a synthetic field
    python3 packaging/bootstrap.py test         the tests; further arguments go to pytest
    python3 packaging/bootstrap.py lint         ruff, mypy and import-linter
    python3 packaging/bootstrap.py installer    this platform's installer, into dist/
    python3 packaging/bootstrap.py ARGUMENTS    any other faciesqc command

The environment is `.venv` in the checkout. It is rebuilt when the dependencies change.
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")

EXTRAS = {"test": "[test]", "lint": "[lint]", "installer": "[installer]"}
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def install_system_libraries() -> None:
    """On Debian and its kin, Qt's libraries and Python's venv are packages of their own."""
    if not shutil.which("dpkg-query"):
        return
    wanted = (ROOT / "packaging" / "debian-packages.txt").read_text("utf-8").split()
    if not importlib.util.find_spec("ensurepip"):
        wanted.append("python{}.{}-venv".format(*sys.version_info))
    # A renamed package (libglib2.0-0t64) provides its old name.
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"]
    rows = subprocess.run(query, capture_output=True, text=True, check=True).stdout.splitlines()
    present = {
        name.strip(",") for row in rows if row.startswith("installed") for name in row.split()
    }
    if not (missing := [name for name in wanted if name not in present]):
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    if os.geteuid() != 0:
        sys.exit(
            "Some system libraries are missing. Run this line, then try again:\n\n"
            f"    sudo apt-get update && sudo {' '.join(install)}\n"
        )
    run("apt-get", "update")
    run(*install, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


def install_project(extra: str) -> None:
    needs = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    stamp = ENVIRONMENT / f"installed{extra}-{hashlib.sha256(needs).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Installing faciesqc and its libraries into .venv. This happens once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True)
    pip = [TOOLS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run(*pip, "--constraint", CONSTRAINTS.relative_to(ROOT), "--editable", f".{extra}", cwd=ROOT)
    stamp.touch()


def run(*command: object, **options: object) -> None:
    if status := subprocess.call([str(part) for part in command], **options):
        sys.exit(status)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script may be started by any Python
        sys.exit("faciesqc needs Python 3.11 or newer.")
    task = arguments[0] if arguments else ""
    install_system_libraries()
    install_project(EXTRAS.get(task, ""))
    if task == "test":
        run(TOOLS / "pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:], cwd=ROOT)
    elif task == "lint":
        for tool, *options in LINTERS:
            run(TOOLS / tool, *options, cwd=ROOT)
    elif task == "installer":
        run(TOOLS / "python", ROOT / "packaging" / "build.py")
    else:
        run(TOOLS / "faciesqc", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
