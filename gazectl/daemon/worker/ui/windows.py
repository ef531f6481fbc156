"""The tray, the overlay and the windows, kept in step with the engine from Qt's thread."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Qt, Signal

from gazectl.actions.messages.events import PictureShown
from gazectl.calibration.wizard.card import with_card
from gazectl.common.i18n import language
from gazectl.daemon.control import Request, Verb
from gazectl.daemon.problems import Problems
from gazectl.daemon.worker.engine import requests
from gazectl.daemon.worker.engine.engine import Engine
from gazectl.daemon.worker.engine.view import View, Window
from gazectl.desktop.desktop import Desktop
from gazectl.desktop.display.compositing import OVERLAY_TURN, is_composited
from gazectl.ui import theme
from gazectl.ui.dialogs import translate_dialogs
from gazectl.ui.overlay.panes import Overlay
from gazectl.ui.wizard_window import WizardWindow

if TYPE_CHECKING:
    from gazectl.daemon.worker.ui.carer_windows import CarerWindows
if sys.platform == "linux":
    from gazectl.ui.tray.by_qt import QtTray as Tray
else:
    from gazectl.ui.tray.by_pystray import PystrayTray as Tray


class Windows(QObject):
    """`show` and `open` may be called from any thread."""

    engine: Engine
    _posted = Signal(object)

    def __init__(self, desktop: Desktop, problems: Problems) -> None:
        super().__init__()
        self._desktop, self._problems = desktop, problems
        self._screens = desktop.screens
        self._tray = Tray(self._send)
        self._overlay = Overlay(self._screens, desktop.capture, self._picture_shown, is_composited, OVERLAY_TURN)
        self._wizard: WizardWindow | None = None
        self._carers: CarerWindows | None = None
        self._newest: View | None = None
        self._drawn: View | None = None
        self._told: set[str] = set()
        self._drawing_due, self._language = False, ""
        self._posted.connect(self._do, Qt.ConnectionType.QueuedConnection)

    def show(self, view: View) -> None:
        if not (self._carers and self._carers.wants_lids):
            view = replace(view, lids=None)  # They differ in every frame.
        if view != self._newest:
            self._newest = view
            if not self._drawing_due:  # A slow window skips views, instead of falling behind.
                self._drawing_due = True
                self._posted.emit(self._draw)

    def open(self, window: Window) -> None:
        self._posted.emit(partial(self._open, window))

    def close(self) -> None:
        self._tray.close()
        self._overlay.close()

    def _do(self, job: Callable[[], None]) -> None:
        job()

    def _draw(self) -> None:
        self._drawing_due = False
        view, before = self._newest, self._drawn
        assert view
        self._drawn = view
        theme.use(view.settings.theme, view.settings.text_size)
        self._draw_overlay(view)
        is_new_language, self._language = self._language != language(), language()
        if is_new_language:
            translate_dialogs()
        if is_new_language and self._carers:
            self._carers.translate(view)
        if not before or view.status != before.status or is_new_language:
            self._tray.show(view.status)
            for problem in view.status.problems:
                if problem not in self._told:  # One that keeps coming back must not keep covering the screen.
                    self._told.add(problem)
                    self._tray.notify(problem)
        if self._carers:
            self._carers.follow(view, before)

    def _draw_overlay(self, view: View) -> None:
        if self._screens != self._desktop.screens:
            self._screens = self._desktop.screens
            self._overlay.set_screens(self._screens)
        if view.page:
            self._overlay.close()
            self._wizard = self._wizard or WizardWindow(lambda: self.engine.later(self.engine.end_wizard))
            self._wizard.show_page(view.page)
            return
        if self._wizard:
            self._wizard.show_page(None)
        self._overlay.show_scene(with_card(view.explained_scene, self.engine.context))

    def _picture_shown(self, number: int, captured: bool) -> None:
        self.engine.later(partial(self.engine.handle, PictureShown(number, captured)))

    def _open(self, name: Window) -> None:
        from gazectl.daemon.worker.ui.carer_windows import CarerWindows  # Late: on most days none is opened.

        self._carers = self._carers or CarerWindows(self.engine, self._send, self._posted.emit, self._desktop)
        self._carers.open(name, self._newest or self.engine.view())

    def _send(self, command: str, argument: str) -> None:
        request, by_eye = Request(cast(Verb, command), argument), self.engine.acted_by_eye

        def obey() -> None:
            if error := requests.answer(self.engine, request, by_eye).error:
                self._problems.mishap(error)

        self.engine.later(obey)
