"""Two small tabs at the screen's sides, for someone whose looks past an edge cannot be relied on.

A rest on a tab shows its markers along that side, and a look at one of those turns the page or opens the palette.
Reading and watching come to rest near a tab now and then, but hardly ever go on to a marker.
"""

import math

from gazectl.actions.config.commands import COMMANDS
from gazectl.actions.gestures.sample import GazeSample
from gazectl.actions.gestures.selector import Candidate, Selector
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.scene import EdgeTab, Scene
from gazectl.common.geometry import Rect

TABS = {"pages": "chevrons-up-down", "menu": "menu"}
"""With their icons. A tab's markers are the commands on its side."""
PLACES = {"pages": (1, 0.5), "scroll_up": (1, 0.17), "scroll_down": (1, 0.83), "menu": (0, 0.5), "palette": (0, 0.17)}
"""Lists at the left are read downwards, so no marker lies there."""
SIZE = (0.03, 0.07)
"""Of the monitor's height. It is about as wide as a scroll bar and its margin."""
REACH = (0.14, 0.16), (0.2, 0.24)
"""The same for the place that counts as a tab, and as a marker, half of it off the screen."""
REST_S, OPEN_S = 0.5, 1.2
STRAY = 0.3
"""Of the monitor's width. Eyes that go this far from the side have gone on with something else."""


class EdgeTabs:
    def __init__(self, situation: Situation, turns_pages: bool) -> None:
        self._situation, self._tabs = situation, [name for name in TABS if turns_pages or name != "pages"]
        self._closes_t = 0.0
        self.close()

    def close(self) -> None:
        self.open: str | None = None
        self._shown: dict[str, Rect] = {}

    def update(self, sample: GazeSample) -> str | None:
        """The command that is chosen now."""
        situation, context = self._situation, self._situation.context
        can_point = situation.good_gaze or context.pointing in ("head", "joystick")
        if not (tabs := [name for name in self._tabs if can_point and name in context.edge_tabs]):
            self.close()
            return None
        screen = situation.screen_in_reach(situation.pointer)
        steered = situation.pointer if sample.face else None
        place = situation.looked_at(sample, screen) if situation.good_gaze else steered
        if self.open:
            has_strayed = place and abs(screen.rect.fractions(place)[0] - PLACES[self.open][0]) > STRAY
            if has_strayed or (sample.t > self._closes_t and self._selector.lead in (None, self.open)):
                self.close()
        # Laid out anew for today's spread whenever the eyes are on neither, which loses no evidence.
        if not (self.open or (self._shown and self._selector.lead)):
            self._lay_out(tabs, screen.rect)
        if (chosen := self._selector.update(sample.dt, place)) in tabs:
            self.open, self._closes_t = chosen, sample.t + situation.allow(OPEN_S)
            self._lay_out([name for name, (side, _) in PLACES.items() if side == PLACES[chosen][0]], screen.rect)
        elif chosen:
            self.close()
        return None if self.open else chosen

    def scene(self) -> Scene:
        return tuple(
            EdgeTab(name, rect, TABS.get(name) or COMMANDS[name].icon, name not in TABS, self._selector.progress(name))
            for name, rect in self._shown.items()
        )

    def _lay_out(self, names: list[str], screen: Rect) -> None:
        def around(name: str, size: tuple[float, float]) -> Rect:
            return Rect.around(screen.at(PLACES[name]), size[0] * screen.height, size[1] * screen.height)

        needs_s = {name: math.inf if name == self.open else REST_S for name in names}
        targets = {name: Candidate(around(name, REACH[name not in TABS]), needs_s[name]) for name in names}
        sigma_px = self._situation.sigma_px if self._situation.good_gaze else SIZE[0] * screen.height
        self._selector: Selector[str] = Selector(targets, sigma_px, spends_first=not self._shown)
        self._shown = {name: around(name, SIZE).moved_into(screen) for name in names}
