"""The bundle, for all three systems: `pyinstaller packaging/gazectl.spec`, with the `bundle` extra installed."""

import os
import runpy
import shutil
import subprocess
import sys
from importlib import metadata, resources
from pathlib import Path

from PIL import Image
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from gazectl.desktop.inputs import gamepads
from gazectl.text.languages import LANGUAGES

PACKAGING = Path(SPECPATH)
ROOT = PACKAGING.parent
CAMERA_TEXT = "gazectl watches your eyes through the camera to move the pointer. No picture leaves this computer."


def draw_icon():
    """A PNG, from which PyInstaller makes each system's own format, and beside it the Windows installer's icon."""
    reader = QImageReader(str(PACKAGING / "gazectl.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    icon = os.path.join(workpath, "gazectl.png")
    if not reader.read().save(icon):
        raise SystemExit(f"The icon cannot be drawn: {reader.errorString()}")
    Image.open(icon).save(Path(icon).with_suffix(".ico"))
    return icon


def python_licence():
    places = (Path(sys.base_prefix), Path(os.__file__).parent)
    return next(file for place in places for file in place.glob("LICENSE*.txt"))


def litert_runtime():
    """LiteRT links to it and no wheel brings it. PyInstaller would leave it out, as a part of the system."""
    places = (Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"], "System32"))
    for file in (place / "vcruntime140_threads.dll" for place in places):
        if file.exists():
            return file
    raise SystemExit("vcruntime140_threads.dll is missing: install the newest Visual C++ Redistributable")


def system_licences(binaries):
    """Those of the libraries that were taken from Debian or Ubuntu."""
    patterns = [f"*/{Path(source).name}" for _, source, _ in binaries if source.startswith(("/lib", "/usr/lib"))]
    if not (patterns and shutil.which("dpkg-query")):
        return []
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    files = {Path("/usr/share/doc", line.partition(":")[0], "copyright") for line in owners.splitlines()}
    return [(f"licences/system/{file.parent.name}", str(file.resolve()), "DATA") for file in files if file.exists()]


def modules_outside(dependencies):
    """Whatever else is installed here. A library's optional import would take it along, without its licence."""
    names = {metadata.Distribution.at(folder).name for folder, _ in dependencies}
    modules = metadata.packages_distributions().items()
    return {module for module, owners in modules if names.isdisjoint(owners)} - sys.stdlib_module_names


# Chosen by name at run time, where PyInstaller cannot see it.
hidden = collect_submodules("gazectl.cli")
binaries = collect_dynamic_libs("prism", search_patterns=["*.so", "*.pyd", "*.dll", "*.dylib"])
binaries.append((resources.files("sdl2dll") / "dll" / gamepads.LIBRARY, Path("sdl2dll/dll", gamepads.LIBRARY).parent))
if sys.platform != "linux":
    hidden += [f"pynput.keyboard._{sys.platform}", f"pynput.mouse._{sys.platform}"]
if sys.platform == "win32":
    hidden += ["pystray._win32", "winreg", "winsound", *collect_submodules("winrt")]
    binaries.append((litert_runtime(), "."))
if sys.platform == "darwin":
    hidden += ["pystray._darwin"]
# Each library's metadata holds its licence.
dependencies = copy_metadata("gazectl", recursive=True)
unused = ["tkinter", "PySide6.QtNetwork", "readline", "dbm.gnu", *modules_outside(dependencies)]

analysis = Analysis(
    [PACKAGING / "bundle_main.py"],
    pathex=[ROOT],
    hiddenimports=[*hidden, "lucide", "sdl2dll", "_cffi_backend"],
    binaries=binaries,
    datas=[
        *collect_data_files("gazectl", excludes=["**/*.po"]),
        *collect_data_files("wordfreq", includes=[f"data/large_{code}.msgpack.gz" for code in LANGUAGES]),
        *collect_data_files("spellchecker", includes=[f"resources/{code}.json.gz" for code in LANGUAGES]),
        *collect_data_files("symspellpy", includes=["*bigram*"]),
        *collect_data_files("prism"),
        *collect_data_files("lucide"),
        *(collect_data_files("winrt") if sys.platform == "win32" else []),
        *dependencies,
        *((file, "licences") for file in (ROOT / "LICENSE", ROOT / "THIRD-PARTY-NOTICES.md")),
        (PACKAGING / "licences", "licences"),
        (python_licence(), "licences/python"),
        *((PACKAGING / name, ".") for name in ("linux/gazectl.desktop", "gazectl.svg")),
    ],
    excludes=unused,
    # numba names its cache after each source file's place.
    module_collection_mode={"gazectl.vision": "py"},
)
gpl = runpy.run_path(PACKAGING / "gpl.py")
analysis.binaries, analysis.datas = (
    [entry for entry in entries if not gpl["NOT_NEEDED"].search(entry[0])]
    for entries in (analysis.binaries, analysis.datas)
)
if found := gpl["gpl_among"](source for _, source, _ in analysis.binaries):
    raise SystemExit(f"The bundle would hold GPL code, in {', '.join(found)}: see docs/developers/porting.md")
analysis.datas += system_licences(analysis.binaries)
archive, icon = PYZ(analysis.pure), None if sys.platform == "linux" else draw_icon()


def program(name, console):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


# Windows needs a second program, without a console, for login and for shortcuts.
programs = [program("gazectl", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("gazectlw", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="gazectl", upx=False)

if sys.platform == "darwin":
    from gazectl.desktop.macos.checks import BUNDLE_ID

    BUNDLE(
        folder,
        name="gazectl.app",
        icon=icon,
        bundle_identifier=BUNDLE_ID,
        version=metadata.version("gazectl"),
        info_plist={
            "NSCameraUsageDescription": CAMERA_TEXT,
            "NSCameraUseContinuityCameraDeviceType": True,
            "LSUIElement": True,  # It lives in the menu bar, not the Dock.
            "LSAppNapIsDisabled": True,
        },
    )
