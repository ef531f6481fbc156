"""The settings window: a few large buttons at a time, beside a live view of the eyes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QSizePolicy, QWidget

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.settings import Settings
from gazectl.actions.config.settings_menu import Setting, sections
from gazectl.actions.messages.state import Lids
from gazectl.common.i18n import _
from gazectl.ui.carer.live_eyes import LiveEyes
from gazectl.ui.carer.widgets import FittedButton, column_in, plain_label

COLUMNS, ROWS = 3, 3
TARGET_PX = 110
"""The least height of anything that is to be hit by eye."""

_Entry = tuple[str, Callable[[], object], bool | None]
"""A button's words, what it does, and for a value whether it is the present one."""


class SettingsWindow(QWidget):
    def __init__(self, change: Callable[[str, object], None], keep: Callable[[], None]) -> None:
        """`change` saves a key's value; the window shows it once `show_settings` is called."""
        super().__init__()
        self._change = change
        self._sections = sections(Settings(), Abilities())
        self._section: str | None = None
        self._key: str | None = None
        self._page = 0
        self._entries: list[_Entry] = []
        self._title, self._about, self._message = plain_label("title"), plain_label("details"), plain_label("message")
        self._eyes = LiveEyes()
        self._buttons = [_big_button() for _ in range(COLUMNS * ROWS)]
        self._back, self._keep, self._more = (
            _big_button(),
            _big_button(_("Keep the new settings")),
            _big_button(_("More…")),
        )
        self._back.clicked.connect(self._go_back)
        self._keep.clicked.connect(lambda: keep())
        self._more.clicked.connect(lambda: self._go(self._section, self._key, self._page + 1))
        grid = QGridLayout()
        grid.setSpacing(14)
        for i, button in enumerate([*self._buttons, self._back, self._keep, self._more]):
            grid.addWidget(button, *divmod(i, COLUMNS))
        for i, button in enumerate(self._buttons):
            button.clicked.connect(lambda checked=False, i=i: self._entries[i][1]())
        body = QHBoxLayout()
        body.addLayout(grid, 3)
        body.addWidget(self._eyes, 1)
        column = column_in(self, _("gazectl settings"))
        column.addWidget(self._title)
        column.addWidget(self._about)
        column.addLayout(body, 1)
        column.addWidget(self._message)
        self._keep.hide()
        self.resize(1180, 690)
        self._fill()

    def show_settings(self, settings: Settings, abilities: Abilities) -> None:
        self._sections = sections(settings, abilities)
        self._message.clear()
        self._fill()

    def show_lids(self, lids: Lids, on_trial: bool) -> None:
        if self.isVisible():
            self._eyes.show_lids(lids)
            self._keep.setVisible(on_trial)

    def show_error(self, text: str) -> None:
        self._message.setText(text)

    def _go(self, section: str | None, key: str | None = None, page: int = 0) -> None:
        self._section, self._key, self._page = section, key, page
        self._fill()

    def _go_back(self) -> None:
        if self._section is None:
            self.close()
        self._go(self._section if self._key else None)

    def _pick(self, setting: Setting, value: object) -> None:
        self._go(self._section)
        if value != setting.value:
            self._change(setting.key, value)

    def _listing(self) -> tuple[str, list[_Entry]]:
        if self._section is None:
            return _("Settings"), [(_(name), partial(self._go, name), None) for name in self._sections]
        settings = self._sections[self._section]
        if chosen := next((setting for setting in settings if setting.key == self._key), None):
            values = chosen.options.items()
            return chosen.label, [(words, partial(self._pick, chosen, v), v == chosen.value) for v, words in values]
        return _(self._section), [
            (f"{s.label}:\n{s.shown}", partial(self._go, self._section, s.key), None) for s in settings
        ]

    def _fill(self) -> None:
        title, entries = self._listing()
        room = len(self._buttons)
        pages = -(-len(entries) // room)
        self._page %= pages
        self._entries = entries[self._page * room :][:room]
        self._title.setText(
            title if pages == 1 else _("{title} ({page} of {pages})", title=title, page=self._page + 1, pages=pages)
        )
        chosen = (each.explanation for each in self._sections.get(self._section or "", ()) if each.key == self._key)
        self._about.setText(next(chosen, ""))
        self._back.setText(_("Back") if self._section else _("Close"))
        self._more.setVisible(pages > 1)
        for i, button in enumerate(self._buttons):
            button.setVisible(i < len(self._entries))
        for button, (words, _act, is_set) in zip(self._buttons, self._entries, strict=False):
            button.setText(words.replace("&", "&&"))
            button.setAccessibleName(words.replace("\n", " "))
            button.setCheckable(is_set is not None)
            button.setChecked(bool(is_set))


def _big_button(words: str = "") -> QPushButton:
    button = FittedButton(words)
    button.setMinimumSize(2 * TARGET_PX, TARGET_PX)
    policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    policy.setRetainSizeWhenHidden(True)  # Nothing moves under a pointer that was hard to place.
    button.setSizePolicy(policy)
    return button
