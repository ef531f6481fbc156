"""One aimed action, from being armed, through each of its places being offered and confirmed, to being done."""

import math

from gazectl.actions.config.commands import AimedCommand, is_aimed, label_of
from gazectl.actions.config.triggers import picks
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Do, Done, Interaction, Outcome, Push, Tell, UserActed
from gazectl.actions.interactions.pointing.aimer import Aim, Aimer
from gazectl.actions.interactions.pointing.magnifier import Magnifier
from gazectl.actions.interactions.pointing.nudger import Nudger
from gazectl.actions.interactions.pointing.offer.candidates import Look, control_at, likeliest
from gazectl.actions.interactions.pointing.offer.offer import Asking, Closer, Offer, Settled, room_for_places
from gazectl.actions.interactions.pointing.offer.other_clicks import STOP, usual_click
from gazectl.actions.interactions.pointing.refiner import Placed
from gazectl.actions.interactions.pointing.sequencer import ClickSequencer
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.queries import Control
from gazectl.actions.messages.scene import DragStart, Notice, Scene
from gazectl.common.geometry import Pair
from gazectl.common.i18n import _
from gazectl.common.screens import Screen

ARMED_S = 20.0
"""An armed action is forgotten after this long, so that it cannot surprise anyone later."""
TWO_ENDED = ("drag", "select")
DRAGGED = ("file", "piece")
WORTH_OFFERING = 0.5
"""With less chance than this that an offer holds the wanted control, zooming first is quicker."""
UNLIKELY = 0.06
"""A link or button with more chance keeps the marker that the other clicks would take. They then come with the zoom."""
CROWDED = 0.35
"""A stare zooms only with this chance that the offer would leave its control out: never, then, at a picture."""
SURE = 0.9
"""With this chance, a press takes the control at once."""
TELLING_SIGMAS = 3.0
"""The eyes may have been anywhere on a longer control, so that look teaches nothing."""
CHANGED_MIND_SIGMAS = 5.0
"""Nor does a first look that missed by more, which was meant for something else."""


