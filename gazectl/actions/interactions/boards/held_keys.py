"""Arrows and two more keys round the rim of a game, each held down for as long as it is looked at."""

import math

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.gestures.selector import Candidate, Selector
from gazectl.actions.gestures.timer import BLINK_S
from gazectl.actions.interaction import Done, Interaction, Outcome, UserActed
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import HoldKeys, Sound
from gazectl.actions.messages.scene import OfferedTile, Scene, ShownTile
from gazectl.common.geometry import Rect
from gazectl.common.i18n import N_, _

RIM_X, RIM_Y = 0.11, 0.15
PLACES = {
    "swap": Rect(0, 0, RIM_X, RIM_Y),
    "up": Rect(0.32, 0, 0.36, RIM_Y),
    "close": Rect(1 - RIM_X, 0, RIM_X, RIM_Y),
    "right": Rect(1 - RIM_X, 0.32, RIM_X, 0.36),
    "enter": Rect(1 - RIM_X, 1 - RIM_Y, RIM_X, RIM_Y),
    "down": Rect(0.32, 1 - RIM_Y, 0.36, RIM_Y),
    "space": Rect(0, 1 - RIM_Y, RIM_X, RIM_Y),
    "left": Rect(0, 0.32, RIM_X, 0.36),
}
GAME = "game"
ARROWS = {"up": "w", "left": "a", "down": "s", "right": "d"}
"""With the letter that some games take instead."""
FACES = {
    "up": (N_("Up"), "arrow-big-up"),
    "left": (N_("Left"), "arrow-big-left"),
    "down": (N_("Down"), "arrow-big-down"),
    "right": (N_("Right"), "arrow-big-right"),
    "swap": (N_("Other keys"), "repeat"),
    "close": (N_("Close"), "x"),
    "enter": (N_("Enter"), "corner-down-left"),
    "space": (N_("Space"), "space"),
}
ARROW_S, KEY_S = 0.2, 0.5
"""The looking that presses one. A glance at an arrow costs a step; Enter and Space may do more."""
RENEW_S = 0.15
UNUSED_S = 120.0


class RimKeys(Interaction):
    def __init__(self, situation: Situation) -> None:
        self._situation, self._screen = situation, situation.faced_screen
        self._by_letters = False
        self._held: str | None = None
        self._sent_t = -math.inf
        self._used_t = self._seen_t = situation.t
        self._listen()

    def start(self) -> Outcome:
        return [Sound("open")]

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        place = self._situation.looked_at(sample, self._screen)
        chosen = self._selector.update(sample.dt, place)
        self._seen_t = sample.t if place else self._seen_t
        if chosen == "close" or sample.t - self._used_t > UNUSED_S:
            return [HoldKeys(()), Done(), Sound("cancel")]
        if chosen == "swap":
            self._by_letters = not self._by_letters
            self._listen()
            return [Sound("step")]
        if self._held and (self._selector.lead != self._held or sample.t - self._seen_t > BLINK_S):
            self._held = None
            self._listen(spends_first=False)
            return [HoldKeys(())]
        self._held = self._held or chosen
        if not self._held or sample.t - self._sent_t < RENEW_S:
            return []
        self._sent_t = self._used_t = sample.t
        return [UserActed(), HoldKeys((self._key(self._held),))]

    def scene(self) -> Scene:
        return tuple(OfferedTile(self._tile(name, self._screen.rect.part(place))) for name, place in PLACES.items())

    def _tile(self, name: str, rect: Rect) -> ShownTile:
        label = _(FACES[name][0]) if self._key(name) == name else self._key(name).upper()
        return ShownTile(name, label, rect, "", FACES[name][1], name == self._held, self._selector.progress(name))

    def _key(self, name: str) -> str:
        return ARROWS.get(name, name) if self._by_letters else name

    def _listen(self, spends_first: bool = True) -> None:
        situation, screen = self._situation, self._screen.rect
        dwell_s = situation.context.settings.dwell_s
        needs_s = dict.fromkeys(ARROWS, ARROW_S) | {"enter": KEY_S, "space": KEY_S, "swap": dwell_s, "close": dwell_s}
        targets = {name: Candidate(screen.part(place), needs_s[name]) for name, place in PLACES.items()}
        game = Candidate(screen.part(Rect(RIM_X, RIM_Y, 1 - 2 * RIM_X, 1 - 2 * RIM_Y)), math.inf)
        self._selector = Selector({**targets, GAME: game}, situation.look_sigma_px, spends_first)
