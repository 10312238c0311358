"""Try an installed faciesqc, for whatever packaging may have left out. It needs a display.

python3 packaging/smoke.py COMMAND [WINDOWED_PROGRAM]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from platformdirs import user_state_path

WINDOW_SECONDS = 30


def run(program: str, folder: Path, arguments: str) -> str:
    print(f"faciesqc {arguments}", flush=True)
    folder.mkdir(exist_ok=True)
    environment = os.environ | {"NUMBA_DEBUG_CACHE": "1"}
    command = [program, *arguments.split()]
    return subprocess.check_output(command, cwd=folder, env=environment).decode(errors="replace")


def try_commands(program: str, folder: Path) -> None:
    run(program, folder, "demo --out demo")
    assert (folder / "demo/report.pdf").read_bytes().startswith(b"%PDF")
    again = run(program, folder / "elsewhere", "demo --out demo")
    assert "data loaded" in again and "data saved" not in again, "The kernels were compiled again."

    field = "demo/synthetic-field"
    for classifier in ("knn", "bayes", "network", "trees"):
        run(
            program, folder, f"run {field} --classifier {classifier} --no-report --out {classifier}"
        )
    run(program, folder, f"apply demo/project.fqc {field}/Synthetic-6.las --out applied")
    run(program, folder, "report demo/project.fqc --out tables.xlsx")
    for kind in ("png", "svg", "petrel"):
        run(program, folder, f"export demo/project.fqc {kind} --out {kind}")
        assert any((folder / kind).iterdir()), f"No {kind} file was written."

    # Telling an encoding loads chardet's models.
    las = (folder / field / "Synthetic-6.las").read_text("utf-8")
    named = las.replace("Synthetic-6", "Синтетическая скважина номер шесть")
    (folder / "cp1251.las").write_text(named, "cp1251")
    assert r"\u0421\u0438\u043d" in run(program, folder, "inspect cp1251.las --json")


def try_window(program: str) -> None:
    print("The window, on the demo", flush=True)
    home, began = user_state_path("faciesqc", appauthor=False), time.time()
    window = subprocess.Popen([program, "demo"])
    time.sleep(WINDOW_SECONDS)
    status = window.poll()
    window.kill()
    assert status is None, f"The window ended with status {status}."
    written = {path.name: path for path in home.glob("*/*") if path.stat().st_mtime > began}
    assert "Synthetic-1.las" in written, "The window did not open the demo."
    assert "faciesqc.log" not in written, written["faciesqc.log"].read_text("utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try_commands(sys.argv[1], Path(scratch))
    try_window(sys.argv[-1])
    print("Passed.")
