"""Real programs with controls, for the `accessible` rig. Each tells which of its controls was used."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.rigs.session import SYSTEM_PYTHON, require, wait_for

# Where GTK's bindings are installed.


def processor_s(pid):
    return sum(map(int, _stat(pid)[11:13])) / os.sysconf("SC_CLK_TCK")


def _stat(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def wait_until_idle(pid):
    """Returns `processor_s`."""

    def is_idle():
        before_s = processor_s(pid)
        time.sleep(0.3)
        return _stat(pid)[0] == "S" and processor_s(pid) - before_s < 0.015

    wait_for(is_idle, "the program to come to rest")
    return processor_s(pid)


class Form:
    """A window with the same controls in each toolkit: "gtk3", "gtk4" or "qt".

    `used` lists the names of those that were clicked: save, off (disabled), agree, name and secret (fields), the File
    menu's open and quit, the drop-down's red, green and blue, and row0 to row29, most of which are scrolled away.
    Asked for the place of "dialog", GTK 3 opens a modal one with the button yes.
    """

    def __init__(self, session, toolkit, env=None):
        self.used = []
        script = Path(__file__).with_name("qt_form.py" if toolkit == "qt" else "gtk_form.py")
        python = (sys.executable, "-P") if toolkit == "qt" else (SYSTEM_PYTHON, "-I")
        require(python[0])
        self._places = None
        self.process = session.start(*python, script, toolkit, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        threading.Thread(target=self._read, daemon=True).start()
        wait_for(lambda: "shown" in self.used, session.log)
        self.used.clear()

    def place(self, name):
        """The middle of a control in device pixels, as the toolkit itself has it."""
        self._places = None
        self.process.stdin.write(name.encode() + b"\n")
        self.process.stdin.flush()
        return wait_for(lambda: self._places, f"the place of {name}")

    def clear_field(self):
        """Empties the name field, and gives it the focus."""
        self.place("focus")

    def text(self, of="text"):
        """What is in the name field or, in Qt, on the "clipboard"."""
        return "".join(chr(int(code)) for code in self.place(of)[:-1])

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                word, *numbers = line.decode().split()
                if numbers:
                    self._places = tuple(map(float, numbers))
                else:
                    self.used.append(word)
