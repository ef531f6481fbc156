"""Headless mutter with Xwayland, PipeWire and GNOME's real portal."""

import subprocess
from pathlib import Path

from tests.rigs.recorder import Recorder
from tests.rigs.service import Service
from tests.rigs.session import PATIENCE_S, SYSTEM_PYTHON, Session, make_x11_socket_folder, require, wait_for

LIBEXEC = Path("/usr/libexec")
PORTALS = {
    "xdg-permission-store": "org.freedesktop.impl.portal.PermissionStore",
    "xdg-desktop-portal-gnome": "org.freedesktop.impl.portal.desktop.gnome",
    "xdg-desktop-portal": "org.freedesktop.portal.Desktop",
}
DISPLAY_CONFIG = ("org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig", "org.gnome.Mutter.DisplayConfig")
SCREEN_CAST = "org.gnome.Mutter.ScreenCast"
FIRST_FRAME_S = 10
# Where pyatspi is installed.


class Gnome(Session):
    """A `scale` other than 1 is GNOME's fractional kind, with the layout in logical pixels."""

    def __init__(self, size=(1280, 800), scale=1, layouts=None):
        require(
            "mutter",
            "Xwayland",
            "pipewire",
            "wireplumber",
            "gst-launch-1.0",
            SYSTEM_PYTHON,
            *(str(LIBEXEC / p) for p in PORTALS),
        )
        self.size, self._scale = size, scale
        self.portals, self._layouts = {}, layouts
        super().__init__()

    def boot(self):
        make_x11_socket_folder()
        self.variables |= {"XDG_CURRENT_DESKTOP": "GNOME", "XDG_SESSION_TYPE": "wayland", "GSK_RENDERER": "cairo"}
        self.variables |= {"GSETTINGS_BACKEND": "keyfile", "AT_SPI_BUS_ADDRESS": self.bus_address, "LC_ALL": "C.UTF-8"}
        settings = self.folder / "home/.config/glib-2.0/settings/keyfile"
        settings.parent.mkdir(parents=True)
        features = [] if self._scale == 1 else ["scale-monitor-framebuffer"]
        settings.write_text(f"[org/gnome/mutter]\nexperimental-features=@as {features}\n")
        self.start("pipewire")
        wait_for((self.folder / "run/pipewire-0").exists, self.log)
        self.start("wireplumber")
        if self._layouts:  # mutter alone takes its keyboard layouts from there.
            Service(self, "org.freedesktop.locale1", GetAll=("a{sv}", ({"X11Layout": ("s", self._layouts)},)))
        self._start_mutter()
        self.start(LIBEXEC / "at-spi2-registryd")
        self.wait_for_name("org.a11y.atspi.Registry")
        for program in PORTALS:
            self.start_portal(program)

    def start_portal(self, program):
        self.portals[program] = self.start(LIBEXEC / program, env={"GDK_BACKEND": "wayland"})
        self.wait_for_name(PORTALS[program])

    def answer_consent(self, answer="allow"):
        """The carer's hand on the portal's dialog, once it is there: "allow" or "cancel"."""
        self.run(SYSTEM_PYTHON, "-I", Path(__file__).with_name("gnome_consent.py"), answer)

    def recorder(self):
        """A native Wayland window that fills the screen."""
        return Recorder(self, "wayland")

    def screenshot(self, path=None):
        """The screen as BGR pixels; also saved, given a path."""
        import cv2

        path = path or self.folder / "screenshot.png"
        try:
            self._cast_one_frame(path, FIRST_FRAME_S)
        except subprocess.TimeoutExpired:  # On a loaded machine, one cast in thousands never gives a frame.
            self._cast_one_frame(path, PATIENCE_S)
        return cv2.imread(str(path))

    def _cast_one_frame(self, path, timeout_s):
        """Through mutter's own screen cast, which lasts as long as the connection that asked for it."""
        from jeepney import DBusAddress, MatchRule, message_bus, new_method_call
        from jeepney.io.blocking import open_dbus_connection

        def call(at, interface, method, signature=None, *arguments):
            message = new_method_call(DBusAddress(at, SCREEN_CAST, interface), method, signature, arguments)
            return bus.send_and_get_reply(message).body

        started = MatchRule(type="signal", member="PipeWireStreamAdded")
        with open_dbus_connection(self.bus_address) as bus, bus.filter(started) as signals:
            bus.send_and_get_reply(message_bus.AddMatch(started))
            (cast,) = call("/org/gnome/Mutter/ScreenCast", SCREEN_CAST, "CreateSession", "a{sv}", {})
            call(cast, f"{SCREEN_CAST}.Session", "RecordMonitor", "sa{sv}", "", {})
            call(cast, f"{SCREEN_CAST}.Session", "Start")
            (node,) = bus.recv_until_filtered(signals, timeout=PATIENCE_S).body
            pipeline = f"pipewiresrc path={node} num-buffers=1 ! videoconvert ! pngenc ! filesink"
            self.run("gst-launch-1.0", *pipeline.split(), f"location={path}", timeout_s=timeout_s)

    def _start_mutter(self):
        names = self.folder / "names"
        tell = f'echo "$DISPLAY $WAYLAND_DISPLAY $XAUTHORITY" > {names}; exec sleep infinity'
        monitor = "{}x{}".format(*self.size)
        still = {"MUTTER_DEBUG_DISABLE_ANIMATIONS": "1"}  # A window that is still growing would miss its click.
        self.start("mutter", "--headless", "--wayland", "--virtual-monitor", monitor, "--", "sh", "-c", tell, env=still)
        wait_for(lambda: names.exists() and names.read_text().endswith("\n"), self.log)
        self.variables |= dict(
            zip(("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY"), names.read_text().split(), strict=True)
        )
        for name in ("DisplayConfig", "RemoteDesktop", "ScreenCast"):
            self.wait_for_name(f"org.gnome.Mutter.{name}")
        if self._scale != 1:
            serial, monitors, *_ = self.call(DISPLAY_CONFIG, "GetCurrentState")
            (connector, *_), ((mode, *_), *_), _ = monitors[0]
            layout = [(0, 0, float(self._scale), 0, True, [(connector, mode, {})])]
            self.call(DISPLAY_CONFIG, "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", serial, 1, layout, {})
