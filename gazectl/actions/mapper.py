"""Faces and events in, actions and a scene out. It joins the gestures, the gate and the stack of interactions."""

from collections import deque
from dataclasses import replace

from gazectl.actions.config.commands import Command, Mode
from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import changed
from gazectl.actions.gestures.detector import GestureDetector
from gazectl.actions.gestures.lids import thresholds
from gazectl.actions.interaction import (
    Cancel,
    Do,
    Done,
    Inquiry,
    Interaction,
    Outcome,
    ParkOnPage,
    Push,
    Tell,
    UserActed,
)
from gazectl.actions.interactions.cursor import Cursor
from gazectl.actions.interactions.dispatch import Dispatcher
from gazectl.actions.interactions.dots import DotsMemory
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.scanning.spoken_cues import SpokenCues
from gazectl.actions.interactions.situation import NOTICE_S, ModeSwitch, RecentLooks, Situation
from gazectl.actions.interactions.stack import Stack
from gazectl.actions.interactions.talking.calling import Calling
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.messages import reports
from gazectl.actions.messages.action import Action, Choose, Restore
from gazectl.actions.messages.events import Event, MouseMoved, Suspended, SwitchPressed, SwitchReleased
from gazectl.actions.messages.output import Click, HoldKeys, Keys, Press, Scroll, Shortcut, StartProgram, SwitchWindow
from gazectl.actions.messages.scene import Glow, Mark, Notice, OfferedTile, Scene, ShownScan, shape_of
from gazectl.actions.messages.state import Lids, MapperState, Sight
from gazectl.actions.messages.writing import WritingEvent
from gazectl.actions.safety.gate import Gate
from gazectl.actions.safety.notices import control_notice, urgent_notice
from gazectl.common.geometry import Pair
from gazectl.text.languages import Language
from gazectl.vision.face import Face

ON_PAGE_S = 0.5
"""The pointer waits for the last notches of a scroll to arrive."""
MOVES_CARET = Press | Click | Keys | HoldKeys | Shortcut | SwitchWindow | StartProgram


