"""The commands, their help and their exit status. `actions` does what they say."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from faciesqc.base import VERSION
from faciesqc.base.errors import InputError
from faciesqc.cli import options

REFUSED = 2


class _Commands(click.Group):
    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        """Anything but a command is a file to open in the window."""
        is_file = args[0] not in self.commands and (Path(args[0]).suffix or Path(args[0]).exists())
        return super().resolve_command(ctx, ["open", *args] if is_file else args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            from faciesqc.cli.terminal import say

            say(f"faciesqc: {error}")
            ctx.exit(REFUSED)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[FILE... | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="faciesqc")
@click.pass_context
def main(context: click.Context) -> None:
    """Predict rock facies from well logs, and learn how far to trust the prediction.

    With no command, the window opens: empty, on a project, or on log files and folders.
    """
    for stream in (sys.stdout, sys.stderr):
        # A well's name may have letters that the terminal or the pipe has not.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        context.invoke(open_window)


@main.command("open", hidden=True)
@click.argument("files", nargs=-1, type=options.PATH)
def open_window(files: tuple[Path, ...] = ()) -> None:
    """Open the window."""
    from faciesqc.gui.app import has_display, launch

    if not has_display():
        raise InputError(
            "There is no display to open the window on. `faciesqc --help` lists the commands "
            "that need none."
        )
    sys.exit(launch(files))


@main.command()
@click.option("--out", type=options.PATH, metavar="DIR", help="Write here, with no window.")
def demo(out: Path | None) -> None:
    """Analyse a synthetic field, and show it."""
    from faciesqc.gui.app import has_display, launch

    if out is None and has_display():
        sys.exit(launch((), demo=True))
    _do("actions", "demo", out=out)


def _do(module: str, name: str, /, **given: Any) -> None:
    from importlib import import_module

    from faciesqc.cli.terminal import showing_progress

    with showing_progress():
        getattr(import_module(f"faciesqc.cli.{module}"), name)(**given)


def _command(name: str, text: str, *decorators: options.Decorator, module: str = "actions") -> None:
    def callback(**given: Any) -> None:
        _do(module, name, **given)

    decorated: Callable[..., Any] = options.together(*decorators)(callback)
    main.command(name, help=text)(decorated)


_command(
    "inspect",
    "Show what is read from a file, and every repair.",
    click.argument("file", type=options.PATH),
    click.option("--picks", is_flag=True, help="Read it as picks or tops."),
    options.AS_JSON,
    options.READING,
    module="inspect",
)
_command(
    "run",
    "Train, blind-test, smooth, check, and predict every well.\n\n"
    "LOGS are LAS, DLIS, CSV or Excel files, folders of them, or one project.",
    options.OUT_FOLDER,
    options.STUDY,
    click.option("--no-report", is_flag=True, help="Write no PDF."),
    options.PAPER,
)
_command(
    "compare",
    "Blind-test each classifier and smoother, and recommend one.",
    options.STUDY,
    click.option("--search", is_flag=True, help="Search each classifier's settings first."),
    options.AS_JSON,
)
_command(
    "search",
    "Search the settings of knn, bayes or network.",
    options.STUDY,
    options.AS_JSON,
)
_command("worth", "Show what each curve is worth on blind wells.", options.STUDY, options.AS_JSON)
_command(
    "check",
    "Check probabilities made by any tool.\n\n"
    "TABLE has a column core and a column p_<facies> for each facies. It may also have well, depth "
    "and facies (the calls).",
    click.argument("table", type=options.PATH),
    options.AS_JSON,
    click.option("--report", type=options.PATH, metavar="FILE", help="Write a PDF report too."),
    options.PAPER,
)
_command(
    "apply",
    "Predict more wells with a saved project.\n\n"
    "A file that is refused does not stop the others, and makes the exit status 2.",
    options.PROJECT,
    options.LOGS,
    options.OUT_FOLDER,
    options.TOPS,
    options.ALIAS,
    options.READING,
)
_command(
    "report",
    "Write a project's report, as .pdf or .xlsx.",
    options.PROJECT,
    click.option("--out", type=options.PATH, required=True, metavar="FILE", help="Where to write."),
    options.PAPER,
)
_command(
    "export",
    "Write one of a project's results for another tool.",
    options.PROJECT,
    click.argument(
        "what",
        type=options.choice(
            *("predictions", "las", "intervals", "petrel", "png", "svg", "plot", "matrix", "recipe")
        ),
    ),
    click.option("--out", type=options.PATH, required=True, help="A file, or a folder for many."),
    click.option("--well", metavar="NAME", help="The well to plot."),
    click.option("--scale", type=float, default=200, metavar="N", help="Plot at 1:N, or 1:200."),
    options.PAPER,
)
