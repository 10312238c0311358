"""Every benchmark, as the Markdown tables of docs/benchmarks.md.

Run `python benchmarks/run.py --data FOLDER [PART...]` on a quiet Linux machine. Each measurement
has a process of its own, and this one imports nothing large, so that it adds to no peak.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from meter import Cost, in_turns, of_process, print_columns, print_table

HERE = Path(__file__).parent
PYTHON = sys.executable
FACIESQC = (PYTHON, "-m", "faciesqc")
SHAPES = ("Demo", "FORCE", "10 x FORCE", "Million samples", "300 wells", "30 facies", "100 curves")
FORCE_CURVES = ("GR", "RHOB", "NPHI", "DTC", "RDEP", "RMED", "PEF", "CALI")


@dataclass(frozen=True)
class Bench:
    data: Path
    scratch: Path
    shapes: tuple[str, ...]

    def files(self, shape: str) -> Path:
        if not (folder := self.scratch / shape).exists():
            of_process(PYTHON, HERE / "shapes.py", shape, folder, self.data)
        return folder

    def runs(self) -> None:
        """The whole FORCE run, and the start, against what a user would script."""
        ours, theirs, force = self.scratch / "ours", self.scratch / "theirs", self.data / "force"
        run = [*FACIESQC, "run", *sorted(force.glob("*.las")), *_curves("FORCE"), "--out", ours]
        lecture = ["--classifier", "knn", "--smoothing", "upward", "--no-report"]
        rows = []
        for recipe, options in {"knn": lecture, "contest": []}.items():
            script = [PYTHON, HERE / "script.py", recipe, force, theirs]
            own, peer = in_turns([[*run, *options], script], 3)
            answers = "accuracy {:.3f} against {:.3f}".format(*map(_accuracy, (ours, theirs)))
            rows.append([f"FORCE, {recipe}", own, peer, _ratio(peer, own), answers])
        own, peer = in_turns([[*FACIESQC, "--help"], [PYTHON, "-c", "import numpy"]], 15)
        rows.append(["--help, import numpy", own, peer, _ratio(peer, own), ""])
        print_table("Whole runs", ["", "faciesqc", "Peer", "Times as fast", "Answers"], rows)

    def parts(self) -> None:
        """The benchmarks that print their own figures."""
        data = ["--data", str(self.data)]
        for name, options in {"las": [], "kernels": data, "scrolling": [], "latency": data}.items():
            print(f"\n## {name}\n", flush=True)
            subprocess.run([PYTHON, HERE / f"{name}.py", *options], check=True)

    def api(self) -> None:
        costs = {shape: self._through("api", shape) for shape in self.shapes}
        columns = {s: {name: Cost(*c) for name, c in own.items()} for s, own in costs.items()}
        if {"FORCE", "10 x FORCE"} <= set(columns):
            one, ten = columns["FORCE"], columns["10 x FORCE"]
            columns["Growth"] = {name: _growth(one[name], ten[name]) for name in one}
        print_columns("Through the Python API", columns)

    def window(self) -> None:
        columns = {
            shape: {
                name: f"{Cost(seconds, megabytes)}, stall {stall:.0f} ms"
                for name, (seconds, megabytes, stall) in self._through("window", shape).items()
            }
            for shape in self.shapes
        }
        print_columns("Through the window", columns)

    def _through(self, front: str, shape: str) -> dict[str, list[float]]:
        curves = FORCE_CURVES if "FORCE" in shape else ()
        words = [PYTHON, HERE / f"through_{front}.py", self.files(shape), *curves]
        return json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout)

    def commands(self) -> None:
        columns = {
            shape: {name: of_process(*FACIESQC, *words) for name, *words in self._commands(shape)}
            for shape in self.shapes
        }
        print_columns("Through the command line", columns)

    def _commands(self, shape: str) -> Iterator[tuple[object, ...]]:
        logs, out = self.files(shape), self.scratch / "out"
        project = out / "project.fqc"
        yield "inspect, one file", "inspect", min(logs.glob("*.las"))
        yield "run", "run", logs, *_curves(shape), "--out", out
        yield "check", "check", out / "predictions.csv"
        yield "report, PDF", "report", project, "--out", out / "report.pdf"
        yield "report, workbook", "report", project, "--out", out / "report.xlsx"
        yield "export intervals", "export", project, "intervals", "--out", out / "beds.csv"
        yield "apply", "apply", project, logs, "--out", out / "applied"
        shutil.rmtree(out)

    def batch(self) -> None:
        """`apply` on more and more wells."""
        wells, out = sorted(self.files("1,005 wells").iterdir()), self.scratch / "batch"
        of_process(*FACIESQC, "run", *wells[:5], "--no-report", "--out", out)
        apply = [*FACIESQC, "apply", out / "project.fqc", "--out", out / "applied"]
        costs = {count: of_process(*apply, *wells[5 : 5 + count]) for count in (20, 200, 1000)}
        rows = ([count, cost, _growth(costs[20], cost)] for count, cost in costs.items())
        print_table("Apply", ["Wells", "Cost", "Over 20 wells"], rows)


def _curves(shape: str) -> list[str]:
    return ["--curves", ",".join(FORCE_CURVES)] if "FORCE" in shape else []


def _accuracy(folder: Path) -> float:
    return json.loads((folder / "summary.json").read_text("utf-8"))["scores"]["accuracy"]


def _ratio(one: Cost, other: Cost) -> str:
    return f"{one.seconds / other.seconds:.1f}"


def _growth(small: Cost, large: Cost) -> str:
    return f"{_ratio(large, small)}x time, {large.megabytes / small.megabytes:.2f}x memory"


PARTS = ("runs", "parts", "batch", "commands", "api", "window")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"of {', '.join(PARTS)}")
    parser.add_argument("--data", type=Path, required=True, help="holds the force folder")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=SHAPES)
    parser.add_argument("--scratch", type=Path, help="keep the generated wells here")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        of_process(*FACIESQC, "demo", "--out", Path(scratch, "warm"))  # compiles what is cached
        bench = Bench(options.data, options.scratch or Path(scratch), tuple(options.shapes))
        for part in options.parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
