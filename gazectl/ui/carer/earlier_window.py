"""The earlier versions of the settings file, and the way back to one."""

from collections.abc import Sequence
from typing import Protocol

from PySide6.QtWidgets import QListWidget, QWidget

from gazectl.common.i18n import _
from gazectl.ui.carer.widgets import button, column_in, plain_label, row_of


class VersionKeeper(Protocol):
    def versions(self) -> Sequence[str]:
        """Each in words, the latest first."""

    def go_back(self, index: int) -> None:
        """To one of those last listed. Raises OSError or ValueError if it cannot be used."""


class EarlierWindow(QWidget):
    def __init__(self, keeper: VersionKeeper) -> None:
        super().__init__()
        self._keeper = keeper
        self._list, self._message = QListWidget(), plain_label("message")
        self._list.setWordWrap(True)
        self._list.setAccessibleName(_("Earlier versions"))
        self._restore = button(_("Put these back"), self._go_back)
        self._list.itemSelectionChanged.connect(lambda: self._restore.setEnabled(bool(self._list.selectedItems())))
        column = column_in(self, _("gazectl earlier settings"))
        column.addWidget(plain_label("title", _("Earlier settings")))
        column.addWidget(plain_label("details", _("Nothing is lost: the settings as they are now join this list.")))
        column.addWidget(self._list, 1)
        column.addWidget(self._message)
        column.addLayout(row_of(self._restore, button(_("Close"), self.close)))
        self.resize(860, 580)

    def load(self) -> None:
        self._list.clear()
        self._list.addItems(list(self._keeper.versions()))
        self._restore.setEnabled(False)
        self._message.setText("" if self._list.count() else _("The settings have not been changed yet."))

    def _go_back(self) -> None:
        try:
            self._keeper.go_back(self._list.currentRow())
            said = _("They are back. A change that could lock the user out is on trial until they keep it.")
        except (OSError, ValueError) as error:
            said = _("Nothing was changed. {error}", error=error)
        self.load()
        self._message.setText(said)
