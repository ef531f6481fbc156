"""Chromium on any page, with a line to the page's own scripts, which know where things really are."""

import itertools
import json
import os
import socket
import tempfile

from tests.rigs.session import PATIENCE_S, require, wait_for

FLAGS = (
    *("--no-first-run", "--disable-gpu", "--disable-smooth-scrolling", "--password-store=basic", "--test-type"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"),
)
REAL_PAGES = (
    "/usr/share/doc/python3/html/index.html",
    "/usr/share/doc/python3/html/library/functions.html",
    "/usr/share/doc/python3/html/library/stdtypes.html",
    "/usr/share/doc/apache2-doc/manual/en/index.html",
    "/usr/share/doc/apache2-doc/manual/en/mod/core.html",
    "/usr/share/debian-reference/index.en.html",
    "/usr/share/debian-reference/ch01.en.html",
)
"""From Debian's python3-doc, apache2-doc and debian-reference-en."""


class Browser:
    """Start it after gazectl has switched the tree on: Chromium looks only once."""

    def __init__(self, session, page, *flags, full_screen=True):
        require("chromium")
        ours, theirs = socket.socketpair()
        ours.settimeout(PATIENCE_S)
        self._socket, self._received, self._numbers, self._tab = ours, b"", itertools.count(1), {}
        flags = [*FLAGS, *flags, f"--user-data-dir={tempfile.mkdtemp(dir=session.folder)}", "--remote-debugging-pipe"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0) + ["--kiosk"] * full_screen
        with theirs:
            launch = 'exec chromium "$@" 3<&0 4>&0 0</dev/null'
            self.process = session.start(
                "sh", "-c", launch, "sh", *flags, "about:blank", stdin=theirs, env={"TMPDIR": str(session.folder)}
            )
        self.process.line = ours  # Chromium ends when this is closed.
        tabs = wait_for(lambda: [t for t in self._send("Target.getTargets")["targetInfos"] if t["type"] == "page"])
        self._tab = self._send("Target.attachToTarget", targetId=tabs[0]["targetId"], flatten=True)
        self.open(page)

    def open(self, page):
        """A file's path, or an address."""
        self._send("Page.navigate", url=str(page) if ":" in str(page) else f"file://{page}")
        wait_for(lambda: self.run("document.readyState == 'complete' && location.href != 'about:blank'"))

    def run(self, script):
        """The value of some JavaScript."""
        return self._send("Runtime.evaluate", expression=script, returnByValue=True)["result"].get("value")

    def ids_at(self, points):
        """What a click would reach at each place on a full-screen page: a control's id, link or tag, or else None."""
        return self.run(f"""{json.dumps(list(points))}.map(([x, y]) => {{
            const hit = document.elementFromPoint(x, y), hasHand = hit && getComputedStyle(hit).cursor == 'pointer';
            const found = hit?.closest('a, button, input, select, textarea') || (hasHand && hit);
            return found ? found.id || found.href || found.tagName : null }})""")

    def _send(self, method, **parameters):
        number = next(self._numbers)
        self._socket.sendall(json.dumps({"id": number, "method": method, "params": parameters} | self._tab).encode())
        self._socket.sendall(b"\0")
        while True:
            while b"\0" not in self._received:
                more = self._socket.recv(1 << 20)
                assert more, "Chromium has ended"
                self._received += more
            text, self._received = self._received.split(b"\0", 1)
            if (message := json.loads(text)).get("id") == number:
                return message.get("result", {"result": {}})
