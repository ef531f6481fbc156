"""The tray, the overlay and the windows, kept in step with the engine from Qt's thread."""

import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from gazectl.actions.events import PictureShown
from gazectl.actions.writing import ForgetWords
from gazectl.daemon import doctor
from gazectl.daemon.control import Request, Verb
from gazectl.daemon.errors import EXPECTED, one_line
from gazectl.daemon.worker import requests
from gazectl.daemon.worker.engine import Engine
from gazectl.daemon.worker.problems import Problems
from gazectl.daemon.worker.profile_desk import ProfileDesk
from gazectl.daemon.worker.view import View, Window
from gazectl.desktop.desktop import Desktop
from gazectl.ui.carer_window import CarerWindow
from gazectl.ui.overlay import Overlay
from gazectl.ui.phrases_window import PhrasesWindow
from gazectl.ui.profiles_window import ProfilesWindow
from gazectl.ui.settings_window import SettingsWindow
from gazectl.ui.wizard_window import WizardWindow

if sys.platform == "linux":
    from gazectl.ui.tray_qt import QtTray as Tray
else:
    from gazectl.ui.tray_pystray import PystrayTray as Tray


class Windows(QObject):
    """`show` and `open` may be called from any thread."""

    engine: Engine
    _posted = Signal(object)

    def __init__(self, desktop: Desktop, problems: Problems) -> None:
        super().__init__()
        self._desktop, self._problems = desktop, problems
        self._screens = desktop.screens
        self._tray = Tray(self._send)
        self._overlay = Overlay(self._screens, desktop.capture, self._picture_shown)
        self._wizard: WizardWindow | None = None
        self._carer: CarerWindow | None = None
        self._phrases: PhrasesWindow | None = None
        self._profiles: ProfilesWindow | None = None
        self._settings: SettingsWindow | None = None
        self._newest: View | None = None
        self._drawn: View | None = None
        self._told: set[str] = set()
        self._drawing_due = self._wants_face = False
        self._posted.connect(self._do, Qt.ConnectionType.QueuedConnection)

    def show(self, view: View) -> None:
        if not self._wants_face:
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
        self._draw_overlay(view)
        if not before or view.status != before.status:
            self._tray.show(view.status)
            for window in (self._carer, self._profiles):
                if window:
                    window.show_status(view.status)
            for problem in view.status.problems:
                if problem not in self._told:  # One that keeps coming back must not keep covering the screen.
                    self._told.add(problem)
                    self._tray.notify(problem)
        if self._settings:
            self._wants_face = self._settings.isVisible()
            if view.lids:
                self._settings.show_lids(view.lids, view.on_trial)
            if not before or (view.settings, view.abilities) != (before.settings, before.abilities):
                self._settings.show_settings(view.settings, view.abilities)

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
        self._overlay.show_scene(view.scene)

    def _picture_shown(self, number: int, captured: bool) -> None:
        self.engine.later(partial(self.engine.handle, PictureShown(number, captured)))

    def _open(self, name: Window) -> None:
        view = self._newest or self.engine.view()
        window: QWidget
        if name == "carer":
            window = self._carer = self._carer or CarerWindow(self._send, self._check_set_up)
            self._carer.show_status(view.status)
        elif name == "phrases":
            desk = self.engine.writing
            window = self._phrases = self._phrases or PhrasesWindow(desk, partial(desk.perform, ForgetWords()))
            self._phrases.load()
        elif name == "profiles":
            window = self._profiles = self._profiles or ProfilesWindow(ProfileDesk(self._send))
            self._profiles.show_status(view.status)
        else:
            keep = partial(self.engine.later, self.engine.keep_settings)
            window = self._settings = self._settings or SettingsWindow(self._change_setting, keep)
            self._settings.show_settings(view.settings, view.abilities)
            self._wants_face = True
        window.showNormal()
        window.raise_()
        window.activateWindow()

    def _send(self, command: str, argument: str) -> None:
        request, by_eye = Request(cast(Verb, command), argument), self.engine.acted_by_eye

        def obey() -> None:
            if error := requests.answer(self.engine, request, by_eye).error:
                self._problems.mishap(error)

        self.engine.later(obey)

    def _change_setting(self, key: str, value: object) -> None:
        def change() -> None:
            assert self._settings
            try:
                self.engine.change_setting(key, value)
            except EXPECTED as error:
                self._posted.emit(partial(self._settings.show_error, one_line(error)))

        self.engine.later(change)

    def _check_set_up(self) -> None:
        def check() -> None:
            assert self._carer
            self._posted.emit(partial(self._carer.show_report, doctor.in_words(doctor.checks())))

        threading.Thread(target=check, name="doctor", daemon=True).start()
