"""The Talk board: words for someone in the room. It types into no program."""

from functools import partial

from gazectl.actions.events import Event
from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Done, Outcome, Push
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.interactions.writing.keyboard import Keyboard
from gazectl.actions.interactions.writing.pad import Pad, PadKey, paged_pad, ring
from gazectl.actions.interactions.writing.pad_interaction import PadInteraction
from gazectl.actions.interactions.writing.saying import say
from gazectl.actions.output import Sound
from gazectl.actions.writing import PhrasesLoaded

PAGE_KEYS = 3
ANSWERING_S = 8.0
"""After a call, the mouse that answered it does not close the board for this long."""


class Talk(PadInteraction):
    while_drowsy = True

    def __init__(self, workspace: Workspace, after_call: bool = False) -> None:
        """`after_call`: it works even while gazectl is paused, since the user has just shown that they need someone."""
        super().__init__(workspace)
        self.while_stopped = after_call
        self.endures = frozenset({"unseen", "drowsy", "mouse"} if after_call else {"unseen", "drowsy"})
        self._open_s = 0.0

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        self._open_s += sample.dt
        if self._open_s > ANSWERING_S:
            self.endures -= {"mouse"}
        return super().update(sample, trigger)

    def handle(self, event: Event) -> Outcome:
        if isinstance(event, PhrasesLoaded) and self._is_home:
            self._go_home()
        return []

    def _text(self) -> str:
        return self._notebook.recent[0] if self._notebook.recent else ""

    def _home(self) -> Pad:
        """Yes and No lie on opposite sides, so that not even a poor gaze can mix them up."""
        language = self._language
        pages = [
            self._page_key(f"page:{title}", title, lines) for title, lines in self._notebook.phrases(language).items()
        ]
        recent = self._page_key("recent", "Recent", tuple(self._notebook.recent))
        if len(pages) > PAGE_KEYS:
            rest = [recent, *pages[PAGE_KEYS:]]
            recent = PadKey("more", "Recent and more…", partial(paged_pad, "More to say", rest), icon="more")
        first = [*pages, *(PadKey(f"none{at}", "", list) for at in range(PAGE_KEYS))][:PAGE_KEYS]
        yes, no = (
            PadKey(name, word, partial(say, self._workspace, word), icon=name)
            for name, word in (("yes", language.yes), ("no", language.no))
        )
        write = PadKey("write", "Write…", self._write, icon="keyboard")
        close = PadKey("close", "Close Talk", lambda: [Done(), Sound("cancel")], icon="close")
        order = (7, 3, 0, 1, 2, 4, 5, 6)  # Scanning comes to Yes and No first.
        return Pad("Talk", (yes, no, *first, recent, write, close), places=tuple(ring(3)[at] for at in order))

    def _page_key(self, name: str, title: str, phrases: tuple[str, ...]) -> PadKey:
        keys = [PadKey(f"say:{phrase}", phrase, partial(say, self._workspace, phrase)) for phrase in phrases]
        return PadKey(name, f"{title}…", partial(paged_pad, title, keys))

    def _write(self) -> Outcome:
        keyboard = Keyboard(self._workspace, for_the_voice=True)
        keyboard.while_drowsy, keyboard.while_stopped = True, self.while_stopped
        keyboard.endures = frozenset({"unseen", "drowsy"})
        return [Push(keyboard)]
