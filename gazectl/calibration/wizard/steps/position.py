"""Is the right person in view, well lit, and able to follow a dot? Which of their eyes can be used?"""

from dataclasses import dataclass

import numpy as np

from gazectl.calibration.profiles.limits import limited
from gazectl.calibration.wizard.dots import FOLLOW, Following, heading
from gazectl.calibration.wizard.sitting import IF_NOT, AbandonedError, Script, Sitting
from gazectl.common.geometry import Pair
from gazectl.common.i18n import N_, _
from gazectl.vision.face import BOTTOM, INNER, OUTER, SIDES, TOP, Array, Eye, Face, Side
from gazectl.vision.maths.geometry import length_of

NOBODY_FOLLOWED = N_("Nobody followed the dot.")
WELL_PLACED_S = 3.0
ADVICE_S = 12.0
"""Then go on regardless: there may be nobody to act on the advice."""
LONGEST_PLACING_S = 30.0
JUMPS = (0.1, 0.9, 0.5, 0.1, 0.9)
ROUNDS = ((0, 1.1), (0, 2.0), (1, 2.0), (0, 3.0), (1, 3.0))
"""Each one's axis and seconds for a jump. Sideways has its slowest try before up and down alone is believed."""
SETTLED_SHARE = 0.35
LEAST_CORRELATION = 0.93
LEAST_SWEEP = 0.25
"""In the units of `Face.look`, of which a whole screen is about 2."""
USABLE_SHARE = 0.6
SLIT_BELOW = 0.11
"""An eye's height over its width, below which the lid hides the pupil."""


@dataclass(frozen=True, slots=True, eq=False)
class _Jump:
    times: Array
    headings: Array

    @property
    def settled(self) -> Array:
        return np.asarray(self.headings[self.times >= (1 - SETTLED_SHARE) * self.times[-1]])


def find_user(sitting: Sitting) -> Script[Following | None]:
    """None for eyes that are seen, and follow the dot along neither axis."""
    vertical: Following | None = None
    eyes: tuple[Side, ...] = ()
    for number, (axis, jump_s) in enumerate(ROUNDS):
        if axis and vertical:
            break
        if number and not axis and not vertical:
            sitting.tracker.reset()  # It may have been watching the carer.
        if number < 2 or not eyes:
            yield from _place(sitting)
        yield from sitting.say(_(FOLLOW), _(IF_NOT) if number else _("Use your eyes. Blink as usual."))
        faces: list[Face] = []
        jumps = []
        for at in JUMPS:
            jumps.append((yield from _jump(sitting, (0.5, at) if axis else (at, 0.5), jump_s, faces)))
        if (eyes := _usable_eyes(faces)) and (following := _following(jumps, axis)):
            sitting.eyes = eyes
            sitting.user_acted()
            if not axis:
                return following
            vertical = following
    if not (vertical or eyes):
        raise AbandonedError(_(NOBODY_FOLLOWED))
    sitting.eyes = sitting.eyes if vertical else eyes
    return vertical


def follow_again(sitting: Sitting, before: Following) -> Script[Following]:
    """Once the tracker has learned these eyes, it measures their looks from another middle and on another scale."""
    yield from sitting.say(_(FOLLOW))
    jumps = []
    for at in JUMPS:
        jumps.append((yield from _jump(sitting, (0.5, at) if before.axis else (at, 0.5), before.reaction_s + 1, [])))
    return _following(jumps, before.axis) or before


def _place(sitting: Sitting) -> Script[None]:
    sitting.sound("open")
    title, all_well = _("This is for the person who will use the computer"), _("Carer: please step out of the picture.")
    yield from sitting.show(sitting.page(title, all_well), needs_face=False)
    first_t = start_t = advised_t = sitting.t
    while not sitting.lids or (sitting.t - advised_t < WELL_PLACED_S and sitting.t - start_t < ADVICE_S):
        if sitting.t - first_t > LONGEST_PLACING_S:
            raise AbandonedError(_("I cannot see your eyes steadily."))
        page = sitting.mirror_page(title, all_well)
        if page.text != all_well:
            advised_t = sitting.t
        if not sitting.lids:
            start_t = max(start_t, sitting.t - ADVICE_S + WELL_PLACED_S)
        yield from sitting.show(page, needs_face=False)


def _jump(sitting: Sitting, place: Pair, seconds: float, faces: list[Face]) -> Script[_Jump]:
    start_t, times, headings = sitting.t, list[float](), list[Array]()
    while (elapsed_s := sitting.t - start_t) < seconds:
        page = sitting.page(_(FOLLOW), dot=sitting.screen.rect.at(place), progress=elapsed_s / seconds)
        if (yield from sitting.show(page)):
            start_t, times, headings = sitting.t, [], []
        sitting.note_lids()
        if sitting.face and (towards := heading(sitting.face)) is not None:
            faces.append(sitting.face)
            times.append(sitting.t - start_t)
            headings.append(towards)
    return _Jump(np.array(times), np.array(headings))


def _following(jumps: list[_Jump], axis: int) -> Following | None:
    if not all(len(jump.times) for jump in jumps):
        return None
    rests = np.array([np.median(jump.settled, axis=0) for jump in jumps])
    slope, origin = np.polyfit(JUMPS, rests, 1)
    if length_of(slope) < LEAST_SWEEP:
        return None
    across = slope / (slope @ slope)
    xs = rests @ across
    if np.corrcoef(xs, JUMPS)[0, 1] < LEAST_CORRELATION:
        return None
    wobble = np.median([np.std(jump.settled @ across) for jump in jumps])
    delays = [
        jump.times[np.argmax((jump.headings @ across - before) / (after - before) > 0.5)]
        for jump, before, after in zip(jumps[1:], xs[:-1], xs[1:], strict=True)
    ]
    return Following(origin, across, float(wobble), limited("reaction_s", float(np.median(delays))), axis)


def _usable_eyes(faces: list[Face]) -> tuple[Side, ...]:
    return tuple(
        side for side in SIDES if faces and np.mean([_shows(getattr(face, side)) for face in faces]) > USABLE_SHARE
    )


def _shows(eye: Eye | None) -> bool:
    if not eye:
        return False
    points = eye.contour
    return length_of(points[TOP] - points[BOTTOM]) > SLIT_BELOW * length_of(points[INNER] - points[OUTER])
