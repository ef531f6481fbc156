import contextlib

import pytest
from PySide6.QtWidgets import QLabel, QListWidget, QPlainTextEdit

from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.writing import DetailsLoaded, WordsForgotten
from gazectl.daemon.problems import Problems
from gazectl.daemon.worker.writing import WritingService
from gazectl.text.learned import LearnedWords
from gazectl.text.store import WritingStore
from gazectl.ui.carer.words_window import WordsWindow
from tests.rigs.session import wait_for
from tests.ui.pressing import press


@pytest.fixture
def store(home):
    store = WritingStore(home / "writing")
    store.save_words("en", LearnedWords({"watre": 2, "Zawadi": 1}))
    (store.folder / "details.txt").write_text(" Zoé  Lee\n\nZoé Lee\n", "utf-8-sig", newline="\r\n")
    return store


@pytest.fixture
def window(qt, store):
    told = []
    with contextlib.closing(WritingService(Problems(), told.append)) as service:
        service.follow(Settings(language="en"))
        window = WordsWindow(service)
        window.told = told
        window.load()
        window.show()
        yield window


def test_details_reach_the_keyboard_at_the_start_and_when_they_are_edited(window, store):
    wait_for(lambda: DetailsLoaded(("Zoé Lee",)) in window.told)
    window.findChild(QPlainTextEdit).appendPlainText("zoe@example.org")
    window.close()
    assert store.details() == ("Zoé Lee", "zoe@example.org") and DetailsLoaded(store.details()) in window.told


def test_what_cannot_be_saved_is_said_and_kept(window, store):
    window.findChild(QPlainTextEdit).appendPlainText("x" * 400)
    window.close()
    assert window.isVisible() and "line 2" in window.findChild(QLabel, "message").text()
    assert store.details() == ("Zoé Lee",)


def test_one_word_is_forgotten_at_once_and_all_at_the_second_press(window, store):
    window.findChild(QListWidget).setCurrentRow(0)
    press(window, "Forget this one")
    wait_for(lambda: list(store.words("en").counts) == ["Zawadi"])
    press(window, "Forget them all")
    assert [each for each in window.told if isinstance(each, WordsForgotten)] == [WordsForgotten("watre")]
    press(window, "Yes, forget them")
    wait_for(lambda: [path.name for path in store.folder.iterdir()] == ["details.txt"])


def test_a_question_that_was_left_open_is_asked_again(window):
    press(window, "Forget them all")
    window.close()
    window.load()
    press(window, "Forget them all")
    assert not [each for each in window.told if isinstance(each, WordsForgotten)]


def test_each_edit_that_cannot_be_saved_keeps_the_window_open_once(window):
    for _ in range(2):
        window.show()
        window.findChild(QPlainTextEdit).appendPlainText("x" * 400)
        assert [window.close(), window.close()] == [False, True]
