"""The tray's menu, described once for both trays."""

from dataclasses import dataclass
from typing import get_args

from gazectl.actions.config.commands import Mode
from gazectl.common.i18n import _
from gazectl.ui.status import MODES, Status


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    command: str = ""
    argument: str = ""
    checked: bool | None = None
    """None for an item that is not one of a choice."""
    children: tuple["Item", ...] = ()

    @property
    def enabled(self) -> bool:
        return bool(self.command or self.children)


SEPARATOR = Item("")


def pause_or_resume(status: Status) -> Item:
    return Item(_("Resume"), "resume") if status.control == "paused" else Item(_("Pause"), "pause")


def modes(status: Status) -> tuple[Item, ...]:
    return tuple(Item(_(MODES[mode]), "mode", mode, mode == status.mode) for mode in get_args(Mode))


def menu(status: Status) -> tuple[Item, ...]:
    """It holds nothing that changes from moment to moment, since a change closes an open menu."""
    profiles = tuple(Item(name, "use-profile", name, name == status.profile) for name in status.profiles)
    return (
        pause_or_resume(status),
        Item(_("Mode"), children=() if status.watch_only else modes(status)),
        SEPARATOR,
        Item(_("Touch up"), "touch-up" if status.profile and not status.watch_only else ""),
        Item(_("Calibrate"), "calibrate"),
        Item(_("Profile"), children=(*profiles, Item(_("Manage…"), "show", "profiles"))),
        Item(_("The card…"), "show", "card"),
        Item(_("Phrases…"), "show", "phrases"),
        Item(_("Words and details…"), "show", "words"),
        Item(_("Settings…"), "show", "settings"),
        Item(_("State and set-up…"), "show", "carer"),
        SEPARATOR,
        Item(_("Quit"), "quit"),
    )
