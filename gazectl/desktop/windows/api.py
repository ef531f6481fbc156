"""The Windows-only parts of the standard library, loaded late so that these modules import anywhere."""

import ctypes
import importlib
import sys
from typing import Any

COINIT_MULTITHREADED, RPC_E_CHANGED_MODE = 0, -0x7FFEFEFA


def com() -> Any:
    """comtypes, with this thread in the apartment that UI Automation wants. Importing it would choose another."""
    vars(sys).setdefault("coinit_flags", COINIT_MULTITHREADED)
    comtypes = importlib.import_module("comtypes")
    try:
        comtypes.CoInitializeEx(COINIT_MULTITHREADED)
    except OSError as error:  # A thread that is in another apartment already can use COM from there.
        if getattr(error, "winerror", None) != RPC_E_CHANGED_MODE:
            raise
    return comtypes


def dll(name: str) -> Any:
    """A private handle, whose argument types other libraries' declarations cannot change."""
    return vars(ctypes)["WinDLL"](name)


def winreg() -> Any:
    return importlib.import_module("winreg")


def registry_value(root: str, key: str, name: str) -> Any:
    """None if there is no such value."""
    registry = winreg()
    try:
        with registry.OpenKey(getattr(registry, root), key) as opened:
            return registry.QueryValueEx(opened, name)[0]
    except OSError:
        return None
