import contextlib
import json
import queue
import zipfile

import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit, QListWidget, QPlainTextEdit

from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.writing import SavePhrase
from gazectl.daemon.problems import Problems
from gazectl.daemon.worker.ui.phrase_editor import PhraseEditor
from gazectl.daemon.worker.writing import WritingService
from gazectl.text.phrases.pages import Phrase
from gazectl.ui.carer.phrases_window import PhrasesWindow
from tests.rigs.session import PATIENCE_S, wait_for
from tests.ui.pressing import press


@pytest.fixture
def service():
    with contextlib.closing(WritingService(Problems(), (told := []).append)) as service:
        service.follow(Settings(language="de"))
        service.told = told
        yield service


@pytest.fixture
def window(qt, service):
    window = PhrasesWindow(PhraseEditor(service.talking, (posted := queue.Queue()).put))
    window.posted = posted
    window.load()
    window.show()
    return window


def message(window):
    return window.findChild(QLabel, "message").text()


def test_a_new_page_reaches_the_board_and_what_the_user_saved_meanwhile_stays(service, window):
    press(window, "Add a page")
    window.findChild(QLineEdit).insert("Radio")
    window.findChild(QPlainTextEdit).setPlainText("Lauter <b>bitte</b>\n\n Leiser ")
    press(window, "Move the page up")
    service.perform(SavePhrase("de", "Bis morgen"))
    wait_for(lambda: "Mine" in service.talking.store.pages())
    window.close()
    pages = service.talking.store.pages()
    assert list(pages)[-3:] == ["Radio", "Anrufe", "Mine"]
    assert (pages["Radio"], pages["Mine"]) == (
        (Phrase("Lauter <b>bitte</b>"), Phrase("Leiser")),
        (Phrase("Bis morgen"),),
    )
    wait_for(lambda: service.told[-1].index.pages == pages)


def test_what_cannot_be_saved_is_said_and_kept(service, window):
    window.findChild(QPlainTextEdit).setPlainText("x" * 400)
    window.close()
    assert window.isVisible() and "split it" in message(window)
    assert Phrase("Ich habe Schmerzen") in service.talking.store.pages()["Pflege"]


def test_a_line_keeps_its_picture_words_and_link_through_typing_moving_and_a_new_title(service, window):
    tea, back = Phrase("Tee", "Einen Tee, bitte", "cup.png"), Phrase("Zurück", opens="Küche")
    service.talking.store.change(lambda _: {"Küche": (tea, back, Phrase("Brot", "Brot, bitte"))})
    window.load()
    title, lines = window.findChild(QLineEdit), window.findChild(QPlainTextEdit)
    lines.moveCursor(QTextCursor.MoveOperation.EndOfLine)
    lines.insertPlainText("chen")
    for text in ("Zurück\nBrot", "Zurück\nBrot\nTeechen", "Zurück\nMilch\nTeechen"):
        lines.setPlainText(text)
    title.insert("n")
    press(window, "Save")
    kept = Phrase("Zurück", opens="Küchen"), Phrase("Milch"), Phrase("Teechen", tea.says, tea.picture)
    assert service.talking.store.pages() == {"Küchen": kept}


def test_boards_are_imported_and_exported_and_a_bad_file_is_named(window, tmp_path, monkeypatch):
    def transfer(words, file):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(file), ""))
        press(window, words)
        window.posted.get(timeout=PATIENCE_S)()
        return message(window)

    board = tmp_path / "radio.obf"
    board.write_text("{")
    assert "radio.obf was not imported" in transfer("Import boards…", board)
    board.write_text(json.dumps({"name": "Radio", "buttons": [{"id": 1, "label": "Lauter"}]}))
    assert "Added 1 phrase on 1 page" in transfer("Import boards…", board)
    titles = window.findChild(QListWidget)
    assert titles.item(titles.count() - 1).text() == "Radio"
    assert "Wrote 10 pages" in transfer("Export…", tmp_path / "all.obz")
    with zipfile.ZipFile(tmp_path / "all.obz") as archive:
        assert b"Lauter" in archive.read("boards/page10.obf")
