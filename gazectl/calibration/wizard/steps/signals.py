"""For eyes that do not move freely: which signal this person has, and how far they can look."""

from dataclasses import replace

import numpy as np

from gazectl.actions.config.abilities import USUAL_REACTION_S, WAYS, Abilities
from gazectl.calibration.profiles.limits import FAR_LOOKS
from gazectl.calibration.wizard.dots import FOLLOW, LANDING_S, Following
from gazectl.calibration.wizard.instructions import past_the_edge
from gazectl.calibration.wizard.page import Ask, Page
from gazectl.calibration.wizard.sitting import IF_NOT, AbandonedError, Script, Sitting, reading_s
from gazectl.calibration.wizard.steps.abilities import measure_blinks
from gazectl.calibration.wizard.steps.position import NOBODY_FOLLOWED
from gazectl.common.i18n import _

PRESS_S = 6.0
EDGE_DOTS = (0.03, 0.97)
EDGE_S, FAR_S = 0.8, 1.5
BEYOND, SHORT_OF = 0.4, 0.8
"""A far look begins at BEYOND of the way from the screen's edge to their furthest look.

For eyes that hardly get past the edge, it begins at SHORT_OF of their furthest.
"""
REACHES_PAST = 1.15


def find_signal(sitting: Sitting) -> Script[Abilities]:
    """Of someone who did not follow the dot: a held blink, or else a switch."""
    abilities = replace((yield from measure_blinks(sitting, USUAL_REACTION_S)), eye_movement="none")
    if abilities.can_hold_blink:
        return abilities
    sitting.sound("step")
    start_t, presses = sitting.t, sitting.presses
    while (done := (sitting.t - start_t) / PRESS_S) < 1:
        yield from sitting.show(
            sitting.page(_("Press your switch now"), _("If you have none, just wait."), progress=done, ask=Ask("press"))
        )
        if sitting.presses > presses:
            sitting.user_acted()
            return abilities
    raise AbandonedError(_(NOBODY_FOLLOWED))


def with_one_axis(sitting: Sitting, following: Following, abilities: Abilities) -> Script[Abilities]:
    """It is the eyes' own axis that is kept: someone on their side looks up to follow a dot to the left."""
    axis = int(np.argmax(np.abs(following.across)))
    far = []
    for end, sign in enumerate((-1, 1)):
        edge = EDGE_DOTS[end if following.across[axis] > 0 else 1 - end]
        dot = sitting.screen.rect.at((0.5, edge) if following.axis else (edge, 0.5))
        sitting.sound("step")
        page = sitting.page(_(FOLLOW), dot=dot, progress=0.0)
        at_edge = yield from _furthest(sitting, page, axis, sign, following.reaction_s + 2 * LANDING_S, EDGE_S)
        way = WAYS[axis][end]
        page = sitting.asking(past_the_edge(way), _(IF_NOT))
        furthest = yield from _furthest(sitting, page, axis, sign, 0.0, reading_s(page.title) + FAR_S)
        reaches_past = furthest > REACHES_PAST * at_edge
        far.append(at_edge + BEYOND * (furthest - at_edge) if reaches_past else SHORT_OF * max(furthest, at_edge))
    sitting.sound("click")
    least, most = FAR_LOOKS
    if far[0] < least:  # It was the head that followed.
        if not abilities.can_hold_blink:
            raise AbandonedError(_("I could see neither a far look nor a long blink."))
        return replace(abilities, eye_movement="none")
    sitting.user_acted()
    first, other = (round(float(np.clip(each, least, most)), 3) for each in far)
    return replace(abilities, eye_movement="up_and_down" if axis else "sideways", far_looks=(-first, other))


def _furthest(sitting: Sitting, page: Page, axis: int, sign: int, after_s: float, for_s: float) -> Script[float]:
    start_t, seen = sitting.t + after_s, [0.0]
    while sitting.t < start_t + for_s:
        yield from sitting.show(page, rest_after_s=for_s + 1)  # A look far down lowers the lids.
        if sitting.t >= start_t and sitting.face and sitting.face.look:
            seen.append(sign * sitting.face.look[axis])
    return float(np.percentile(seen, 80))
