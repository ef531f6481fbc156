"""A first click, scroll, word and call for help, through the real mapper. Only its sounds reach the desktop."""

from collections.abc import Callable
from dataclasses import replace

from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import Settings
from gazectl.actions.gestures.accuracy import Accuracy
from gazectl.actions.interaction import Do
from gazectl.actions.messages.action import Action, Choose
from gazectl.actions.messages.events import SwitchPressed
from gazectl.actions.messages.output import Sound
from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.wizard.coach import Coach
from gazectl.calibration.wizard.dots import Following
from gazectl.calibration.wizard.page import Advice, Ask, Sandbox
from gazectl.calibration.wizard.question import ask
from gazectl.calibration.wizard.sandbox import PracticeDesktop
from gazectl.calibration.wizard.sitting import Script, Sitting
from gazectl.common.geometry import Rect, clamp
from gazectl.common.i18n import _
from gazectl.text.letters import fold

PATIENCE_S = 30.0
SCANNING_PATIENCE = 2.0
MOST_FAILURES = 2
PRAISE_S = 1.0
ENOUGH_NOTCHES = 4.0


def practise(sitting: Sitting, profile: Profile, settings: Settings, following: Following | None) -> Script[None]:
    practice = Practice(sitting, profile, settings)
    yield from sitting.say(_("A short practice"), _("Nothing here touches your computer."))
    failures = 0
    if settings.want == "everything":
        failures += not (yield from practice.click())
        if following and practice.has_a_choice:
            yield from _blink_or_dwell(sitting, practice, following, settings)
    writing = [practice.write] if settings.want == "everything" else []
    for task in (practice.scroll, *writing, practice.call, practice.resume):
        failures += not (yield from task())
        if failures == MOST_FAILURES:
            return


def _blink_or_dwell(sitting: Sitting, practice: "Practice", following: Following, settings: Settings) -> Script[None]:
    """Someone who prefers a dwell keeps their blink as well."""
    yield from sitting.say(_("Now without a blink"))
    if not (yield from practice.click(by_dwell=True)):
        return
    index = yield from ask(
        sitting, following, "blink_or_dwell", [(_("A long blink"), ""), None, (_("Resting my gaze"), "")]
    )
    if index is not None and (index == 2) != settings.dwell_stays_armed:
        sitting.actions.append(Choose("dwell_stays_armed", index == 2))


class Practice:
    """Each task starts afresh, and says whether it was done in time."""

    def __init__(self, sitting: Sitting, profile: Profile, settings: Settings) -> None:
        settings = replace(settings, sounds=True, sleepiness=False, dwell_stays_armed=False)
        self._context = Context(
            settings,
            profile.abilities,
            sitting.screens,
            profile.eye_model.has_gaze,
            answers_queries=True,
        )
        self._sitting, self._made_for = sitting, profile.setup
        self._desktop = PracticeDesktop(self._context)
        self._mapper = self._desktop.mapper
        self._presses = sitting.presses

    @property
    def has_a_choice(self) -> bool:
        """Between a blink and a dwell."""
        return "held_blink" in self._context.bindings and self._context.pointing != "scan"

    def click(self, by_dwell: bool = False) -> Script[bool]:
        rect = self._sitting.screen.rect
        # Without the zoom, a first click should not have to be exact.
        side = 0.06 * rect.height if self._context.pointing == "gaze" else 5 * Accuracy(self._context).sigma_px
        side = clamp(side, 0.06 * rect.height, 0.3 * rect.height)
        self._begin(Sandbox(button=Rect.around(rect.at((0.3 if by_dwell else 0.7, 0.6)), 1.7 * side, side)), by_dwell)
        praise = _("You clicked it by resting your gaze") if by_dwell else _("You clicked it")
        return (yield from self._until(lambda: self._desktop.box.pressed, Coach(self._desktop, by_dwell).click, praise))

    def scroll(self) -> Script[bool]:
        self._begin(Sandbox(scrolled=0.0))

        def is_done() -> bool:
            return (self._desktop.box.scrolled or 0) >= ENOUGH_NOTCHES

        return (yield from self._until(is_done, Coach(self._desktop).scroll, _("You scrolled")))

    def write(self) -> Script[bool]:
        self._begin(Sandbox())
        self._take(self._mapper.do("keyboard"))

        def is_done() -> bool:
            return fold(self._mapper.language.yes) in fold(self._desktop.typed).split()

        return (yield from self._until(is_done, Coach(self._desktop).write, _("You wrote a word")))

    def call(self) -> Script[bool]:
        self._begin(Sandbox())
        praise = _("That is the call for help")
        called = yield from self._until(lambda: self._desktop.was_called, Coach(self._desktop).call, praise)
        self._take(self._mapper.do("end_call"))
        self._sitting.actions += [Do("end_call")] if called else []  # The real one heard the same knocks.
        return called

    def rest(self) -> Script[bool]:
        self._begin(Sandbox())
        advice = Advice(_("Shut your eyes for a rest"), ("shut",), Ask("rest"))
        return (
            yield from self._until(
                lambda: self._control == "resting", lambda seconds: advice, _("gazectl waits for you")
            )
        )

    def pause(self) -> Script[bool]:
        self._begin(Sandbox())
        coach = Coach(self._desktop)
        return (
            yield from self._until(lambda: self._control == "paused", lambda s: coach.tile("pause", s), _("Paused"))
        )

    def resume(self) -> Script[bool]:
        self._begin(Sandbox())
        self._take(self._mapper.pause())
        praise = _("You are back in control")
        return (yield from self._until(lambda: self._control != "paused", Coach(self._desktop).resume, praise))

    @property
    def _control(self) -> str:
        return self._mapper.state.gate.control

    def _begin(self, box: Sandbox, by_dwell: bool = False) -> None:
        mapper, settings = self._mapper, replace(self._context.settings, dwell_stays_armed=by_dwell)
        mapper.configure(replace(self._context, settings=settings))
        mapper.release()
        mapper.set_mode("point")
        self._desktop.box = replace(box, scene=mapper.scene)

    def _until(self, done: Callable[[], bool], coach: Callable[[float], Advice], praise: str) -> Script[bool]:
        sitting, context = self._sitting, self._context
        sitting.sound("step")
        began_t, patience_s = sitting.t, context.abilities.allow(PATIENCE_S)
        while not done():
            if sitting.t - began_t > patience_s * (SCANNING_PATIENCE if context.pointing == "scan" else 1):
                return False
            yield from self._frame(coach(sitting.t - began_t))
        sitting.user_acted()
        end_t = sitting.t + PRAISE_S
        while sitting.t < end_t:
            yield from self._frame(Advice(praise))
        return True

    def _frame(self, advice: Advice) -> Script[None]:
        sitting = self._sitting
        page = sitting.page(advice.words, dot=advice.dot, progress=0.0)
        if not advice.dot:
            box = replace(self._desktop.box, hint=advice.hint)
            page = sitting.asking(advice, sandbox=box)
        if (yield from sitting.show(page, rest_after_s=self._context.abilities.rest_s + 2 * PRAISE_S)):
            self._mapper.release()
        if sitting.presses > self._presses:
            self._presses = sitting.presses
            self._take(self._mapper.handle(SwitchPressed()))
        face = self._made_for.carried_to(sitting.screens, sitting.face) if self._made_for else sitting.face
        self._take(self._mapper.step(sitting.t, face))

    def _take(self, actions: list[Action]) -> None:
        sounds = self._desktop.take(actions)
        self._sitting.actions += sounds
        if Sound("step") in sounds or Sound("click") in sounds:
            self._sitting.user_acted()  # Or the real gate would count these blinks as knocks.
