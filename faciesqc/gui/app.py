"""The way into the window. Importing this does not import Qt."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path


def has_display() -> bool:
    """Whether a window could be seen. Without a display Qt would abort the process."""
    if platform := os.environ.get("QT_QPA_PLATFORM"):
        if platform.startswith(("offscreen", "minimal")):
            return False
        if not platform.startswith(("xcb", "wayland")):
            return True
    return sys.platform in ("win32", "darwin") or bool(
        os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    )


def launch(paths: Sequence[Path], demo: bool = False) -> int:
    """Open the window on a project, on data files or on the demo, and return the exit status."""
    gc.disable()  # already now, as collecting during the imports would cost a tenth of the start-up
    from faciesqc.gui.application import start

    app, window = start()
    window.begin(paths, demo)
    try:
        return app.exec()
    finally:
        window.stop_work()
