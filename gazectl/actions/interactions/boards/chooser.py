"""An open board."""

from gazectl.actions.action import Choose
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Do, Done, Interaction, Outcome, UserActed
from gazectl.actions.interactions.boards.board import MIDDLE, Maker
from gazectl.actions.interactions.boards.selectors import CLOSE, selector_for
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.output import Sound
from gazectl.actions.scene import Scene, ShownBoard, ShownTile

LABEL_LOOK_S = 0.3
"""Just before a pick, the eyes are on the label in the middle of the tile."""


class Chooser(Interaction):
    covers = while_drowsy = True

    def __init__(self, workspace: Workspace, maker: Maker) -> None:
        self._workspace, self._screen = workspace, workspace.faced_screen.rect
        if workspace.context.has_gaze:
            self.on_knock = "touch_up"  # The gaze may be too far out to pick that tile.
        self._turn_to(maker, opening=True)

    def start(self) -> Outcome:
        return [Sound("open")]

    def heeds(self, trigger: str) -> bool:
        return self._workspace.context.can_pick_with(trigger)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        name = self._selector.update(sample, trigger)
        if name is None:
            return []
        if name == CLOSE:
            return [Done(), Sound("cancel")]
        tile = next(tile for tile in self._board.tiles if tile.name == name)
        end_t, centre = trigger.aim_t if trigger else sample.t, self._places[name].centre
        looked = None if self._selector.scanning else self._workspace.face_between(end_t - LABEL_LOOK_S, end_t)
        acted: Outcome = [UserActed(), *self._workspace.lesson(looked, centre)]
        if not isinstance(tile.pick, Do | Choose):
            self._turn_to(tile.pick)
            return [*acted, Sound("step")]
        if tile.stays:
            self._turn_to(self._maker)
        sounds = [Sound("step")] if isinstance(tile.pick, Choose) else []
        return [*acted, *([] if tile.stays else [Done()]), tile.pick, *sounds]

    def scene(self) -> Scene:
        selector = self._selector
        tiles = tuple(
            ShownTile(name, tile.label, rect, tile.detail, tile.icon, selector.is_lit(name), selector.progress(name))
            for tile, (name, rect) in zip(self._board.tiles, self._places.items(), strict=True)
        )
        hint = "Pick while a tile is lit" if selector.scanning else "Rest here to close"
        return (ShownBoard(self._board.title, tiles, self._screen.part(MIDDLE), hint, selector.scanning),)

    def _turn_to(self, maker: Maker, opening: bool = False) -> None:
        self._maker, self._board = maker, maker(self._workspace)
        self._places = self._board.layout(self._screen)
        self._selector = selector_for(self._workspace, self._places, self._screen.part(MIDDLE), opening)
