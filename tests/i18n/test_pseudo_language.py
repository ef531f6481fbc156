"""In a made-up language that puts every translation in brackets, nothing is shown outside brackets."""

import gettext
import re
from dataclasses import fields, replace

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QWidget

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import METHODS, Settings
from gazectl.actions.messages.queries import ProgramFound
from gazectl.calibration.wizard.card import card_for
from gazectl.common import i18n
from gazectl.settings.program_boards import with_tiles
from gazectl.simulation.pilot import DWELL_ONLY
from gazectl.simulation.routes import pages_at
from gazectl.text.phrases.pages import every_phrase
from gazectl.text.phrases.stock import stock_phrases
from gazectl.ui.status import Status
from gazectl.ui.tray.menu import menu
from scripts.pictures.scenes import SCENES
from scripts.pictures.stage import Stage
from scripts.pictures.widgets import WINDOWS

NAMES = {"English", "Deutsch", "Français", "Español", "gazectl", "min", *METHODS}


class Bracketing(gettext.NullTranslations):
    def gettext(self, message):
        return "⟦" + message.replace(' "auto" ', '⟧ "auto" ⟦') + "⟧"  # A board leaves out what follows that.


@pytest.fixture(autouse=True)
def pseudo_language(monkeypatch):
    monkeypatch.setattr(i18n, "_catalogue", lambda code: Bracketing())


def outside_brackets(texts, own=()):
    """`own` are the user's texts."""
    found = set()
    for text in set(texts) - set(own):
        while (shorter := re.sub(r"⟦[^⟦⟧]*⟧", " ", text)) != text:
            text = shorter
        found |= set(re.findall(r"[^\W\d][\w-]{2,}", text))
    return found - NAMES


def words_of(thing):
    """Of a scene, a board, a card or a menu."""
    if isinstance(thing, tuple | list):
        for each in thing:
            yield from words_of(each)
    elif hasattr(thing, "__dataclass_fields__") and not getattr(thing, "name", "").startswith(("word:", "group:")):
        for name, value in ((field.name, getattr(thing, field.name)) for field in fields(thing)):
            is_shown = name in ("title", "label", "detail", "hint", "about", "words") and isinstance(value, str)
            yield from [value] if is_shown else words_of(value)


@pytest.mark.parametrize("want", ["everything", "scrolling"])
def test_every_board_under_the_palette(want):
    pages = pages_at(0.03, Context(Settings(want=want), has_gaze=True))
    boards = [replace(board, tiles=tuple(replace(tile, pick=None) for tile in board.tiles)) for path, board in pages]
    assert len(boards) > 50
    assert not outside_brackets(words_of(boards))


def test_a_programs_own_board(tmp_path):
    (tmp_path / "mine.toml").write_text('programs = ["firefox"]\n[tiles]\nPrint = { keys = "ctrl+p" }')
    assert outside_brackets(words_of(with_tiles(ProgramFound("firefox"), tmp_path).tiles)) == {"Print"}


@pytest.mark.parametrize("name", ["offer", "zoom", "scanning", "dots", "paused", "talk", "call", "writing-keys"])
def test_scenes(qt, name):
    stock = stock_phrases("en")
    own = [*stock.pages, *(phrase.label for phrase in every_phrase(stock.pages)), "Yes", "No"]
    words = list(words_of(SCENES[name](Stage())))
    assert words and not outside_brackets(words, [*own, *(f"{each}…" for each in own)])


@pytest.mark.parametrize("abilities", [Abilities(), DWELL_ONLY, Abilities(eye_movement="up_and_down")])
@pytest.mark.parametrize("settings", [Settings(), Settings(switch_key="f8"), Settings(pointing="head", edge_tabs="on")])
def test_the_card(settings, abilities):
    assert not outside_brackets(words_of(card_for(Context(settings, abilities, has_gaze=True))))


def test_the_tray():
    assert not outside_brackets([*words_of(menu(Status())), Status(control="paused", alertness="away").headline])


@pytest.mark.parametrize("name", [name for name in WINDOWS if name not in ("demo-window", "carer-days", "carer-more")])
def test_windows(qt, name):
    window = WINDOWS[name]()
    window.show()
    texts = [window.windowTitle()]
    for widget in window.findChildren(QWidget):
        texts += [widget.accessibleName(), widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""]
        texts += [widget.placeholderText()] if isinstance(widget, QLineEdit) else []
        texts += [widget.itemText(0)] if isinstance(widget, QComboBox) else []
    own = ["ctrl+s", "firefox", "Mouse middle", *(each.label for each in every_phrase(stock_phrases("en").pages))]
    assert outside_brackets(texts, own) <= {"bed", "USB", "camera"}
