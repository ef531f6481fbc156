"""The board that shows large what is being said."""

from functools import partial

from gazectl.actions.config.settings import Settings
from gazectl.actions.interaction import Outcome
from gazectl.actions.interactions.boards.board import Board, Tile
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.interactions.writing.text_chooser import BACK
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.writing import Speak
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _

SHOWN_S = 2.5
CHARACTERS_S = 11.0
"""What is said stays on the screen for SHOWN_S, and for as long as it takes to hear at this pace."""
SAID = Rect(0, 0, 1, 0.7)


def say(situation: Situation, memory: WritingMemory, text: str) -> Board:
    settings = situation.context.settings
    book = memory.phrasebook(settings)
    keys = (
        Tile("stop", _("Stop speaking"), lambda: [Speak()], icon="square"),
        Tile("repeat", _("Say it again"), partial(say, situation, memory, text), icon="repeat", speaks=True),
        Tile("save", _("Save as a phrase"), lambda: [book.save(text), Sound("click")], icon="bookmark"),
        Tile(BACK, _("Previous board"), list, icon="corner-up-left"),
    )
    places = tuple(Rect(at / len(keys), SAID.height, 1 / len(keys), 1 - SAID.height) for at in range(len(keys)))
    speech: Outcome = [*book.say(text, memory.is_private)]
    return Board("", keys, places=places, middle=SAID, loud=text, opens_with=speech, lasts_s=shown_s(text, settings))


def shown_s(text: str, settings: Settings) -> float:
    return SHOWN_S + len(text) / CHARACTERS_S / settings.speech_rate
