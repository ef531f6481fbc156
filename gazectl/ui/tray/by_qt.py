"""The tray on Linux, where pystray has no menu without GTK."""

import html

from PySide6.QtGui import QAction, QIcon, QPixmap
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from gazectl.ui.status import Health, Send, Status
from gazectl.ui.tray.icon import tray_icon
from gazectl.ui.tray.menu import SEPARATOR, Item, menu


def _desktop_shows_messages() -> bool:
    """A desktop's notifications read markup. The balloon that Qt draws beside an older kind of tray does not."""
    from PySide6.QtDBus import QDBusConnection

    bus = QDBusConnection.sessionBus()
    return bus.isConnected() and bool(bus.interface().isServiceRegistered("org.kde.StatusNotifierWatcher").value())


class QtTray:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._items: tuple[Item, ...] = ()
        self._health: Health | None = None
        self.menu = QMenu()
        self.icon = QSystemTrayIcon()
        self.icon.setContextMenu(self.menu)
        self.icon.activated.connect(self._activated)

    def show(self, status: Status) -> None:
        if (items := menu(status)) != self._items:
            self._items = items
            for submenu in self.menu.findChildren(QMenu):
                submenu.deleteLater()
            self.menu.clear()
            self._fill(self.menu, items)
        if status.health != self._health:
            self._health = status.health
            self.icon.setIcon(QIcon(QPixmap.fromImage(tray_icon(status.health))))
        self.icon.setToolTip(f"gazectl: {status.headline}")
        self.icon.show()

    def notify(self, text: str) -> None:
        body = html.escape(text, quote=False) if _desktop_shows_messages() else text
        self.icon.showMessage("gazectl", body, QSystemTrayIcon.MessageIcon.Warning)

    def close(self) -> None:
        self.icon.hide()

    def _activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # A left click is the one that every user can make.
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._send("show", "carer")

    def _fill(self, parent: QMenu, items: tuple[Item, ...]) -> None:
        for item in items:
            label = item.label.replace("&", "&&")
            if item == SEPARATOR:
                parent.addSeparator()
            elif item.children:
                self._fill(parent.addMenu(label), item.children)
            else:
                action = parent.addAction(label)
                action.setEnabled(item.enabled)
                action.setCheckable(item.checked is not None)
                action.setChecked(bool(item.checked))
                action.triggered.connect(lambda _=False, item=item, action=action: self._chosen(item, action))

    def _chosen(self, item: Item, action: QAction) -> None:
        action.setChecked(bool(item.checked))  # Qt has moved the tick by itself, and the command may be refused.
        self._send(item.command, item.argument)
