# PyInstaller's recipe. build.py runs it, once the icons and licences are in build/installer.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH).parent
WORK = ROOT / "build" / "installer"
sys.path[:0] = [SPECPATH, str(ROOT)]

from libraries import foreign_modules

from faciesqc.base import VERSION

# Many of our modules are imported by name, so all are listed.
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text("utf-8")
    for path in (ROOT / "faciesqc").rglob("[!_]*.py")
}
# numba finds a kernel's cache by its source file. Without one it goes by the working folder.
KERNELS = [name for name, source in SOURCES.items() if re.search(r"(from|import) numba", source)]

UNUSED_MODULES = """
    PySide6.QtDBus PySide6.QtNetwork PySide6.QtTest
    PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk PIL._webp
    matplotlib.pyplot pandas.plotting._matplotlib pyqtgraph.examples pyqtgraph.opengl
    scipy.stats scipy.integrate scipy.signal scipy.io
    numba.np.ufunc.omppool numba.np.ufunc.tbbpool
    _curses _sqlite3 _ssl _tkinter _uuid pydoc_data readline tkinter
""".split()
if used := set(UNUSED_MODULES) & set(re.findall(r"(?:from|import) ([\w.]+)", "".join(SOURCES.values()))):
    sys.exit(f"faciesqc now imports {', '.join(used)}. Take it out of UNUSED_MODULES.")
UNUSED_FILES = re.compile(
    r"""
    PySide6/(Qt/)?(
        translations/ | opengl32sw
        | plugins/(egldeviceintegrations|generic|xcbglintegrations|wayland-graphics)
        | plugins/imageformats/(?!(lib)?q(svg|jpeg))
        | plugins/platforms/libq(eglfs|linuxfb|minimalegl|vkkhr|vnc)
        | plugins/.*(virtualkeyboard|qgtk3|ivi-shell|qt-shell|wl-shell|fullscreen-shell)
    )
    | qtawesome/fonts/(?!materialdesignicons6)
    | mpl-data/(images|sample_data|plot_directive|fonts/(afm|pdfcorefonts))/
    | pyqtgraph/icons/peegee/
    """,
    re.VERBOSE,
)

analysis = Analysis(
    [str(ROOT / "packaging" / "launcher.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources" / "*.*"), "faciesqc/resources"), (str(WORK / "licences"), "licences")],
    hiddenimports=[*SOURCES, *collect_submodules("chardet")],
    excludes=[*foreign_modules(), *UNUSED_MODULES],
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG"]}},
    module_collection_mode=dict.fromkeys(KERNELS, "py"),
)
for files in (analysis.binaries, analysis.datas):
    files[:] = [file for file in files if not UNUSED_FILES.search(Path(file[0]).as_posix())]
modules = PYZ(analysis.pure)


def program(name, console):
    icon = {"win32": "faciesqc.ico", "darwin": "faciesqc.icns"}.get(sys.platform)
    return EXE(
        modules,
        analysis.scripts,
        name=name,
        console=console,
        icon=icon and str(WORK / icon),
        exclude_binaries=True,
        upx=False,
    )


# Only on Windows can one program not serve both the terminal and the desktop.
programs = [program("faciesqc", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("faciesqc-window", console=False))
if sys.platform == "linux":
    from deb import own_files

    analysis.binaries, analysis.datas = own_files(analysis.binaries, analysis.datas)
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="faciesqc", upx=False)

if sys.platform == "darwin":
    PROJECT = "org.faciesqc.project"
    BUNDLE(
        folder,
        name="faciesqc.app",
        icon=str(WORK / "faciesqc.icns"),
        bundle_identifier="org.faciesqc.faciesqc",
        version=VERSION,
        info_plist={
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "faciesqc project",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [PROJECT],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": PROJECT,
                    "UTTypeDescription": "faciesqc project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["fqc"]},
                }
            ],
        },
    )
