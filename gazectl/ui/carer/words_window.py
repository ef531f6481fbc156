"""The carer's window for the keyboard's saved details, and for forgetting learned words."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QGridLayout, QListWidget, QPlainTextEdit, QWidget

from gazectl.common.i18n import N_, _
from gazectl.ui.carer.widgets import button, column_in, plain_label, row_of

FORGET_ALL = N_("Forget them all")


class WordKeeper(Protocol):
    def details(self) -> Sequence[str]: ...

    def save_details(self, lines: Iterable[str]) -> None: ...

    def learned_words(self) -> Sequence[str]: ...

    def forget(self, word: str = "") -> None:
        """Without a word, all of them."""


class WordsWindow(QWidget):
    def __init__(self, keeper: WordKeeper) -> None:
        super().__init__()
        self._keeper, self._was_warned, self._is_asking = keeper, False, False
        self._details, self._words = QPlainTextEdit(tabChangesFocus=True), QListWidget()
        self._details.setAccessibleName(_("Saved details"))
        self._details.textChanged.connect(self._note_edit)
        self._words.setAccessibleName(_("Learned words"))
        self._message, self._forget_all = plain_label("message"), button(_(FORGET_ALL), self._ask_to_forget_all)
        advice = _("One on each line: a name, an email address, a telephone number. They are shown, so no passwords.")
        grid, column = QGridLayout(), column_in(self, _("gazectl words"))
        learned = _("Learned words"), _("Names, and words that were written twice or more."), self._words
        for at, (title, about, field) in enumerate(((_("Saved details"), advice, self._details), learned)):
            for row, widget in enumerate((plain_label("heading", title), plain_label("details", about), field)):
                grid.addWidget(widget, row, at)
            grid.setColumnStretch(at, 1)
        grid.addLayout(row_of(button(_("Save"), self._save), button(_("Close"), self.close)), 3, 0)
        grid.addLayout(row_of(button(_("Forget this one"), self._forget_one), self._forget_all), 3, 1)
        column.addLayout(grid, 1)
        column.addWidget(self._message)
        self.resize(1060, 660)

    def load(self) -> None:
        """Details that are being edited stay."""
        self._words.clear()
        self._ask(False)
        try:
            if not self._details.document().isModified():
                self._details.setPlainText("\n".join(self._keeper.details()))
            self._words.addItems(self._keeper.learned_words())
        except (OSError, ValueError) as error:
            self._message.setText(str(error))

    def closeEvent(self, event: QCloseEvent) -> None:
        """Closing saves. If that fails, the window stays once to say why."""
        if self._details.document().isModified() and not self._save() and not self._was_warned:
            self._was_warned = True
            event.ignore()

    def _note_edit(self) -> None:
        self._was_warned = False

    def _save(self) -> bool:
        try:
            self._keeper.save_details(self._details.toPlainText().splitlines())
        except (OSError, ValueError) as error:
            self._message.setText(_("Not saved. {error}", error=error))
            return False
        self._details.document().setModified(False)
        self._message.setText(_("Saved."))
        return True

    def _forget_one(self) -> None:
        if (row := self._words.currentRow()) >= 0:
            self._keeper.forget(self._words.takeItem(row).text())

    def _ask_to_forget_all(self) -> None:
        self._ask(not self._is_asking)
        if not self._is_asking:
            self._keeper.forget()
            self._words.clear()
            self._message.setText(_("The learned words are forgotten."))

    def _ask(self, is_asking: bool) -> None:
        """Whether the next press forgets them all."""
        self._is_asking = is_asking
        self._forget_all.setText(_("Yes, forget them") if is_asking else _(FORGET_ALL))
        self._message.setText(_("The keyboard will forget every name and word that it has learned.") * is_asking)
