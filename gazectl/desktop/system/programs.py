"""Start other programs: never through a shell, and with the environment that gazectl itself was given."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence

from gazectl.common.i18n import _
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.system import libraries

# Long enough for any of the system's own tools; a user's command has no limit.
TOOL_TIMEOUT_S = 20


@libraries.without_the_bundles()
def start(
    argv: Sequence[str],
    stdin: int = subprocess.DEVNULL,
    folder: str | None = None,
    stdout: int = subprocess.DEVNULL,
    variables: Mapping[str, str] = {},
) -> subprocess.Popen[bytes]:
    """The program outlives gazectl, and shares no console with it."""
    try:
        return subprocess.Popen(
            argv,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env={**environment(), **variables},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise DesktopError(
            _("{program} could not be started ({cause}): check its name, or install it", program=argv[0], cause=cause)
        ) from error


def run(argv: Sequence[str], timeout_s: float | None = TOOL_TIMEOUT_S) -> None:
    """Wait for a program, and raise DesktopError unless it succeeds."""
    process = start(argv)
    try:
        status = process.wait(timeout_s)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
        raise DesktopError(
            _("{program} did not finish in {timeout_s} s: try it in a terminal", program=argv[0], timeout_s=timeout_s)
        ) from None
    if status:
        raise DesktopError(
            _("{program} failed with status {status}: try it in a terminal", program=argv[0], status=status)
        )


def ask(argv: Sequence[str]) -> str | None:
    """What a program prints on either stream, or None if it is missing or fails."""
    try:
        return subprocess.check_output(
            argv, stderr=subprocess.STDOUT, text=True, errors="replace", env=environment(), timeout=TOOL_TIMEOUT_S
        ).strip()
    except (OSError, subprocess.SubprocessError):
        return None


def environment() -> dict[str, str]:
    variables = dict(os.environ)
    if getattr(sys, "frozen", False):
        # The bundle points these at its own libraries, which would break the system's programs.
        for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            variables.pop(name, None)
        if original := variables.pop("LD_LIBRARY_PATH_ORIG", None):
            variables["LD_LIBRARY_PATH"] = original
    return variables
