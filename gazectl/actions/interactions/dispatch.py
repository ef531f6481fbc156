"""What each command does, where that is more than its declaration says."""

from functools import partial

from gazectl.actions.config.commands import COMMANDS, Mode, is_aimed, is_mode
from gazectl.actions.interaction import Cancel, Do, Interaction, Outcome, Push
from gazectl.actions.interactions.boards.board import board_for
from gazectl.actions.interactions.boards.chooser import Chooser
from gazectl.actions.interactions.boards.held_keys import rim_keys
from gazectl.actions.interactions.boards.palette import trial
from gazectl.actions.interactions.dots import DotsMemory, follow_dots, proof_of_waking
from gazectl.actions.interactions.modes import PointMode, ReadMode, WatchMode
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.pointing.clicking import Placed, click
from gazectl.actions.interactions.pointing.selection import select
from gazectl.actions.interactions.pointing.wish import Wish
from gazectl.actions.interactions.scanning.menu import menu
from gazectl.actions.interactions.scanning.modes import ScanPointMode, ScanReadMode
from gazectl.actions.interactions.scanning.selection import select_by_scan
from gazectl.actions.interactions.scrolling.page_turn import PageTurn
from gazectl.actions.interactions.situation import ModeSwitch, Situation
from gazectl.actions.interactions.talking.calling import Calling
from gazectl.actions.interactions.talking.talk import Talk
from gazectl.actions.interactions.touch_up import DOTS, dots_for
from gazectl.actions.interactions.writing.keyboard import Keyboard
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.messages.action import OpenWizard
from gazectl.actions.messages.output import Scroll, Sound
from gazectl.actions.messages.queries import Control
from gazectl.common.geometry import direction_of
from gazectl.common.screens import Screen


class Dispatcher:
    def __init__(
        self, situation: Situation, modes: ModeSwitch, aimer: Aimer, memory: WritingMemory, dots: DotsMemory
    ) -> None:
        self._situation, self._switch, self._aimer, self._memory, self._dots = situation, modes, aimer, memory, dots
        point, scanning = PointMode(situation, aimer), ScanPointMode(situation)
        self._modes: dict[Mode, Interaction] = {
            "point": point,
            "type": point,
            "read": ReadMode(situation, aimer),
            "watch": WatchMode(situation),
        }
        self._scan_modes = self._modes | {"point": scanning, "type": scanning, "read": ScanReadMode(situation)}
        self._visited: Screen | None = None
        """The monitor that "next screen" last showed."""

    def mode(self) -> Interaction:
        return (self._scan_modes if self._situation.scans_screen else self._modes)[self._situation.mode]

    def outcome_of(self, order: Do) -> Outcome:
        situation, command = self._situation, order.command
        if isinstance(command, Control):
            return [Push(click(self._aimer, "left_click", Placed(command.point, command)))]
        if not isinstance(command, str):
            return [command, Sound("click")]
        if (kind := COMMANDS.get(command)) and isinstance(kind.action, Scroll):
            return [Sound("click"), Push(PageTurn(situation, direction_of((kind.action.dx, kind.action.dy))))]
        if kind and kind.action:
            return [kind.action, Sound("click")]
        if interaction := self._interaction(command):
            return [Cancel("knock" if command == "prove_awake" else "command"), Push(interaction)]
        if is_mode(command):
            return [*self.set_mode(command), Sound("step")]
        if is_aimed(command):
            if not order.trigger and situation.mode not in ("point", "type"):
                self._switch.set("point")
            if situation.scans_screen:
                return [Push(select_by_scan(self._aimer, command))]
            if command == "left_click" and not order.trigger:
                self._aimer.kept = None  # The palette's Click is always a way to turn it off.
            return [Push(select(Wish(self._aimer, command), order.trigger))]
        if command == "calibrate":
            return [OpenWizard(), Sound("click")]
        return self._next_screen() if command == "next_screen" else [Sound("cancel")]

    def set_mode(self, mode: Mode) -> Outcome:
        self.mode().cancel()
        self._switch.set(mode)
        return [Cancel("change")]

    def _interaction(self, command: str) -> Interaction | None:
        """One that takes the place of whatever is under way."""
        situation = self._situation
        match command:
            case "palette" if situation.scans_screen:
                return Chooser(situation, partial(menu, situation))
            case "ask_trial":
                return Chooser(situation, trial)
            case "touch_up" if situation.context.has_gaze:
                return follow_dots(situation, self._dots, DOTS)
            case "offer_touch_up":
                return follow_dots(situation, self._dots, dots_for(situation.accuracy))
            case "prove_awake":
                return proof_of_waking(situation, self._dots)
            case "keyboard":
                return Keyboard(situation, self._memory)
            case "hold_keys" if not situation.scans:
                return rim_keys(situation)
            case "talk" | "wake_talk":
                return Talk(situation, self._memory, is_woken=command == "wake_talk")
            case "show_call":
                return Calling(situation, self._memory)
        kind = COMMANDS.get(command)
        return Chooser(situation, partial(board_for, kind, situation)) if kind and (kind.board or kind.tiles) else None

    def _next_screen(self) -> Outcome:
        situation, context, cursor = self._situation, self._situation.context, self._aimer.cursor
        screens = context.screens
        self._switch.set("point")
        cursor.unpark()
        if context.pointing in ("head", "joystick") or not context.has_gaze:
            return [*cursor.move(screens.after(screens.at(cursor.at)).rect.centre), Sound("step")]
        last = self._visited if self._visited and self._visited in screens.all else screens.primary
        here, other = situation.faced_monitor, screens.after(last)
        self._visited = screens.after(here) if other == here else other
        return [Push(select(Wish(self._aimer, "left_click"), other=self._visited))]
