"""One aimed action as far as it is known. The offer and the zoom each add to it."""

from gazectl.actions.config.commands import AimedCommand, label_of
from gazectl.actions.gestures.sample import GazeSample
from gazectl.actions.gestures.timer import Timer
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.pointing.clicking import TWO_ENDED, Placed
from gazectl.actions.messages.queries import Control
from gazectl.common.i18n import _

ARMED_S = 20.0
"""An armed action is forgotten after this long, so that it cannot surprise anyone later."""
PAST_EDGE_S, ASTRAY_S = 0.5, 1.0
"""The first is longer than a look at a marker, and shorter than the one that opens the palette."""
DOUBTED = 1.6
"""Straight after a miss, the gaze is taken to err this much more there than the tracker says."""
DRAGGED = ("file", "piece")


class Wish:
    def __init__(self, aimer: Aimer, command: AimedCommand) -> None:
        self.situation, self.aimer, self.nearby = aimer.situation, aimer, aimer.nearby
        self.is_plain = command == "left_click"
        """No kind of click has been asked for, so each control gets its usual one, and the others are offered."""
        self.command = aimer.kept if aimer.kept and self.is_plain and self.situation.mode != "type" else command
        self.is_for_keys = False
        """A trigger began it in Type mode, so it acts at once, on a large key."""
        self.start: Placed | None = None
        self.confirms = self.situation.context.confirms
        self.odds = 0.0
        """That the user means anything by it."""
        self.misses = 0
        """Earlier tries at this place. The gaze errs alike each time, so with each the markers change places."""
        self.doubt = 1.0
        self.refused: list[Control] = []
        self.was_tried = False
        """The eyes have rested on a marker."""
        self.is_stare = False
        """Nothing but a stare speaks for it so far. Most are not meant, so it makes no sound."""
        self._away = Timer()

    def follow(self, sample: GazeSample, is_astray: bool = False) -> None:
        if sample.face:
            self._away.update(sample.dt, sample.edge or is_astray)

    @property
    def gives_way(self) -> bool:
        """What nobody asked for must not stand in the way of a look past an edge, or of a dwell on something else."""
        needs_s = self.situation.allow(ASTRAY_S) if self._away.thing is True else PAST_EDGE_S
        return self.is_stare and bool(self._away.thing) and self._away.seconds >= needs_s

    @property
    def label(self) -> str:
        return (_("End") if self.start else _("Start")) if self.command in TWO_ENDED else label_of(self.command)

    @property
    def controls(self) -> tuple[Control, ...] | None:
        """None where places are wanted: for a selection, and a drag that is not between controls, files or cards."""
        found, on_control = self.nearby.controls, self.start.control if self.start else self.is_plain
        goes_between = self.command != "drag" or on_control or any(each.kind in DRAGGED for each in found)
        return found if goes_between and self.command != "select" else None

    @property
    def offers_others(self) -> bool:
        return self.is_plain and not self.start
