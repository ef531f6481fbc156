"""A desktop with the real daemon on it, and the simulated user before it, whose gaze arrives as a stream."""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from gazectl.actions.config.abilities import Abilities
from gazectl.daemon import control
from gazectl.simulation.live import LiveUser, streamed_body
from gazectl.simulation.webcam import Webcam
from tests.daemon.running import Daemon, write_settings
from tests.rigs.x11 import X11

SIZE = (1920, 1080)
PACKAGES = {
    "firefox-esr": "firefox-esr",
    "/usr/lib/libreoffice/program/swriter": "libreoffice-writer libreoffice-gtk3",
    "/usr/lib/libreoffice/program/scalc": "libreoffice-calc libreoffice-gtk3",
    "thunar": "thunar adwaita-icon-theme",
    "/usr/games/sol": "aisleriot",
}
"""Debian's, where a program's own name is not enough."""


@dataclass
class Rig:
    x11: X11
    daemon: Daemon
    user: LiveUser

    @contextlib.contextmanager
    def in_control(self) -> Iterator[None]:
        """Otherwise gazectl is paused, so that no dwell comes while the next try is made ready."""
        control.ask("resume")
        self.user.look_at((SIZE[0] / 2, SIZE[1] / 2), 0.5)
        try:
            yield
            self.user.wait(0.6)
        finally:
            control.ask("pause")


def require(*programs: str) -> None:
    if missing := [PACKAGES.get(program, program) for program in programs if not shutil.which(program)]:
        sys.exit(f"This needs: apt-get install {' '.join(missing)}")


@contextlib.contextmanager
def rig(
    error: float = 0.04, dwells: bool = False, seed: int = 0, settings: str = "", env=None, prepare=None
) -> Iterator[Rig]:
    """`error` is the gaze's median miss, as a share of the diagonal. This process joins the desktop meanwhile.

    `prepare` is given gazectl's home before it starts.
    """
    abilities, (reading, writing) = Abilities(can_hold_blink=not dwells, gaze_error=error), os.pipe()
    with contextlib.ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(mock.patch.dict(os.environ, GAZECTL_HOME=str(home)))
        stream = stack.enter_context(os.fdopen(writing, "wb"))
        x11 = stack.enter_context(X11(SIZE, tray=False, accessible=True, compositor=True))
        os.environ.update(x11.variables)
        write_settings(settings)
        if prepare:
            prepare(home)
        body = stack.enter_context(streamed_body(stream, abilities, Webcam(error, seed=seed)))
        daemon = Daemon(x11, "--source", "-", user=body, stdin=reading, env=env)
        os.close(reading)
        daemon.take_control()
        x11.wait_for_accessibility()
        yield Rig(x11, daemon, daemon.seated(abilities, seed=seed))
