"""Dim and switch off the monitors, until told otherwise or until someone touches the mouse or keyboard."""

import contextlib
import tempfile
from array import array

from gazectl.common.i18n import _
from gazectl.desktop.display.dimmer import DIM_LIGHT
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux.wlroots.touch import when_touched
from gazectl.desktop.linux.wlroots.wire import Connection, integers

GET_CONTROL, SET_MODE, SET_GAMMA = 0, 0, 0
GAMMA_SIZE = 0


class WlrootsDisplay:
    def __init__(self) -> None:
        self._held: list[Connection] = []

    def dim(self) -> None:
        """The compositor restores the gamma ramps when the connection that set them ends."""
        self._hang_up()
        connection = Connection()
        manager = connection.bind("zwlr_gamma_control_manager_v1")
        if not [output for output in connection.bind_all("wl_output") if _dim(connection, manager, output)]:
            connection.close()
            raise DesktopError(
                _("This screen cannot be dimmed (a night light may hold it): choose display_off instead")
            )
        self._until_touched(connection)

    def off(self) -> None:
        self._until_touched(Connection())
        _power(False)

    def on(self) -> None:
        self._hang_up()
        _power(True)

    def _hang_up(self) -> None:
        while self._held:
            with contextlib.suppress(OSError):
                self._held.pop().hang_up()

    def _until_touched(self, connection: Connection) -> None:
        """These compositors leave a monitor off whatever the carer does, so gazectl must wake it."""
        when_touched(connection, lambda: _power(True))
        self._held.append(connection)


def _power(on: bool) -> None:
    with Connection() as connection:
        manager = connection.bind("zwlr_output_power_manager_v1")
        for output in connection.bind_all("wl_output"):
            connection.send(manager, GET_CONTROL, control := connection.new(), output)
            connection.send(control, SET_MODE, on)
        connection.roundtrip()


def _dim(connection: Connection, manager: int, output: int) -> bool:
    events: dict[int, bytes] = {}
    connection.send(manager, GET_CONTROL, control := connection.new(events.__setitem__), output)
    connection.roundtrip()
    if GAMMA_SIZE not in events:
        return False
    size = integers(events[GAMMA_SIZE])[0]
    with tempfile.TemporaryFile() as file:
        file.write(array("H", (int(0xFFFF * DIM_LIGHT * level / size) for level in range(size))) * 3)
        file.seek(0)
        connection.send(control, SET_GAMMA, fds=[file.fileno()])
    return True
