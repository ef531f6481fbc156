"""The calibration wizard: frames in, pages and sounds out. It has no clock and no screen, and needs no hands."""

from concurrent.futures import Executor
from dataclasses import replace

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import POOR_GAZE_ERROR, Purpose, Settings, eyes_for
from gazectl.actions.messages.action import Choose, Report
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.limits import limited
from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.training import is_worse, train
from gazectl.calibration.wizard.dots import DotGuide, Following
from gazectl.calibration.wizard.page import Calibrated, Page, Stage, StartAtLogin, WizardAction
from gazectl.calibration.wizard.question import yes_or_no
from gazectl.calibration.wizard.sitting import AbandonedError, Script, Sitting
from gazectl.calibration.wizard.steps import (
    abilities,
    check,
    edges,
    expressions,
    eyes,
    gaze,
    position,
    practice,
    purpose,
    signals,
)
from gazectl.common.i18n import _, in_english
from gazectl.vision.face import Array, Face
from gazectl.vision.model import CalibrationError, EyeModel
from gazectl.vision.tracker import FaceTracker

STAGES: dict[Purpose, tuple[Stage, ...]] = {
    "everything": ("Position", "Eyes", "Gaze", "Abilities", "Check", "Practice"),
    "scrolling": ("Position", "Eyes", "Abilities", "Practice"),
    "auto_off": ("Position", "Eyes", "Abilities"),
}
SCANNING_STAGES: tuple[Stage, ...] = ("Position", "Eyes", "Abilities", "Practice")
OF_A_WHOLE_RUN = ("head_range_deg", "gaze_error", "far_looks", "unsure_looks", "mouth_reach", "brows_reach")
"""The abilities that a shorter one does not measure, and so leaves as they were."""
PARTING_S = 4.0


