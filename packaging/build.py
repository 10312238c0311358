"""Build the application and this platform's installer, into dist/.

Run it as `python3 packaging/bootstrap.py installer`, which first installs what it needs.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import deb
from libraries import write_licences
from PIL import Image
from PySide6.QtGui import QImageReader

from faciesqc.base import VERSION

HERE = Path(__file__).resolve().parent
WORK, DIST = HERE.parent / "build" / "installer", HERE.parent / "dist"


def write_icons(folder: Path) -> None:
    reader = QImageReader(str(HERE.parent / "resources" / "icon.svg"))
    reader.setScaledSize(reader.size() * 4)
    reader.read().save(str(folder / "faciesqc.png"))
    with Image.open(folder / "faciesqc.png") as picture:
        picture.save(folder / "faciesqc.ico")
        picture.save(folder / "faciesqc.icns")


def linux_installer(_: str) -> Path:
    return deb.package(DIST / "faciesqc", WORK, VERSION)


def windows_installer(inno_setup: str) -> Path:
    name = f"faciesqc-{VERSION}-setup"
    script = HERE / "windows" / "faciesqc.iss"
    run(inno_setup, "/Q", f"/DVersion={VERSION}", f"/O{DIST}", f"/F{name}", script)
    return DIST / f"{name}.exe"


def macos_installer(hdiutil: str) -> Path:
    disk, image = WORK / "disk", DIST / f"faciesqc-{VERSION}-{platform.machine()}.dmg"
    run("ditto", DIST / "faciesqc.app", disk / "faciesqc.app")
    (disk / "Applications").symlink_to("/Applications")
    run(
        hdiutil,
        "create",
        "-ov",
        "-volname",
        "faciesqc",
        "-format",
        "ULMO",
        "-srcfolder",
        disk,
        image,
    )
    return image


INSTALLERS = {
    "linux": (linux_installer, "dpkg-shlibdeps", "the package dpkg-dev, on Debian or Ubuntu"),
    "win32": (windows_installer, "iscc", "Inno Setup 6"),
    "darwin": (macos_installer, "hdiutil", "macOS's disk image tool"),
}


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def main() -> None:
    make_installer, program, source = INSTALLERS[sys.platform]
    # Inno Setup does not put itself on the PATH.
    homes = (r"%ProgramFiles(x86)%", r"%ProgramFiles%", r"%LocalAppData%\Programs")
    places = [*os.get_exec_path(), *(os.path.expandvars(rf"{h}\Inno Setup 6") for h in homes)]
    if not (tool := shutil.which(program, path=os.pathsep.join(places))):
        sys.exit(f"{program} was not found. Install {source}, then try again.")
    shutil.rmtree(WORK, ignore_errors=True)
    write_licences(WORK / "licences", "pyinstaller")  # its loader is part of the program
    write_icons(WORK)
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={WORK}"]
    run(sys.executable, "-m", "PyInstaller", *options, HERE / "faciesqc.spec")
    installer = make_installer(tool)
    print(f"Built {installer} ({installer.stat().st_size / 1e6:.0f} MB).")


if __name__ == "__main__":
    main()
