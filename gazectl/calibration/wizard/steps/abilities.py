"""What this person can do on purpose, and what their lids do by themselves."""

from dataclasses import dataclass, replace

import numpy as np

from gazectl.actions.config.abilities import Abilities
from gazectl.calibration.profiles.limits import LOWERED_BELOW, RANGES, limited
from gazectl.calibration.wizard.page import BLINKING, Ask, FacePose
from gazectl.calibration.wizard.sitting import IF_NOT, RESTING_AFTER_S, Script, Sitting
from gazectl.calibration.wizard.steps.eyes import SHUT_UNTIL_TONE
from gazectl.common.geometry import Pair
from gazectl.common.i18n import N_, _
from gazectl.vision.face import Side

WINK = {"left": N_("Shut only your left eye"), "right": N_("Shut only your right eye")}
TURN, NOD = N_("Turn your head left and right"), N_("Nod your head up and down")

RAISED_ABOVE = 0.8
FEW_BLINKS = 3
BLINK_DEPTHS = 0.25
"""A closure that stops this far short of the deepest is a look downwards."""
PATIENCE_S = 4.5
"""To read what is asked, and begin."""
HOLDS_NEEDED, HOLD_ATTEMPTS = 2, 3
WINK_S = 0.6
HEAD_S = 4.5


@dataclass(frozen=True, slots=True)
class _Hold:
    deepest: dict[Side, float]
    closing_s: float
    reaction_s: float


def measure_blinks(sitting: Sitting, reaction_s: float) -> Script[Abilities]:
    abilities = natural_blinks(Abilities(sitting.eyes, reaction_s=reaction_s), sitting.natural_lids)
    holds: list[_Hold] = []
    for attempt in range(HOLD_ATTEMPTS):
        if len(holds) < HOLDS_NEEDED <= len(holds) + HOLD_ATTEMPTS - attempt:
            holds += yield from _hold(sitting, abilities, is_first=not attempt)
    return _with_holds(abilities, holds)


def with_winks(sitting: Sitting, abilities: Abilities) -> Script[Abilities]:
    for side in abilities.eyes if len(abilities.eyes) == 2 else ():
        if (yield from _wink(sitting, side, abilities)):
            abilities = replace(abilities, winks=(*abilities.winks, side))
    return abilities


def natural_blinks(abilities: Abilities, lids: list[Pair]) -> Abilities:
    times, openness = np.array(lids).reshape(-1, 2).T
    # Capped, because the times skip whatever came between two dots.
    frame_s = np.minimum(np.diff(times, prepend=times[:1]), 3 * np.median(np.diff(times)))
    runs = np.split(np.arange(len(times)), np.flatnonzero(np.diff(openness < LOWERED_BELOW)) + 1)
    deep = min(LOWERED_BELOW, openness.min() + BLINK_DEPTHS)
    closures = [frame_s[run].sum() for run in runs if openness[run].min() < deep]
    blinks = [seconds for seconds in closures if seconds < RANGES["blink_s"][1]]
    if len(blinks) < FEW_BLINKS:
        return abilities
    return replace(
        abilities,
        blink_s=limited("blink_s", np.percentile(blinks, 85)),
        blinks_per_min=limited("blinks_per_min", 60 * len(blinks) / frame_s.sum()),
    )


def _hold(sitting: Sitting, abilities: Abilities, is_first: bool) -> Script[list[_Hold]]:
    """One held blink, or none."""
    yield from sitting.say(_("Now a long blink") if is_first else _("Once more"))
    page = sitting.page(
        _(SHUT_UNTIL_TONE), _("Then open them at once.") + " " + _(IF_NOT), pictures=BLINKING, ask=Ask("shut")
    )
    start_t = raised_t = lowering_t = sitting.t
    closing_s = 0.0
    shut: list[dict[Side, float]] = []
    while not shut or sitting.t - lowering_t < abilities.hold_s:
        if not shut and sitting.t - start_t > PATIENCE_S + abilities.reaction_s:
            return []
        yield from sitting.show(page, rest_after_s=abilities.hold_s + RESTING_AFTER_S)
        lowest = min(sitting.lids.values(), default=1.0)  # One lid may be unable to shut.
        if lowest < LOWERED_BELOW:
            closing_s = closing_s if shut else sitting.t - raised_t
            shut.append(sitting.lids)
        else:
            shut, lowering_t = [], sitting.t
            raised_t = sitting.t if lowest > RAISED_ABOVE else raised_t
    sitting.sound("hold")
    tone_t = sitting.t
    while min(sitting.lids.values(), default=0.0) < LOWERED_BELOW:
        if sitting.t - tone_t > RANGES["reaction_s"][1]:
            return []
        yield from sitting.show(sitting.page(_("Open your eyes")), rest_after_s=np.inf)
    deepest = {side: float(np.median([lids.get(side, 1.0) for lids in shut])) for side in abilities.eyes}
    sitting.user_acted()
    return [_Hold(deepest, closing_s, sitting.t - tone_t)]


def _with_holds(abilities: Abilities, holds: list[_Hold]) -> Abilities:
    deepest = {side: max((hold.deepest[side] for hold in holds), default=1.0) for side in abilities.eyes}
    shutting = tuple(side for side in abilities.eyes if deepest[side] < LOWERED_BELOW)
    if len(holds) < HOLDS_NEEDED or not shutting:
        return replace(abilities, can_hold_blink=False)
    return replace(
        abilities,
        eyes=shutting,
        shut_openness=limited("shut_openness", max(deepest[side] for side in shutting)),
        closing_s=limited("closing_s", max(hold.closing_s for hold in holds)),
        reaction_s=limited("reaction_s", float(np.mean([hold.reaction_s for hold in holds]))),
    )


def _wink(sitting: Sitting, side: Side, abilities: Abilities) -> Script[bool]:
    sitting.sound("step")
    other: Side = "right" if side == "left" else "left"
    pictures: tuple[FacePose, ...] = ("ahead", "left_shut" if side == "left" else "right_shut")
    start_t = not_winking_t = sitting.t
    while not_winking_t - start_t < PATIENCE_S + abilities.reaction_s:
        yield from sitting.show(sitting.page(_(WINK[side]), _(IF_NOT), pictures=pictures, ask=Ask("wink", side)))
        if not (sitting.lids.get(side, 1.0) < LOWERED_BELOW < sitting.lids.get(other, 0.0)):
            not_winking_t = sitting.t
        elif sitting.t - not_winking_t >= WINK_S:
            return True
    return False


def head_range(sitting: Sitting) -> Script[Pair]:
    ranges = []
    for title, ask, angle, pictures in (
        (TURN, Ask("turn"), "yaw_deg", ("turned_left", "turned_right")),
        (NOD, Ask("nod"), "pitch_deg", ("raised", "bowed")),
    ):
        sitting.sound("step")
        start_t, angles = sitting.t, []
        while (done := (sitting.t - start_t) / HEAD_S) < 1:
            page = sitting.page(
                _(title),
                _("Only as far as is easy.") + " " + _(IF_NOT),
                progress=done,
                pictures=pictures,
                ask=ask,
            )
            yield from sitting.show(page)
            if sitting.face:
                angles.append(getattr(sitting.face.head, angle))
        low, high = np.percentile(angles or [0.0], (5, 95))
        ranges.append(limited("head_range_deg", (high - low) / 2))
    return ranges[0], ranges[1]
