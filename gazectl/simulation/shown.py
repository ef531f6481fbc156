"""A scene as a person takes it in."""

from typing import Any, TypeVar, get_args

from gazectl.actions.config.commands import AimedCommand, label_of
from gazectl.actions.messages.scene import (
    Dot,
    DragStart,
    Glow,
    Mark,
    Notice,
    Nudge,
    Option,
    Scene,
    ScrollArrow,
    Shape,
    ShownBoard,
    ShownOffer,
    ShownPad,
    ShownScan,
    ShownTile,
    Zoom,
    shape_of,
)
from gazectl.common.geometry import Pair, Rect

_Kind = TypeVar("_Kind", bound=Shape)


class Shown:
    def __init__(self, scene: Scene, *states: object) -> None:
        """`states` hold what the tray tells, such as `mode` and `control`, which can be read here too."""
        self.scene, self._states = scene, states

    def __getattr__(self, name: str) -> Any:
        for state in self._states:
            if hasattr(state, name):
                return getattr(state, name)
        raise AttributeError(name)

    def __call__(self, kind: type[_Kind]) -> _Kind | None:
        return shape_of(self.scene, kind)

    @property
    def zoom(self) -> Zoom | None:
        return self(Zoom)

    @property
    def offer(self) -> ShownOffer | None:
        return self(ShownOffer)

    @property
    def options(self) -> tuple[Option, ...]:
        return offer.options if (offer := self.offer) else ()

    @property
    def nudge(self) -> Nudge | None:
        return self(Nudge)

    @property
    def palette(self) -> ShownBoard | None:
        return self(ShownBoard)

    @property
    def pad(self) -> ShownPad | None:
        return self(ShownPad)

    @property
    def board(self) -> ShownBoard | None:
        """Of any kind."""
        return pad.board if (pad := self.pad) else self.palette

    @property
    def tiles(self) -> dict[str, ShownTile]:
        return {tile.name: tile for tile in board.tiles} if (board := self.board) else {}

    @property
    def lit_tile(self) -> str | None:
        return next((name for name, tile in self.tiles.items() if tile.lit), None)

    @property
    def scan(self) -> ShownScan | None:
        return self(ShownScan)

    @property
    def dot(self) -> Dot | None:
        return self(Dot)

    @property
    def glow(self) -> bool:
        return bool(self(Glow))

    @property
    def mark(self) -> Pair | None:
        return mark.at if (mark := self(Mark)) else None

    @property
    def dwell(self) -> float:
        return mark.progress if (mark := self(Mark)) else 0.0

    @property
    def anchor(self) -> Pair | None:
        return start.at if (start := self(DragStart)) else None

    @property
    def scrolling(self) -> Pair:
        return arrow.notches_s if (arrow := self(ScrollArrow)) else (0.0, 0.0)

    @property
    def words(self) -> str:
        return f"{notice.title}. {notice.hint}" if (notice := self(Notice)) else ""

    @property
    def button_held(self) -> bool:
        return any(isinstance(shape, Mark) and shape.tone == "held" for shape in self.scene)

    @property
    def armed(self) -> str | None:
        notice, aimed = self(Notice), tuple(map(label_of, get_args(AimedCommand)))
        return notice.title if notice and notice.title.startswith(aimed) else None

    def place_of(self, target: Rect) -> Pair:
        """Where the target is to be seen, which the zoom moves."""
        return zoom.view.nearest(zoom.shown_at(target.centre)) if (zoom := self.zoom) else target.centre

    def option_for(self, target: Rect) -> Option | None:
        """The offer's option that is tied to the target, or else the one that zooms."""
        zoom, options = self.zoom, self.options
        right = (each for each in options if each.at and target.contains(zoom.behind(each.at) if zoom else each.at))
        return next(right, None) or next((each for each in options if not (each.at or each.name)), None)

    def next_look(self, target: Rect) -> Pair | None:
        if not self.offer:
            return self.place_of(target)
        return option.marker.centre if (option := self.option_for(target)) else None
