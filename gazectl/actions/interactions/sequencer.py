"""What a hand would do with the mouse and the keys, spread over time where programs need that."""

from collections import deque
from typing import get_args

from gazectl.actions.action import Action, Open
from gazectl.actions.commands import AimedCommand, Command
from gazectl.actions.output import Click, Keys, Move, Press, Release, RunProgram, Scroll, Shortcut, ShortcutName, System
from gazectl.common.geometry import Pair, towards

DRAG_STEPS = 10
DRAG_STEP_S = 0.05
"""Programs tell a drag from a click by the moves in between."""
LINGER_S = 0.35
"""The pointer stays after a click, or a menu that is opening would take the move for a choice."""
PAGE_NOTCHES = 5.0
CLICKS = {
    "left_click": Click(),
    "right_click": Click("right"),
    "middle_click": Click("middle"),
    "double_click": Click(count=2),
}
_AT_ONCE: dict[str, Action] = {
    **{name: Shortcut(name) for name in get_args(ShortcutName)},
    "enter": Keys(("enter",)),
    "esc": Keys(("esc",)),
    "scroll_up": Scroll(0.0, -PAGE_NOTCHES),
    "scroll_down": Scroll(0.0, PAGE_NOTCHES),
    "scroll_left": Scroll(-PAGE_NOTCHES, 0.0),
    "scroll_right": Scroll(PAGE_NOTCHES, 0.0),
    "keyboard": System("keyboard"),
    "settings": Open("settings"),
    "calibrate": Open("wizard"),
}


def action_for(command: Command) -> Action | None:
    """For a deed that needs no place and changes nothing in the mapper."""
    return command if isinstance(command, Keys | RunProgram) else _AT_ONCE.get(command)


class ClickSequencer:
    def __init__(self, at: Pair) -> None:
        self.at = at
        self.button_held = False
        self._sent: Move | None = None
        self._plan: deque[tuple[float, Action | None]] = deque()
        """Each action, after the wait before it."""
        self._waited_s = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._plan)

    def put(self, at: Pair) -> None:
        """Something else has moved the pointer."""
        self.at, self._sent = at, _move(at)

    def move(self, to: Pair) -> list[Action]:
        unmoved, self.at = to == self.at, to
        if unmoved or _move(to) == self._sent:
            return []
        self._sent = _move(to)
        return [self._sent]

    def perform(self, command: AimedCommand, place: Pair | None, start: Pair | None) -> list[Action]:
        """Without a place, it acts wherever the pointer is."""
        if start and place and command == "drag":
            path = [towards(start, place, step / DRAG_STEPS) for step in range(1, DRAG_STEPS + 1)]
            self._plan += [(0.0, _move(start)), (DRAG_STEP_S, Press())]
            self._plan += [*((DRAG_STEP_S, _move(point)) for point in path), (2 * DRAG_STEP_S, Release())]
        elif start and place:
            self._plan += [(0.0, _move(start)), (0.0, Click()), (0.1, _move(place)), (0.0, Click(shift=True))]
        else:
            self._plan += [*([(0.0, _move(place))] if place else []), (0.0, CLICKS[command])]
        self._plan.append((LINGER_S, None))
        self._waited_s = 0.0
        return self.update(0.0)

    def update(self, dt: float) -> list[Action]:
        actions: list[Action] = []
        self._waited_s += dt
        while self._plan and self._plan[0][0] <= self._waited_s:
            wait_s, action = self._plan.popleft()
            self._waited_s -= wait_s
            if isinstance(action, Move):
                self.put((action.x, action.y))
            elif isinstance(action, Press | Release):
                self.button_held, self._waited_s = isinstance(action, Press), 0.0
            if action:
                actions.append(action)
        return actions

    def let_go(self) -> list[Action]:
        self._plan.clear()
        held, self.button_held = self.button_held, False
        return [Release()] if held else []


def _move(to: Pair) -> Move:
    return Move(round(to[0]), round(to[1]))
