import os
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"


@pytest.mark.skipif(sys.platform != "linux", reason="Debian's packages")
def test_an_ordinary_user_is_given_the_line_that_installs_what_is_missing(tmp_path):
    wanted = (PACKAGING / "debian-packages.txt").read_text("utf-8").split()
    rows = [f"installed {name}" for name in set(wanted) - {"libegl1", "libglib2.0-0"}]
    rows += ["config-files libegl1", "installed libglib2.0-0t64 libglib2.0-0 (= 2.84)"]
    query = tmp_path / "dpkg-query"
    query.write_text("#!/bin/sh\n" + "".join(f"echo '{row}'\n" for row in rows))
    query.chmod(0o755)
    script = "import os, bootstrap; os.geteuid = lambda: 1000; bootstrap.install_system_libraries()"
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=PACKAGING,
        env=os.environ | {"PATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    line = "sudo apt-get update && sudo apt-get install -y --no-install-recommends libegl1\n"
    assert line in done.stderr
