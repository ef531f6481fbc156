"""The tray on Windows and macOS."""

import sys
import textwrap
import threading
from importlib import import_module
from typing import Any

import pystray
from PIL import Image

from gazectl.ui.status import Health, Send, Status
from gazectl.ui.tray.icon import SIZE_PX, tray_icon
from gazectl.ui.tray.menu import SEPARATOR, Item, menu

READY_WITHIN_S = 5.0
NOTICE_LENGTH = 250  # Windows takes 255


class PystrayTray:
    """Make and use it on Qt's thread, the only one from which macOS lets a status item change."""

    def __init__(self, send: Send, platform: str = sys.platform) -> None:
        self._send, self._platform = send, platform
        self._items: tuple[Item, ...] = ()
        self._health: Health | None = None
        options = {}
        if platform == "darwin":
            # Qt already runs the application's loop, and the icon must join it.
            options["darwin_nsapplication"] = import_module("AppKit").NSApplication.sharedApplication()
        self.icon = pystray.Icon("gazectl", **options)
        ready = threading.Event()
        self.icon.run_detached(setup=lambda _: ready.set())
        ready.wait(READY_WITHIN_S)

    def show(self, status: Status) -> None:
        if (items := menu(status)) != self._items:
            self._items = items
            self.icon.menu = self._menu(items)
        if status.health != self._health:
            self._health = status.health
            pixels = bytes(tray_icon(status.health).constBits())
            self.icon.icon = Image.frombytes("RGBA", (SIZE_PX, SIZE_PX), pixels)
        self.icon.title = f"gazectl: {status.headline}"
        self.icon.visible = True

    def notify(self, text: str) -> None:
        # On a thread, because macOS waits for a script.
        words = textwrap.shorten(text, NOTICE_LENGTH), "gazectl"
        threading.Thread(target=self.icon.notify, args=words, daemon=True).start()

    def close(self) -> None:
        self.icon.visible = False
        if self._platform != "darwin":  # there it would stop Qt's loop
            self.icon.stop()

    def _menu(self, items: tuple[Item, ...]) -> Any:
        return pystray.Menu(*map(self._item, items))

    def _item(self, item: Item) -> Any:
        if item == SEPARATOR:
            return pystray.Menu.SEPARATOR
        return pystray.MenuItem(
            item.label.replace("&", "&&") if self._platform == "win32" else item.label,
            self._menu(item.children) if item.children else lambda: self._send(item.command, item.argument),
            checked=None if item.checked is None else lambda _: bool(item.checked),
            radio=item.checked is not None,
            default=(item.command, item.argument) == ("show", "carer"),
            enabled=item.enabled,
        )
