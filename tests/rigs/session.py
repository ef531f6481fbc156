"""A throwaway login session: the processes that a rig starts, and the environment that they share."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

# Generous, because only a failing test ever waits this long.
SYSTEM_PYTHON = "/usr/bin/python3"
PATIENCE_S = 60

# No service directories: nothing starts on this bus but what a test starts.
BUS_CONFIG = """<busconfig><type>session</type><listen>unix:path={}</listen><auth>EXTERNAL</auth>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>"""
DBUS = ("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")
ACCESSIBILITY = ("/usr/libexec/at-spi-bus-launcher", "/usr/libexec/at-spi2-registryd")
NOT_INHERITED = (
    "NO_AT_BRIDGE",
    "XDG_",
    "QT_",
    "DBUS_",
    "AT_SPI_",
    "PIPEWIRE_",
    "PULSE_",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "SWAYSOCK",
    "GAZECTL_HOME",
)


def require(*programs):
    """Skips the test if a program is missing; in CI on Linux, fails it."""
    if sys.platform != "linux":
        pytest.skip("the rigs run on Linux only")
    if missing := [program for program in programs if not shutil.which(program, os.F_OK)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"not installed: {', '.join(missing)}")


def wait_for(condition, what="", timeout_s=PATIENCE_S):
    """Returns the first true value of `condition()`. `what` may be a function, called only on failure."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout_s} s in vain for {what() if callable(what) else what or condition}")
        time.sleep(0.02)
    return value


def make_x11_socket_folder():
    """A machine that never had a desktop lacks it, and Xwayland's compositors do not all make it."""
    folder = Path("/tmp/.X11-unix")
    with contextlib.suppress(FileExistsError):
        folder.mkdir()
        folder.chmod(0o1777)


def _forget_other_x_servers():
    """python-xlib keeps one table of extension events for all connections, but each server numbers them its own way."""
    from Xlib.protocol import display, event

    display.Display.event_classes = event.event_class.copy()


class Session:
    """Has a private D-Bus, which serves as both session and system bus, so that no test can reach the real ones."""

    def __init__(self):
        require("dbus-daemon", "setpriv")
        self.folder = Path(tempfile.mkdtemp(prefix="rig"))  # Short: a socket's path holds 107 bytes.
        self.processes = []
        _forget_other_x_servers()
        for name in ("home", "run"):
            (self.folder / name).mkdir(mode=0o700)
        self.bus_address = f"unix:path={self.folder}/bus"
        self.variables = {
            "HOME": str(self.folder / "home"),
            "XDG_RUNTIME_DIR": str(self.folder / "run"),
            "DBUS_SESSION_BUS_ADDRESS": self.bus_address,
            "DBUS_SYSTEM_BUS_ADDRESS": self.bus_address,
        }
        try:
            self._start_bus()
            self.boot()
        except BaseException:
            self.close()
            raise

    def boot(self):
        """Starts whatever a kind of session has beyond the bus."""

    @property
    def env(self):
        """For a process inside the session. It has the running test's GAZECTL_HOME."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        return inherited | {"GAZECTL_HOME": os.environ.get("GAZECTL_HOME", self.variables["HOME"])} | self.variables

    def enter(self, monkeypatch):
        """Puts the test's own process inside the session."""
        env = self.env
        for name in os.environ.keys() - env.keys():
            monkeypatch.delenv(name)
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        return self

    def start(self, *argv, env=None, **options):
        """A process that ends with the session. Its output goes to `log()` unless `options` redirect it."""
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(
                ["setpriv", "--pdeathsig", "TERM", *map(str, argv)],
                env=self.env | (env or {}),
                start_new_session=True,
                **{"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log} | options,
            )
        self.processes.append(process)
        return process

    def run(self, *argv, env=None, check=True, timeout_s=PATIENCE_S):
        """Runs a command to its end, and returns what it printed."""
        done = subprocess.run(
            list(map(str, argv)), env=self.env | (env or {}), capture_output=True, text=True, timeout=timeout_s
        )
        assert not (check and done.returncode), f"{argv} failed: {done.stderr}"
        return done.stdout

    def call(self, address, method, signature=None, *arguments):
        """A D-Bus call to (name, path, interface); returns the reply's values."""
        from jeepney import DBusAddress, new_method_call
        from jeepney.io.blocking import open_dbus_connection
        from jeepney.wrappers import unwrap_msg

        name, path, interface = address
        message = new_method_call(DBusAddress(path, name, interface), method, signature, arguments)
        with open_dbus_connection(self.bus_address, auth_timeout=PATIENCE_S) as connection:
            return unwrap_msg(connection.send_and_get_reply(message, timeout=PATIENCE_S))

    def get(self, address, name):
        return self.call((*address[:2], "org.freedesktop.DBus.Properties"), "Get", "ss", address[2], name)[0][1]

    def wait_for_name(self, name):
        wait_for(lambda: self.call(DBUS, "NameHasOwner", "s", name)[0], lambda: f"{name}: {self.log()}")

    def start_accessibility(self):
        """The accessibility bus and its registry, switched off as on a fresh desktop."""
        require(*ACCESSIBILITY)
        self.variables |= {"GSETTINGS_BACKEND": "memory", "GSK_RENDERER": "cairo"}
        self.start(ACCESSIBILITY[0], "--launch-immediately")
        self.wait_for_name("org.a11y.Bus")
        self.call(("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus"), "GetAddress")

    def wait_for_accessibility(self):
        """Until gazectl has switched the tree on. A browser that starts earlier shows none."""
        wait_for(lambda: self.get(("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Status"), "IsEnabled"), self.log)

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def stop(self, process):
        """Ends a process from `start`, with its children."""
        self.processes.remove(process)
        with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(3)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def close(self):
        while self.processes:
            self.stop(self.processes[-1])
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self):
        return self

    def __exit__(self, kind, *exception):
        if kind:
            print(self.log()[-5000:])
        self.close()

    def _start_bus(self):
        config = self.folder / "bus.conf"
        config.write_text(BUS_CONFIG.format(self.folder / "bus"))
        bus = self.start("dbus-daemon", "--nofork", "--print-address", "--config-file", config, stdout=subprocess.PIPE)
        with bus.stdout:
            assert bus.stdout.readline(), self.log()