class Mapper:
    def __init__(
        self, context: Context | None = None, *, paused: bool = False, watch_only: bool = False, commanded: bool = False
    ) -> None:
        """`paused` and `commanded` carry over from a mapper that was cut short."""
        context = context or Context()
        self._gestures = GestureDetector(context)
        self._gate = Gate(context, self._gestures.closures, paused, watch_only, commanded)
        self._cursor = Cursor(context.screens.primary.rect.centre)
        self._looks, self._modes, self._memory = RecentLooks(), ModeSwitch(self._gate), WritingMemory()
        self.situation = Situation(self._gate, self._gestures.accuracy, self._looks, self._modes, self._cursor)
        self._aimer, self._dots = Aimer(self.situation, self._cursor), DotsMemory()
        self._dispatcher = Dispatcher(self.situation, self._modes, self._aimer, self._memory, self._dots)
        self.stack = Stack(self._dispatcher.mode)
        self._cues = SpokenCues()
        self._message: tuple[Notice, float] | None = None
        """And until when it shows."""
        self._inquiries: deque[Inquiry] = deque(maxlen=16)  # Some are never answered.
        self._face: Face | None = None
        self._scrolled = False

    def step(self, t: float, face: Face | None, *, too_dark: bool = False, no_camera: bool = False) -> list[Action]:
        """Call it for each frame, and at least twice a second without any."""
        gate, situation, stack, self._face = self._gate, self.situation, self.stack, face
        actions = self._run(gate.interrupt("unseen")) if gate.clock.advance(t) else []
        detection = self._gestures.update(gate.clock.now, gate.clock.dt, face)
        self._looks.note(detection.sample, self.context, stack.top.covers)
        unseen: Sight = "no_camera" if no_camera else "too_dark" if too_dark else "no_face"
        sight = unseen if gate.lids.level is None else "face"
        actions += reports.of_eyes(t, detection)
        is_quiet = situation.mode == "watch" or stack.top.waits
        actions += self._run(gate.watch(detection, sight, stack.top, len(stack) > 0, is_quiet))
        actions += self._run(self._keep_call_shown())
        steered = self.pointer if self.context.pointing in ("hybrid", "head", "joystick") else None
        scans = stack.top.is_timed or situation.scans_screen
        gate.run.follow(detection.sample, steered, self.context.screens.at(self.pointer).rect, scans)
        pressed, confidential = gate.switch.take(), stack.top.confidential
        if gate.serves(stack.top):
            sample = replace(detection.sample, between_signals=True) if gate.run.left_s else detection.sample
            trigger, instead = gate.admit(pressed or detection.trigger, stack.top)
            actions += self._run(stack.update(sample, trigger) + instead)
            if self.context.settings.spoken_cues:
                actions += self._cues.due(stack.top)
            at_leisure = not stack and gate.phase == "active" and situation.mode != "watch"
            learns = self.context.learns and not situation.scans_screen
            if at_leisure and learns and self._dots.adviser.is_due(detection.sample, situation.accuracy):
                actions += self._run([*gate.interrupt("command"), Do("offer_touch_up")])
        actions += self._run(gate.tick(gate.clock.dt)) + gate.lessons.due(gate.clock.now)
        was_scrolling, self._scrolled = self._scrolled, any(isinstance(action, Scroll) for action in actions)
        told = [action for action in actions if not (confidential and isinstance(action, Keys))]
        return [*actions, *reports.of_actions(t, told, was_scrolling)]

    def handle(self, event: Event) -> list[Action]:
        match event:
            case MouseMoved(at):
                self.place_pointer(at)
                self._cursor.moved_by_hand = True
                self._cursor.unpark()
                self._memory.for_programs.is_stale = True
                return self._run(self._gate.real_mouse()) + self._run(self.stack.top.handle(event))
            case _ if isinstance(event, WritingEvent):
                self._memory.handle(event)
            case SwitchPressed() | SwitchReleased():
                return self._run(self._gate.hear(event, self.stack.top))
            case Suspended(seconds):
                self._gate.clock.skip(seconds)
                return self._run(self._gate.interrupt("unseen"))
        for inquiry in self._inquiries:
            if inquiry.query == getattr(event, "query", None):
                inquiry.answer, inquiry.answered_t = event, self._gate.clock.now
        actions = self._run(self.stack.top.handle(event))
        return [*actions, *reports.of_actions(self._gate.clock.given_t, actions, self._scrolled)]

    @property
    def context(self) -> Context:
        return self.situation.context

    @property
    def language(self) -> Language:
        return self._memory.language(self.context.settings)

    @property
    def state(self) -> MapperState:
        return MapperState(self._gate.state, self.situation.mode, self.context.pointing)

    @property
    def scene(self) -> Scene:
        gate, top = self._gate, self.stack.top
        if gate.auto_off.glow:
            return (Glow(),)
        state, shapes = gate.state, self.stack.scene() if gate.serves(top) else ()
        notice = urgent_notice(state)
        if not notice and not top.while_stopped:
            notice = control_notice(state, self.context.knock_words, self.situation.mode == "watch", top.covers)
        message = self._message[0] if self._message and not self.stack and gate.clock.now < self._message[1] else None
        notice = notice or message or shape_of(shapes, Notice)
        hidden = Notice if state.sight == "face" or state.by_switch else Notice | Mark
        shapes = tuple(shape for shape in shapes if not isinstance(shape, hidden))
        return (*shapes, replace(notice, near=self.context.screens.at(self.pointer).rect.centre)) if notice else shapes

    @property
    def lids(self) -> Lids:
        return Lids(self._face, *thresholds(self.context.abilities))

    @property
    def gaze_error(self) -> float | None:
        """Today's median miss, as a share of the diagonal; None without a gaze calibration."""
        return self.situation.accuracy.error if self.context.has_gaze else None

    @property
    def sees_open_eyes(self) -> bool:
        return self._gestures.closures.open_s > 0

    @property
    def pointer(self) -> Pair:
        return self._cursor.at

    @property
    def idle(self) -> bool:
        """Six frames a second are enough for now."""
        return self._gate.idle and not self.stack.top.while_stopped

    @property
    def calm(self) -> bool:
        """The lids are up and nothing is open or being timed, so half of a camera's frames are enough."""
        is_timing = not self.stack.top.waits and (self.stack or self.situation.scans_screen)
        return self._gestures.closures.at_rest and not (is_timing or self._gate.hold)

    @property
    def needs_steps(self) -> bool:
        """Something is moving for the user of a switch, so step it often even though no face is seen."""
        if not self._gate.by_switch:
            return False
        is_timing = bool(self.stack or self._gate.run.left_s)
        return is_timing or any(isinstance(shape, ShownScan | OfferedTile) for shape in self.stack.scene())

    @property
    def commanded(self) -> bool:
        """The auto-off command has run, and must not run again until the user has been up."""
        return self._gate.auto_off.commanded

    @property
    def is_calling(self) -> bool:
        """A call for help has not been answered. The next mapper is to go on with it."""
        return self._gate.call.takes_screen

    @property
    def on_trial(self) -> bool:
        return self._gate.trial.left_s is not None

    def configure(self, context: Context) -> list[Action]:
        return self._run(self._adopt(context, on_trial=True))

    def do(self, command: Command) -> list[Action]:
        """As if its tile had been picked."""
        return self._run([Do(command)])

    def push(self, interaction: Interaction) -> list[Action]:
        """Cancel whatever is under way, and start this."""
        return self._run([*self._gate.interrupt("command"), Push(interaction)])

    def keep_settings(self) -> None:
        self._gate.trial.end()

    def pause(self) -> list[Action]:
        self._someone_came()
        return self._run(self._gate.pause())

    def resume(self) -> list[Action]:
        self._someone_came()
        return self._run(self._gate.resume())

    def release(self) -> list[Action]:
        """Let go of any button, and drop whatever is half done."""
        return self._run(self._gate.interrupt("command"))

    def set_mode(self, mode: Mode) -> list[Action]:
        return [*self._run(self._dispatcher.set_mode(mode)), self._gate.report("mode", mode=self.situation.mode)]

    def touch_up(self) -> list[Action]:
        """Nothing without a gaze calibration, or while the user has no control."""
        state = self._gate.state
        if not self.context.has_gaze or state.watch_only or state.control == "paused":
            return []
        return self._run([*self._gate.interrupt("command"), *self._dispatcher.outcome_of(Do("touch_up"))])

    def begin_sitting(self) -> None:
        """A touch-up is offered once the user is seen, unless the gaze is fine already."""
        self._dots.adviser.begin_sitting()

    def expect_user(self) -> None:
        self._gate.expect_user()

    def place_pointer(self, at: Pair) -> None:
        self._cursor.put(at)

    def _park_on_page(self, at: Pair | None) -> Outcome:
        if self.context.pointing == "head" and self.situation.mode != "read":
            return []
        self._cursor.unpark()
        moves, self._cursor.parked_s = self._cursor.move(at or self.situation.usual_place), ON_PAGE_S
        return [*moves]

    def _someone_came(self) -> None:
        self._gate.run.end()
        self._gate.call.stop()

    def _keep_call_shown(self) -> Outcome:
        """Whatever else may clear the stack, only its own end takes the call off the screen."""
        is_on, is_shown = self._gate.call.takes_screen, isinstance(self.stack.top, Calling)
        return [] if is_on == is_shown else [Do("show_call")] if is_on else self._gate.interrupt("command")

    def _run(self, outcome: Outcome) -> list[Action]:
        gate, stack, actions = self._gate, self.stack, list[Action]()
        for item in outcome:
            match item:
                case Push(interaction):
                    actions += self._run(stack.push(interaction))
                case Done():
                    actions += self._run(stack.pop(item))
                case Cancel(cause):
                    stack.cancel(cause)
                    actions += gate.outlet.let_go()
                case Do():
                    obeyed = gate.obey(item, stack.top)
                    actions += self._run(self._dispatcher.outcome_of(item) if obeyed is None else obeyed)
                case Inquiry():
                    item.is_asked = True
                    self._inquiries.append(item)
                    actions += self._run([item.query])
                case UserActed():
                    gate.user_acted()
                case Tell(notice):
                    self._message = notice, gate.clock.now + NOTICE_S
                case ParkOnPage(at):
                    actions += self._run(self._park_on_page(at))
                case _:
                    self._memory.for_programs.is_stale |= isinstance(item, MOVES_CARET) and not stack.top.confidential
                    actions += gate.let_out(item, stack.top) + self._run(self._follow(item))
        return actions

    def _follow(self, action: Action) -> Outcome:
        """What the user chose by eye holds at once, before the daemon has saved it."""
        match action:
            case Choose(key, value):
                return self._adopt(replace(self.context, settings=changed(self.context.settings, key, value)), True)
            case Restore(settings):
                return self._adopt(replace(self.context, settings=settings), on_trial=False)
        return []

    def _adopt(self, context: Context, on_trial: bool) -> Outcome:
        """Only another user or other monitors cancel anything: the places under way no longer hold."""
        old = self.context
        if context == old:
            return []
        new_user = (context.abilities, context.has_gaze) != (old.abilities, old.has_gaze)
        self._gestures.configure(context)
        self._gate.configure(context, new_user, on_trial)
        if context.screens != old.screens:
            self._cursor.at = context.screens.nearest(self._cursor.at)
            return self._gate.interrupt("command")
        return self._gate.interrupt("change") if new_user or self._gate.watch_only else []
