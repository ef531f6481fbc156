"""Each part of the package may import only the parts below it."""

import ast
import graphlib
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "gazectl"

VISION_VALUES = ["vision.face"]
ACTIONS_VALUES = [
    f"actions.{name}"
    for name in (
        "config.abilities",
        "messages.action",
        "config.commands",
        "config.settings",
        "config.settings_menu",
        "messages.scene",
        "messages.state",
        "messages.output",
        "messages.queries",
        "config.setting_kinds",
    )
]
VALUES = [*VISION_VALUES, *ACTIONS_VALUES, "calibration.wizard.page", "desktop.camera.frame"]
BELOW_DAEMON = ["text", "vision", "actions", "calibration", "settings", "desktop", "ui", "demo", "simulation"]
MAY_IMPORT = {
    "common": [],
    "text": [],
    "vision": [],
    "actions": [*VISION_VALUES, "text"],
    "calibration": ["text", "vision", "actions"],
    "settings": ["actions"],
    "desktop": [*ACTIONS_VALUES, "text.fields"],
    "ui": [*VALUES, "desktop.doctor.check", "text.phrases"],
    "demo": VISION_VALUES,
    "simulation": [*VALUES, "actions", "text", "demo"],
    "daemon": BELOW_DAEMON,
    "cli": [*BELOW_DAEMON, "daemon"],
    "api": BELOW_DAEMON,
    "__init__": [*BELOW_DAEMON, "api"],
    "__main__": ["cli"],
}
IMPURE = ["time", "datetime", "PySide6", "pynput", "subprocess"]
NETWORK = ["urllib.request", "http", "requests", "ssl", "PySide6.QtNetwork"]


@cache
def imports():
    found = []
    for path in sorted(PACKAGE.rglob("*.py")):
        file = path.relative_to(PACKAGE)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found += ((file, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file} has a relative import"
                found += ((file, f"{node.module}.{alias.name}") for alias in node.names)
    return found


def part_of(file):
    return Path(file.parts[0]).stem


def within(name, modules):
    return any(f"{name}.".startswith(f"{module}.") for module in modules)


def test_imports_point_downwards():
    assert [
        f"{file} imports {name}"
        for file, name in imports()
        if name.startswith("gazectl.")
        and not within(name.removeprefix("gazectl."), ["common", part_of(file), *MAY_IMPORT[part_of(file)]])
    ] == []


@pytest.mark.parametrize("folder", ["text", "vision", "actions", "calibration/wizard"])
def test_the_core_uses_no_clock_or_screen(folder):
    names = [(file, name) for file, name in imports() if file.is_relative_to(folder)]
    assert names and [f"{file} imports {name}" for file, name in names if within(name, IMPURE)] == []


def test_nothing_imports_a_network_library():
    assert [f"{file} imports {name}" for file, name in imports() if within(name, NETWORK)] == []


@pytest.mark.parametrize(
    ("statement", "unwanted"),
    [
        ("import gazectl; gazectl.Tracker", {"PySide6", "pynput"}),
        ("import gazectl.cli, gazectl.daemon.supervisor.supervisor", {"PySide6", "pynput", "numpy", "cv2"}),
        ("import gazectl.cli, gazectl.daemon.replay", {"PySide6", "pynput", "numba", "cv2"}),
    ],
)
def test_heavy_libraries_load_only_where_they_are_needed(statement, unwanted):
    program = f"{statement}; import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert unwanted.isdisjoint(loaded)


def test_no_modules_import_each_other_in_a_circle():
    def module_of(file):
        return ".".join(("gazectl", *file.with_suffix("").parts)).removesuffix(".__init__")

    modules = {module_of(path.relative_to(PACKAGE)) for path in PACKAGE.rglob("*.py")}
    order = graphlib.TopologicalSorter()
    for file, name in imports():
        if (imported := name if name in modules else name.rpartition(".")[0]) in modules - {module_of(file)}:
            order.add(module_of(file), imported)
    assert len(list(order.static_order())) > 100


def test_no_two_classes_share_a_name():
    trees = (ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py"))
    names = Counter(node.name for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
