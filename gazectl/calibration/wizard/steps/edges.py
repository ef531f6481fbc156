"""Which edges this person is seen to look past, and whether their pupils go far enough for the knock by looks."""

from dataclasses import replace

import numpy as np

from gazectl.actions.config.abilities import FAR, WAYS, Abilities, Way
from gazectl.actions.config.context import Context
from gazectl.actions.config.triggers import TRIGGERS
from gazectl.actions.gestures.detector import GestureDetector
from gazectl.actions.gestures.timer import Timer
from gazectl.calibration.wizard.instructions import past_the_edge
from gazectl.calibration.wizard.sitting import IF_NOT, Script, Sitting, reading_s
from gazectl.calibration.wizard.steps.signals import SHORT_OF
from gazectl.common.geometry import Pair
from gazectl.common.i18n import _

LOOKING_S = 2.5
LEAST_FAR = 0.6
"""Nearer than this, the pupils would knock in reading."""


def with_edges(sitting: Sitting, abilities: Abilities) -> Script[Abilities]:
    """By the detector that will judge those looks later."""
    detector = GestureDetector(Context(abilities=abilities, screens=sitting.screens, has_gaze=True))
    unsure: list[Way] = []
    furthest = []
    for axis, ways in enumerate(WAYS):
        for sign, way in zip((-1, 1), ways, strict=True):
            is_seen, looks = yield from _look_past(sitting, detector, way, abilities)
            unsure += [] if is_seen else [way]
            furthest.append(float(np.percentile([0.0, *(sign * look[axis] for look in looks)], 85)))
    left, right = (round(min(SHORT_OF * each, FAR), 3) for each in furthest[:2])
    can_knock = min(left, right) >= (FAR if {"left", "right"} & set(unsure) else LEAST_FAR)
    # Whoever cannot blink has no other way to resume, so theirs is made as easy as it safely can be.
    if can_knock or not abilities.can_hold_blink:
        abilities = replace(abilities, far_looks=(-max(left, LEAST_FAR), max(right, LEAST_FAR)))
    return replace(abilities, unsure_looks=tuple(unsure) if can_knock else (*unsure, "knock"))


def _look_past(
    sitting: Sitting, detector: GestureDetector, way: Way, abilities: Abilities
) -> Script[tuple[bool, list[Pair]]]:
    """Whether it was seen for as long as a trigger takes, and the pupils' places meanwhile."""
    sitting.sound("step")
    page = sitting.asking(past_the_edge(way), _(IF_NOT))
    edge, timer, looks = f"look_{way}", Timer(), []
    patience_s = abilities.allow(reading_s(page.title) + LOOKING_S)
    end_t = sitting.t + patience_s
    while sitting.t < end_t:
        last_t = sitting.t
        yield from sitting.show(page, rest_after_s=patience_s)  # A look far down lowers the lids.
        sample = detector.update(sitting.t, sitting.t - last_t, sitting.face).sample
        if not sample.look:
            timer.skip(sample.dt)
            continue
        looks.append(sample.look)
        timer.update(sample.dt, sample.edge)
        if timer.thing == edge and timer.seconds >= TRIGGERS[edge].held_s:
            sitting.user_acted()
            return True, looks
    return False, looks
