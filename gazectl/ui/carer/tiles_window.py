"""The user's own palette tiles: add one, or take one away."""

from collections.abc import Mapping
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from gazectl.actions.config.commands import COMMAND_GROUPS, Command, label_of
from gazectl.common.i18n import N_, _
from gazectl.ui.carer.widgets import GAP_PX, MARGIN_PX, DropDown, button, column_in, plain_label, row_of

KEYS, PROGRAM, ACTION = KINDS = N_("Presses keys"), N_("Starts a program"), N_("Does one of gazectl's actions")
_LABEL = Qt.ItemDataRole.UserRole


class TileKeeper(Protocol):
    """A change raises OSError or ValueError if it is refused."""

    def tiles(self) -> Mapping[str, Command]: ...

    def add_tile(self, label: str, command: object) -> None:
        """`command` is as the settings file spells it."""

    def remove_tile(self, label: str) -> None: ...


class TilesWindow(QWidget):
    def __init__(self, keeper: TileKeeper) -> None:
        super().__init__()
        self._keeper = keeper
        self._list, self._message = QListWidget(), plain_label("message")
        self._list.setWordWrap(True)
        self._list.setAccessibleName(_("Tiles"))
        self._label, self._keys = QLineEdit(placeholderText=_("Save")), QLineEdit(placeholderText="ctrl+s")
        self._program, self._argument = (
            QLineEdit(placeholderText="firefox"),
            QLineEdit(placeholderText=_("May be empty")),
        )
        self._kind, self._action = DropDown(), DropDown()
        for kind in KINDS:
            self._kind.addItem(_(kind), kind)
        for name in (name for group in COMMAND_GROUPS.values() for name in group):
            self._action.addItem(label_of(name), name)
        find = button(_("Find a program…"), self._find_program)
        self._form = QFormLayout()
        self._form.setSpacing(GAP_PX)
        self._form.addRow(plain_label("heading", _("A new tile")))
        self._form.addRow(_("Label"), self._label)
        self._form.addRow(_("What it does"), self._kind)
        self._fields: list[tuple[str, str, QWidget]] = [
            (KEYS, _("Keys"), self._keys),
            (PROGRAM, _("Program"), self._program),
            (PROGRAM, _("File or address"), self._argument),
            (PROGRAM, "", find),
            (ACTION, _("Action"), self._action),
        ]
        for _kind, words, field in self._fields:
            self._form.addRow(words, field)
        self._kind.currentIndexChanged.connect(lambda: self._show_fields(self._kind.currentData()))
        self._show_fields(KEYS)
        self._remove = button(_("Remove"), self._remove_tile)
        self._list.itemSelectionChanged.connect(lambda: self._remove.setEnabled(bool(self._list.selectedItems())))
        body = QHBoxLayout()
        body.setSpacing(MARGIN_PX)
        body.addWidget(self._list, 2)
        body.addLayout(self._form, 3)
        column = column_in(self, _("gazectl tiles"))
        column.addWidget(plain_label("title", _("My tiles")))
        column.addWidget(plain_label("details", _("The user finds these in the palette, under More.")))
        column.addLayout(body, 1)
        column.addWidget(self._message)
        column.addLayout(
            row_of(self._remove, button(_("Add the tile"), self._add_tile), button(_("Close"), self.close))
        )
        self.resize(960, 580)

    def load(self) -> None:
        self._list.clear()
        self._remove.setEnabled(False)
        try:
            tiles = self._keeper.tiles()
        except ValueError as error:
            self._message.setText(str(error))
            return
        for label, command in tiles.items():
            QListWidgetItem(f"{label}  →  {label_of(command)}", self._list).setData(_LABEL, label)

    def _show_fields(self, kind: str) -> None:
        for of_kind, _words, field in self._fields:
            self._form.setRowVisible(field, of_kind == kind)

    def _find_program(self) -> None:
        if file := QFileDialog.getOpenFileName(self, _("Find a program"))[0]:
            self._program.setText(file)

    def _add_tile(self) -> None:
        label, program, argument = (field.text().strip() for field in (self._label, self._program, self._argument))
        commands = {
            KEYS: {"keys": self._keys.text().strip()},
            PROGRAM: {"run": [program, *([argument] if argument else [])]},
            ACTION: self._action.currentData(),
        }
        try:
            self._keeper.add_tile(label, commands[self._kind.currentData()])
        except (OSError, ValueError) as error:
            self._message.setText(_("Not added. {error}", error=error))
            return
        for field in (self._label, self._keys, self._program, self._argument):
            field.clear()
        self._message.setText(_("Added {label}.", label=label))
        self.load()

    def _remove_tile(self) -> None:
        label = self._list.currentItem().data(_LABEL)
        try:
            self._keeper.remove_tile(label)
        except (OSError, ValueError) as error:
            self._message.setText(_("Not removed. {error}", error=error))
            return
        self._message.setText(_("Removed {label}. Earlier settings can bring it back.", label=label))
        self.load()
