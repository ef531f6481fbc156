"""Calls over D-Bus that fail with DesktopError and never wait for long."""

import queue
from dataclasses import dataclass
from typing import Any, Literal, Self

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError

TIMEOUT_S = 5.0
PROPERTIES = "org.freedesktop.DBus.Properties"


@dataclass(frozen=True, slots=True)
class Service:
    name: str
    path: str
    interface: str

    def speaking(self, interface: str) -> "Service":
        return Service(self.name, self.path, interface)

    def message(self, method: str, signature: str = "", *arguments: object) -> Any:
        from jeepney import DBusAddress, new_method_call

        return new_method_call(DBusAddress(self.path, self.name, self.interface), method, signature or None, arguments)


DBUS = Service("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")


@dataclass(frozen=True, slots=True)
class Signal:
    interface: str
    member: str
    path: str
    values: Any

    @classmethod
    def of(cls, message: Any) -> "Signal":
        from jeepney import HeaderFields

        fields = message.header.fields
        return cls(fields[HeaderFields.interface], fields[HeaderFields.member], fields[HeaderFields.path], message.body)


class Bus:
    """Any thread may call."""

    def __init__(self, kind: Literal["SESSION", "SYSTEM"] = "SESSION") -> None:
        from jeepney.io.threading import DBusRouter, open_dbus_connection

        try:
            self._connection = open_dbus_connection(kind, enable_fds=True)
        except (KeyError, OSError, ValueError, RuntimeError) as error:
            raise DesktopError(
                _("There is no {kind} D-Bus: start gazectl from the desktop", kind=kind.lower())
            ) from error
        self._router = DBusRouter(self._connection)

    def call(self, service: Service, method: str, signature: str = "", *arguments: object) -> Any:
        """The reply's values."""
        from jeepney import DBusErrorResponse
        from jeepney.io.common import RouterClosed
        from jeepney.wrappers import unwrap_msg

        message = service.message(method, signature, *arguments)
        try:
            return unwrap_msg(self._router.send_and_get_reply(message, timeout=TIMEOUT_S))
        except (DBusErrorResponse, RouterClosed, OSError) as error:
            raise DesktopError(
                _("{name} did not accept {method} ({error})", name=service.name, method=method, error=error)
            ) from error

    def get(self, service: Service, name: str) -> Any:
        return self.call(service.speaking(PROPERTIES), "Get", "ss", service.interface, name)[0][1]

    def set(self, service: Service, name: str, signature: str, value: object) -> None:
        self.call(service.speaking(PROPERTIES), "Set", "ssv", service.interface, name, (signature, value))

    def subscribe(self, interface: str, member: str, messages: queue.Queue[Any]) -> None:
        from jeepney import MatchRule

        rule = MatchRule(type="signal", interface=interface, member=member)
        self._router.filter(rule, queue=messages)
        self.call(DBUS, "AddMatch", "s", rule.serialise())

    def close(self) -> None:
        self._router.close()
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def call_once(kind: Literal["SESSION", "SYSTEM"], service: Service, method: str, *signed: Any) -> Any:
    """`signed` is the signature, then the arguments."""
    with Bus(kind) as bus:
        return bus.call(service, method, *signed)
