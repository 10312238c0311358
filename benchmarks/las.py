"""Reading and writing a 4 MB LAS file, beside lasio and las-rs.

Run `python benchmarks/las.py`. The file is synthetic, and the readers' answers are compared.
"""

import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import las_rs
import lasio
import numpy as np

from faciesqc.formats.las_writer import las_bytes
from faciesqc.formats.options import ReadOptions
from faciesqc.study.load import load_file

ROWS, CURVES = 22_500, 15


def synthetic(path: Path) -> None:
    """Laid out as most programs do it: padded columns, four decimals, and a tenth of nulls."""
    rng = np.random.default_rng(0)
    values = rng.lognormal(0, 0.5, (ROWS, CURVES)) * 10.0 ** rng.integers(-1, 3, CURVES)
    values[: ROWS // 10] = np.nan
    las = lasio.LASFile()
    las.well.WELL = "Synthetic"
    las.append_curve("DEPT", 500 + 0.1524 * np.arange(ROWS), "M")
    for k, column in enumerate(values.T):
        las.append_curve(f"CURVE{k}", column)
    las.well.NULL = -999.25
    las.write(str(path), version=2, fmt="%.4f")


def timed(work: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    """The least CPU time, which other work on the machine hardly changes, and the answer."""
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=repeats)), work()


def measure() -> dict[str, float]:
    """Each figure by its name."""
    with tempfile.TemporaryDirectory() as folder:
        path, out = Path(folder, "synthetic.las"), Path(folder, "written.las")
        synthetic(path)
        reading = {
            "faciesqc": timed(lambda: load_file(path, ReadOptions()).contents.wells[0], 9),
            "lasio": timed(lambda: lasio.read(path), 5),
            "las-rs": timed(lambda: las_rs.read(str(path)), 9),
        }
        well, slow, fast = (answer for _, answer in reading.values())
        table = np.column_stack([well.depth, *(curve.values for curve in well.curves)])
        np.testing.assert_array_equal(table, slow.data)
        np.testing.assert_array_equal(table, fast.data)
        writing = {
            "lasio": timed(lambda: slow.write(str(out), version=2), 3),
            "las-rs": timed(lambda: fast.write(str(out)), 9),
            "faciesqc": timed(lambda: out.write_bytes(las_bytes(well)), 9),
        }
        np.testing.assert_array_equal(table, lasio.read(out).data)
    figures = {}
    for work, times in (("Read", reading), ("Write", writing)):
        ours = times.pop("faciesqc")[0]
        figures[f"{work}, CPU ms"] = 1000 * ours
        figures |= {
            f"{work}, times as fast as {k}": t / ours for k, (t, _) in sorted(times.items())
        }
    return figures


def main() -> None:
    print("| Figure | Value |\n|---|--:|")
    for name, value in measure().items():
        print(f"| {name} | {value:.1f} |")


if __name__ == "__main__":
    main()
