"""The drawn user in the wizard: they read the title, see the mark, hear the sounds, and know nothing else."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Protocol

from gazectl.actions.scene import ShownBoard, Zoom, shape_of
from gazectl.calibration.wizard.page import Page
from gazectl.common.geometry import Pair, Rect
from gazectl.demo.script import Step, knock_by_looks, look, shut, turn, wait, wink

UNTIL_TOLD_S = 6.0
"""How long they keep their eyes shut for a tone that never comes."""
REST_S = 3.8
SAME_PLACE = 0.01
ATTEMPTS = 5
SWAYS_DEG = ((4, 2), (-4, 2), (-3, -3), (4, -2), (0, 0))


class Body(Protocol):
    """A `DrawnUser`, or a `Remote` to one."""

    def react(self, *steps: Step) -> None: ...


@dataclass(frozen=True, slots=True)
class Impression:
    title: str
    mark: Pair | None = None
    """The one yellow thing on the screen, a dot or a button, in fractions of the desktop."""

    @classmethod
    def of(cls, page: Page, desktop: Rect) -> "Impression":
        """What the page would show, without drawing it."""
        mark, box = page.dot, page.sandbox
        if box and (box.hint or shape_of(box.scene, ShownBoard)):
            mark = box.hint
        elif box and box.button and not box.pressed:
            mark, zoom = box.button.centre, shape_of(box.scene, Zoom)
            mark = zoom.view.nearest(zoom.shown_at(mark)) if zoom else mark
        return cls(page.title, desktop.fractions(mark) if mark else None)


class Learner:
    def __init__(self, body: Body, answers: Mapping[str, float] | None = None) -> None:
        """`answers` gives, for some words of a question, how far across the screen they look."""
        self._body = body
        self._answers = answers or {}
        self._last = Impression("")

    def notice(self, sight: Impression, sounds: Collection[str] = ()) -> None:
        last, self._last = self._last, sight
        moved = sight.mark and (not last.mark or math.dist(sight.mark, last.mark) > SAME_PLACE)
        if "hold" in sounds and "for a rest" not in sight.title:
            self._body.react(wait(1.5), *self._plan(sight))
        elif sight.title != last.title or moved:
            self._body.react(*self._plan(sight))

    def _plan(self, sight: Impression) -> list[Step]:
        title = sight.title.lower()
        at_mark = [look(*sight.mark, 0.1)] if sight.mark else []
        if "move your head" in title and sight.mark:
            return [*at_mark, *(turn(*way, seconds=0.45) for way in SWAYS_DEG)]
        if "until the tone" in title:
            return [*at_mark, wait(0.9 if sight.mark or "more" in title else 0.2), shut(UNTIL_TOLD_S)]
        if "for a rest" in title:
            return [look(0.5, 0.5, 0.5), shut(REST_S)]
        if "left, right and left" in title:
            return [*knock_by_looks(), wait(2)] * ATTEMPTS
        if "past the left edge" in title:
            return [look(0.5, 0.5, 0.5), look(-0.3, 0.5, 2.5)] * ATTEMPTS
        if "below the screen" in title:
            return [look(0.5, 0.5, 0.8), look(0.5, 1.4, 4)] * ATTEMPTS
        if "only your" in title:
            return [wink("left" if "left" in title else "right", 1.5)]
        if "turn your head" in title:
            return [turn(yaw_deg=way, seconds=0.7) for way in (-12, 12, -12, 0)]
        if "nod your head" in title:
            return [turn(pitch_deg=way, seconds=0.7) for way in (-8, 8, -8, 0)]
        across = next((x for words, x in self._answers.items() if words in title), 0.5)
        return [*(at_mark or [look(across, 0.5, 0.1)]), turn(0, 0, seconds=0.3)]
