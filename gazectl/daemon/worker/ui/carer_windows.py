"""The carer's windows, each made when it is first opened and kept up to date only while it is open."""

import threading
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QWidget

from gazectl.calibration.wizard.card import card_for
from gazectl.common.i18n import N_, _
from gazectl.daemon import control, doctor, memory
from gazectl.daemon.errors import EXPECTED, one_line
from gazectl.daemon.worker.days.report import plots_of, save_report
from gazectl.daemon.worker.engine.engine import Engine
from gazectl.daemon.worker.engine.view import View, Window
from gazectl.daemon.worker.ui.camera_report import camera_report
from gazectl.daemon.worker.ui.phrase_editor import PhraseEditor
from gazectl.daemon.worker.ui.profile_editor import ProfileEditor
from gazectl.daemon.worker.ui.settings_editor import SettingsEditor
from gazectl.desktop.desktop import Desktop
from gazectl.desktop.doctor.check import Check, Mend
from gazectl.ui.carer.camera_panel import CameraReport
from gazectl.ui.carer.card_window import CardWindow
from gazectl.ui.carer.carer_window import CarerWindow
from gazectl.ui.carer.days_panel import DaysPanel, ReportWindow
from gazectl.ui.carer.devices_window import DevicesWindow
from gazectl.ui.carer.earlier_window import EarlierWindow
from gazectl.ui.carer.phrases_window import PhrasesWindow
from gazectl.ui.carer.profiles_window import ProfilesWindow
from gazectl.ui.carer.settings_window import SettingsWindow
from gazectl.ui.carer.tiles_window import TilesWindow
from gazectl.ui.carer.words_window import WordsWindow
from gazectl.ui.status import Send


class CarerWindows:
    def __init__(
        self, engine: Engine, send: Send, post: Callable[[Callable[[], None]], None], desktop: Desktop
    ) -> None:
        """`post` runs a job on Qt's thread."""
        self._engine, self._send, self._post, self._desktop = engine, send, post, desktop
        self._made: dict[Window, QWidget] = {}
        self._outdated: set[Window] = set()
        """Made in another language."""
        self.wants_lids = self._is_any_open = False

    def open(self, name: Window, view: View) -> None:
        if name not in self._made or (name in self._outdated and not self._made[name].isVisible()):
            self._made[name] = self._make(name)
            self._outdated.discard(name)
        window = self._made[name]
        if isinstance(window, CardWindow | PhrasesWindow | TilesWindow | EarlierWindow | WordsWindow):
            window.load()
        self._update(window, view, None)
        self.wants_lids |= name == "settings"
        window.showNormal()
        window.raise_()
        window.activateWindow()

    def translate(self, view: View) -> None:
        """An open window that takes typing keeps its words until it is closed, since it may hold unsaved work."""
        self._outdated = set(self._made)
        for name, window in list(self._made.items()):
            if window.isVisible() and name in ("carer", "card", "settings", "earlier"):
                window.close()
                self.open(name, view)
                self._made[name].setGeometry(window.geometry())

    def follow(self, view: View, before: View | None) -> None:
        shown = [window for window in self._made.values() if window.isVisible()]
        self.wants_lids = any(isinstance(window, SettingsWindow) for window in shown)
        if self._is_any_open and not shown:
            memory.shed()
        self._is_any_open = bool(shown)
        for window in shown:
            self._update(window, view, before)

    def _update(self, window: QWidget, view: View, before: View | None) -> None:
        if isinstance(window, CarerWindow | ProfilesWindow) and (not before or view.status != before.status):
            window.show_status(view.status)
        elif isinstance(window, CardWindow) and before and view.settings != before.settings:
            window.load()
        elif isinstance(window, DevicesWindow) and (not before or view.settings != before.settings):
            window.show_settings(view.settings)
        elif isinstance(window, SettingsWindow):
            if view.lids:
                window.show_lids(view.lids, view.on_trial)
            if not before or (view.settings, view.abilities) != (before.settings, before.abilities):
                window.show_settings(view.settings, view.abilities)

    def _make(self, name: Window) -> QWidget:
        engine = self._engine
        match name:
            case "carer":
                days = DaysPanel(lambda: plots_of(engine.counting.days.last()), self._report)
                carer: CarerWindow = CarerWindow(
                    self._send, lambda mend: self._check_set_up(carer, mend), self._look, days
                )
                return carer
            case "card":
                return CardWindow(lambda: card_for(engine.context))
            case "settings":
                keep = partial(engine.later, engine.keep_settings)
                settings: SettingsWindow = SettingsWindow(lambda key, value: self._change(settings, {key: value}), keep)
                return settings
            case "devices":
                devices: DevicesWindow = DevicesWindow(
                    lambda changes: self._change(devices, changes), self._desktop.listen_to_gamepads
                )
                return devices
            case "phrases":
                return PhrasesWindow(PhraseEditor(engine.writing.talking, self._post))
            case "words":
                return WordsWindow(engine.writing)
            case "profiles":
                return ProfilesWindow(ProfileEditor(self._send))
            case "tiles":
                return TilesWindow(self._settings_editor)
            case "earlier":
                return EarlierWindow(self._settings_editor)

    @cached_property
    def _settings_editor(self) -> SettingsEditor:
        preferences = self._engine.preferences
        return SettingsEditor(lambda: (preferences.name, preferences.abilities))

    def _look(self) -> CameraReport:
        return camera_report(*self._engine.last_seen, self._engine.preferences.profile, self._engine.gaze_error)

    def _change(self, window: SettingsWindow | DevicesWindow, changes: Mapping[str, object]) -> None:
        def change() -> None:
            try:
                self._engine.change_settings(changes)
            except EXPECTED as error:
                self._post(partial(window.show_error, one_line(error)))

        self._engine.later(change)

    def _check_set_up(self, window: CarerWindow, mend: Mend | None) -> None:
        by_eye = self._engine.acted_by_eye

        def check() -> None:
            try:
                checks = doctor.mended(mend, by_eye) if mend else doctor.checks()
            except EXPECTED as error:
                checks = [Check(N_("checking"), False, one_line(error), _("choose Check again"))]
            self._post(partial(window.show_checks, checks))

        threading.Thread(target=check, name="doctor", daemon=True).start()

    def _report(self) -> None:
        window = self._report_window = ReportWindow()
        days = self._engine.counting.days

        def save() -> None:
            documents = platformdirs.user_documents_path()
            try:
                trace = control.ask("trace")  # First, since the checks take seconds.
                folder = documents if documents.is_dir() else Path.home()
                path, contents = save_report(folder, days.last(), doctor.checks(), trace["header"], trace["lines"])
                outcome = _(
                    "Saved as {path}. It holds no pictures and no written words, and has not been sent anywhere.",
                    path=path,
                )
            except EXPECTED as error:
                outcome, contents = _("It could not be saved. {error}", error=one_line(error)), ""
            self._post(partial(window.show_report, outcome, contents))

        window.show_report(_("Saving…"))
        window.showNormal()
        window.raise_()
        threading.Thread(target=save, name="report", daemon=True).start()
