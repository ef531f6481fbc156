"""Where the screen cannot be captured: the pointer freezes, and creeps towards whichever arrow is looked at."""

from gazectl.actions.gestures.sample import Trail
from gazectl.actions.interactions.pointing.clicking import Placed
from gazectl.actions.interactions.pointing.offer.offer import Meaning, Offer
from gazectl.actions.interactions.pointing.pointers import Steering
from gazectl.actions.interactions.pointing.wish import Wish
from gazectl.actions.interactions.script import Steps, frame
from gazectl.actions.messages.scene import Mark, Nudge
from gazectl.common.geometry import Pair

PATIENCE_S = 6.0
"""Waiting this long for a trigger cancels. The zoom waits as long."""


def nudge(wish: Wish, at: Pair, seen_at: Pair | None) -> Steps[Meaning | None]:
    """`seen_at` puts the arrows somewhere else, for a pointer on a monitor where the eyes cannot be seen."""
    situation, aimer, aims = wish.situation, wish.aimer, Trail[Pair]()
    steering = Steering(situation, fastest_px_s=300.0 if seen_at else 90.0)
    arrows_px, moved_t = 5 * situation.sigma_px, situation.t
    while situation.t - moved_t <= situation.allow(PATIENCE_S):
        sample, trigger = yield from frame(Nudge(seen_at or at, arrows_px), Mark(at, aimer.progress))
        last = at
        if sample.gaze and not trigger:
            (x, y), dead_px = seen_at or at, 0.55 * arrows_px
            push = (sample.gaze[0] - x) / dead_px, (sample.gaze[1] - y) / dead_px
            at = situation.context.screens.nearest(steering.update(sample, at, push))
            aims.add(sample.t, at)
        moved_t = moved_t if at == last else sample.t
        aimer.cursor.unpark()
        if trigger := trigger or aimer.dwelt(sample, waits=at == last):
            wish.confirms |= trigger.repeats
            placed = Placed(aims.at(trigger.aim_t) or at)
            return (yield from Offer(wish, situation.eyes or placed.at).of([placed])) if wish.confirms else placed
        yield from aimer.cursor.move(at)
    return None
