"""Notice that someone touches the mouse or keyboard. KDE's compositor speaks these protocols too."""

import contextlib
import threading
from collections.abc import Callable

from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.wlroots.wire import Connection

RESUMED = 1
GET_IDLE_NOTIFICATION, GET_INPUT_IDLE_NOTIFICATION, GET_IDLE_TIMEOUT = 1, 2, 0
IDLE_MS = 100


def when_touched(connection: Connection, touched: Callable[[], None]) -> None:
    """Calls back on another thread, unless the connection is hung up first, and then closes it."""
    seat = connection.bind("wl_seat")
    events: set[int] = set()
    if version := min(2, connection.version("ext_idle_notifier_v1")):
        notifier = connection.bind("ext_idle_notifier_v1", version)
        request = GET_INPUT_IDLE_NOTIFICATION if version == 2 else GET_IDLE_NOTIFICATION
        connection.send(notifier, request, connection.new(lambda event, _: events.add(event)), IDLE_MS, seat)
    else:  # As sway 1.7 has it.
        idle = connection.bind("org_kde_kwin_idle")
        connection.send(idle, GET_IDLE_TIMEOUT, connection.new(lambda event, _: events.add(event)), seat, IDLE_MS)

    def wait() -> None:
        with connection, contextlib.suppress(DesktopError):
            connection.wait_until(lambda: RESUMED in events, timeout_s=None)
            touched()

    threading.Thread(target=wait, name="touch", daemon=True).start()
