"""The monitors, in device pixels on one desktop whose origin may lie anywhere."""

from dataclasses import dataclass

from gazectl.common.geometry import Pair, Rect


@dataclass(frozen=True, slots=True)
class Screen:
    rect: Rect
    scale: float = 1.0
    """Device pixels to a logical one."""
    name: str = ""
    """As Qt's QScreen.name() gives it."""


@dataclass(frozen=True, slots=True)
class Screens:
    all: tuple[Screen, ...] = (Screen(Rect(0, 0, 1920, 1080)),)
    """The primary one first. The default stands in where there is no display."""

    @classmethod
    def single(cls, width: int, height: int) -> "Screens":
        return cls((Screen(Rect(0, 0, width, height)),))

    @property
    def primary(self) -> Screen:
        return self.all[0]

    @property
    def bounds(self) -> Rect:
        """The box around all monitors, of which gaze is a fraction."""
        if len(self.all) == 1:
            return self.all[0].rect
        rects = [screen.rect for screen in self.all]
        x, y = min(rect.x for rect in rects), min(rect.y for rect in rects)
        return Rect(x, y, max(r.x + r.width for r in rects) - x, max(r.y + r.height for r in rects) - y)

    def at(self, point: Pair) -> Screen:
        """The monitor that holds a point, or else the closest."""
        if len(self.all) == 1:
            return self.all[0]
        return min(self.all, key=lambda screen: screen.rect.distance(point))

    def nearest(self, point: Pair) -> Pair:
        return self.at(point).rect.nearest(point)

    def after(self, screen: Screen) -> Screen:
        return self.all[(self.all.index(screen) + 1) % len(self.all)]
