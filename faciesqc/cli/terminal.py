"""Results go to standard output, and progress to standard error."""

import json
import re
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TYPE_CHECKING

import click

from faciesqc.base.errors import Cancelled
from faciesqc.base.progress import watching

if TYPE_CHECKING:
    from faciesqc.report.table import Table

_BAR = 24  # letters
_GRADES = {"pass": "green", "caution": "yellow", "fail": "red"}


def plain(text: str) -> str:
    """A name from a file must not steer the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def say(text: str) -> None:
    _clear_bar()
    click.echo(plain(text), err=True)


def show_text(text: str) -> None:
    _clear_bar()
    click.echo(plain(text))


def show_json(content: object) -> None:
    _clear_bar()
    click.echo(json.dumps(content, allow_nan=False))


def show_tables(tables: Iterable["Table"]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    _clear_bar()
    console = Console(width=None if sys.stdout.isatty() else 110)
    for table in tables:
        console.print(Text(plain(table.title), "bold"))
        if table.note:
            console.print(Text(plain(table.note)))
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False)
        for column in table.columns:
            side = "right" if column.format else "left"
            grid.add_column(Text(plain(column.name)), justify=side, overflow="fold")  # type: ignore[arg-type]
        for row in table.texts():
            grid.add_row(*(Text(plain(cell), _GRADES.get(cell, "")) for cell in row))
        console.print(grid if table.rows else "", "")


def _clear_bar() -> None:
    if sys.stderr.isatty():
        click.echo("\r\x1b[K", err=True, nl=False)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Ctrl-C also stops the work on the other threads, at its next checkpoint."""
    stopped = Event()

    def interrupt(*_: object) -> None:
        stopped.set()
        raise KeyboardInterrupt

    def checkpoint() -> None:
        if stopped.is_set():
            raise Cancelled

    usual = signal.signal(signal.SIGINT, interrupt)
    try:
        with watching(_bar if sys.stderr.isatty() else _stages(), checkpoint):
            yield
    finally:
        signal.signal(signal.SIGINT, usual)
        _clear_bar()


def _bar(doing: str, fraction: float) -> None:
    filled = ("#" * round(_BAR * fraction)).ljust(_BAR, "-")
    click.echo(f"\r\x1b[K[{filled}] {fraction:4.0%} {doing}", err=True, nl=False)


def _stages() -> Callable[[str, float], None]:
    """For a log file: each stage once."""
    seen: set[str] = set()

    def note(doing: str, fraction: float) -> None:
        if doing not in seen:
            seen.add(doing)
            say(f"{doing}...")

    return note
