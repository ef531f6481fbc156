"""What a carer must have set up on macOS."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gazectl.common.i18n import N_, _
from gazectl.desktop.doctor import check
from gazectl.desktop.doctor.check import Check, Mend, found
from gazectl.desktop.macos import capture, input, power
from gazectl.desktop.system import programs

NEEDS_A_HAND = N_("FileVault's password, the login and lock screens, and every privacy prompt")
BUNDLE_ID = "org.gazectl.gazectl"


def checks(state_dir: Path) -> list[Check]:
    user = programs.ask(["/usr/bin/defaults", "read", "/Library/Preferences/com.apple.loginwindow", "autoLoginUser"])
    return [
        found(
            N_("input route"),
            input.is_trusted(),
            "macOS",
            _("not permitted"),
            _(input.HOW_TO_ALLOW),
            _anew("Accessibility", partial(input.is_trusted, ask=True)),
        ),
        found(
            N_("screen capture"),
            capture.is_allowed(),
            _("permitted"),
            _("not permitted, so clicks are nudged instead of zoomed"),
            _("add gazectl in System Settings > Privacy & Security > Screen Recording"),
            _anew("ScreenCapture", capture.ask_to_be_allowed),
        ),
        check.automatic_login(
            bool(user),
            _("choose the user in System Settings > Users & Groups; FileVault must be off"),
            check.in_system_settings(partial(_open_pane, "Users-Groups-Settings.extension")),
        ),
        check.no_password_on_waking(
            power.wakes_unlocked(),
            _("in System Settings > Lock Screen, require it Never"),
            check.in_system_settings(partial(_open_pane, "Lock-Screen-Settings.extension")),
        ),
    ]


def _anew(permission: str, request: Callable[[], object]) -> Mend:
    """An unsigned program's entry belongs to one build. After an upgrade it shows as on, and must first be removed."""

    def ask() -> None:
        if getattr(sys, "frozen", False):
            programs.ask(["/usr/bin/tccutil", "reset", permission, BUNDLE_ID])
        request()  # Which lists this build.
        _open_pane(f"preference.security?Privacy_{permission}")

    return check.in_system_settings(ask)


def _open_pane(name: str) -> None:
    programs.run(["/usr/bin/open", f"x-apple.systempreferences:com.apple.{name}"])
