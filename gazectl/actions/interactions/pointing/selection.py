"""One aimed action, from being armed, through each of its places being offered and confirmed, to being done."""

import math

from gazectl.actions.config.commands import is_aimed, label_of
from gazectl.actions.config.triggers import picks
from gazectl.actions.gestures.accuracy import FURTHEST_SIGMAS
from gazectl.actions.gestures.sample import Trigger
from gazectl.actions.interaction import Do, Tell
from gazectl.actions.interactions.pointing.aimer import Aim
from gazectl.actions.interactions.pointing.clicking import TWO_ENDED, Placed, click
from gazectl.actions.interactions.pointing.magnifier import refine
from gazectl.actions.interactions.pointing.offer.candidates import Look, control_at, likeliest
from gazectl.actions.interactions.pointing.offer.offer import Meaning, Offer
from gazectl.actions.interactions.pointing.offer.other_clicks import STOP, ZOOM, usual_click
from gazectl.actions.interactions.pointing.wish import ARMED_S, DOUBTED, Wish
from gazectl.actions.interactions.script import Steps, frame, script
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.action import Lesson
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import DragStart, Notice
from gazectl.common.geometry import Pair
from gazectl.common.i18n import _
from gazectl.common.screens import Screen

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


@script(takes="bound", takes_repeats=True)
def select(wish: Wish, trigger: Trigger | None = None, other: Screen | None = None) -> Steps[Wish]:
    """It begins at the trigger's aim; or with an `other` monitor, shown on this one; or else armed."""
    situation, aimer = wish.situation, wish.aimer
    wish.is_for_keys = trigger is not None and situation.mode == "type"
    if other:
        aimer.nearby.forget()
        yield Sound("open")
        end = yield from refine(wish, situation.faced_screen.rect.centre, other)
    else:
        end = yield from (_attempt(wish, trigger, is_armed=False) if trigger else _armed(wish))
    if isinstance(end, Placed) and wish.command in TWO_ENDED:
        wish.start = end
        end = yield from _armed(wish)
    aimer.dwell.spend()
    if wish.gives_way:
        aimer.dwell.restart()  # The eyes have left already.
    if end == STOP:
        aimer.kept = None
        yield Sound("step")
    if not isinstance(end, Placed):
        return wish
    command, start = wish.command, wish.start
    if wish.is_plain:
        command = usual_click(command, end.control or control_at(aimer.nearby.controls, end.at))
    if start and end.control and end.control == start.control:
        command, start = "left_click", None  # So a click is at hand while dragging stays on.
    yield from click(aimer, command, end, _grip_of(start) if start else None)
    return wish


def _armed(wish: Wish) -> Steps[Meaning | None]:
    """The user has asked for this, so it waits for another try when an offer comes to nothing."""
    situation, aimer, start, label = wish.situation, wish.aimer, wish.start, label_of(wish.command)
    if wish.command in TWO_ENDED:
        label = _("{click}: pick the end", click=label) if start else _("{click}: pick the start", click=label)
    shapes, until_t = [*([DragStart(start.at)] if start else []), Notice(label)], situation.t + situation.allow(ARMED_S)
    yield Sound("step")
    while situation.t <= until_t:
        sample, trigger = yield from frame(*shapes, *aimer.scene(armed=True))
        moves, trigger = aimer.update(sample, trigger, armed=True)
        yield from moves
        if trigger and not picks(trigger.name):
            yield Do(command := situation.context.bindings[trigger.name], trigger)
            if is_aimed(command):
                return None
        elif trigger:
            meant = yield from _attempt(wish, trigger, is_armed=True)
            if meant or not situation.context.confirms:
                return meant
    yield Sound("cancel")
    return None


def _attempt(wish: Wish, trigger: Trigger, is_armed: bool) -> Steps[Meaning | None]:
    situation, context, aimer = wish.situation, wish.situation.context, wish.aimer
    aim = aimer.aim(trigger)
    is_stare = wish.is_stare = trigger.name == "dwell" and not is_armed
    if aim.place is None and context.has_gaze and context.pointing in ("gaze", "hybrid"):
        why = Notice(_("You seem to look beside the screen"), _("If you do not, touch up the gaze"))
        yield from () if is_stare else (Tell(why), Sound("cancel"))
        return None
    place = aim.place or situation.pointer
    wish.odds = aimer.intent.odds(situation.t, trigger, is_armed, place, situation.sigma_px)
    wish.confirms = aimer.needs_confirming(trigger, aim.place, wish.is_for_keys)
    wish.misses = aimer.intent.misses(situation.t, place, FURTHEST_SIGMAS * situation.sigma_px)
    wish.doubt = DOUBTED if aimer.intent.is_retry(situation.t, place, situation.sigma_px) else 1.0
    wish.refused, wish.was_tried = [], False
    rough = aim.gaze if context.pointing == "gaze" and not wish.is_for_keys else None
    yield from aimer.nearby.ask_about(aim.place)
    if (rough or wish.confirms) and not is_stare:
        yield Sound("open")
    meant: Meaning | None = Placed(place)
    if rough:
        while aimer.nearby.are_awaited:
            yield from frame(*aimer.scene(armed=True))
        meant = yield from _narrow(wish, place, rough)
    elif wish.confirms:
        meant = yield from Offer(wish, aim.eyes or place).of([Placed(place, control_at(wish.controls or (), place))])
    aimer.dwell.spend()
    if isinstance(meant, Placed):
        yield from _lessons(situation, aim, meant)
        yield from aimer.note_choice(meant.at)
    elif not meant:
        if aim.place:
            aimer.intent.note_unanswered(situation.t, aim.place, wish.was_tried)
        yield from [Sound("cancel")] * (not is_stare)
    return meant


def _narrow(wish: Wish, place: Pair, gaze: Pair) -> Steps[Meaning | None]:
    """From a rough look: an offer of the likeliest controls, or else the zoom."""
    situation, offer = wish.situation, Offer(wish, place)
    own_window = bool(wish.nearby.found and wish.nearby.found.own_window) and wish.command not in TWO_ENDED
    near, room = likeliest(wish.controls or (), [Look(gaze, situation.sigma_px)]), offer.room + own_window
    if wish.offers_others and len(near) >= room > 1:
        last, chance = near[room - 1]
        room -= chance < UNLIKELY or last.kind != "button"
    places, chances = [Placed(each.point, each) for each, _chance in near[:room]], [chance for _each, chance in near]
    if not wish.confirms and situation.context.confirms and near and chances[0] >= SURE:
        return places[0]
    if own_window:
        return (yield from offer.of(places or [Placed(place)]))
    is_clear = sum(chances[room:]) < CROWDED if wish.is_stare else sum(chances[:room]) >= WORTH_OFFERING
    if situation.context.confirms and is_clear and (meant := (yield from offer.of(places, may_zoom=True))) != ZOOM:
        return meant
    return (yield from refine(wish, place))


def _lessons(situation: Situation, aim: Aim, placed: Placed) -> list[Lesson]:
    is_exact = situation.context.pointing in ("gaze", "hybrid") and situation.mode != "type"
    was_aimed_at = aim.gaze and math.dist(aim.gaze, placed.at) < FURTHEST_SIGMAS * situation.sigma_px
    is_long = placed.control and placed.control.rect.diagonal > TELLING_SIGMAS * situation.sigma_px
    return situation.lesson(aim.face, placed.at) if is_exact and was_aimed_at and not is_long else []


def _grip_of(placed: Placed) -> Pair:
    """A drag from a word selects it too, so it begins before the first letter."""
    control = placed.control
    return control.rect.at((0, 0.5)) if control and control.kind == "word" else placed.at
