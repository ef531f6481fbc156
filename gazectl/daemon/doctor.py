"""Checks of the whole set-up, each with its remedy. They only look, and work whether or not gazectl is running."""

import contextlib
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.wizard.mirror import advice
from gazectl.common.i18n import N_, _
from gazectl.daemon import control, paths
from gazectl.daemon.errors import EXPECTED, one_line
from gazectl.daemon.sources.trace import Header
from gazectl.daemon.sources.watcher import Watcher
from gazectl.daemon.supervisor.link import Launch
from gazectl.daemon.voice import voice_for
from gazectl.daemon.worker.profile.preferences import open_store
from gazectl.desktop.camera.frame import Frame
from gazectl.desktop.doctor.check import Check, Mend, found
from gazectl.desktop.doctor.checks import desktop_checks
from gazectl.desktop.speech.speech import speech_check
from gazectl.settings import SettingsFile
from gazectl.ui.status import worded

LOOK_S, SEARCH_S = 3.0, 15.0
GOOD_FPS = 12.0
"""Below this the pointer lags, and short blinks fall between frames."""
MARKS = {True: N_("ok"), False: N_("FAIL"), None: N_("check")}
CALIBRATE = Mend(N_("Calibrate"), partial(control.ask, "calibrate"))
GO_BACK = Mend(N_("Earlier settings…"), partial(control.ask, "show", "earlier"))
OTHER_PROFILES = Mend(N_("Profiles…"), partial(control.ask, "show", "profiles"))


def checks(source: str | None = None) -> list[Check]:
    name, profile, profile_check = _profile()
    file, abilities = SettingsFile(paths.settings_file()), Header.of(profile).abilities
    try:
        settings, settings_check = file.load(name, abilities), Check(N_("settings"), True, str(file.path))
        if warning := file.stray_table(open_store().names()):
            settings_check = _failed(N_("settings"), warning)
        elif warning := file.lost_end():
            settings_check = replace(_failed(N_("settings"), warning), mend=GO_BACK)
    except ValueError as error:
        settings = file.last_good(name, abilities)
        settings_check = Check(
            N_("settings"), False, one_line(error), _("correct the file, or run `gazectl settings restore`"), GO_BACK
        )
    try:
        if source is None and not settings.watches_eyes:
            seeing = [Check(N_("camera"), True, _("none: gazectl is worked by a switch"))]
            profile_check = Check(N_("profile"), True, _("none is needed"))
        elif source is None and settings.tracker != "camera":
            seeing, profile_check = list(_other_tracker()), Check(N_("profile"), True, _("none is needed"))
        elif source is None and control.is_running():
            seeing = list(_as_the_daemon_sees(control.ask("status")))
        else:
            with contextlib.closing(Watcher(Launch(source=source), settings)) as watcher:
                watcher.follow(settings, profile)
                seeing = list(_by_looking(watcher))
    except EXPECTED as error:
        seeing = [_failed(N_("camera"), one_line(error))]
    voice_check = speech_check(voice_for(settings))
    if voice_check.ok is False and (settings.speech_command or settings.voice):
        key = "speech_command" if settings.speech_command else "voice"
        voice_check = replace(
            voice_check, mend=Mend(N_("Use the usual voice"), partial(file.remove, name, key, abilities))
        )
    return [
        *seeing,
        profile_check,
        settings_check,
        voice_check,
        *desktop_checks(paths.state_dir()),
    ]


def mended(mend: Mend, by_eye: bool) -> list[Check]:
    """The checks afterwards. If it failed, that leads them."""
    try:
        if mend.needs_a_hand and by_eye:
            raise ValueError(_("the system may ask for a password, which eyes cannot give: have a carer press it"))
        mend.act()
    except EXPECTED as error:
        return [_failed(N_("not done"), one_line(error)), *checks()]
    return checks()


def in_words(results: list[Check]) -> str:
    return "\n".join(
        f"{_(MARKS[check.ok]):<6} {_(check.name)}: {check.detail}"
        + (f"\n{'':<7}" + _("To do: {remedy}", remedy=check.remedy) if check.remedy else "")
        for check in results
    )


