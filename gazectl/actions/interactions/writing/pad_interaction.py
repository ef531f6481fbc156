"""What the keyboard, the Talk board and the call share: pads, picked from by the usual selectors."""

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Interaction, Outcome, UserActed
from gazectl.actions.interactions.boards.selectors import CLOSE, selector_for
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.interactions.writing.pad import BACK, Pad, PadKey
from gazectl.actions.output import Sound
from gazectl.actions.scene import Scene, ShownBoard, ShownPad, ShownTile
from gazectl.actions.writing import PhrasesLoaded, SavePhrases, Speak
from gazectl.common.geometry import Rect
from gazectl.text.phrases import with_own

SHOWN_S = 2.5
CHARACTERS_S = 11.0
"""What is said stays on the screen for SHOWN_S, and for as long as it takes to hear at this pace."""
SAID = Rect(0, 0, 1, 0.7)


class PadInteraction(Interaction):
    """Its first pad stays however long the user rests, and any other gives way to that."""

    covers = confidential = True

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._screen = workspace, workspace.faced_screen.rect
        self._notebook = workspace.notebook
        self._language = self._notebook.language(workspace.context.settings)
        self._saying_s: float | None = None
        self._is_home = False
        self._pending: Outcome = []
        """What a key does besides turning to another pad."""
        if workspace.context.has_gaze:
            self.on_knock = "touch_up"  # The gaze may be too far out to pick the way out.

    def start(self) -> Outcome:
        self._go_home()
        return [Sound("open")]

    def heeds(self, trigger: str) -> bool:
        return self._workspace.context.can_pick_with(trigger)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        name = self._selector.update(sample, trigger)
        if name and name != CLOSE:
            return [UserActed(), *self._pick(next(key for key in self._pad.keys if key.name == name))]
        if self._saying_s is not None:
            self._saying_s -= sample.dt
            if self._saying_s < 0 and not any(map(self._selector.progress, self._places)):
                self._go_home()
                return []
        if name == CLOSE and not self._is_home and self._saying_s is None:
            self._go_home()
            return [Sound("cancel")]
        if name == CLOSE:
            self._renew_selector()
        return []

    def resume(self, result: object) -> Outcome:
        self._go_home()
        return []

    def scene(self) -> Scene:
        selector, pad = self._selector, self._pad
        tiles = tuple(
            ShownTile(name, key.label, rect, key.detail, key.icon, selector.is_lit(name), selector.progress(name))
            for key, (name, rect) in zip(pad.keys, self._places.items(), strict=True)
        )
        board = ShownBoard(pad.title, tiles, pad.rest(self._screen), scanning=selector.scanning)
        return (ShownPad(board, self._screen, pad.loud or self._text(), is_loud=bool(pad.loud)),)

    def _home(self) -> Pad:
        raise NotImplementedError

    def _text(self) -> str:
        """What stands in the middle."""
        return ""

    def _go_home(self) -> None:
        self._turn_to(self._home())
        self._is_home, self._saying_s = True, None

    def _turn_to(self, pad: Pad) -> None:
        self._pad, self._places, self._is_home = pad, pad.layout(self._screen), False
        self._renew_selector()

    def _renew_selector(self) -> None:
        places = {key.name: self._places[key.name] for key in self._pad.keys if key.label and key.name in self._places}
        self._selector = selector_for(self._workspace, places, self._pad.rest(self._screen))

    def _pick(self, key: PadKey) -> Outcome:
        result = key.pick()
        if isinstance(result, Pad):
            eyes = self._screen.fractions(self._places[key.name].centre)
            self._turn_to(result if self._selector.scanning else result.opened_at(eyes))
            pending, self._pending = self._pending, []
            return pending or [Sound("step")]
        if key.stays:
            self._renew_selector()
        else:
            self._go_home()
        return result or [Sound("step")]

    def _say(self, text: str) -> Pad:
        """Speaks it, and gives the pad that shows it large."""
        self._notebook.said(text)
        self._pending.append(Speak(text))
        self._saying_s = SHOWN_S + len(text) / CHARACTERS_S / self._workspace.context.settings.speech_rate
        keys = (
            PadKey("stop", "Stop speaking", lambda: [Speak()], icon="stop"),
            PadKey("repeat", "Say it again", lambda: self._say(text), icon="repeat"),
            PadKey("save", "Save as a phrase", lambda: self._save(text), icon="save"),
            BACK,
        )
        places = tuple(Rect(at / len(keys), SAID.height, 1 / len(keys), 1 - SAID.height) for at in range(len(keys)))
        return Pad("", keys, places=places, middle=SAID, loud=text)

    def _save(self, text: str) -> Outcome:
        pages = with_own(self._notebook.phrases(self._language), text)
        self._notebook.handle(PhrasesLoaded(self._language.code, pages))
        return [SavePhrases(self._language.code, pages), Sound("click")]
