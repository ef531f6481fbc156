import sys
from types import ModuleType, SimpleNamespace
from unittest.mock import MagicMock, Mock

import pytest

from gazectl.actions.messages.output import MODIFIERS, NAMED_KEYS
from gazectl.desktop.desktop import Desktop


@pytest.fixture
def stand_in(monkeypatch):
    """Makes a module of this name importable, with these attributes."""

    def install(name, **attributes):
        module = ModuleType(name)
        vars(module).update(attributes)
        monkeypatch.setitem(sys.modules, name, module)
        return module

    return install


@pytest.fixture
def pynput(stand_in):
    """Stands in for pynput, and returns its two controllers, which record their calls."""
    controllers = SimpleNamespace(mouse=MagicMock(position=(0, 0)), keyboard=Mock())
    mouse = SimpleNamespace(Controller=lambda: controllers.mouse, Button={b: b for b in ("left", "right", "middle")})
    keyboard = SimpleNamespace(
        Controller=lambda: controllers.keyboard,
        Key={name: name for name in MODIFIERS + NAMED_KEYS},
        KeyCode=SimpleNamespace(from_vk=lambda code: code, from_char=lambda character: f"text {character}"),
    )
    stand_in("pynput", mouse=mouse, keyboard=keyboard)
    return controllers


@pytest.fixture
def problems():
    return []


@pytest.fixture
def desktop(session, monkeypatch, home, problems):
    """In this process, on a private bus with no display."""
    session.enter(monkeypatch)
    desktop = Desktop(home, problems.append, lambda name: home / f"{name}.wav")
    yield desktop
    desktop.close()
