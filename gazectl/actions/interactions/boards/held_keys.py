"""Arrows and two more keys round the rim of a game, each held down for as long as it is looked at."""

import math

from gazectl.actions.gestures.selector import Candidate, Selector
from gazectl.actions.gestures.timer import BLINK_S, LOOK_S
from gazectl.actions.interaction import UserActed
from gazectl.actions.interactions.script import Steps, frame, script
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import HoldKeys, Sound
from gazectl.actions.messages.scene import OfferedTile, ShownTile
from gazectl.common.geometry import Rect
from gazectl.common.i18n import N_, _

GAME = Rect(0.11, 0.15, 0.78, 0.7)
TILES = {
    "swap": (Rect(0, 0, 0.11, 0.15), N_("Other keys"), "repeat"),
    "up": (Rect(0.32, 0, 0.36, 0.15), N_("Up"), "arrow-big-up"),
    "close": (Rect(0.89, 0, 0.11, 0.15), N_("Close"), "x"),
    "right": (Rect(0.89, 0.32, 0.11, 0.36), N_("Right"), "arrow-big-right"),
    "enter": (Rect(0.89, 0.85, 0.11, 0.15), N_("Enter"), "corner-down-left"),
    "down": (Rect(0.32, 0.85, 0.36, 0.15), N_("Down"), "arrow-big-down"),
    "space": (Rect(0, 0.85, 0.11, 0.15), N_("Space"), "space"),
    "left": (Rect(0, 0.32, 0.11, 0.36), N_("Left"), "arrow-big-left"),
}
LETTERS = {"up": "w", "left": "a", "down": "s", "right": "d"}
"""Some games take these in place of the arrows."""
KEY_S = 0.5
"""The looking that presses Enter or Space. An arrow takes only a look, since a mistake costs a step."""
RENEW_S = 0.15
"""The desktop lets go of a key that is not asked for again and again."""
UNUSED_S = 120.0


@script()
def rim_keys(situation: Situation) -> Steps[None]:
    screen, letters, held = situation.faced_screen, dict[str, str](), ""
    selector, used_t, seen_t = _selector(situation, screen.rect, spends_first=True), situation.t, situation.t
    yield Sound("open")
    while situation.t - used_t < UNUSED_S:
        labels = {name: letters.get(name, "").upper() or _(label) for name, (_place, label, _icon) in TILES.items()}
        sample, _trigger = yield from frame(*_shown(screen.rect, labels, held, selector))
        place = situation.looked_at(sample, screen)
        chosen, seen_t = selector.update(sample.dt, place), sample.t if place else seen_t
        if chosen == "close":
            break
        if chosen == "swap":
            letters, selector = {} if letters else LETTERS, _selector(situation, screen.rect, spends_first=True)
            yield Sound("step")
        elif held and (selector.lead != held or sample.t - seen_t > BLINK_S):
            held, selector = "", _selector(situation, screen.rect, spends_first=False)
            yield HoldKeys(())
        elif (held := held or chosen or "") and sample.t - used_t >= RENEW_S:
            used_t = sample.t
            yield from (UserActed(), HoldKeys((letters.get(held, held),)))
    yield from (HoldKeys(()), Sound("cancel"))


def _shown(screen: Rect, labels: dict[str, str], held: str, selector: Selector[str]) -> list[OfferedTile]:
    return [
        OfferedTile(ShownTile(name, labels[name], screen.part(place), "", icon, name == held, selector.progress(name)))
        for name, (place, _label, icon) in TILES.items()
    ]


def _selector(situation: Situation, screen: Rect, spends_first: bool) -> Selector[str]:
    key_s, dwell_s = situation.allow(KEY_S), situation.allow(situation.context.settings.dwell_s)
    needs_s = dict.fromkeys(LETTERS, LOOK_S) | {"enter": key_s, "space": key_s, "swap": dwell_s, "close": dwell_s}
    targets = {name: Candidate(screen.part(TILES[name][0]), needs_s[name]) for name in TILES}
    return Selector(targets | {"game": Candidate(screen.part(GAME), math.inf)}, situation.look_sigma_px, spends_first)
