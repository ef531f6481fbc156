"""The pad that shows large what is being said."""

from functools import partial

from gazectl.actions.interaction import Outcome
from gazectl.actions.interactions.workspace import Workspace
from gazectl.actions.interactions.writing.pad import BACK, Pad, PadKey
from gazectl.actions.output import Sound
from gazectl.actions.writing import PhrasesLoaded, SavePhrases, Speak
from gazectl.common.geometry import Rect
from gazectl.text.phrases import with_own

SHOWN_S = 2.5
CHARACTERS_S = 11.0
"""What is said stays on the screen for SHOWN_S, and for as long as it takes to hear at this pace."""
SAID = Rect(0, 0, 1, 0.7)


def say(workspace: Workspace, text: str) -> Pad:
    workspace.notebook.said(text)
    keys = (
        PadKey("stop", "Stop speaking", lambda: [Speak()], icon="stop"),
        PadKey("repeat", "Say it again", partial(say, workspace, text), icon="repeat"),
        PadKey("save", "Save as a phrase", partial(_save, workspace, text), icon="save"),
        BACK,
    )
    places = tuple(Rect(at / len(keys), SAID.height, 1 / len(keys), 1 - SAID.height) for at in range(len(keys)))
    lasts_s = SHOWN_S + len(text) / CHARACTERS_S / workspace.context.settings.speech_rate
    return Pad("", keys, places=places, middle=SAID, loud=text, opens_with=[Speak(text)], lasts_s=lasts_s)


def _save(workspace: Workspace, text: str) -> Outcome:
    notebook = workspace.notebook
    language = notebook.language(workspace.context.settings)
    pages = with_own(notebook.phrases(language), text)
    notebook.handle(PhrasesLoaded(language.code, pages))
    return [SavePhrases(language.code, pages), Sound("click")]
