import errno
import os
import subprocess
import sys

import pytest

from faciesqc.base.atomic import staged, write_file
from faciesqc.base.errors import InputError


def test_a_full_disk_leaves_the_old_files_and_no_drafts(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"), staged(tmp_path) as staging:
        staging.write(tmp_path / "a", b"new")
        staging.write(tmp_path / "b", b"new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


def test_a_killed_process_leaves_the_old_file(tmp_path):
    (tmp_path / "a").write_text("old")
    code = (
        "import os, pathlib; from faciesqc.base.atomic import staged\n"
        "with staged(path := pathlib.Path('a')) as staging:\n"
        "    staging.write(path, b'new'); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 9
    assert (tmp_path / "a").read_text() == "old"


def test_an_input_is_known_under_any_name(tmp_path):
    (tmp_path / "logs.las").write_text("old")
    (tmp_path / "other").hardlink_to(tmp_path / "logs.las")
    with pytest.raises(InputError, match="one of the inputs"):
        write_file(tmp_path / "other", b"new", [tmp_path / "logs.las"])
