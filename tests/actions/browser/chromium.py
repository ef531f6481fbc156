"""Chromium, full screen, on pages that report their state."""

import contextlib
import json
import os
import subprocess
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from Xlib import X
from Xlib.display import Display
from Xlib.error import XError

from gazectl.common.geometry import Rect
from tests.rigs.programs.browser import FLAGS
from tests.rigs.session import wait_for


class Chromium:
    def __init__(self, size):
        self.state, self._reports = {}, 0
        browser = self

        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *arguments):
                super().__init__(*arguments, directory=Path(__file__).parent)

            def do_POST(self):
                browser.state = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                browser._reports += 1
                self.send_response(204)
                self.end_headers()

            def log_message(self, *arguments):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        flags = [*FLAGS, "--start-fullscreen", f"--user-data-dir={tempfile.mkdtemp(dir=Path.home())}"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        url = f"http://127.0.0.1:{server.server_port}/index.html"
        self._process = subprocess.Popen(["chromium", *flags, url], stdout=subprocess.DEVNULL)
        wait_for(lambda: self.state.get("size") == list(size), lambda: f"a full-screen page, not {self.state}")

    def settle(self):
        """Until the page has had time to act on the input so far."""
        wanted = self._reports + 3
        wait_for(lambda: self._reports >= wanted, "the page to report")
        return self.state

    def box(self, name):
        return Rect(*self.settle()["boxes"][name])

    def shows_menu(self):
        with contextlib.closing(Display()) as display, contextlib.suppress(XError):
            kind, menu = map(display.intern_atom, ("_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_MENU"))
            windows = display.screen().root.query_tree().children
            kinds = [w.get_full_property(kind, 0) for w in windows if w.get_attributes().map_state == X.IsViewable]
            return any(menu in found.value for found in kinds if found)
        return self.shows_menu()  # A window went while it was being asked about.

    def close(self):
        self._process.terminate()
        self._process.wait()
