"""A first click, scroll, pause and resume, through the real mapper. Nothing that it asks for reaches the desktop."""

from collections.abc import Callable
from dataclasses import replace

from gazectl.actions.commands import CommandName, label_of
from gazectl.actions.context import Context
from gazectl.actions.gestures.accuracy import Accuracy
from gazectl.actions.mapper import Mapper
from gazectl.actions.output import Click, Move, Scroll, Sound
from gazectl.actions.queries import CheckControl, Control, ControlChecked, ControlsFound, FindControls
from gazectl.actions.scene import Dot, Mark, ShownBoard, ShownOffer, Zoom, shape_of
from gazectl.actions.settings import Settings
from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.wizard.dots import FOLLOW
from gazectl.calibration.wizard.page import Page, Sandbox
from gazectl.calibration.wizard.sitting import Script, Sitting
from gazectl.calibration.wizard.steps.eyes import SHUT_UNTIL_TONE
from gazectl.common.geometry import Rect, clamp

PATIENCE_S = 30.0
OTHER_WAY_S = 8.0
"""If one look has not opened the palette by now, teach the knock, which needs no gaze."""
MOST_FAILURES = 2
PRAISE_S = 1.0
ENOUGH_NOTCHES = 6.0
BLINK = "shut your eyes until the tone"
AIMING = {
    "hybrid": "Look at the button, adjust with your head",
    "head": "Point your head at the button",
    "joystick": "Look aside to steer onto the button",
}


def practise(sitting: Sitting, profile: Profile, settings: Settings) -> Script[None]:
    practice = Practice(sitting, profile, settings)
    yield from sitting.say("A short practice", "Nothing here touches your computer.")
    failures = 0
    for task in (practice.click, practice.scroll, practice.pause, practice.resume)[settings.want == "scrolling" :]:
        failures += not (yield from task())
        if failures == MOST_FAILURES:
            return


