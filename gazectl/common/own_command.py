"""How gazectl starts another process of itself."""

import locale
import subprocess
import sys

from gazectl.common.i18n import _


def own_command(*arguments: str) -> list[str]:
    # -P: a folder named gazectl in the current directory must not be taken for the package.
    return [sys.executable, *([] if getattr(sys, "frozen", False) else ["-P", "-m", "gazectl"]), *arguments]


def run_own(*arguments: str, within_s: float, if_silent: str) -> bytes:
    """What it prints. Raises TimeoutExpired, or OSError with the cause that it gives, or else with `if_silent`."""
    done = subprocess.run(
        own_command(*arguments),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=within_s,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    if done.returncode:
        last_line = "".join(printed_text(done.stderr).splitlines()[-1:])
        raise OSError(last_line.removeprefix(_("Error: {message}", message="")) or if_silent)
    return done.stdout


def printed_text(printed: bytes) -> str:
    return printed.decode(locale.getpreferredencoding(False), errors="replace").replace("\r\n", "\n").strip()
