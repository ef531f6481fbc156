"""The demo: the drawn user calibrates, clicks, scrolls, writes and rests, through the real tracker and mapper."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.output import Sound
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.wizard.dots import DotGuide
from gazectl.calibration.wizard.mirror import mirror
from gazectl.calibration.wizard.page import Page
from gazectl.calibration.wizard.sitting import AbandonedError, Script, Sitting
from gazectl.calibration.wizard.steps import check, eyes, gaze, position
from gazectl.calibration.wizard.steps.practice import Practice
from gazectl.common.i18n import _
from gazectl.common.screens import Screens
from gazectl.simulation.body import Body
from gazectl.simulation.camera import DrawnCamera
from gazectl.simulation.learner import Impression, Learner
from gazectl.vision.face import Array, Face
from gazectl.vision.model import EyeModel
from gazectl.vision.tracker import FaceTracker

FPS = 20.0
SCREENS = Screens.single(1280, 720)
DOTS = (5, 4)
FAST_FORWARD = 4.0


@dataclass(frozen=True, slots=True, eq=False)
class TourFrame:
    page: Page
    image: Array
    face: Face | None
    story: tuple[str, ...]
    """All that has happened so far."""
    speed: float
    """How much faster than life it is best shown."""
    seconds: float = 1 / FPS

    @property
    def camera(self) -> Array:
        return mirror(self.image, self.face)


def play() -> Iterator[TourFrame]:
    """One for each frame of the camera. Raises ValueError if the drawn user cannot do something."""
    user, sitting = Body(), Sitting(Hardware(DrawnCamera.name, SCREENS), executor=None)
    learner, story = Learner(user), list[str]()
    script = _script(sitting, story)
    page: Page | None = next(script)
    for frame in itertools.count():
        sitting.see(user.frame(frame / FPS), frame / FPS)
        last, page = page, _advance(script)
        speed = 1.0 if sitting.stage == "Practice" else FAST_FORWARD
        if shown := page or last:
            yield TourFrame(shown, sitting.image, sitting.face, tuple(story), speed)
        if not page:
            return
        sounds, sitting.actions = [action.name for action in sitting.actions if isinstance(action, Sound)], []
        learner.notice(Impression.of(page, SCREENS.bounds), sounds)


def _advance(script: Script[None]) -> Page | None:
    try:
        return next(script, None)
    except AbandonedError as error:
        raise ValueError(_("The demo stopped: {error}", error=error)) from error


def _script(sitting: Sitting, story: list[str]) -> Script[None]:
    def tell(words: str) -> None:
        story.append(f"{max(0.0, sitting.camera_t):5.1f} s  {words}")

    tell(_("Calibrating: the drawn user follows a dot"))
    if not (following := (yield from position.find_user(sitting))):
        raise AbandonedError(_(position.NOBODY_FOLLOWED))
    dots = DotGuide(sitting, following)
    samples = yield from eyes.gather_shut(sitting)
    for place in gaze.grid(*DOTS):
        samples += yield from gaze.at_dot(sitting, dots, place)
    model = yield from sitting.compute(partial(EyeModel.fit, samples, False))
    sitting.tracker = FaceTracker(model)
    tell(
        _(
            "Learned their eyes from {samples} pictures; tracking with {method}",
            samples=len(samples),
            method=sitting.tracker.method,
        )
    )
    accuracy = yield from check.check(sitting, dots, None)
    tell(_("Gaze is {error_px:.0f} px off on fresh dots (simulated)", error_px=accuracy.error_px))

    sitting.stage = "Practice"
    abilities = Abilities(gaze_error=accuracy.error_px / SCREENS.bounds.diagonal)
    practice = Practice(sitting, Profile(model, abilities), Settings())
    for task, words in (
        (practice.click, _("Click: looked at the button, held a blink, and looked at its marker")),
        (practice.scroll, _("Scroll: looked below the screen, and the page turned")),
        (practice.write, _("Write: glanced over the letters of a word, and looked up")),
        (practice.rest, _("Rest: shut their eyes, and control waited")),
        (practice.pause, _("Pause: chose it in the palette")),
        (practice.resume, _("Resume: held two blinks, and followed the dot")),
    ):
        if not (yield from task()):
            raise AbandonedError(_("the drawn user could not do this: {task}", task=words))
        tell(words)
