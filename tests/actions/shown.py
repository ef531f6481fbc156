"""A scene as a person takes it in."""

from typing import get_args

from gazectl.actions.commands import AimedCommand, label_of
from gazectl.actions.scene import (
    Dot,
    DragStart,
    Glow,
    Mark,
    Notice,
    Nudge,
    ScrollArrow,
    ShownBoard,
    ShownOffer,
    Zoom,
    shape_of,
)

AIMED = tuple(map(label_of, get_args(AimedCommand)))


class Shown:
    def __init__(self, scene, mapper=None):
        """With the mapper, its state can be read here too."""
        self.scene, self._mapper = scene, mapper

    def __getattr__(self, name):
        state = self._mapper.state
        return getattr(next(each for each in (state.gate, state, self._mapper) if hasattr(each, name)), name)

    def __call__(self, kind):
        return shape_of(self.scene, kind)

    @property
    def lit_tile(self):
        return next((tile.name for tile in self.palette.tiles if tile.lit), None)

    def option_for(self, target):
        """The offer's option that is tied to that Rect, or else the one that zooms."""
        zoom, options = self.zoom, self.offer.options
        right = (each for each in options if each.at and target.contains(zoom.behind(each.at) if zoom else each.at))
        return next(right, None) or next((each for each in options if not each.at), None)

    def next_look(self, target):
        if self.offer:
            return (option := self.option_for(target)) and option.marker.centre
        return self.zoom.view.nearest(self.zoom.shown_at(target.centre))

    zoom = property(lambda self: self(Zoom))
    offer = property(lambda self: self(ShownOffer))
    nudge = property(lambda self: self(Nudge))
    palette = property(lambda self: self(ShownBoard))
    dot = property(lambda self: self(Dot))
    glow = property(lambda self: bool(self(Glow)))
    mark = property(lambda self: self(Mark) and self(Mark).at)
    anchor = property(lambda self: self(DragStart) and self(DragStart).at)
    dwell = property(lambda self: self(Mark).progress if self(Mark) else 0.0)
    scrolling = property(lambda self: self(ScrollArrow).notches_s if self(ScrollArrow) else (0.0, 0.0))
    words = property(lambda self: f"{self(Notice).title}. {self(Notice).hint}" if self(Notice) else "")
    button_held = property(lambda self: self.words.startswith("Button held"))
    armed = property(lambda self: self(Notice).title if self.words.startswith(AIMED) else None)