def _without_gaze(model: EyeModel) -> EyeModel:
    return replace(model, samples=tuple(replace(sample, target=None) for sample in model.samples))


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

    def press(self) -> None:
        self._sitting.presses += 1

    def cancel(self) -> None:
        self._script.close()
        self.page = None

    def _run(self) -> Script[None]:
        sitting = self._sitting
        try:
            yield from self._steps()
            self.completed = True
            title, text, reason = _("All done"), _("To do this again, choose Calibrate in the palette."), ""
            if sitting.stages == STAGES["auto_off"]:
                text = _("To do this again, choose Calibrate in the tray.")
        except (AbandonedError, CalibrationError) as error:
            reason = str(error)
            title, text = _("Calibration stopped"), f"{reason.rstrip('.')}. {self._what_remains()}"
        sitting.sound("cancel" if reason else "resume")
        sitting.screen = sitting.screens.primary
        end_t = sitting.camera_t + PARTING_S
        while end_t - PARTING_S <= sitting.camera_t < end_t:
            yield sitting.page(title, text)
        sitting.actions.append(
            Report(sitting.camera_t, "calibration", {"outcome": self._outcome, "reason": in_english(reason)})
        )

    def _what_remains(self) -> str:
        if self._outcome == "saved":
            return _("Your new profile is in use.")
        return _("Your old profile stays in use.") if self._current else _("I will ask again in a minute.")

    def _steps(self) -> Script[None]:
        sitting = self._sitting
        following = yield from position.find_user(sitting)
        if following and not following.axis:
            wanted = yield from purpose.ask_purpose(sitting, following, self._settings.want)
            profile = yield from self._with_moving_eyes(DotGuide(sitting, following), wanted)
        else:
            profile, wanted = yield from self._for_scanning(following)
        following = None if profile.abilities.eye_movement == "none" else following
        if "Practice" in sitting.stages:
            sitting.stage = "Practice"
            yield from practice.practise(sitting, profile, replace(self._settings, want=wanted), following)
        if self._offer_autostart:
            if following and not profile.eye_model.has_gaze:
                following = yield from position.follow_again(sitting, following)
            details = _("Recommended"), _("Not now")
            if (yield from yes_or_no(sitting, following, profile.abilities, "autostart", *details)):
                sitting.actions.append(StartAtLogin())

    def _with_moving_eyes(self, dots: DotGuide, wanted: Purpose) -> Script[Profile]:
        sitting = self._sitting
        sitting.stages = STAGES[wanted]
        model = yield from self._learn_eyes(dots, wanted)
        sitting.tracker = FaceTracker(model, self._settings.method)
        sitting.stage = "Abilities"
        able = yield from abilities.measure_blinks(sitting, dots.following.reaction_s)
        sitting.eyes = able.eyes
        if wanted != "auto_off":
            able = yield from abilities.with_winks(sitting, able)
        if wanted == "everything":
            able = replace(able, head_range_deg=(yield from abilities.head_range(sitting)))
            able = yield from expressions.with_expressions(sitting, able)
            sitting.stage = "Check"
            profile = yield from self._checked(Profile(model, able, self._hardware), dots, wanted)
            yield from expressions.offer(sitting, dots.following, profile.abilities, self._settings)
            return profile
        profile = Profile(model, able, self._hardware)
        if self._current and model is self._current.eye_model:
            was = self._current.abilities
            untried = OF_A_WHOLE_RUN + ("winks",) * (wanted == "auto_off" and able.eyes == was.eyes)
            profile = replace(self._current, abilities=replace(able, **{name: getattr(was, name) for name in untried}))
        self._adopt(profile, wanted)
        return profile

    def _for_scanning(self, following: Following | None) -> Script[tuple[Profile, Purpose]]:
        """For eyes that followed the dot only up and down, or not at all."""
        sitting, wanted, current = self._sitting, self._settings.want, self._current
        able = Abilities() if following else (yield from signals.find_signal(sitting))
        was = current.abilities.eye_movement if current else "up_and_down"
        if was not in ("none", "up_and_down" if following else "none"):
            # A bad light or a tired day must not cost someone a way of working that they can do more with.
            details = _("Things light up in turn"), _("Try again later")
            if not (yield from yes_or_no(sitting, following, able, "scanning", *details)):
                raise AbandonedError(_("Your eyes did not follow the dot everywhere."))
        if wanted != "everything" and (yield from yes_or_no(sitting, following, able, "click_too")):
            wanted = "everything"
        sitting.stages, sitting.stage = SCANNING_STAGES if wanted != "auto_off" else STAGES[wanted], "Eyes"
        gather = eyes.gather_open(sitting, DotGuide(sitting, following)) if following else eyes.gather_still(sitting)
        samples = yield from gather
        if able.can_hold_blink:
            samples += yield from eyes.gather_shut(sitting)
        model = yield from sitting.compute(lambda progress: train(samples, sitting.screens.bounds, progress))
        sitting.tracker = FaceTracker(model, self._settings.method)
        sitting.stage = "Abilities"
        if following:
            able = yield from abilities.measure_blinks(sitting, following.reaction_s)
            able = yield from signals.with_one_axis(sitting, following, able)
        return (yield from self._adopt_for_scanning(model, able, wanted)), wanted

    def _adopt_for_scanning(self, model: EyeModel, able: Abilities, wanted: Purpose) -> Script[Profile]:
        sitting, profile = self._sitting, Profile(model, able, self._hardware)
        sitting.eyes = able.eyes
        self._adopt(profile, wanted)
        if wanted != "auto_off":
            how = Context(self._settings, able).pick_words
            yield from sitting.say(
                _("You will work by scanning"), _("Things light up in turn. {pick} to take the lit one.", pick=how)
            )
        return profile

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
        model = yield from sitting.compute(lambda progress: train(samples, sitting.screens.bounds, progress))
        return model if wanted == "everything" else _without_gaze(model)

    def _checked(self, profile: Profile, dots: DotGuide, wanted: Purpose) -> Script[Profile]:
        """The better of the new profile and the current one, put to use."""
        sitting, current = self._sitting, self._current
        accuracy = yield from check.check(sitting, dots, current)
        error = limited("gaze_error", accuracy.error_px / sitting.screens.bounds.diagonal)
        profile = replace(profile, abilities=replace(profile.abilities, gaze_error=error))
        is_useless = min(accuracy.error_px, accuracy.old_error_px) > POOR_GAZE_ERROR * sitting.screens.bounds.diagonal
        pointing = Context(self._settings, profile.abilities, has_gaze=True).pointing
        if is_useless and pointing == "joystick" and check.follows_only_sideways(accuracy.misses):
            model = _without_gaze(profile.eye_model)
            sitting.tracker = FaceTracker(model, self._settings.method)
            able = yield from signals.with_one_axis(sitting, dots.following, profile.abilities)
            return (yield from self._adopt_for_scanning(model, able, wanted))
        # Someone who has lost their blink needs the new profile, even if its aim is a little worse.
        needed = current and current.abilities.can_hold_blink != profile.abilities.can_hold_blink
        if current and is_worse(accuracy.error_px, accuracy.old_error_px) and not (needed and error <= POOR_GAZE_ERROR):
            profile, text = current, _("Your old profile is more accurate, so it stays in use.")
            sitting.tracker = FaceTracker(current.eye_model, self._settings.method)
        else:
            text = check.meaning(accuracy.error_px, sitting, pointing)
            if pointing != "scan":
                profile = replace(profile, abilities=(yield from edges.with_edges(sitting, profile.abilities)))
        self._adopt(profile, wanted)
        yield from sitting.say(check.in_words(accuracy.error_px, sitting), text, misses=accuracy.misses)
        return profile

    def _adopt(self, profile: Profile, wanted: Purpose) -> None:
        self._outcome = "worse" if profile is self._current else "saved"
        if profile is not self._current:
            self._sitting.actions.append(Calibrated(profile))
        if wanted != self._settings.want:
            self._sitting.actions.append(Choose("want", wanted))
