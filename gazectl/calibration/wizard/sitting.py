"""One run of the wizard, as its steps see it: the latest frame, a clock that stops for rests, and a way to show pages.

A step is a generator. Each `yield from sitting.show(...)` shows a page and goes on when the next frame has come.
"""

import math
from collections.abc import Callable, Generator
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any, TypeVar

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.closures import Closures
from gazectl.actions.interaction import UserActed
from gazectl.actions.messages.output import Sound, SoundName
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.wizard.mirror import advice, mirror
from gazectl.calibration.wizard.page import Advice, Page, Stage, WizardAction
from gazectl.common.geometry import Pair
from gazectl.common.i18n import N_, _
from gazectl.vision.face import SIDES, Array, Face, Side
from gazectl.vision.tracker import FaceTracker
from gazectl.vision.training.samples import Labeller

T = TypeVar("T")
Script = Generator[Page, None, T]

GONE_AFTER_S = 20.0
"""Without a face. With the parting words, the desktop is back within 30 s."""
LOST_AFTER_S = 1.0
STRAY_SIGHTING_S = 0.4
"""A face seen no longer than this does not end an absence."""
RESTING_AFTER_S = 2.0
"""Longer than the slowest blink."""
LONGEST_REST_S = 120.0
BACK_AFTER_S = 0.7
LONGEST_TICK_S = 0.5
"""A longer gap between frames is the computer's delay, and is not counted against the user."""
LONGEST_TRAINING_S = 120.0
LONGEST_SITTING_S = 900.0
WORDS_PER_S = 4.0
IF_NOT = N_("If you cannot, just wait.")


def reading_s(*texts: str) -> float:
    return 0.7 + len(" ".join(texts).split()) / WORDS_PER_S


class AbandonedError(Exception):
    """The wizard cannot go on. The message tells the user why."""


class Sitting:
    def __init__(self, setup: Hardware, executor: Executor | None, chosen: tuple[Side, ...] = SIDES) -> None:
        self.screens = setup.screens
        self.screen = setup.screens.primary
        self.stage: Stage = "Position"
        self.stages: tuple[Stage, ...] = ()
        self.tracker = FaceTracker()
        self.labeller = Labeller()
        self.chosen = chosen
        """The eyes that the settings allow. Nothing is read or learned from another."""
        self.eyes = chosen
        self.image: Array
        self.face: Face | None = None
        self.t = 0.0
        """Seconds of the user's attention: it stands still while they rest or are away."""
        self.camera_t = -math.inf
        self.actions: list[WizardAction] = []
        self.natural_lids: list[Pair] = []
        """Time and openness whenever a dot was showing, when every closure is a natural one."""
        self.presses = 0
        """Of a switch, so far."""
        self._executor = executor
        self._has_frame = False
        self._elapsed_s = self._tick_s = self._seen_s = self._unseen_s = self._open_s = 0.0
        self._closures = Closures(Abilities())

    def see(self, image: Array | None, t: float) -> None:
        self._tick_s = min(max(0.0, t - self.camera_t), LONGEST_TICK_S) if math.isfinite(self.camera_t) else 0.0
        self._elapsed_s += self._tick_s
        self.camera_t, self._has_frame = t, image is not None
        if image is not None:
            self.tracker.eyes = self.chosen
            self.face = self.tracker.track(image, t)
            if not self.tracker.passed_over:
                self.image = image
            self._closures.configure(Abilities(self.eyes), None)
            self._closures.update(self._elapsed_s, self.face)
        openness = self.openness if self._has_frame else None
        if openness is None:
            self._unseen_s += self._tick_s
            if image is not None:
                self._seen_s = self._open_s = 0.0
            return
        self._seen_s += self._tick_s
        if self._seen_s > STRAY_SIGHTING_S or self._unseen_s < LOST_AFTER_S:
            self._unseen_s = 0.0
        self._open_s = 0.0 if self.shut_s else self._open_s + self._tick_s

    @property
    def shut_s(self) -> float:
        return self._closures.shut_s if self._closures.deep else 0.0

    @property
    def openness(self) -> float | None:
        """Of the more open of the usable eyes; None when none is seen."""
        return max(self.lids.values(), default=None)

    @property
    def lids(self) -> dict[Side, float]:
        return {side: eye.openness for side in self.eyes if (eye := getattr(self.face, side, None))}

    def note_lids(self) -> float | None:
        if (openness := self.openness) is not None:
            self.natural_lids.append((self.t, openness))
        return openness

    def page(self, title: str, text: str = "", **parts: Any) -> Page:
        return Page(self.screen, self.stage, title, text, self.stages, **parts)

    def asking(self, advice: Advice, text: str = "", **parts: Any) -> Page:
        return self.page(advice.words, text, pictures=advice.pictures, ask=advice.ask, **parts)

    def user_acted(self) -> None:
        self.actions.append(UserActed())

    def sound(self, name: SoundName) -> None:
        self.actions.append(Sound(name))

    def show(self, page: Page, rest_after_s: float = RESTING_AFTER_S, needs_face: bool = True) -> Script[bool]:
        """Until the next frame. True if it had to wait for the user, who will have lost their place."""
        yield from self._next_frame(page)
        self.t += self._tick_s
        if self.shut_s <= rest_after_s and (self._unseen_s <= LOST_AFTER_S or not needs_face):
            return False
        self.sound("lost" if self._unseen_s > LOST_AFTER_S else "pause")
        self._open_s, waited_s = 0.0, 0.0
        while self._open_s < BACK_AFTER_S:
            if (waited_s := waited_s + self._tick_s) > LONGEST_REST_S:
                raise AbandonedError(_("Your eyes stayed shut."))
            if self._unseen_s > LOST_AFTER_S:
                yield from self._next_frame(self.mirror_page(_("I cannot see your eyes")))
            else:
                yield from self._next_frame(self.page(_("Have a rest"), _("We go on when your eyes open.")))
        self.sound("resume")
        return True

    def mirror_page(self, title: str, text: str = "") -> Page:
        hint = advice(self.image, self.face, self.tracker.too_dark)
        return self.page(title, hint or text, mirror=mirror(self.image, self.face))

    def say(self, title: str, text: str = "", **parts: Any) -> Script[None]:
        """For as long as it takes to read."""
        self.sound("step")
        start_t, seconds = self.t, reading_s(title, text)
        page = self.page(title, text, **parts)
        while self.t - start_t < seconds:
            if (yield from self.show(replace(page, progress=(self.t - start_t) / seconds))):
                start_t = self.t

    def compute(self, work: Callable[[Callable[[float], None]], T]) -> Script[T]:
        """Run long work, which reports the fraction done, while frames keep coming and the eyes may rest."""
        done = [0.0]
        page = self.page(_("Learning your eyes"), _("This takes a few seconds. You may rest."), progress=0.0)
        yield from self._next_frame(page)
        if not self._executor:
            return work(done.append)
        future, waited_s = self._executor.submit(work, done.append), 0.0
        while not future.done():
            if (waited_s := waited_s + self._tick_s) > LONGEST_TRAINING_S:
                raise AbandonedError(_("The computer is too busy to learn your eyes."))
            yield from self._next_frame(replace(page, progress=done[-1]))
        return future.result()

    def _next_frame(self, page: Page) -> Script[None]:
        while True:
            yield page
            if self._unseen_s > GONE_AFTER_S:
                raise AbandonedError(_("Nobody is in view.") if self._has_frame else _("The camera gives no picture."))
            if self._elapsed_s > LONGEST_SITTING_S:
                raise AbandonedError(_("It has taken too long."))
            if self._has_frame:
                return
