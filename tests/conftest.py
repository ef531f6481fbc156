import gc
import logging
import os

import pytest
from hypothesis import settings

from gazectl.common.i18n import use_language
from scripts import translate

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A test that wants a screen starts a rig. None may reach the desktop of whoever runs the tests.
for name in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
    os.environ.pop(name, None)
os.environ["LANGUAGE"] = "en"
os.environ["PIPEWIRE_REMOTE"] = "none"
os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = f"unix:path={os.devnull}"


def pytest_configure(config):
    """A translation that was edited since the install counts."""
    for file in translate.catalogue_files().values():
        compiled = file.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < file.stat().st_mtime:
            translate.compile_catalogue(file)


def pytest_collection_modifyitems(items):
    """A long test that began late would keep the run waiting, with nothing else left to do."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_collection_finish():
    """As in the daemon's worker: no collection goes over all that was imported, and no idle threads spin."""
    import cv2
    from threadpoolctl import threadpool_limits

    cv2.setNumThreads(0)
    threadpool_limits(1)
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test's own GAZECTL_HOME."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GAZECTL_HOME", str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))  # where autostart is set
    return folder


@pytest.fixture(autouse=True)
def english():
    """An engine or a command run in this process sets the language for good."""
    yield
    use_language("en")


@pytest.fixture(autouse=True)
def own_logging():
    """A command run in this process sets logging up for good, and would hide records from the tests after it."""
    handlers, package = set(logging.root.handlers), logging.getLogger("gazectl")
    yield
    package.setLevel(logging.NOTSET)
    logging.raiseExceptions = True
    for handler in set(logging.root.handlers) - handlers:
        logging.root.removeHandler(handler)
        handler.close()


@pytest.fixture(scope="session")
def data():
    from benchmarks.real_data import DATA

    if not DATA.is_dir():
        pytest.skip(f"the real recordings are not in {DATA}")
    return DATA


@pytest.fixture
def qt():
    """The one QApplication, drawing off screen. No window stays open for the next test to find."""
    from PySide6.QtWidgets import QApplication

    application = QApplication.instance() or QApplication(["gazectl", "-platform", "offscreen"])
    yield application
    for window in application.topLevelWidgets():
        window.hide()
