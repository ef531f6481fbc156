"""The open windows."""

from itertools import filterfalse

from gazectl.actions.messages.output import WindowRequest
from gazectl.actions.messages.queries import Named
from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.system.window_manager import ALL_FEATURES, GONE
from gazectl.desktop.windows import api, front, stack
from gazectl.desktop.windows.send_input import Sender

GW_OWNER, WS_EX_TOOLWINDOW, WS_EX_APPWINDOW = 4, 0x80, 0x40000
WM_SYSCOMMAND, SC_MAXIMIZE, SC_CLOSE, SC_RESTORE = 0x0112, 0xF030, 0xF060, 0xF120
SW_RESTORE, MOUSEEVENTF_MOVE = 9, 0x1


class WindowsWindowManager:
    features = ALL_FEATURES

    def windows(self) -> list[Named]:
        """Not those that run as administrator: with one in front, Windows ignores gazectl."""
        user32, found = api.dll("user32"), []
        for window in filterfalse(front.is_elevated, stack.shown_windows()):
            style = user32.GetWindowLongW(window, stack.GWL_EXSTYLE)
            if style & WS_EX_APPWINDOW or not (style & WS_EX_TOOLWINDOW or user32.GetWindow(window, GW_OWNER)):
                found += [Named(str(window), title)] if (title := stack.title_of(window)) else []
        return found

    def switch_to(self, handle: str) -> None:
        if handle not in (window.handle for window in self.windows()):
            raise DesktopError(_(GONE))
        user32, window = api.dll("user32"), int(handle)
        if user32.IsIconic(window):
            user32.ShowWindowAsync(window, SW_RESTORE)
        Sender().mouse(MOUSEEVENTF_MOVE)  # Only the program that made the last input may choose the window in front.
        if not user32.SetForegroundWindow(user32.GetLastActivePopup(window)):
            raise DesktopError(_("Windows refused to bring that window forward: click it in the task bar"))

    def change(self, request: WindowRequest) -> None:
        """Closing the desktop or the task bar would offer to shut down."""
        user32 = api.dll("user32")
        window = user32.GetForegroundWindow()
        if {str(window), str(user32.GetWindow(window, GW_OWNER))} & {listed.handle for listed in self.windows()}:
            resize = SC_RESTORE if user32.IsZoomed(window) else SC_MAXIMIZE
            user32.PostMessageW(window, WM_SYSCOMMAND, SC_CLOSE if request == "close_window" else resize, 0)


open_window_manager = WindowsWindowManager
