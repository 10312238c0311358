"""The libraries that the application carries, and their licences."""

import platform
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

HERE = Path(__file__).resolve().parent

_LICENCE = re.compile(r"licen[cs]e|copying|notice|\.dist-info/sboms/", re.IGNORECASE)
_GPL = re.compile(r"GNU GENERAL PUBLIC LICENSE\s+Version 3")

_NOTICE = """\
faciesqc is under the MIT licence, in faciesqc.txt. It carries the libraries listed below. The
folder of each has its licences and, where its makers give one, a list of the parts inside it.

Qt, PySide6, shiboken6 and dlisio are used under the GNU LGPL, version 3, in LGPL-3.0.txt. That
adds permissions to the GNU GPL, version 3, whose text is within {gpl}.
They are unmodified. You may replace their shared libraries with builds of your own, or rebuild
faciesqc from its source. Their source is at https://download.qt.io/official_releases/ and
https://github.com/equinor/dlisio.

The icons are Material Design Icons, by Pictogrammers, under the Apache License 2.0.

"""


def needed_by(requirements: Iterable[str]) -> dict[str, metadata.Distribution]:
    """These installed libraries and all that they need on this platform, by canonical name."""
    found: dict[str, metadata.Distribution] = {}
    waiting = list(requirements)
    while waiting:
        requirement = Requirement(waiting.pop())
        name, marker = canonicalize_name(requirement.name), requirement.marker
        if name not in found and (marker is None or marker.evaluate({"extra": ""})):
            found[name] = metadata.distribution(name)
            waiting += found[name].requires or []
    return found


def foreign_modules() -> list[str]:
    """What else is installed. Libraries import some of it if they can, and it must stay out."""
    ours = needed_by(["faciesqc"])
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and not any(canonicalize_name(name) in ours for name in owners)
    ]


def write_licences(folder: Path, *also: str) -> None:
    carried = needed_by(["faciesqc"]) | {name: metadata.distribution(name) for name in also}
    del carried["faciesqc"]
    (folder / "python").mkdir(parents=True)
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(home / "LICENSE.txt" for home in homes if (home / "LICENSE.txt").exists())
    shutil.copy(python, folder / "python")
    shutil.copy(HERE.parent / "LICENSE", folder / "faciesqc.txt")
    shutil.copy(HERE / "LGPL-3.0.txt", folder)
    lines = [f"python {platform.python_version()}: PSF-2.0"]
    for name, library in sorted(carried.items()):
        for file in library.files or []:
            if _LICENCE.search(file.as_posix()) and file.suffix not in (".py", ".pyc"):
                copy = folder.joinpath(name, *(p for p in file.parts[1:] if p != "licenses"))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.locate(), copy)
        lines.append(f"{name} {library.version}: {_licence_name(library)}")
    texts = sorted(folder.glob("*/LICENSE*.txt"))
    gpl = next(text for text in texts if _GPL.search(text.read_text("utf-8")))
    notice = _NOTICE.format(gpl=gpl.relative_to(folder).as_posix())
    (folder / "README.txt").write_text(notice + "\n".join(lines) + "\n", "utf-8")


def _licence_name(library: metadata.Distribution) -> str:
    about = library.metadata
    classes = [c for c in about.get_all("Classifier", []) if c.startswith("License ::")]
    return (
        about.get("License-Expression")
        or " or ".join(name.rpartition(":: ")[2] for name in classes)
        or about.get("License", "").partition("\n")[0]
    )
