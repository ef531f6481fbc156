"""The rigs as fixtures. Each test gets its own."""

import contextlib

import pytest

from tests.rigs.camera import SimulatedCamera
from tests.rigs.gnome import Gnome
from tests.rigs.session import Session
from tests.rigs.sway import Sway
from tests.rigs.x11 import X11


@pytest.fixture
def session():
    """A private D-Bus, and no display."""
    with Session() as rig:
        yield rig


@pytest.fixture
def x11():
    """Xvfb at 1280×800, with openbox and a tray."""
    with X11() as rig:
        yield rig


@pytest.fixture
def accessible():
    """Xvfb at 1280×800, with openbox and an accessibility bus."""
    with X11(tray=False, accessible=True) as rig:
        yield rig


@pytest.fixture
def sway():
    with Sway() as rig:
        yield rig


@pytest.fixture
def gnome():
    with Gnome() as rig:
        yield rig


@pytest.fixture
def camera(tmp_path):
    """A simulated V4L2 camera, not yet plugged in."""
    with contextlib.closing(SimulatedCamera(tmp_path / "camera")) as rig:
        yield rig
