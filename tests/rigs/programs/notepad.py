"""Notepad, filling the screen with a long text, and what it has received."""

import ctypes
import subprocess
from ctypes import wintypes

from gazectl.common.geometry import Rect
from tests.rigs.session import wait_for

LINES = [f"Line {number} " + "of a long letter " * 3 for number in range(400)]
WM_GETTEXT, EM_GETSEL, EM_GETFIRSTVISIBLELINE, EM_CHARFROMPOS = 0xD, 0xB0, 0xCE, 0xD7
SW_MAXIMIZE = 3
user32 = ctypes.WinDLL("user32")


class Notepad:
    def __init__(self, file):
        file.write_text("\n".join(LINES))
        self.process = subprocess.Popen(["notepad.exe", file])
        self.window = wait_for(lambda: user32.FindWindowW("Notepad", None), "Notepad")
        self._field = wait_for(lambda: user32.FindWindowExW(self.window, None, "Edit", None), "its text")
        wait_for(lambda: LINES[-1] in self.text and user32.IsWindowVisible(self.window), "the letter")
        user32.ShowWindow(self.window, SW_MAXIMIZE)
        user32.SetForegroundWindow(self.window)
        wait_for(lambda: self.field.width > 0.9 * user32.GetSystemMetrics(0), "Notepad to fill the screen")

    @property
    def field(self):
        at = wintypes.RECT()
        user32.GetWindowRect(self._field, ctypes.pointer(at))
        return Rect(at.left, at.top, at.right - at.left, at.bottom - at.top)

    @property
    def text(self):
        text = ctypes.create_unicode_buffer(65536)
        user32.SendMessageW(self._field, WM_GETTEXT, len(text), text)
        return text.value

    @property
    def selection(self):
        """The numbers of its first character, and of the one after its last."""
        end, start = divmod(user32.SendMessageW(self._field, EM_GETSEL, 0, 0), 65536)
        return start, end

    @property
    def caret_line(self):
        return self.text[: self.selection[0]].count("\n")

    @property
    def top_line(self):
        return user32.SendMessageW(self._field, EM_GETFIRSTVISIBLELINE, 0, 0)

    def line_at(self, y):
        place = wintypes.POINT(0, int(y))
        user32.ScreenToClient(self._field, ctypes.pointer(place))
        return user32.SendMessageW(self._field, EM_CHARFROMPOS, 0, place.y << 16 | 10) >> 16

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
