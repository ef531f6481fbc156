"""The calibration wizard: frames in, pages and sounds out. It has no clock and no screen, and needs no hands."""

from concurrent.futures import Executor
from dataclasses import replace

from gazectl.actions.action import Choose, Report
from gazectl.actions.settings import POOR_GAZE_ERROR, Purpose, Settings, eyes_for, pointing_for
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.limits import limited
from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.training import is_worse, train
from gazectl.calibration.wizard.dots import DotGuide
from gazectl.calibration.wizard.page import Calibrated, Page, Stage, StartAtLogin, WizardAction
from gazectl.calibration.wizard.question import ask
from gazectl.calibration.wizard.sitting import AbandonedError, Script, Sitting
from gazectl.calibration.wizard.steps import abilities, check, eyes, gaze, position, practice, purpose
from gazectl.vision.face import Array, Face
from gazectl.vision.model import CalibrationError, EyeModel
from gazectl.vision.tracker import FaceTracker

STAGES: dict[Purpose, tuple[Stage, ...]] = {
    "everything": ("Position", "Eyes", "Gaze", "Abilities", "Check", "Practice"),
    "scrolling": ("Position", "Eyes", "Abilities", "Practice"),
    "auto_off": ("Position", "Eyes", "Abilities"),
}
POINTING_WORDS = {
    "gaze": "You will point by looking",
    "hybrid": "You will point by looking, finish with small head movements",
    "head": "You will point with your head",
    "joystick": "You will steer the pointer by looking aside",
}
PARTING_S = 4.0


class Wizard:
    """`current` is the profile that the result would replace. Without an `executor`, training runs inside `step`."""

    def __init__(
        self,
        setup: Hardware,
        settings: Settings | None = None,
        current: Profile | None = None,
        executor: Executor | None = None,
        offer_autostart: bool = False,
    ) -> None:
        self._hardware, self._settings, self._current = setup, settings or Settings(), current
        self._offer_autostart = offer_autostart
        self._sitting = Sitting(setup, executor, eyes_for(self._settings))
        self._sitting.stages = STAGES[self._settings.want]
        self._outcome = "abandoned"
        self.completed = False
        """The user stayed to the end."""
        self._script = self._run()
        self.page: Page | None = next(self._script)
        """None once it is over."""

    def step(self, image: Array | None, t: float) -> list[WizardAction]:
        """Call it with each frame, and with None a few times a second while none comes."""
        if self.page:
            self._sitting.see(image, t)
            self.page = next(self._script, None)
        actions, self._sitting.actions = self._sitting.actions, []
        return actions

    @property
    def face(self) -> Face | None:
        """In the last frame."""
        return self._sitting.face

    def cancel(self) -> None:
        self._script.close()
        self.page = None

    def _run(self) -> Script[None]:
        sitting = self._sitting
        try:
            yield from self._steps()
            self.completed = True
            menu = "tray" if sitting.stages == STAGES["auto_off"] else "palette"
            title, text, reason = "All done", f"To do this again, choose Calibrate in the {menu}.", ""
        except (AbandonedError, CalibrationError) as error:
            reason = str(error)
            title, text = "Calibration stopped", f"{reason.rstrip('.')}. {self._what_remains()}"
        sitting.sound("cancel" if reason else "resume")
        sitting.screen = sitting.screens.primary
        end_t = sitting.camera_t + PARTING_S
        while end_t - PARTING_S <= sitting.camera_t < end_t:
            yield sitting.page(title, text)
        sitting.actions.append(Report(sitting.camera_t, "calibration", {"outcome": self._outcome, "reason": reason}))

    def _what_remains(self) -> str:
        if self._outcome == "saved":
            return "Your new profile is in use."
        return "Your old profile stays in use." if self._current else "I will ask again in a minute."

    def _steps(self) -> Script[None]:
        sitting = self._sitting
        following = yield from position.find_user(sitting)
        wanted = yield from purpose.ask_purpose(sitting, following, self._settings.want)
        sitting.stages = STAGES[wanted]
        dots = DotGuide(sitting, following)

        model = yield from self._learn_eyes(dots, wanted)
        sitting.tracker = FaceTracker(model, self._settings.method)
        sitting.stage = "Abilities"
        profile = Profile(model, (yield from abilities.measure(sitting, dots, wanted)), self._hardware)
        if wanted == "everything":
            sitting.stage = "Check"
            profile = yield from self._checked(profile, dots, wanted)
        else:
            if self._current and model is self._current.eye_model:
                was = self._current.abilities
                kept = replace(profile.abilities, head_range_deg=was.head_range_deg, gaze_error=was.gaze_error)
                profile = replace(self._current, abilities=kept)
            self._adopt(profile, wanted)

        if "Practice" in sitting.stages:
            sitting.stage = "Practice"
            yield from practice.practise(sitting, profile, replace(self._settings, want=wanted))
        if self._offer_autostart:
            answers = [("Yes", "Recommended"), None, ("Not now", "")]
            if (yield from ask(sitting, following, "Start gazectl at every login?", answers)) == 0:
                sitting.actions.append(StartAtLogin())

    def _learn_eyes(self, dots: DotGuide, wanted: Purpose) -> Script[EyeModel]:
        sitting = self._sitting
        sitting.stage = "Eyes"
        if wanted == "everything":
            samples = yield from eyes.gather_shut(sitting)
            sitting.stage = "Gaze"
            samples += yield from gaze.gather_gaze(sitting, dots)
        else:
            samples = yield from eyes.gather_open(sitting, dots)
            if self._current and self._current.eye_model.has_gaze:
                return self._current.eye_model  # Asking for less today must not throw away a gaze calibration.
            samples += yield from eyes.gather_shut(sitting)
        return (yield from sitting.compute(lambda progress: train(samples, sitting.screens.bounds, progress)))

    def _checked(self, profile: Profile, dots: DotGuide, wanted: Purpose) -> Script[Profile]:
        """The better of the new profile and the current one, put to use."""
        sitting, current = self._sitting, self._current
        accuracy = yield from check.check(sitting, dots, current)
        error = limited("gaze_error", accuracy.error_px / sitting.screens.bounds.diagonal)
        profile = replace(profile, abilities=replace(profile.abilities, gaze_error=error))
        # Someone who has lost their blink needs the new profile, even if its aim is a little worse.
        needed = current and current.abilities.can_hold_blink != profile.abilities.can_hold_blink
        if current and is_worse(accuracy.error_px, accuracy.old_error_px) and not (needed and error <= POOR_GAZE_ERROR):
            profile, text = current, "Your old profile is more accurate, so it stays in use."
            sitting.tracker = FaceTracker(current.eye_model, self._settings.method)
        else:
            pointing = POINTING_WORDS[pointing_for(self._settings, profile.abilities, has_gaze=True)]
            clicking = "with a long blink" if profile.abilities.can_hold_blink else "by resting your gaze"
            text = f"{pointing}, and click {clicking}."
        self._adopt(profile, wanted)
        yield from sitting.say(check.in_words(accuracy.error_px, sitting), text, misses=accuracy.misses)
        return profile

    def _adopt(self, profile: Profile, wanted: Purpose) -> None:
        self._outcome = "worse" if profile is self._current else "saved"
        if profile is not self._current:
            self._sitting.actions.append(Calibrated(profile))
        if wanted != self._settings.want:
            self._sitting.actions.append(Choose("want", wanted))
