"""Work the pointer and keys for the user, and remember what is held so that it can be let go."""

import contextlib
import math
from collections.abc import Iterator

from gazectl.actions.output import Button, Click, InputAction, Keys, Move, Press, Release, Scroll, Shortcut, TypeText
from gazectl.common.screens import Screens
from gazectl.desktop.input import Input
from gazectl.desktop.real_mouse import Pixel, RealMouse
from gazectl.desktop.shortcuts import Shortcuts


class InputInjector:
    def __init__(self, route: Input, shortcuts: Shortcuts) -> None:
        self.route = route
        self._shortcuts = shortcuts
        self._real_mouse = RealMouse()
        self._held: set[Button] = set()
        self._target: Pixel | None = None
        self._reached = True
        self._unsent_steps = [0.0, 0.0]

    def perform(self, action: InputAction, screens: Screens) -> None:
        match action:
            case Move(x, y):
                # A pointer that cannot be seen may be in a carer's hand: leave it until the target changes.
                if self.route.sees_mouse or (x, y) != self._target or not self._reached:
                    self._move((x, y), screens)
            case Press(button):
                self._be_on_target(screens)
                self._held.add(button)
                self.route.button(button, True)
            case Release(button):
                self._release(button)
            case Click(button, count, shift):
                self._be_on_target(screens)
                with self._holding(("shift",) if shift else ()):
                    self.route.click(button, count)
            case Scroll(dx, dy):
                steps = self._whole_steps(0, dx), self._whole_steps(1, dy)
                if any(steps):
                    self.route.scroll(*steps)
            case Keys(keys):
                self._tap(keys)
            case Shortcut(name):
                self._tap(self._shortcuts[name])
            case TypeText(text):
                for character in text:
                    self._tap(({"\n": "enter", "\t": "tab"}.get(character, character),))

    def release_all(self) -> None:
        self._unsent_steps = [0.0, 0.0]
        for button in sorted(self._held):
            self._release(button)

    def pointer(self) -> Pixel | None:
        return self.route.position() if self.route.sees_mouse else self._target

    def real_mouse(self) -> Pixel | None:
        place = self.route.position()
        return place if place and self._real_mouse.moved_to(place) else None

    def _move(self, target: Pixel, screens: Screens) -> None:
        self._target, self._reached = target, False
        self.route.move(*target, screens)
        self._reached = True
        # Read back, because the system may stop the pointer short, at an edge or inside a grab.
        self._real_mouse.sent(target)
        if (place := self.route.position()) and place != target:
            self._real_mouse.sent(place)

    def _be_on_target(self, screens: Screens) -> None:
        """So that a refused move, or an unseen mouse, cannot put a click where the user did not look."""
        if self._target and not (self._reached and self.route.sees_mouse):
            self._move(self._target, screens)

    def _release(self, button: Button) -> None:
        # On Windows a release without its press opens the context menu.
        if button in self._held:
            self.route.button(button, False)
            self._held.remove(button)

    def _whole_steps(self, axis: int, notches: float) -> int:
        if notches * self._unsent_steps[axis] < 0:
            self._unsent_steps[axis] = 0.0
        self._unsent_steps[axis] += notches * self.route.steps_per_notch
        steps = math.trunc(round(self._unsent_steps[axis], 9))
        self._unsent_steps[axis] -= steps
        return steps

    def _tap(self, keys: tuple[str, ...]) -> None:
        with self._holding(keys):
            pass

    @contextlib.contextmanager
    def _holding(self, keys: tuple[str, ...]) -> Iterator[None]:
        with contextlib.ExitStack() as pressed:
            for key in keys:
                self.route.key(key, True)
                pressed.callback(self.route.key, key, False)
            yield