class Selection(Interaction):
    def __init__(
        self,
        situation: Situation,
        aimer: Aimer,
        command: AimedCommand,
        trigger: Trigger | None = None,
        survey: Screen | None = None,
    ) -> None:
        """It begins at the trigger's aim; or with another monitor to `survey`, shown on this one; or else armed."""
        self._situation, self._aimer, self._is_plain = situation, aimer, command == "left_click"
        if self._is_plain and not trigger and not survey:
            aimer.kept = None  # The palette's Click is always a way to turn it off.
        self._command = aimer.kept if aimer.kept and self._is_plain and situation.mode != "type" else command
        self._trigger, self._survey = trigger, survey
        self._armed = trigger is None
        """The user asked for this by a tile, so it waits for another try when an offer comes to nothing."""
        self._armed_t = situation.t
        self._confirms = situation.context.confirms
        self._aim = Aim()
        self._odds = 0.0
        """That the user means it."""
        self._start: Placed | None = None
        self._is_waiting = False

    def start(self) -> Outcome:
        if self._survey:
            self._aimer.found, self._armed = None, False
            return [*self._refine(self._situation.faced_screen.rect.centre, other=self._survey), Sound("open")]
        return self._begin(self._trigger) if self._trigger else [Sound("step")]

    @property
    def takes_repeats(self) -> bool:
        return self._situation.context.confirms

    def heeds(self, trigger: str) -> bool:
        return trigger in self._situation.context.bindings

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        context = self._situation.context
        if self._is_waiting and self._aim.place and self._aim.gaze:
            if self._aimer.awaits_controls:
                return []
            self._is_waiting = False
            return self._narrow(self._aim.place, self._aim.gaze)
        outcome, trigger = self._aimer.update(sample, trigger, armed=True)
        if sample.t - self._armed_t > self._situation.allow(ARMED_S):
            return [Sound("cancel"), *outcome, Done()]
        if not trigger:
            return outcome
        if picks(trigger.name):
            return outcome + self._begin(trigger)
        command = context.bindings[trigger.name]
        return [*outcome, *([Done()] if is_aimed(command) else []), Do(command, trigger)]

    def resume(self, result: object) -> Outcome:
        self._aimer.spend_dwell()
        match result:
            case Settled(Closer(refused), odds) if self._aim.place:
                self._odds = odds
                return self._refine(self._aim.place, refused)
            case Settled(click=STOP.name):
                self._aimer.kept = None
                return [Done(), Sound("step")]
            case Settled(Placed() as placed, click=click) if is_aimed(click):
                self._command, self._is_plain = click, False
                if result.keeps:
                    self._aimer.kept = None if click == "left_click" else click
                return self._finish(placed)
            case Settled(Placed() as placed):
                return self._finish(placed)
            case Placed() if self._confirms:
                return [Push(Offer(self._situation, self._asking, self._situation.eyes or result.at, [result]))]
            case Placed():
                return self._finish(result)
        return self._give_up(isinstance(result, Settled) and result.was_tried)

    def scene(self) -> Scene:
        command, start = self._command, self._start
        step = _("{click}: pick the end") if start else _("{click}: pick the start")
        return (
            *([DragStart(start.at)] if start else []),
            Notice(step.format(click=label_of(command)) if command in TWO_ENDED else label_of(command)),
            *self._aimer.scene(armed=True),
        )

    @property
    def _is_unasked(self) -> bool:
        return not self._armed and self._trigger is not None and self._trigger.name == "dwell"

    @property
    def _asking(self) -> Asking:
        label = (_("End") if self._start else _("Start")) if self._command in TWO_ENDED else label_of(self._command)
        misses, is_plain = self._aimer.intent.misses(self._situation.t), self._is_plain and not self._start
        return Asking(label, self._odds, misses, is_plain, self._aimer.kept is not None)

    @property
    def _controls(self) -> tuple[Control, ...]:
        return self._found if self._wants_controls else ()

    @property
    def _wants_controls(self) -> bool:
        """A drag goes between controls if it began on one, or among files or cards. A selection's ends are places."""
        if self._command != "drag":
            return self._command != "select"
        on_control = self._start.control if self._start else self._is_plain
        return bool(on_control) or any(control.kind in DRAGGED for control in self._found)

    @property
    def _found(self) -> tuple[Control, ...]:
        return self._aimer.found.controls if self._aimer.found else ()

    def _begin(self, trigger: Trigger) -> Outcome:
        situation, context = self._situation, self._situation.context
        aim = self._aim = self._aimer.aim(trigger)
        place = aim.place or situation.pointer
        self._odds = self._aimer.intent.odds(situation.t, trigger, self._armed, place, situation.sigma_px)
        if aim.place is None and context.has_gaze and context.pointing in ("gaze", "hybrid"):
            why = Tell(Notice(_("You seem to look beside the screen"), _("If you do not, touch up the gaze")))
            return [*([] if self._is_unasked else [why]), *self._give_up()]
        asked, self._confirms = self._aimer.ask_about(aim.place), self._aimer.needs_confirming(trigger, aim.place)
        if aim.place and aim.gaze and context.pointing == "gaze" and situation.mode != "type":
            if self._aimer.awaits_controls:
                self._is_waiting = True
                return [*asked, *self._opening_sound]
            return [*asked, *self._narrow(aim.place, aim.gaze), *self._opening_sound]
        if self._confirms:
            return [*self._confirm(aim.place or situation.pointer, aim.eyes), *self._opening_sound]
        return self._finish(Placed(aim.place) if aim.place else None)

    @property
    def _opening_sound(self) -> Outcome:
        """Someone who dwells opens many offers that they do not want."""
        return [] if self._is_unasked else [Sound("open")]

    def _narrow(self, place: Pair, gaze: Pair) -> Outcome:
        """From a rough look: an offer of the likeliest controls, or else the zoom."""
        situation = self._situation
        own_window = bool(self._aimer.found and self._aimer.found.own_window) and self._command not in TWO_ENDED
        near, room = (
            likeliest(self._controls, [Look(gaze, situation.sigma_px)]),
            room_for_places(self._situation, place) + own_window,
        )
        if self._is_plain and not self._start and len(near) >= room > 1:
            last, chance = near[room - 1]
            room -= chance < UNLIKELY or last.kind != "button"
        found = near[:room]
        places = [Placed(control.point, control) for control, _ in found]
        if not self._confirms and situation.context.confirms and found and found[0][1] >= SURE:
            return self._finish(places[0])
        if own_window:
            return [Push(Offer(self._situation, self._asking, place, places or [Placed(place)]))]
        held, left_out = (sum(chance for _, chance in part) for part in (found, near[room:]))
        if situation.context.confirms and (left_out < CROWDED if self._is_unasked else held >= WORTH_OFFERING):
            return [Push(Offer(self._situation, self._asking, place, places, closer=True))]
        return self._refine(place)

    def _refine(self, around: Pair, refused: tuple[Control, ...] = (), other: Screen | None = None) -> Outcome:
        situation = self._situation
        if not situation.context.can_capture:
            return [
                Push(
                    Nudger(situation, self._aimer.cursor, other.rect.centre, seen_at=around)
                    if other
                    else Nudger(situation, self._aimer.cursor, around)
                )
            ]
        asking = self._asking if self._confirms else None
        return [
            Push(
                Magnifier(
                    self._situation, self._aimer, around, asking, refused if self._wants_controls else None, other
                )
            )
        ]

    def _confirm(self, place: Pair, eyes: Pair | None) -> Outcome:
        return [
            Push(
                Offer(
                    self._situation,
                    self._asking,
                    eyes or place,
                    [Placed(place, control_at(self._controls, place))],
                )
            )
        ]

    def _give_up(self, was_tried: bool = False) -> Outcome:
        if self._aim.place and not self._armed:
            self._aimer.intent.note_unanswered(self._situation.t, self._aim.place, was_tried)
        stays = self._situation.context.confirms and self._armed
        return [*([] if self._is_unasked else [Sound("cancel")]), *([] if stays else [Done()])]

    def _finish(self, placed: Placed | None) -> Outcome:
        """Without a place, it acts wherever the pointer is."""
        situation, two_ended = self._situation, self._command in TWO_ENDED
        if two_ended and placed is None:
            return [Sound("cancel"), Done()]
        self._aimer.intent.note_answered()
        acted = self._lessons(placed) + (
            [UserActed()] if self._aimer.note_choice(placed.at if placed else None) else []
        )
        if placed and two_ended and self._start is None:
            self._start, self._armed_t, self._armed = placed, situation.t, True
            return [*acted, Sound("step")]
        command, start = self._command, _grip_of(self._start) if self._start else None
        if self._is_plain:
            command = usual_click(command, (placed.control or control_at(self._found, placed.at)) if placed else None)
        if placed and self._start and placed.control and placed.control == self._start.control:
            command, start = "left_click", None  # So a click is at hand while dragging stays on.
        return [*acted, Done(), Push(ClickSequencer(situation, self._aimer.cursor, command, placed, start))]

    def _lessons(self, placed: Placed | None) -> Outcome:
        situation, aim = self._situation, self._aim
        exact = situation.context.pointing in ("gaze", "hybrid") and situation.mode != "type"
        if not (
            placed and exact and aim.gaze and math.dist(aim.gaze, placed.at) < CHANGED_MIND_SIGMAS * situation.sigma_px
        ):
            return []
        too_long = placed.control and placed.control.rect.diagonal > TELLING_SIGMAS * situation.sigma_px
        return [] if too_long else [*situation.lesson(aim.face, placed.at)]


def _grip_of(placed: Placed) -> Pair:
    """A drag from a word selects it too, so it begins before the first letter."""
    control = placed.control
    return control.rect.at((0, 0.5)) if control and control.kind == "word" else placed.at
