"""What the window keeps for each user: its log, the demo, autosaves and recent projects."""

from contextlib import suppress
from pathlib import Path
from typing import cast

from platformdirs import user_state_path
from PySide6.QtCore import QSettings

HOME = user_state_path("faciesqc", appauthor=False)
RECENT_PROJECTS = 8


def folder(name: str) -> Path:
    path = HOME / name
    with suppress(OSError):  # whatever is then written there says why it cannot be
        path.mkdir(parents=True, exist_ok=True)
    return path


def log_file() -> Path:
    return folder("log") / "faciesqc.log"


def recent_projects() -> list[Path]:
    return [Path(name) for name in cast(list[str], QSettings().value("recent", [], list))]


def remember_project(path: Path) -> None:
    recent = list(dict.fromkeys([path, *recent_projects()]))[:RECENT_PROJECTS]
    QSettings().setValue("recent", [str(project) for project in recent])
