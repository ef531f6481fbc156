"""The call for attention, over the whole monitor, until someone answers or the user ends it. Then comes Talk."""

from dataclasses import replace

from gazectl.actions.events import Event, MouseMoved
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Do, Done, Outcome, Push, UserActed
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.interactions.writing.pad import Pad, PadKey
from gazectl.actions.interactions.writing.pad_interaction import PadInteraction
from gazectl.actions.interactions.writing.talk import Talk
from gazectl.actions.scene import Scene, ShownPad
from gazectl.common.geometry import Rect

LONGEST_CALL_S = 900.0
"""Then it gives the screen back, since a user whose gaze cannot pick a tile would otherwise be locked out."""
CALM_S = 2.0
"""A trigger counts only this long after the last: someone in distress goes on blinking, and must not end the call."""
WORDS = Rect(0, 0, 1, 0.68)
CORNERS = Rect(0, 0.68, 0.3, 0.32), Rect(0.7, 0.68, 0.3, 0.32)


class Calling(PadInteraction):
    while_drowsy = while_stopped = guides = True
    confidential = False
    endures = frozenset({"unseen", "closure", "drowsy", "rest", "pause", "mouse", "knock"})
    longest_cover_s = LONGEST_CALL_S

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._trigger_t = workspace.t

    def start(self) -> Outcome:
        self._go_home()
        return []

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        if trigger:
            is_calm, self._trigger_t = sample.t - self._trigger_t > CALM_S, sample.t
            trigger = trigger if is_calm else None
        return [Do("keep_calling"), *super().update(sample, trigger)]

    def handle(self, event: Event) -> Outcome:
        return self._end() if isinstance(event, MouseMoved) else []

    def scene(self) -> Scene:
        [pad] = super().scene()
        assert isinstance(pad, ShownPad)
        return (replace(pad, board=replace(pad.board, hint="Move the mouse to answer"), is_alarm=True),)

    def _home(self) -> Pad:
        return self._pad_of(PadKey("keep", "Keep calling", list), PadKey("end", "End the call…", self._sure))

    def _sure(self) -> Pad:
        """The other corner, so that no single stare ends it."""
        return self._pad_of(PadKey("end_now", "Yes, end it", self._end), PadKey("keep", "Keep calling", list))

    def _pad_of(self, *keys: PadKey) -> Pad:
        return Pad("", keys, places=CORNERS, middle=WORDS, loud=self._language.call)

    def _end(self) -> Outcome:
        return [UserActed(), Done(), Do("end_call"), Push(Talk(self._workspace, after_call=True))]
