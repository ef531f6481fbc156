"""The buttons of every gamepad and joystick, through SDL, which also notices one that is plugged in later."""

import ctypes
import sys
import threading
from collections.abc import Callable
from functools import cache
from importlib import resources

from gazectl.common.i18n import _
from gazectl.common.switches import gamepad_switch
from gazectl.desktop.errors import DesktopError

LIBRARY = {"win32": "SDL2.dll", "darwin": "SDL2.framework/Versions/A/SDL2"}.get(sys.platform, "libSDL2-2.0.so")
HINTS = (b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"SDL_NO_SIGNAL_HANDLERS", b"SDL_JOYSTICK_THREAD")
INIT_JOYSTICK, IGNORE = 0x200, 0
POLL_S = 0.015


@cache
def sdl() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(str(resources.files("sdl2dll") / "dll" / LIBRARY))
    except OSError as error:
        raise DesktopError(
            _("Gamepads cannot be read here ({error}): use a switch that sends a key", error=error)
        ) from None
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    library.SDL_JoystickGetButton.restype = ctypes.c_uint8
    return library


class Gamepads:
    """Other programs get the buttons too. One that is down as its gamepad is unplugged counts as let go."""

    def __init__(self, changed: Callable[[str, bool], None]) -> None:
        self._sdl, self._changed = sdl(), changed
        self._open: dict[int, ctypes.c_void_p] = {}
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._listen, name="gamepads", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _listen(self) -> None:
        for hint in HINTS:
            self._sdl.SDL_SetHint(hint, b"1")
        self._sdl.SDL_InitSubSystem(INIT_JOYSTICK)
        self._sdl.SDL_JoystickEventState(IGNORE)
        down: set[int] = set()
        while not self._closed.wait(POLL_S):
            was_down, down = down, self._buttons_down()
            for number in sorted(down ^ was_down):
                self._changed(gamepad_switch(number), number in down)
        self._sdl.SDL_QuitSubSystem(INIT_JOYSTICK)

    def _buttons_down(self) -> set[int]:
        library = self._sdl
        library.SDL_JoystickUpdate()
        present = {library.SDL_JoystickGetDeviceInstanceID(at): at for at in range(library.SDL_NumJoysticks())}
        for gone in self._open.keys() - present.keys():
            library.SDL_JoystickClose(self._open.pop(gone))
        for new in present.keys() - self._open.keys():
            if handle := library.SDL_JoystickOpen(present[new]):
                self._open[new] = ctypes.c_void_p(handle)
        return {
            button + 1
            for pad in self._open.values()
            for button in range(library.SDL_JoystickNumButtons(pad))
            if library.SDL_JoystickGetButton(pad, button)
        }
