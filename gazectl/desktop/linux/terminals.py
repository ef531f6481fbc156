"""What a terminal does not tell through the tree, from the processes that run in it."""

import contextlib
import os
import sys
from pathlib import Path

from gazectl.text.fields import FieldKind

MOST_CHILDREN = 50


def terminal_kind(pid: int) -> FieldKind | None:
    """None unless this process runs a terminal. A prompt that reads a line without echoing it wants a password."""
    inherited, ttys = _tty(str(pid)), set()
    with contextlib.suppress(OSError):
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[:MOST_CHILDREN]
        ttys = {tty for child in children if (tty := _tty(child)) and tty != inherited}
    return "password" if any(map(_hides_lines, ttys)) else "terminal" if ttys else None


def _tty(pid: str) -> str | None:
    with contextlib.suppress(OSError):
        if (name := str(Path(f"/proc/{pid}/fd/0").readlink())).startswith("/dev/pts/"):
            return name
    return None


def _hides_lines(tty: str) -> bool:
    if sys.platform != "win32":
        import termios

        flags = os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK
        with contextlib.suppress(OSError, termios.error), os.fdopen(os.open(tty, flags), "rb", 0) as file:
            return bool(termios.tcgetattr(file)[3] & (termios.ECHO | termios.ICANON) == termios.ICANON)
    return False
