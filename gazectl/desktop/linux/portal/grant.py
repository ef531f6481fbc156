"""Get the portal's leave to move the pointer, keep it, and get it again whenever it ends."""

import contextlib
import logging
import queue
import secrets
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gazectl.common.files import write_whole
from gazectl.common.geometry import Rect
from gazectl.common.i18n import N_, _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux import mutter
from gazectl.desktop.linux.bus import DBUS, Bus, Service, Signal
from gazectl.desktop.linux.keys.keysyms import keysym
from gazectl.desktop.linux.screen_lock import is_locked

log = logging.getLogger(__name__)

REMOTE = Service(
    "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", "org.freedesktop.portal.RemoteDesktop"
)
SCREEN_CAST = REMOTE.speaking("org.freedesktop.portal.ScreenCast")
REQUEST, SESSION = "org.freedesktop.portal.Request", "org.freedesktop.portal.Session"
SERVERS = (REMOTE.name, "org.freedesktop.impl.portal.desktop.gnome", "org.freedesktop.impl.portal.desktop.kde")
KEYBOARD, POINTER, MONITOR = 1, 2, 1
UNTIL_REVOKED = 2
SUCCESS = 0
TOKEN_FILE = "portal-token"

RETRY_S = 2.0
# Long enough to work in, for a carer who said no.
ASK_AGAIN_S = 60.0

NO_PORTAL = N_(
    "This Wayland desktop lets no program move the pointer: install its xdg-desktop-portal, or log in with X11"
)
WAITING = N_(
    "gazectl may not move the pointer yet: "
    "someone must allow remote interaction, and share every monitor, in the desktop's dialog"
)
REFUSED = N_(
    "gazectl was not allowed to move the pointer: someone must allow remote interaction, and share every monitor, "
    "in the desktop's dialog, which comes again in a minute"
)
LOCKED = N_("The screen is locked: someone must unlock it by hand")


@dataclass(frozen=True, slots=True)
class Stream:
    node: int
    rect: Rect
    """In the compositor's own units."""
    scale: float
    """What mutter divides places on this stream by."""
    is_placed: bool
    """Whether the portal said where it lies."""


@dataclass(frozen=True, slots=True)
class Grant:
    bus: Bus
    session: str
    streams: tuple[Stream, ...]


class _Refused(DesktopError):
    pass


class Keeper:
    """`grant` is None whenever there is none; `problem` then says why."""

    def __init__(self, state_dir: Path) -> None:
        self.grant: Grant | None = None
        self.problem = WAITING
        self.token_file = state_dir / TOKEN_FILE
        self._token = saved_token(state_dir)
        self._signals: queue.Queue[Any] = queue.Queue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="portal", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._signals.put(None)
        self._thread.join(RETRY_S)

    def _run(self) -> None:
        while not self._closing.is_set():
            pause_s = RETRY_S
            try:
                # A connection for each attempt: closing it also ends the session, and any dialog.
                with Bus() as bus:
                    self.grant = self._ask(bus)
                    log.info("The desktop lets gazectl move the pointer")
                    try:
                        self._await(SESSION, "Closed", self.grant.session)
                    finally:
                        self.grant, self.problem = None, WAITING
            except DesktopError as error:
                log.debug("No grant from the portal", exc_info=True)
                if isinstance(error, _Refused):
                    self.problem, pause_s = REFUSED, ASK_AGAIN_S
            self._closing.wait(pause_s)

    def _ask(self, bus: Bus) -> Grant:
        # While locked the request would fail, and use up the saved token.
        self.problem = LOCKED if is_locked(bus) else WAITING if version(bus) else NO_PORTAL
        if self.problem != WAITING:
            raise DesktopError(_(self.problem))
        self._signals = queue.Queue()
        for interface, member in ((REQUEST, "Response"), (SESSION, "Closed"), (DBUS.interface, "NameOwnerChanged")):
            bus.subscribe(interface, member, self._signals)

        session = self._request(bus, REMOTE, "CreateSession", "", session_handle_token=_unique())["session_handle"]
        saved = {"restore_token": ("s", self._token)} if self._token else {}
        devices = {"types": ("u", KEYBOARD | POINTER), "persist_mode": ("u", UNTIL_REVOKED)}
        try:
            self._request(bus, REMOTE, "SelectDevices", "o", session, **devices, **saved)
        except DesktopError:
            self._token = ""  # It may be damaged.
            raise
        # The portal takes absolute places only on a shared monitor, and the zoom needs its picture.
        self._request(bus, SCREEN_CAST, "SelectSources", "o", session, types=("u", MONITOR), multiple=("b", True))
        started = self._request(bus, REMOTE, "Start", "os", session, "")
        if not (started.get("devices", 0) & POINTER and started.get("streams")):
            self._save_token("")
            raise _Refused(_(REFUSED))
        self._save_token(started.get("restore_token", ""))
        # Each device exists only from its first use. Without a real one, programs would miss that click or key.
        bus.call(REMOTE, "NotifyPointerMotion", "oa{sv}dd", session, {}, 0.0, 0.0)
        for down in (1, 0) if started["devices"] & KEYBOARD else ():
            bus.call(REMOTE, "NotifyKeyboardKeysym", "oa{sv}iu", session, {}, keysym("shift"), down)
        scales = mutter.framebuffer_scales(bus)
        return Grant(bus, session, tuple(_stream(node, _plain(about), scales) for node, about in started["streams"]))

    def _request(
        self, bus: Bus, service: Service, method: str, signature: str, *arguments: object, **options: object
    ) -> dict[str, Any]:
        (handle,) = bus.call(service, method, signature + "a{sv}", *arguments, options | {"handle_token": _unique()})
        response, results = self._await(REQUEST, "Response", handle)
        if response != SUCCESS:
            raise (_Refused if method == "Start" else DesktopError)(_("The portal refused {method}", method=method))
        return _plain(results)

    def _await(self, interface: str, member: str, path: str) -> Any:
        """A signal's values. There is no time limit, since a dialog waits for a person."""
        while not self._closing.is_set() and (message := self._signals.get()):
            signal = Signal.of(message)
            if (signal.interface, signal.member, signal.path) == (interface, member, path):
                return signal.values
            server_left = signal.member == "NameOwnerChanged" and signal.values[0] in SERVERS and signal.values[1]
            if server_left:
                break
        raise DesktopError(_("The portal has gone"))

    def _save_token(self, token: str) -> None:
        """Each token works once, so losing the new one would need a hand at the next start."""
        self._token = token
        try:
            write_whole(self.token_file, token.encode())
        except OSError as error:
            log.warning("The desktop's permission could not be saved (%s), so it will ask again", error.strerror)


def saved_token(state_dir: Path) -> str:
    with contextlib.suppress(OSError):
        return (state_dir / TOKEN_FILE).read_text(errors="replace").strip("\0\n ")
    return ""


def version(bus: Bus) -> int:
    """0 without the portal. From 2 on, it can save the permission."""
    with contextlib.suppress(DesktopError):
        return int(bus.get(REMOTE, "version"))
    return 0


def _unique() -> tuple[str, str]:
    return "s", "gazectl" + secrets.token_hex(8)


def _plain(variants: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, (_, value) in variants.items()}


def _stream(node: int, about: dict[str, Any], scales: dict[tuple[int, int], float]) -> Stream:
    origin = about.get("position", (0, 0))
    return Stream(node, Rect(*origin, *about["size"]), scales.get(origin, 1.0), "position" in about)
