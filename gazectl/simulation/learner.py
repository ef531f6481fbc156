"""The simulated user in the wizard: they know what is asked, see the mark, hear the sounds, and know nothing else."""

import math
import random
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from gazectl.actions.messages.scene import ShownBoard, Zoom, shape_of
from gazectl.calibration.wizard.page import Ask, Page
from gazectl.common.geometry import Pair, Rect
from gazectl.simulation.habits import Habits
from gazectl.simulation.saccades import saccades
from gazectl.simulation.script import Step, express, far_look, knock_by_looks, look, look_along, shut, turn, wait, wink

_SCREEN = Rect(0, 0, 16, 9)
UNTIL_TOLD_S = 6.0
"""How long they keep their eyes shut for a tone that never comes."""
REST_S = 3.8
SAME_PLACE = 0.01
SAME_BUTTON = 0.05
"""The gaze mark hides a part of a button, which then seems to shift."""
NEAR_ANSWER = 0.2
ATTEMPTS = 5
SWAYS_DEG = ((4, 2), (-4, 2), (-3, -3), (4, -2), (0, 0))
AGAIN_S = 0.9
"""Between the blinks of a knock."""


class Reacting(Protocol):
    """A `Body`, or a `Remote` to one."""

    def react(self, *steps: Step) -> None: ...


@dataclass(frozen=True, slots=True)
class Impression:
    title: str
    mark: Pair | None = None
    """The one yellow thing on the screen, a dot, a button or a lit answer, in fractions of the desktop."""
    ask: Ask = field(default_factory=Ask)
    """What the title means. Of its words they notice only that they change."""

    @classmethod
    def of(cls, page: Page, desktop: Rect) -> "Impression":
        """What the page would show, without drawing it."""
        mark, box = page.dot or next((each.rect.centre for each in page.answers if each.lit), None), page.sandbox
        if box and (box.hint or shape_of(box.scene, ShownBoard)):
            mark = box.hint
        elif box and box.button and not box.pressed:
            mark, zoom = box.button.centre, shape_of(box.scene, Zoom)
            mark = zoom.view.nearest(zoom.shown_at(mark)) if zoom else mark
        return cls(page.title, desktop.fractions(mark) if mark else None, page.ask)


class Learner:
    def __init__(
        self,
        body: Reacting,
        answers: Mapping[str, float] | None = None,
        press: Callable[[int, float], object] | None = None,
    ) -> None:
        """`answers` gives, for the name of a question, how far along the screen their answer lies.

        `press` presses their switch so many times after so many seconds, if they have one.
        """
        self._body, self._press = body, press
        self._answers = {"blink_or_dwell": 0.15, "scanning": 0.15, **(answers or {})}
        self._last, self._eyes, self._chance = Impression(""), _SCREEN.centre, random.Random(0)

    def notice(self, sight: Impression, sounds: Collection[str] = ()) -> None:
        last, self._last = self._last, sight
        ask = sight.ask
        least = SAME_BUTTON if ask.name in ("held_blink", "dwell") else SAME_PLACE
        is_knock = ask.name == "held_blink" and ask.times > 1  # Then the only yellow is their own blink's ring.
        moved = sight.mark and not is_knock and (not last.mark or math.dist(sight.mark, last.mark) > least)
        if "hold" in sounds and ask.name != "rest":
            self._body.react(*([wait(AGAIN_S), shut(UNTIL_TOLD_S)] if is_knock else [wait(1.5), *self._plan(sight)]))
        elif sight.title != last.title or moved:
            self._body.react(*self._plan(sight))

    def _plan(self, sight: Impression) -> list[Step]:
        ask = sight.ask
        at_mark = self._looks_at(sight.mark) if sight.mark else []
        if ask.name == "sway" and sight.mark:
            return [*at_mark, *(turn(*way, seconds=0.45) for way in SWAYS_DEG)]
        if ask.name == "held_blink" and not ask.at_once:
            return [*at_mark, wait(0.9), shut(UNTIL_TOLD_S)]
        if ask.name == "press" and self._press:
            self._press(ask.times, 0.0 if ask.at_once else AGAIN_S)
        if steps := _gesture(ask):
            return steps
        along = self._answers.get(ask.name)
        if along is not None and sight.mark:
            return self._signal() if abs(sight.mark[0] - along) < NEAR_ANSWER else []
        return [*(at_mark or [look(along or 0.5, along or 0.5, 0.1)]), turn(0, 0, seconds=0.3)]

    def _looks_at(self, mark: Pair) -> list[Step]:
        start, self._eyes = self._eyes, _SCREEN.at(mark)
        return saccades(start, self._eyes, _SCREEN, Habits(), self._chance, _SCREEN.diagonal)

    def _signal(self) -> list[Step]:
        if not self._press:
            return [shut(UNTIL_TOLD_S)]
        self._press(1, 0.0)
        return []


def _gesture(ask: Ask) -> list[Step]:
    """Those that need no mark."""
    axis, middle = int(ask.way in ("up", "down")), look(0.5, 0.5, 0.8)
    match ask.name:
        case "held_blink":
            return [shut(UNTIL_TOLD_S)]
        case "shut":
            return [wait(0.2), shut(UNTIL_TOLD_S)]
        case "rest":
            return [look(0.5, 0.5, 0.5), shut(REST_S)]
        case "past_the_edge":
            return [wait(0.8), look_along(axis, -0.4 if ask.way in ("left", "up") else 1.4, 3)]
        case "far_look":
            return far_look(axis) if ask.at_once else [middle, *far_look(axis), wait(3)] * ATTEMPTS
        case "knock_by_looks":
            return [middle, *knock_by_looks(axis) * ask.times, wait(2)] * ATTEMPTS
        case "look_left":
            return [look(0.5, 0.5, 0.5), look(-0.4, 0.5, 2.5)] * ATTEMPTS
        case "look_down":
            return [middle, look(0.5, 1.4, 4)] * ATTEMPTS
        case "wink":
            return [wink("left" if ask.way == "left" else "right", 1.5)]
        case "mouth_open" | "brows_raised" as expression:
            return [wait(0.6), express(expression, 1.0)]
        case "turn":
            return [turn(yaw_deg=way, seconds=0.7) for way in (-12, 12, -12, 0)]
        case "nod":
            return [turn(pitch_deg=way, seconds=0.7) for way in (-8, 8, -8, 0)]
    return []
