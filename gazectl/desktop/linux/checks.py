"""What a carer must have set up on Linux."""

import contextlib
import re
import shutil
from functools import partial
from pathlib import Path

from gazectl.common.i18n import N_, _
from gazectl.desktop.doctor import check
from gazectl.desktop.doctor.check import Check, Mend, found
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.linux import input, sound, tree, x11
from gazectl.desktop.linux.bus import DBUS, Bus, call_once
from gazectl.desktop.linux.portal import capture, grant
from gazectl.desktop.linux.portal.input import PortalInput
from gazectl.desktop.linux.session import is_desktop, is_wayland, is_wlroots
from gazectl.desktop.linux.wlroots.input import WlrootsInput
from gazectl.desktop.linux.x11.input import X11Input
from gazectl.desktop.system import programs

NEEDS_A_HAND = N_("a disk password, the login and lock screens, and the first consent on GNOME or KDE under Wayland")

ETC = Path("/etc")
# For each login manager: its files, and the line that turns automatic login on.
AUTOMATIC_LOGIN = {
    "gdm*/*.conf": r"AutomaticLoginEnable\s*=\s*true",
    "lightdm/**/*.conf": r"autologin-user\s*=[ \t]*\S",
    "sddm.conf": r"User\s*=[ \t]*\S",
    "sddm.conf.d/*.conf": r"User\s*=[ \t]*\S",
}
LOGIN_SETTINGS = {"GNOME": ["gnome-control-center", "user-accounts"], "KDE": ["systemsettings", "kcm_sddm"]}
LOCK_SETTINGS = {"GNOME": ["gnome-control-center", "privacy"], "KDE": ["systemsettings", "kcm_screenlocker"]}


def checks(state_dir: Path) -> list[Check]:
    return [
        *_display(state_dir),
        found(
            N_("sound"),
            any(map(shutil.which, sound.PLAYERS)),
            _("a player is installed"),
            _("no player, so shut eyes get no cue"),
            _(sound.HOW_TO_INSTALL),
        ),
        check.automatic_login(
            _logs_in_by_itself(), _("turn on automatic login in the settings for users"), _opening(LOGIN_SETTINGS)
        ),
        check.no_password_on_waking(
            _wakes_unlocked(), _("turn off the screen lock, also after suspend"), _opening(LOCK_SETTINGS)
        ),
    ]


def _opening(by_desktop: dict[str, list[str]]) -> Mend | None:
    argv = next((argv for name, argv in by_desktop.items() if is_desktop(name) and shutil.which(argv[0])), None)
    return check.in_system_settings(partial(programs.start, argv)) if argv else None


def _display(state_dir: Path) -> list[Check]:
    try:
        input.qt_arguments()
        return [*_input(state_dir), _tray(), _controls()]
    except DesktopError as error:
        cause, remedy = str(error).rpartition(": ")[::2]
        return [Check(N_("input route"), False, cause, remedy)]


def _input(state_dir: Path) -> list[Check]:
    if is_wlroots() or not is_wayland():
        return [Check(N_("input route"), True, WlrootsInput.route if is_wayland() else X11Input.route)]
    with Bus() as bus:
        version = grant.version(bus)
    if not version:
        raise DesktopError(_(grant.NO_PORTAL))
    if version < 2:
        detail, remedy = _("this desktop asks again at every start"), _("use GNOME 45 or later, or log in with X11")
    else:
        detail, remedy = (
            _("not given yet"),
            _("start gazectl, allow remote interaction, and let the dialog remember it"),
        )
    saved = version >= 2 and bool(grant.saved_token(state_dir))
    nudged = _("missing, so clicks are nudged instead of zoomed")
    return [
        Check(N_("input route"), True, PortalInput.route),
        found(N_("saved permission"), saved, _("saved"), detail, remedy),
        found(N_("screen capture"), capture.is_installed(), _("through GStreamer"), nudged, _(capture.HOW_TO_INSTALL)),
    ]


def _controls() -> Check:
    try:
        silent = tree.silent_browsers()
    except OSError:
        return Check(N_("controls"), None, _("no accessibility bus, so every click zooms"), _("install at-spi2-core"))
    names = _(" and ").join(silent)
    remedy = _("with gazectl running, close {names} and start it again", names=names)
    return found(
        N_("controls"),
        not silent,
        _("programs can be asked"),
        _("{names} shows none, so its clicks zoom", names=names),
        remedy,
    )


def _tray() -> Check:
    with contextlib.closing(x11.connect()) as display:
        present = bool(display.get_selection_owner(display.intern_atom("_NET_SYSTEM_TRAY_S0")))
    with contextlib.suppress(DesktopError):
        present |= call_once("SESSION", DBUS, "NameHasOwner", "s", "org.kde.StatusNotifierWatcher")[0]
    if present:
        return Check(N_("tray"), True, _("present"))
    return Check(N_("tray"), None, _("this desktop has none"), _("start gazectl a second time for its window"))


def _logs_in_by_itself() -> bool | None:
    answers = []
    for pattern, line in AUTOMATIC_LOGIN.items():
        for file in ETC.glob(pattern):
            try:
                text = file.read_text(errors="replace")
            except OSError:
                continue
            answers.append(bool(re.search(rf"^\s*{line}", text, re.MULTILINE | re.IGNORECASE)))
    return any(answers) if answers else None


def _wakes_unlocked() -> bool | None:
    answers: list[str | None] = [None]
    if is_desktop("GNOME"):
        answers = [programs.ask(["gsettings", "get", "org.gnome.desktop.screensaver", "lock-enabled"])]
    elif is_desktop("KDE"):
        read = [shutil.which("kreadconfig6") or "kreadconfig5", "--file", "kscreenlockerrc", "--group", "Daemon"]
        answers = [programs.ask([*read, "--key", key, "--default", "true"]) for key in ("Autolock", "LockOnResume")]
    return None if None in answers else all(str(answer).endswith("false") for answer in answers)
