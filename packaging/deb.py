"""The Debian package: the application in /opt, on the system's own X11 and font libraries."""

import os
import re
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent

Entry = tuple[str, str, str]  # PyInstaller's: where to, where from, and what kind

# Only these gain much. Stripping a library that its wheel has patched can corrupt it.
_STRIPPED = re.compile(r"libllvmlite|_typst|libpython|lib-dynload/|fontTools/")

_CONTROL = """\
Package: faciesqc
Version: {version}
Architecture: {architecture}
Maintainer: The faciesqc authors
Installed-Size: {size}
Depends: {depends}
Section: science
Priority: optional
Description: predict rock facies from well logs
 Loads LAS logs and core picks, trains a classifier, smooths its calls with a
 transition matrix, and shows on blind wells how far to trust the result.
"""


def own_files(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Without the system's libraries, those that only dropped plugins load, and links to them."""
    from PyInstaller.depend.bindepend import get_imports

    own = [e for e in binaries if "python" in e[1] or not e[1].startswith(("/lib", "/usr/lib"))]
    kept = [e for e in own if not re.search(r"PySide6/Qt/lib/", e[0])]
    loaded = {name for e in kept if "PySide6/" in e[0] for name, _ in get_imports(e[1])}
    kept += [e for e in own if e not in kept and Path(e[0]).name in loaded]
    names = {e[0] for e in kept}
    return kept, [e for e in datas if e[2] != "SYMLINK" or e[1] in names]


def package(application: Path, work: Path, version: str) -> Path:
    files = [p for p in application.rglob("*.so*") if not p.is_symlink()]
    large = [p for p in files if _STRIPPED.search(p.relative_to(application).as_posix())]
    subprocess.run(["strip", *large], check=True)

    root = work / "debian" / "faciesqc"
    shutil.copytree(application, root / "opt/faciesqc", symlinks=True, copy_function=os.link)
    for source, place in (
        (HERE / "linux/faciesqc.desktop", "applications/faciesqc.desktop"),
        (HERE / "linux/faciesqc.xml", "mime/packages/faciesqc.xml"),
        (HERE.parent / "resources/icon.svg", "icons/hicolor/scalable/apps/faciesqc.svg"),
        (HERE.parent / "LICENSE", "doc/faciesqc/copyright"),
    ):
        (root / "usr/share" / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, root / "usr/share" / place)
    (root / "usr/share/doc/faciesqc/licences").symlink_to("/opt/faciesqc/_internal/licences")
    (root / "usr/bin").mkdir()
    (root / "usr/bin/faciesqc").symlink_to("/opt/faciesqc/faciesqc")

    (root / "DEBIAN").mkdir()
    architecture = _output("dpkg", "--print-architecture")
    control = _CONTROL.format(
        version=version,
        architecture=architecture,
        size=_output("du", "-sk", "--apparent-size", root).split()[0],
        depends=", ".join(_depends(root, work)),
    )
    (root / "DEBIAN/control").write_text(control, "utf-8")
    subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)
    deb = application.parent / f"faciesqc_{version}_{architecture}.deb"
    # xz would take over five minutes.
    _output("dpkg-deb", "-Zzstd", "-z10", "--root-owner-group", "--build", root, deb)
    return deb


def _depends(root: Path, work: Path) -> list[str]:
    """What the binaries link to, with its least versions, and what Qt loads as it runs."""
    (work / "debian/control").write_text(
        "Source: faciesqc\n\nPackage: faciesqc\nArchitecture: any\n", "utf-8"
    )
    binaries = [p for p in root.rglob("*.so*") if not p.is_symlink()]
    own = f"-l{root}/opt/faciesqc/_internal"
    options = ["-O", "--warnings=0", "--ignore-missing-info", "-xfaciesqc", own]
    found = _output("dpkg-shlibdeps", *options, *binaries, cwd=work).partition("=")[2].split(", ")
    linked = {entry.split()[0].removesuffix("t64") for entry in found}
    wanted = (HERE / "debian-packages.txt").read_text("utf-8").split()
    return sorted([*found, *(set(wanted) - linked), "hicolor-icon-theme", "shared-mime-info"])


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.strip()
