"""Work the pointer and keys at a hand's pace, and remember what is held so that it can be let go."""

import contextlib
import math
import re
import time
import unicodedata
from collections.abc import Callable, Iterator

from gazectl.actions.messages.output import (
    Button,
    Click,
    FieldHandle,
    HoldKeys,
    InputAction,
    Keys,
    Move,
    Press,
    Release,
    Scroll,
    Shortcut,
    TypeText,
)
from gazectl.common.i18n import N_, _
from gazectl.common.screens import Screens
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.inputs.held import HeldKeys
from gazectl.desktop.inputs.real_mouse import Pixel, RealMouse
from gazectl.desktop.inputs.route import Input
from gazectl.desktop.inputs.shortcuts import Shortcuts

# A program that looks thirty times a second sees each press and each gap, and none starts to repeat a key.
HOLD_S, GAP_S = 0.07, 0.04
# Text is read from events, so it need only not come faster than a remote desktop or an input method takes it.
TYPING_S = 0.006
KEYS_IN_TEXT = {"\r\n": "enter", "\r": "enter", "\n": "enter", "\t": "tab"}
LEFT_OUT = N_("Some characters cannot be typed on this desktop, and were left out: use a keyboard layout that has them")


class TextUnwantedError(Exception):
    """The rest of a text is no longer wanted."""


class InputInjector:
    def __init__(
        self,
        route: Input,
        shortcuts: Shortcuts,
        wait: Callable[[float], object] = time.sleep,
        has_focus: Callable[[FieldHandle], bool] = lambda field: True,
        window: Callable[[], str] = str,
    ) -> None:
        self.route = route
        self.abandoned = False
        self.held_keys = HeldKeys(route, window)
        self._shortcuts, self._wait, self._has_focus = shortcuts, wait, has_focus
        self._real_mouse = RealMouse()
        self._held: set[Button] = set()
        self._target: Pixel | None = None
        self._reached = True
        self._unsent_steps = [0.0, 0.0]

    def perform(self, action: InputAction, screens: Screens) -> None:
        if isinstance(action, Keys | Shortcut | TypeText):
            self.held_keys.hold(())
        match action:
            case HoldKeys(keys):
                self.held_keys.hold(keys)
            case Move(x, y):
                # A pointer that cannot be seen may be in a carer's hand: leave it until the target changes.
                if self.route.sees_mouse or (x, y) != self._target or not self._reached:
                    self._move((x, y), screens)
            case Press(button):
                self._be_on_target(screens)
                self._held.add(button)
                self.route.button(button, True)
                self._wait(HOLD_S)
            case Release(button) if button in self._held:
                self._wait(GAP_S)  # What is dragged must have heard of the last move.
                self._release(button)
                self._wait(GAP_S)
            case Click(button, count, shift, ctrl):
                self._be_on_target(screens)
                with self._holding(("shift",) * shift + (self._shortcuts["copy"][:1] if ctrl else ())):
                    self._click(button, count, lead_s=GAP_S if shift or ctrl else 0)
            case Scroll(dx, dy):
                steps = self._whole_steps(0, dx), self._whole_steps(1, dy)
                if any(steps):
                    self.route.scroll(*steps)
            case Keys(field=field) | Shortcut(field=field) if not self._reaches(field):
                pass
            case Keys(keys, field):
                self._tap(keys, is_text=bool(field and field[1]))
            case Shortcut(name):
                self._tap(self._shortcuts[name])
            case TypeText(text, field):
                self._type(text, field)

    def release_all(self) -> None:
        self._unsent_steps = [0.0, 0.0]
        self.held_keys.hold(())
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

    def _click(self, button: Button, count: int, lead_s: float) -> None:
        self.route.click(button, self._strokes(count, lead_s))

    def _strokes(self, count: int, lead_s: float) -> Iterator[bool]:
        if lead_s:
            self._wait(lead_s)
        for _each in range(count):
            yield True
            self._wait(HOLD_S)
            yield False
            self._wait(GAP_S)

    def _release(self, button: Button) -> None:
        # Only what is held: on Windows a release without its press opens the context menu.
        self.route.button(button, False)
        self._held.remove(button)

    def _whole_steps(self, axis: int, notches: float) -> int:
        if notches * self._unsent_steps[axis] < 0:
            self._unsent_steps[axis] = 0.0
        self._unsent_steps[axis] += notches * self.route.steps_per_notch
        steps = math.trunc(round(self._unsent_steps[axis], 9))
        self._unsent_steps[axis] -= steps
        return steps

    def _reaches(self, field: FieldHandle | None) -> bool:
        return not field or self._has_focus(field)

    def _tap(self, keys: tuple[str, ...], is_text: bool = False) -> None:
        """`is_text`: it is for a text field, where deleting a word or crossing a line takes many."""
        with self._holding(keys):
            self._wait(TYPING_S / 2 if is_text else HOLD_S)
        self._wait(TYPING_S / 2 if is_text else GAP_S)

    def _type(self, text: str, field: FieldHandle | None) -> None:
        """No error may carry the text, which could be a password."""

        def pause() -> None:
            self._wait(HOLD_S if len(text) == 1 else TYPING_S)  # A lone letter may be meant for a game.
            if self.abandoned:
                raise TextUnwantedError

        is_whole = True
        try:
            # The focus is checked between characters, and never while a key is down, which would then repeat.
            for run in filter(None, re.split(r"(\r\n|[\r\n\t -~])" if field else r"(\r\n|[\r\n\t])", text)):
                if not self._reaches(field):
                    return
                if run in KEYS_IN_TEXT:
                    self._tap((KEYS_IN_TEXT[run],))
                    pause()
                else:
                    printable = "".join(one for one in run if unicodedata.category(one) not in ("Cc", "Cs"))
                    is_whole &= self.route.type_text(printable, pause) and printable == run
        except TextUnwantedError:
            return
        except DesktopError as error:
            raise DesktopError(str(error)) from None
        except Exception as error:
            raise DesktopError(
                _("Text could not be typed ({name}): run `gazectl doctor`", name=type(error).__name__)
            ) from None
        if not is_whole:
            raise DesktopError(_(LEFT_OUT))

    @contextlib.contextmanager
    def _holding(self, keys: tuple[str, ...]) -> Iterator[None]:
        with contextlib.ExitStack() as pressed:
            for key in keys:
                self.route.key(key, True)
                pressed.callback(self.route.key, key, False)
            yield
