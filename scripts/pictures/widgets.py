"""The carer's windows, with a drawn user before the camera."""

from datetime import date, timedelta
from types import SimpleNamespace

from PySide6.QtWidgets import QPushButton

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.output import Keys, RunProgram
from gazectl.calibration.wizard.card import card_for
from gazectl.calibration.wizard.mirror import mirror
from gazectl.cli.tour import play
from gazectl.common.i18n import _, language
from gazectl.daemon.doctor import in_words
from gazectl.daemon.worker.days.counts import Day
from gazectl.daemon.worker.days.report import plots_of
from gazectl.daemon.worker.ui.camera_report import CalibratedSeat, gaze_in_words
from gazectl.desktop.doctor.check import Check, Mend, automatic_login, found, in_system_settings
from gazectl.simulation.body import Body
from gazectl.simulation.pilot import Pilot
from gazectl.simulation.script import wait
from gazectl.text.phrases.stock import stock_phrases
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
from gazectl.ui.demo_window import DemoWindow
from gazectl.ui.preparing import PreparingWindow
from gazectl.ui.status import Status
from gazectl.vision.tracker import FaceTracker

STATUS = Status(sight="face", profile="bed", profiles=("bed", "chair"), source="USB camera")
DAYS = {
    date(2026, 3, 1) + timedelta(n): Day(900, 48 - n + n % 3 * 3, 50, 33 + n, 30 - 2 * n + n % 4, 600, 200 + 15 * n)
    if n not in (0, 6)
    else Day()
    for n in range(14)
}


def nothing(*arguments):
    pass


def checks():
    return [
        Check("camera", True, "USB camera"),
        Check("frame rate", True, _("{fps:.0f} a second", fps=30)),
        Check("light and position", True, _("the eyes are seen")),
        Check("profile", True, "bed"),
        found("start at login", False, "", _("off"), "", Mend("Start at every login", print)),
        automatic_login(False, _("turn on automatic login in the settings for users"), in_system_settings(print)),
    ]


def carer(page=0):
    user = Body()
    t = list(user.times(wait(0.2), fps=10))[-1]
    image = user.frame(t)
    face = FaceTracker(None, None).track(image, t)
    seat = CalibratedSeat(face.centre_px, face.span_px, face.head.roll_deg)
    report = CameraReport(mirror(seat.drawn_on(image), face), seat.compared_with(face), gaze_in_words(0.04))
    days = DaysPanel(lambda: plots_of(DAYS), nothing)
    window = CarerWindow(nothing, lambda mend: window.show_checks(checks()), lambda: report, days)
    window.findChildren(QPushButton, "tab")[page].click()
    window.show_status(STATUS)
    return window


def settings(*place):
    window = SettingsWindow(nothing, nothing)
    window.show_settings(Settings(), Abilities())
    window.show()
    for number in place:
        window.findChildren(QPushButton)[number].click()
    window.show_lids(Pilot().do(wait(0.3)).mapper.lids, on_trial=bool(place))
    return window


def profiles():
    window = ProfilesWindow(SimpleNamespace(describe=lambda name: f"{_('Name')}: {name}\n{_('Made for')}: USB camera"))
    window.show_status(STATUS)
    return window


def devices():
    window = DevicesWindow(nothing, nothing)
    window.show_settings(
        Settings(switch_key="mouse_middle", tracker="command", tracker_command=("python3", "bridge.py"))
    )
    return window


def preparing():
    window = PreparingWindow()
    window.show_step(12)
    return window


def demo():
    window = DemoWindow()
    scene = next(scene for scene in play() if len(scene.story) > 2)
    window.show_scene(scene.page, scene.camera, scene.story, scene.speed)
    return window


def report():
    window = ReportWindow()
    window.show_report(_("Saving…"), in_words(checks()))
    return window


def loaded(window):
    window.load()
    return window


TILES = {"Save": Keys(("ctrl", "s")), "The radio": RunProgram(("vlc", "radio.m3u")), "Quiet": "mute"}
VERSIONS = ["2026-03-03 18:40\nDiffers in: Dwell", "2026-03-01 09:12\nDiffers in: Dwell, My tiles, Theme"]
WINDOWS = {
    "carer": carer,
    "carer-days": lambda: carer(1),
    "carer-more": lambda: carer(2),
    "card": lambda: loaded(CardWindow(lambda: card_for(Context(has_gaze=True)))),
    "card-switch": lambda: loaded(CardWindow(lambda: card_for(Context(Settings(camera="none", switch_key="space"))))),
    "settings-window": settings,
    "settings-section": lambda: settings(5),
    "settings-values": lambda: settings(0, 0),
    "words": lambda: loaded(
        WordsWindow(SimpleNamespace(details=lambda: ["Anna Berg"], learned_words=lambda: ["Anna"]))
    ),
    "report": report,
    "profiles": profiles,
    "preparing": preparing,
    "demo-window": demo,
    "tiles": lambda: loaded(TilesWindow(SimpleNamespace(tiles=lambda: TILES))),
    "devices": devices,
    "earlier": lambda: loaded(EarlierWindow(SimpleNamespace(versions=lambda: VERSIONS))),
    "phrases": lambda: loaded(PhrasesWindow(SimpleNamespace(pages=lambda: stock_phrases(language()).pages))),
}
