"""Pictures of the eyes on known places of every monitor, with the head still and moving."""

from functools import partial

import numpy as np

from gazectl.calibration.training import stray_dots
from gazectl.calibration.wizard.dots import AFTER_BLINK_S, DIPPED_BELOW, FOLLOW, LANDING_S, DotGuide
from gazectl.calibration.wizard.labelling import labelled
from gazectl.calibration.wizard.page import Ask
from gazectl.calibration.wizard.sitting import Script, Sitting
from gazectl.common.geometry import Pair
from gazectl.common.i18n import N_, _
from gazectl.common.screens import Screen
from gazectl.vision.face import Array
from gazectl.vision.training.samples import Sample

SWAY = N_("Watch the dot and move your head a little")
MARGIN = (0.03, 0.05)
PRIMARY_GRID, OTHER_GRID = (6, 5), (4, 3)
"""On real recordings, some thirty dots halve the error of twelve."""
PICTURES_PER_DOT = 4
SWAY_DOTS = ((0.5, 0.5), (0.2, 0.25), (0.8, 0.75), (0.8, 0.25), (0.2, 0.75))
SWAY_S = 1.5
PICTURES_PER_SWAY = 8
STILL_HEAD_DEG = 2.0


def grid(columns: int, rows: int) -> list[Pair]:
    """Each jump goes sideways, which is easy to see. Rows interleave, so a slump is not learned as looking down."""
    xs, ys = (np.linspace(edge, 1 - edge, n).tolist() for edge, n in zip(MARGIN, (columns, rows), strict=True))
    return [(x, y) for y in ys[::2] + ys[1::2] for x in xs]


def gather_gaze(sitting: Sitting, dots: DotGuide) -> Script[list[Sample]]:
    found: dict[Pair, list[Sample]] = {}
    for screen in sitting.screens.all:
        found |= yield from _on_screen(sitting, dots, screen)
    sitting.screen = sitting.screens.primary
    samples = [sample for of_dot in found.values() for sample in of_dot]
    stray = yield from sitting.compute(partial(stray_dots, samples, sitting.screens.bounds))
    if again := [*stray, *(target for target, of_dot in found.items() if not of_dot)]:
        yield from sitting.say(_(FOLLOW), _("Just a few, once more."))
        dots.start_afresh()
        for target in again:
            found[target] = yield from at_dot(sitting, dots, target)
        sitting.screen = sitting.screens.primary
    swaying = yield from _with_head_moving(sitting, dots)
    return [sample for of_dot in found.values() for sample in of_dot] + swaying


def _on_screen(sitting: Sitting, dots: DotGuide, screen: Screen) -> Script[dict[Pair, list[Sample]]]:
    is_primary = screen == sitting.screens.primary
    if is_primary:
        yield from sitting.say(_(FOLLOW), _("Keep your head still."))
    else:
        sitting.screen = sitting.screens.primary
        yield from sitting.say(_("Now the next screen"), _("Find the dot there."))
    dots.start_afresh()
    found = {}
    for place in grid(*(PRIMARY_GRID if is_primary else OTHER_GRID)):
        target = sitting.screens.bounds.fractions(screen.rect.at(place))
        found[target] = yield from at_dot(sitting, dots, target)
        if is_primary:
            dots.insist()
        elif dots.are_ignored:
            return {}  # The camera cannot see the eyes there. The palette's "next screen" serves instead.
    return found


def at_dot(sitting: Sitting, dots: DotGuide, target: Pair) -> Script[list[Sample]]:
    dot = sitting.screens.bounds.at(target)
    sitting.screen = sitting.screens.at(dot)
    images = yield from dots.fixate(dot, lambda: sitting.image, needs_face=sitting.screen == sitting.screens.primary)
    return labelled(sitting, images, PICTURES_PER_DOT, target)


def _with_head_moving(sitting: Sitting, dots: DotGuide) -> Script[list[Sample]]:
    yield from sitting.say(_(SWAY), _("If you cannot, just watch."), ask=Ask("sway"))
    samples: list[Sample] = []
    widest_deg = 0.0
    for number, place in enumerate(SWAY_DOTS):
        if number >= 2 and widest_deg < STILL_HEAD_DEG:
            break
        dot = sitting.screen.rect.at(place)
        images = yield from _sway(sitting, dots, dot)
        of_dot = labelled(sitting, images, PICTURES_PER_SWAY, sitting.screens.bounds.fractions(dot))
        if poses := [(sample.face.head.yaw_deg, sample.face.head.pitch_deg) for sample in of_dot]:
            widest_deg = max(widest_deg, np.ptp(poses, axis=0).max())
        samples += of_dot
    return samples


def _sway(sitting: Sitting, dots: DotGuide, dot: Pair) -> Script[list[Array]]:
    delay_s = dots.following.reaction_s + 2 * LANDING_S
    start_t = sitting.t + delay_s
    seen: list[tuple[float, float, Array]] = []
    while (done := (sitting.t - start_t) / SWAY_S) < 1:
        if (yield from sitting.show(sitting.page(_(SWAY), ask=Ask("sway"), dot=dot, progress=max(0.0, done)))):
            start_t, seen = sitting.t + delay_s, []
        seen.append((sitting.t, sitting.note_lids() or 0.0, sitting.image))
    usual = np.percentile([openness for _, openness, _ in seen], 75)
    blinks = [t for t, openness, _ in seen if openness <= DIPPED_BELOW * usual]
    return [image for t, _, image in seen if t >= start_t and all(abs(t - blink) > AFTER_BLINK_S for blink in blinks)]
