"""One line of `gazectl doctor`."""

from collections.abc import Callable
from dataclasses import dataclass

from gazectl.common.i18n import N_, _


@dataclass(frozen=True, slots=True)
class Mend:
    """What a button in the carer's window does, in place of the remedy."""

    label: str
    """In English."""
    act: Callable[[], object]
    needs_a_hand: bool = False
    """It leads to the system's own settings, whose prompts would lock the user out. The remedy says the rest."""


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    """In English, as `gazectl doctor --json` gives it. The rest is in the user's language."""
    ok: bool | None
    """None when only a person can tell."""
    detail: str
    remedy: str = ""
    mend: Mend | None = None


def found(name: str, ok: bool | None, if_so: str, if_not: str, remedy: str, mend: Mend | None = None) -> Check:
    if ok:
        return Check(name, True, if_so)
    return Check(name, ok, _("gazectl cannot tell") if ok is None else if_not, remedy, mend)


def in_system_settings(opens: Callable[[], object]) -> Mend:
    return Mend(N_("Open that setting…"), opens, needs_a_hand=True)


def automatic_login(on: bool | None, remedy: str, mend: Mend | None = None) -> Check:
    return found(N_("automatic login"), on, _("on"), _("off, so every restart needs a hand"), remedy, mend)


def no_password_on_waking(none: bool | None, remedy: str, mend: Mend | None = None) -> Check:
    return found(
        N_("password on waking"), none, _("none"), _("asked for, and the user could not type it"), remedy, mend
    )
