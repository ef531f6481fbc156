"""What each command does. A new command, board or interaction is registered in one of the tables here."""

from collections.abc import Callable
from typing import get_args

from gazectl.actions.action import Action, OpenWizard
from gazectl.actions.commands import KeyCommand, Mode, is_aimed, is_mode
from gazectl.actions.interaction import Cancel, Do, Interaction, Outcome, Push
from gazectl.actions.interactions.boards import palette
from gazectl.actions.interactions.boards.board import Maker
from gazectl.actions.interactions.boards.chooser import Chooser
from gazectl.actions.interactions.dots import Dots, proof_of_waking
from gazectl.actions.interactions.modes import PointMode, ReadMode, WatchMode
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.pointing.selection import Selection
from gazectl.actions.interactions.scanning.menu import menu
from gazectl.actions.interactions.scanning.modes import ScanPointMode, ScanReadMode
from gazectl.actions.interactions.scanning.selection import ScanSelection
from gazectl.actions.interactions.touch_up import DOTS, dots_for
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.interactions.writing.calling import Calling
from gazectl.actions.interactions.writing.keyboard import Keyboard
from gazectl.actions.interactions.writing.talk import Talk
from gazectl.actions.output import (
    ChangeWindow,
    Keys,
    Media,
    MediaRequest,
    Scroll,
    Shortcut,
    ShortcutName,
    Sound,
    WindowRequest,
)

PAGE_NOTCHES = 5.0

ACTIONS: dict[str, Action] = {
    **{name: Shortcut(name) for name in get_args(ShortcutName)},
    **{name: Keys((name.removeprefix("arrow_"),)) for name in get_args(KeyCommand)},
    **{name: Media(name) for name in get_args(MediaRequest)},
    **{name: ChangeWindow(name) for name in get_args(WindowRequest)},
    "scroll_up": Scroll(0.0, -PAGE_NOTCHES),
    "scroll_down": Scroll(0.0, PAGE_NOTCHES),
    "scroll_left": Scroll(-PAGE_NOTCHES, 0.0),
    "scroll_right": Scroll(PAGE_NOTCHES, 0.0),
    "calibrate": OpenWizard(),
}
"""Commands that are one action."""
BOARDS: dict[str, Maker] = {**palette.COMMAND_BOARDS, "ask_trial": palette.trial}
"""Commands that open a board."""
INTERACTIONS: dict[str, Callable[[Workspace], Interaction | None]] = {
    "touch_up": lambda workspace: Dots(workspace, DOTS) if workspace.context.has_gaze else None,
    "offer_touch_up": lambda workspace: Dots(workspace, dots_for(workspace.accuracy)),
    "keyboard": Keyboard,
    "talk": Talk,
    "show_call": Calling,
    "prove_awake": proof_of_waking,
}
"""Commands that put an interaction in the place of whatever is under way. None means that it cannot be had."""


class Dispatcher:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._aimer = workspace, Aimer(workspace)
        point = PointMode(workspace, self._aimer)
        self._modes: dict[Mode, Interaction] = {
            "point": point,
            "type": point,
            "read": ReadMode(workspace, self._aimer),
            "watch": WatchMode(workspace),
        }
        scanning = ScanPointMode(workspace)
        self._scan_modes = self._modes | {"point": scanning, "type": scanning, "read": ScanReadMode(workspace)}

    def mode(self) -> Interaction:
        return (self._scan_modes if self._workspace.scans_screen else self._modes)[self._workspace.mode]

    def outcome_of(self, order: Do) -> Outcome:
        workspace, command = self._workspace, order.command
        if not isinstance(command, str):
            return [command, Sound("click")]
        if action := ACTIONS.get(command):
            moves = workspace.park_on_page() if isinstance(action, Scroll) else []
            return [*moves, action, Sound("click")]
        if command == "palette" and workspace.scans_screen:
            return [Cancel(), Push(Chooser(workspace, menu))]
        if command in BOARDS:
            return [Cancel(), Push(Chooser(workspace, BOARDS[command]))]
        if command in INTERACTIONS:
            interaction = INTERACTIONS[command](workspace)
            return [Cancel(), Push(interaction)] if interaction else [Sound("cancel")]
        if is_mode(command):
            return [*self.set_mode(command), Sound("step")]
        if is_aimed(command):
            if not order.trigger:
                self._leave_for_pointing()
            if workspace.scans_screen:
                return [Push(ScanSelection(workspace, command))]
            return [Push(Selection(workspace, self._aimer, command, order.trigger))]
        return self._next_screen() if command == "next_screen" else []

    def set_mode(self, mode: Mode) -> Outcome:
        self.mode().cancel()
        self._workspace.set_mode(mode)
        return [Cancel("change")]

    def _leave_for_pointing(self) -> None:
        if self._workspace.mode not in ("point", "type"):
            self._workspace.set_mode("point")

    def _next_screen(self) -> Outcome:
        workspace, context, screens = self._workspace, self._workspace.context, self._workspace.context.screens
        workspace.set_mode("point")
        workspace.cursor.unpark()
        if context.pointing in ("head", "joystick") or not context.has_gaze:
            return [*workspace.cursor.move(screens.after(screens.at(workspace.cursor.at)).rect.centre), Sound("step")]
        here, other = workspace.faced_screen, screens.after(workspace.visited or screens.primary)
        workspace.visited = screens.after(here) if other == here else other
        return [Push(Selection(workspace, self._aimer, "left_click", survey=workspace.visited))]
