"""The saved profiles: what each holds, and use, rename, delete, export and import."""

from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QInputDialog,
    QListWidget,
    QWidget,
)

from gazectl.common.i18n import _
from gazectl.ui.carer.widgets import button, column_in, plain_label, scrolling
from gazectl.ui.status import Status


class ProfileActions(Protocol):
    """Does the work, and returns what to tell the user."""

    def describe(self, name: str) -> str: ...
    def use(self, name: str) -> str: ...
    def rename(self, old: str, new: str) -> str: ...
    def delete(self, name: str) -> str: ...
    def export(self, name: str, file: Path) -> str: ...
    def import_(self, file: Path) -> str: ...


class ProfilesWindow(QWidget):
    def __init__(self, editor: ProfileActions) -> None:
        super().__init__()
        self._editor = editor
        self._shown: tuple[tuple[str, ...], str | None] | None = None
        self._doomed: str | None = None
        self._list, self._details, self._message = QListWidget(), plain_label("details"), plain_label("message")
        self._list.setAccessibleName(_("Profiles"))
        self._list.currentTextChanged.connect(self._selected)
        self._of_one = [
            button(_("Use"), lambda: self._message.setText(editor.use(self._name))),
            button(_("Rename…"), self._rename),
            button(_("Delete"), self._delete),
            button(_("Export…"), self._export),
        ]
        top, grid = QHBoxLayout(), QGridLayout()
        top.addWidget(self._list, 2)
        self._details.setAlignment(Qt.AlignmentFlag.AlignTop)
        top.addWidget(scrolling(self._details), 3)
        for place, each in enumerate(
            [*self._of_one, button(_("Import…"), self._import), button(_("Close"), self.close)]
        ):
            grid.addWidget(each, *divmod(place, 3))
        column = column_in(self, _("gazectl profiles"))
        column.addWidget(plain_label("title", _("Profiles")))
        column.addLayout(top, 1)
        column.addWidget(self._message)
        column.addLayout(grid)
        self.resize(860, 580)

    def show_status(self, status: Status) -> None:
        if (status.profiles, status.profile) == self._shown:
            return
        self._shown = status.profiles, status.profile
        chosen = next((name for name in (self._name, status.profile) if name in status.profiles), None)
        self._list.clear()
        self._list.addItems(status.profiles)
        self._list.setCurrentRow(status.profiles.index(chosen) if chosen else 0)
        self._selected(self._name)

    @property
    def _name(self) -> str:
        item = self._list.currentItem()
        return item.text() if item else ""

    def _selected(self, name: str) -> None:
        self._doomed = None
        self._details.setText(
            self._editor.describe(name) if name else _("There is no profile yet: calibrate, or import one.")
        )
        for each in self._of_one:
            each.setEnabled(bool(name))

    def _rename(self) -> None:
        old = self._name
        new, agreed = QInputDialog.getText(self, _("Rename"), _("New name"), text=old)
        if agreed:
            self._message.setText(self._editor.rename(old, new))

    def _delete(self) -> None:
        name, agreed = self._name, self._doomed == self._name
        self._doomed = None if agreed else name
        self._message.setText(
            self._editor.delete(name) if agreed else _("Press Delete again to delete {name} for good.", name=name)
        )

    def _export(self) -> None:
        name = self._name
        file = QFileDialog.getSaveFileName(
            self, _("Export"), str(Path.home() / f"{name}.gazeprofile"), _kinds_of_file()
        )[0]
        if file:
            self._message.setText(self._editor.export(name, Path(file)))

    def _import(self) -> None:
        file = QFileDialog.getOpenFileName(self, _("Import"), str(Path.home()), _kinds_of_file())[0]
        if file:
            self._message.setText(self._editor.import_(Path(file)))


def _kinds_of_file() -> str:
    return _("gazectl profiles") + " (*.gazeprofile);;" + _("All files") + " (*)"
