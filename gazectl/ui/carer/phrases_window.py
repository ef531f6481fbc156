"""The carer's window for the Talk board's phrases, and for forgetting the learned words."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget, QPlainTextEdit, QVBoxLayout, QWidget

from gazectl.text.phrases import Phrases
from gazectl.ui.carer.widgets import button, column_in, plain_label

FORGET = "Forget learned words"
NEW_TITLE = "New page"


class PhraseKeeper(Protocol):
    def phrases(self) -> Phrases: ...

    def save_phrases(self, pages: Phrases) -> None: ...


class PhrasesWindow(QWidget):
    def __init__(self, keeper: PhraseKeeper, forget_words: Callable[[], None]) -> None:
        super().__init__()
        self._keeper, self._forget_words = keeper, forget_words
        self._loaded: Phrases = {}
        self._pages: list[tuple[str, str]] = []
        """Each title, and its lines as they are being edited."""
        self._is_edited = self._was_warned = False
        self._titles, self._title, self._lines = QListWidget(), QLineEdit(), QPlainTextEdit(tabChangesFocus=True)
        for field, name in ((self._titles, "Pages"), (self._title, "The page's title"), (self._lines, "Its phrases")):
            field.setAccessibleName(name)
        self._message = plain_label("message")
        self._forget = button(FORGET, self._ask_to_forget)
        self._titles.currentRowChanged.connect(self._show_page)
        self._title.textEdited.connect(self._edited)
        self._lines.textChanged.connect(self._edited)

        heading, advice = plain_label("title"), plain_label("details")
        heading.setText("Phrases on the Talk board")
        advice.setText("Write one phrase on each line, the most needed first. An empty page goes away.")
        page, fields, buttons, column = QVBoxLayout(), QHBoxLayout(), QHBoxLayout(), column_in(self, "gazectl phrases")
        page.addWidget(self._title)
        page.addWidget(self._lines)
        fields.addWidget(self._titles, 1)
        fields.addLayout(page, 3)
        for each in (
            button("Add a page", self._add_page),
            self._forget,
            button("Save", self._save),
            button("Close", self.close),
        ):
            buttons.addWidget(each)
        column.addWidget(heading)
        column.addWidget(advice)
        column.addLayout(fields, 1)
        column.addWidget(self._message)
        column.addLayout(buttons)
        self.resize(1060, 660)

    def load(self) -> None:
        """Unless there are changes that it would lose."""
        if self._is_edited:
            return
        try:
            self._loaded = self._keeper.phrases()
        except (OSError, ValueError) as error:
            self._message.setText(str(error))
        row = self._titles.currentRow()
        self._titles.clear()
        self._pages = [(title, "\n".join(lines)) for title, lines in self._loaded.items()] or [(NEW_TITLE, "")]
        self._titles.addItems([title for title, _ in self._pages])
        self._titles.setCurrentRow(min(max(row, 0), len(self._pages) - 1))

    def closeEvent(self, event: QCloseEvent) -> None:
        """Closing saves. If that fails, the window stays once to say why."""
        if self._is_edited and not self._save() and not self._was_warned:
            self._was_warned = True
            event.ignore()

    def _show_page(self, row: int) -> None:
        if row >= 0:
            self._title.setText(self._pages[row][0])
            self._lines.blockSignals(True)
            self._lines.setPlainText(self._pages[row][1])
            self._lines.blockSignals(False)

    def _edited(self) -> None:
        self._pages[self._titles.currentRow()] = self._title.text(), self._lines.toPlainText()
        self._titles.currentItem().setText(self._title.text())
        self._is_edited, self._was_warned = True, False
        self._message.setText("")

    def _add_page(self) -> None:
        self._pages.append((NEW_TITLE, ""))
        self._titles.addItem(NEW_TITLE)
        self._titles.setCurrentRow(len(self._pages) - 1)
        self._title.setFocus()
        self._title.selectAll()

    def _save(self) -> bool:
        pages: dict[str, tuple[str, ...]] = {}
        for title, lines in self._pages:
            pages[title] = (*pages.get(title, ()), *lines.splitlines())
        try:
            # What the user has saved by eye since this window opened is kept.
            for title, stored in self._keeper.phrases().items():
                new = [phrase for phrase in stored if phrase not in self._loaded.get(title, ())]
                pages[title] = (*new, *pages.get(title, ()))
            self._keeper.save_phrases(pages)
        except (OSError, ValueError) as error:
            self._message.setText(f"Not saved. {error}")
            return False
        self._is_edited = False
        self.load()
        self._message.setText("Saved.")
        return True

    def _ask_to_forget(self) -> None:
        if self._forget.text() == FORGET:
            self._forget.setText("Yes, forget them")
            self._message.setText("The keyboard will forget every name and word that it has learned. Phrases stay.")
        else:
            self._forget_words()
            self._forget.setText(FORGET)
            self._message.setText("The learned words are forgotten.")
