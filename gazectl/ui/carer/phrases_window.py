"""The carer's window for the Talk board's phrases."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QPixmap
from PySide6.QtWidgets import (
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from gazectl.common.i18n import N_, _
from gazectl.text.phrases.pages import OWN_PAGE, Pages, Phrase, shown_title
from gazectl.ui.carer.edited_pages import EditedPage, EditedPages
from gazectl.ui.carer.widgets import DropDown, button, column_in, plain_label, row_of

NEW_TITLE = N_("New page")
ADVICE = N_("Write one phrase on each line, the most needed first. An empty page goes away.")
PICTURE_PX = 96


class PhraseKeeper(Protocol):
    @property
    def pictures(self) -> Path: ...

    def pages(self) -> Pages: ...

    def change(self, changed: Callable[[Pages], Pages]) -> None: ...

    def import_(self, file: Path, done: Callable[[str], None]) -> None:
        """It returns at once, like the next. `done` gets what to tell the carer."""

    def export(self, file: Path, done: Callable[[str], None]) -> None: ...


class PhrasesWindow(QWidget):
    def __init__(self, keeper: PhraseKeeper) -> None:
        super().__init__()
        self._keeper, self._draft = keeper, EditedPages({})
        self._is_edited = self._was_warned = False
        self._titles, self._title, self._lines = QListWidget(), QLineEdit(), QPlainTextEdit(tabChangesFocus=True)
        self._says, self._opens, self._picture = QLineEdit(), DropDown(), QLabel()
        self._message = plain_label("message")
        self._titles.currentRowChanged.connect(self._show_page)
        self._title.textEdited.connect(self._edit_title)
        self._lines.textChanged.connect(self._edit_lines)
        self._lines.cursorPositionChanged.connect(self._show_phrase)
        self._says.textEdited.connect(lambda says: self._edit_phrase(says=says))
        self._opens.activated.connect(lambda: self._edit_phrase(opens=self._opens.currentData()))
        self._lay_out()

    def load(self) -> None:
        """Unless there are changes that it would lose."""
        if self._is_edited:
            return
        try:
            self._draft = EditedPages(self._keeper.pages())
        except (OSError, ValueError) as error:
            self._message.setText(str(error))
        row, pages = self._titles.currentRow(), self._draft.pages
        pages += [] if pages else [EditedPage(_(NEW_TITLE), [])]
        self._titles.clear()
        self._titles.addItems([shown_title(page.title) for page in pages])
        self._opens.clear()
        self._opens.addItem(_("No page"), "")
        for title in filter(None, (page.loaded_title for page in pages)):
            self._opens.addItem(shown_title(title), title)
        self._titles.setCurrentRow(min(max(row, 0), len(pages) - 1))

    def closeEvent(self, event: QCloseEvent) -> None:
        """Closing saves. If that fails, the window stays once to say why."""
        if self._is_edited and not self._save() and not self._was_warned:
            self._was_warned = True
            event.ignore()

    def _lay_out(self) -> None:
        for field, name in (
            (self._titles, _("Pages")),
            (self._title, _("The page's title")),
            (self._lines, _("Its phrases")),
            (self._says, _("This line says")),
            (self._opens, _("This line opens")),
        ):
            field.setAccessibleName(name)
        self._picture.setFixedSize(PICTURE_PX, PICTURE_PX)
        line = QGridLayout()
        for row, detail in enumerate((self._says, self._opens)):
            line.addWidget(QLabel(detail.accessibleName()), row, 0)
            line.addWidget(detail, row, 1)
        line.addWidget(self._picture, 0, 2, 2, 1)
        page, fields, column = QVBoxLayout(), QHBoxLayout(), column_in(self, _("gazectl phrases"))
        page.addWidget(self._title)
        page.addWidget(self._lines, 1)
        page.addLayout(line)
        fields.addWidget(self._titles, 1)
        fields.addLayout(page, 3)
        column.addWidget(plain_label("title", _("Phrases on the Talk board")))
        column.addWidget(plain_label("details", _(ADVICE)))
        column.addLayout(fields, 1)
        column.addWidget(self._message)
        add, up = button(_("Add a page"), self._add_page), button(_("Move the page up"), self._move_up)
        column.addLayout(row_of(add, up, button(_("Save"), self._save)))
        import_, export = button(_("Import boards…"), self._import), button(_("Export…"), self._export)
        column.addLayout(row_of(import_, export, button(_("Close"), self.close)))
        self.resize(1060, 740)

    @property
    def _page(self) -> EditedPage:
        return self._draft.pages[self._titles.currentRow()]

    def _show_page(self, row: int) -> None:
        if row >= 0:
            self._title.setText(shown_title(self._page.title))
            self._lines.blockSignals(True)
            self._lines.setPlainText(self._page.text)
            self._lines.blockSignals(False)
            self._show_phrase()

    def _show_phrase(self) -> None:
        at = self._lines.textCursor().blockNumber()
        [phrase] = self._page.phrases[at : at + 1] or [Phrase("")]
        self._says.setText(phrase.says)
        self._says.setPlaceholderText(_("Nothing") if phrase.opens else phrase.label)
        self._opens.setCurrentIndex(max(0, self._opens.findData(phrase.opens)))
        for field in (self._says, self._opens):
            field.setEnabled(bool(phrase.label))
        self._picture.clear()
        if phrase.picture and (picture := QPixmap(self._keeper.pictures / phrase.picture)):
            fitting = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            self._picture.setPixmap(picture.scaled(self._picture.size(), *fitting))

    def _edit_title(self, title: str) -> None:
        self._page.title = OWN_PAGE if title == shown_title(OWN_PAGE) else title
        self._titles.currentItem().setText(title)
        self._note_edit()

    def _edit_lines(self) -> None:
        self._page.rewrite(self._lines.toPlainText().split("\n"))
        self._show_phrase()
        self._note_edit()

    def _edit_phrase(self, **change: str) -> None:
        phrases, at = self._page.phrases, self._lines.textCursor().blockNumber()
        phrases[at] = replace(phrases[at], **change)
        self._note_edit()

    def _note_edit(self) -> None:
        self._is_edited, self._was_warned = True, False
        self._message.setText("")

    def _add_page(self) -> None:
        self._draft.pages.append(EditedPage(_(NEW_TITLE), []))
        self._titles.addItem(_(NEW_TITLE))
        self._titles.setCurrentRow(self._titles.count() - 1)
        self._title.setFocus()
        self._title.selectAll()

    def _move_up(self) -> None:
        if row := self._titles.currentRow():
            self._titles.blockSignals(True)
            self._draft.pages.insert(row - 1, self._draft.pages.pop(row))
            self._titles.insertItem(row - 1, self._titles.takeItem(row))
            self._titles.setCurrentRow(row - 1)
            self._titles.blockSignals(False)
            self._note_edit()

    def _save(self) -> bool:
        try:
            self._keeper.change(self._draft.applied_to)
        except (OSError, ValueError) as error:
            self._message.setText(_("Not saved. {error}", error=error))
            return False
        self._is_edited = False
        self.load()
        self._message.setText(_("Saved."))
        return True

    def _import(self) -> None:
        kinds = "Open Board (*.obf *.obz);;" + _("All files") + " (*)"
        self._transfer(self._keeper.import_, QFileDialog.getOpenFileName(self, _("Import"), str(Path.home()), kinds)[0])

    def _export(self) -> None:
        usual, kinds = str(Path.home() / "phrases.obz"), "Open Board (*.obz)"
        self._transfer(self._keeper.export, QFileDialog.getSaveFileName(self, _("Export"), usual, kinds)[0])

    def _transfer(self, start: Callable[[Path, Callable[[str], None]], None], file: str) -> None:
        def done(report: str) -> None:
            self.load()
            self._message.setText(report)

        if file and (not self._is_edited or self._save()):
            self._message.setText(_("One moment…"))
            start(Path(file), done)