def _failed(name: str, problem: str) -> Check:
    cause, remedy = problem.rpartition(": ")[::2]
    return Check(name, False, cause or problem, remedy if cause else _("see {log_file}", log_file=paths.log_file()))


def _profile() -> tuple[str | None, Profile | None, Check]:
    store = open_store()
    if not (name := store.in_use() or next(iter(store.names()), None)):
        remedy = _("run `gazectl calibrate` with the user at the camera")
        return None, None, Check(N_("profile"), False, _("none yet"), remedy, CALIBRATE)
    try:
        return name, store.load(name, try_out=False), Check(N_("profile"), True, name)
    except EXPECTED as error:
        return None, None, replace(_failed(N_("profile"), one_line(error)), mend=OTHER_PROFILES)


def _frame_rate(fps: float) -> Check:
    rate = _("{fps:.0f} a second", fps=fps)
    return found(
        N_("frame rate"),
        fps >= GOOD_FPS,
        rate,
        _("only {rate}", rate=rate),
        _("add light, and close other busy programs"),
    )


def _by_looking(watcher: Watcher) -> Iterator[Check]:
    times: list[float] = []
    advised = Counter[str | None]()
    searched_t = time.monotonic() + SEARCH_S
    while watcher.is_searching and time.monotonic() < searched_t:
        watcher.see(watcher.read())
    end_t = time.monotonic() + LOOK_S
    with contextlib.suppress(EOFError):
        while time.monotonic() < end_t:
            frame = watcher.read()
            if isinstance(frame, Frame) and (tracked := watcher.see(frame)):
                times.append(frame.t)
                advised[advice(frame.image, tracked.face, tracked.sight == "too_dark")] += 1
    if len(times) < 2:
        yield _failed(
            N_("camera"), watcher.problem or _("{name} gives no pictures: plug it in again", name=watcher.source.name)
        )
        return
    yield Check(N_("camera"), True, str(watcher.source.name))
    yield _frame_rate((len(times) - 1) / (times[-1] - times[0]))
    remedy = advised.most_common(1)[0][0]
    yield found(
        N_("light and position"), not remedy, _("the eyes are well seen"), _("the eyes are not well seen"), remedy or ""
    )


def _problems(status: dict[str, Any]) -> Iterator[Check]:
    for problem in status["problems"]:
        check = _failed(N_("running gazectl"), problem)
        yield replace(check, mend=CALIBRATE) if problem == status["profile_problem"] else check


def _other_tracker() -> Iterator[Check]:
    if not control.is_running():
        yield Check(N_("tracker"), None, _("not tried"), _("start gazectl, and check again"))
        return
    status = control.ask("status")
    yield from _problems(status)
    remedy = _("start its own software, and aim it at the user")
    yield found(N_("tracker"), status["sight"] == "face", _(status["source"]), _("gives no gaze"), remedy)


def _as_the_daemon_sees(status: dict[str, Any]) -> Iterator[Check]:
    """From its status, since a running gazectl holds the camera."""
    sight = status["sight"]
    yield from _problems(status)
    yield found(N_("camera"), sight != "no_camera", _(status["source"]), _("gives no pictures"), _("plug it in again"))
    if sight == "no_camera":
        return
    if status["calibrating"]:
        yield Check(N_("light and position"), None, _("the wizard is running"), _("follow its advice"))
        return
    if sight == "face" and status["control"] != "paused" and not status["watch_only"]:
        # It skips frames while the user is calm, but only those of a camera that has just been fast.
        is_saving = status["max_fps"] and status["fps"] >= status["max_fps"] / 2
        yield Check(N_("frame rate"), True, _("enough")) if is_saving else _frame_rate(status["fps"])
    else:
        yield Check(
            N_("frame rate"), None, _("held low while gazectl waits"), _("check again with the user in control")
        )
    remedy = _("turn on a lamp that lights the face") if sight == "too_dark" else _("aim the camera at the user's face")
    yield found(N_("light and position"), sight == "face", _("the eyes are seen"), worded(status["state"]), remedy)
