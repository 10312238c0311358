"""Time and peak memory, of a call or of a process. The memory is read as Linux gives it."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def of_call(work: Callable[[], object]) -> Cost:
    """The memory is the whole process's, at its highest during the call."""
    Path("/proc/self/clear_refs").write_text("5")
    began = time.perf_counter()
    work()
    seconds = time.perf_counter() - began
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    return Cost(seconds, int(peak) / 1024)


def of_process(*words: object) -> Cost:
    """Call it from a small process: a child's peak is never below its parent's size."""
    command = list(map(str, words))
    began = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    errors = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    if status:
        raise SystemExit(f"{' '.join(command)} failed:\n{errors}")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / 1024)


def in_turns(commands: Sequence[Sequence[object]], runs: int) -> list[Cost]:
    """Each command's median. They take turns, so that a busy moment slows them alike."""
    rounds = [[of_process(*command) for command in commands] for _ in range(runs)]
    return [Cost(*map(median, zip(*own, strict=True))) for own in zip(*rounds, strict=True)]


def print_table(title: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def print_columns(title: str, columns: Mapping[str, Mapping[str, object]]) -> None:
    names = dict.fromkeys(name for column in columns.values() for name in column)
    rows = ([name, *(column.get(name, "") for column in columns.values())] for name in names)
    print_table(title, ["", *columns], rows)
