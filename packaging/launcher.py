"""Where the installed application starts."""

import os
import sys
from pathlib import Path

from platformdirs import user_cache_path

from faciesqc.cli import main

cache = user_cache_path("faciesqc", appauthor=False)
# numba stamps its cache with the running program, and Windows has two.
os.environ["NUMBA_CACHE_DIR"] = str(cache / "kernels" / Path(sys.executable).stem.lower())
# PyInstaller gives matplotlib a temporary folder, where it would index every font at each start.
os.environ["MPLCONFIGDIR"] = str(cache / "matplotlib")
if sys.platform == "linux":
    # A PDF viewer started from the window must load the system's libraries, not ours.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

main(prog_name="faciesqc")
