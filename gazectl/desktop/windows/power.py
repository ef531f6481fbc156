"""The display, the lock and suspend."""

import ctypes

from gazectl.common.i18n import _
from gazectl.desktop.display.dimmer import DIM_LIGHT, Dimmer
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.windows import api

HWND_BROADCAST, WM_SYSCOMMAND, SC_MONITORPOWER, MONITOR_OFF = 0xFFFF, 0x0112, 0xF170, 2
MOUSEEVENTF_MOVE = 0x1
ES_CONTINUOUS, ES_SYSTEM_REQUIRED, ES_DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2
# In SYSTEM_POWER_CAPABILITIES: its size, and the place of AoAc.
CAPABILITIES_BYTES, MODERN_STANDBY_BYTE = 76, 20


class WindowsPower:
    def __init__(self) -> None:
        self._dimmer = Dimmer()

    def dim(self) -> None:
        self._dimmer.let_through(DIM_LIGHT)

    def display_off(self) -> None:
        if _has_modern_standby():
            self._dimmer.let_through(0)  # There, a display that goes off takes the computer to sleep with it.
        else:
            _switch_monitors_off()

    def display_on(self) -> None:
        self._dimmer.let_through(1)
        for step_px in (1, -1):  # Since Windows 8 only input wakes a monitor for good.
            api.dll("user32").mouse_event(MOUSEEVENTF_MOVE, 0, step_px, 0, None)

    def lock(self) -> None:
        if not api.dll("user32").LockWorkStation():
            raise DesktopError(_("Windows refused to lock: check that Win+L works for this user"))

    def suspend(self) -> None:
        if _has_modern_standby():
            _switch_monitors_off()  # SetSuspendState is not supported there.
        elif not api.dll("powrprof").SetSuspendState(False, False, False) & 0xFF:
            raise DesktopError(_("Windows refused to sleep: check `powercfg /a`"))

    def keep_awake(self, on: bool) -> None:
        """Windows keeps this for the calling thread, so every call must come from the same one."""
        needs = ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED if on else 0
        if not api.dll("kernel32").SetThreadExecutionState(ctypes.c_uint32(ES_CONTINUOUS | needs)):
            raise DesktopError(
                _("The idle lock and sleep cannot be held off: turn them off in Settings > System > Power")
            )


def _has_modern_standby() -> bool:
    """True too when Windows will not say, since that is the safe answer."""
    capabilities = ctypes.create_string_buffer(CAPABILITIES_BYTES)
    answered = api.dll("powrprof").GetPwrCapabilities(capabilities) & 0xFF
    return not answered or bool(capabilities.raw[MODERN_STANDBY_BYTE])


def _switch_monitors_off() -> None:
    # Posted, since sending would wait for ever on any hung window.
    api.dll("user32").PostMessageW(HWND_BROADCAST, WM_SYSCOMMAND, SC_MONITORPOWER, MONITOR_OFF)


Power = WindowsPower