class Practice:
    """Each task says whether it was done in time."""

    def __init__(self, sitting: Sitting, profile: Profile, settings: Settings) -> None:
        settings = replace(settings, sounds=True, sleepiness=False)
        self._context = Context(
            settings, profile.abilities, sitting.screens, profile.eye_model.has_gaze, answers_queries=True
        )
        self._sitting, self._made_for = sitting, profile.setup
        self._mapper = Mapper(self._context)
        self._blinks = "held_blink" in self._context.bindings
        self._pointer = sitting.screen.rect.centre
        self._began_t = sitting.t
        self._box = Sandbox(self._mapper.scene)

    def click(self) -> Script[bool]:
        rect = self._sitting.screen.rect
        # Without the zoom, a first click should not have to be exact.
        side = 0.06 * rect.height if self._context.pointing == "gaze" else 5 * Accuracy(self._context).sigma_px
        side = clamp(side, 0.06 * rect.height, 0.3 * rect.height)
        button = Rect.around(rect.at((0.7, 0.6)), 1.7 * side, side)
        self._box = Sandbox(self._mapper.scene, button=button)
        return (yield from self._until(lambda: self._box.pressed, self._coach_click, "You clicked it"))

    def scroll(self) -> Script[bool]:
        self._box = Sandbox(self._mapper.scene, scrolled=0.0)

        def coach() -> Page:
            if self._mapper.state.mode != "read":
                return self._coach_tile("read")
            return self._page("Look below the screen to scroll")

        return (yield from self._until(lambda: (self._box.scrolled or 0) >= ENOUGH_NOTCHES, coach, "You scrolled"))

    def rest(self) -> Script[bool]:
        def coach() -> Page:
            return self._page("Shut your eyes for a rest")

        return (
            yield from self._until(lambda: self._mapper.state.gate.control == "resting", coach, "Control waits for you")
        )

    def pause(self) -> Script[bool]:
        self._box = Sandbox(self._mapper.scene)
        return (yield from self._until(self._is_paused, lambda: self._coach_tile("pause"), "Paused"))

    def resume(self) -> Script[bool]:
        self._mapper.pause()
        self._box = Sandbox(self._mapper.scene)
        return (yield from self._until(lambda: not self._is_paused(), self._coach_knock, "You are back in control"))

    def _is_paused(self) -> bool:
        return self._mapper.state.gate.control == "paused"

    def _until(self, done: Callable[[], bool], coach: Callable[[], Page], praise: str) -> Script[bool]:
        sitting = self._sitting
        sitting.sound("step")
        self._began_t = sitting.t
        end_t = sitting.t + PATIENCE_S + 10 * self._context.abilities.slowness_s
        while not done():
            if sitting.t > end_t:
                self._mapper.release()
                return False
            yield from self._frame(coach())
        sitting.user_acted()
        end_t = sitting.t + PRAISE_S
        while sitting.t < end_t:
            yield from self._frame(self._page(praise))
        return True

    def _frame(self, page: Page) -> Script[None]:
        sitting, box = self._sitting, self._box
        if (yield from sitting.show(page, rest_after_s=self._context.abilities.rest_s + 2 * PRAISE_S)):
            self._mapper.release()
        face = self._made_for.carried_to(sitting.screens, sitting.face) if self._made_for else sitting.face
        actions = self._mapper.step(sitting.t, face)
        for action in actions:
            match action:
                case FindControls():
                    controls = (Control(box.button, box.button.centre),) if box.button else ()
                    actions += self._mapper.handle(ControlsFound(action, controls))
                case CheckControl():
                    actions += self._mapper.handle(ControlChecked(action, is_there=True))
                case Sound():
                    sitting.actions.append(action)
                case Move(x, y):
                    self._pointer = x, y
                case Click() if box.button and box.button.contains(self._pointer):
                    box = replace(box, pressed=True)
                case Scroll(_, dy) if box.scrolled is not None:
                    box = replace(box, scrolled=max(0.0, box.scrolled + dy))
        self._box = replace(box, scene=self._mapper.scene)

    def _page(self, title: str) -> Page:
        return self._sitting.page(title, sandbox=self._box)

    def _coach_click(self) -> Page:
        scene = self._box.scene
        board, mark = shape_of(scene, ShownBoard), shape_of(scene, Mark)
        if offer := shape_of(scene, ShownOffer):
            hint = offer.options[0].marker.centre
            return replace(self._page("Now look at the marker"), sandbox=replace(self._box, hint=hint))
        if zoom := shape_of(scene, Zoom):
            ready = zoom.ready and self._blinks and not self._context.confirms
            return self._page(f"Now {BLINK} again" if ready else "Keep looking at the button as it grows")
        aim = AIMING.get(self._mapper.state.pointing, "Look at the button")
        if self._blinks and not board:
            return self._page(f"{aim}, then {BLINK}")
        if not board and ((mark and mark.tone == "armed") or self._context.always_dwells):
            return self._page(f"{aim}, and stay there")
        return self._coach_tile("left_click")

    def _coach_tile(self, name: CommandName) -> Page:
        palette, label = shape_of(self._box.scene, ShownBoard), label_of(name)
        if not palette:
            if self._mapper.state.mode == "read" or self._sitting.t - self._began_t > OTHER_WAY_S:
                return self._page("Look past the left, right and left edge: the palette opens")
            return self._page("Look past the left edge: the palette opens")
        if palette.scanning:
            return self._page(SHUT_UNTIL_TONE if palette.focus == name else f"Wait for {label} to light up")
        hint = next((tile.rect.centre for tile in palette.tiles if tile.name == name), None)
        title = f"Look at {label}, then {BLINK}" if self._blinks else f"Look at {label}, and stay there"
        return replace(self._page(title), sandbox=replace(self._box, hint=hint))

    def _coach_knock(self) -> Page:
        gate = self._mapper.state.gate
        if dot := shape_of(self._box.scene, Dot):
            return self._sitting.page(FOLLOW, dot=dot.at, progress=0.0)
        if "blinks" not in gate.knock_by:
            return self._page("To resume, look past the left, right and left edge")
        return self._page(f"And {BLINK} once more" if gate.knock else f"To resume, {BLINK}, twice")
