"""The loop: frames to faces to actions, on one thread that never waits for a window."""

import contextlib
import logging
import math
import queue
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import cast, get_args

import msgspec

from gazectl.actions.action import Action, Choose, Open, Report, Restore
from gazectl.actions.commands import Mode
from gazectl.actions.context import Context
from gazectl.actions.feedback import Alertness
from gazectl.actions.mapper import Mapper
from gazectl.actions.output import Move, SystemRequest
from gazectl.actions.settings import Settings
from gazectl.common.screens import Screens
from gazectl.daemon.sources.trace import Header, TrackedFrame
from gazectl.daemon.sources.watcher import Watcher
from gazectl.daemon.supervisor.link import Launch, RestartState
from gazectl.daemon.worker.calibrating import Calibrating
from gazectl.daemon.worker.giving_way import GivingWay
from gazectl.daemon.worker.pace import Pace
from gazectl.daemon.worker.preferences import Preferences
from gazectl.daemon.worker.problems import Problems
from gazectl.daemon.worker.view import Audience, View
from gazectl.desktop.desktop import Desktop
from gazectl.desktop.frame import Frame
from gazectl.ui.status import Status

log = logging.getLogger(__name__)

CHORES_EVERY_S = 0.5
STEP_WITHIN_S, LOADING_WITHIN_S = 4.0, 120.0
RECENT_FRAMES = 1800
LOGGED = {"pause", "resume", "calibration", "settings_undone", *get_args(Alertness), *get_args(SystemRequest)} - {
    "keyboard"
}
"""Changes of state alone: the log is no record of what the user does."""


class Engine:
    """Only `later`, `stop`, `restart_state` and `overdue` may be used from another thread."""

    def __init__(
        self,
        launch: Launch,
        preferences: Preferences,
        watcher: Watcher,
        desktop: Desktop,
        problems: Problems,
        audience: Audience,
        on_restart_state: Callable[[RestartState], None],
    ) -> None:
        self.preferences, self.watcher, self.audience = preferences, watcher, audience
        self.pace = Pace()
        self.recent: deque[TrackedFrame] = deque(maxlen=RECENT_FRAMES)
        self.restart_state = launch.restart_state
        self._launch, self._desktop, self._problems, self._on_restart_state = (
            launch,
            desktop,
            problems,
            on_restart_state,
        )
        self._calibrating = Calibrating(preferences, problems)
        self._jobs: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._stopping = self._paused_by_hand = self._keeping_awake = False
        self._deadline_t = math.inf
        self._chores_t = -math.inf
        self._touch_up_due = watcher.is_live and not launch.restarts
        self._wizard_due = launch.calibrate
        # With nobody at hand, settings that the user has not yet worked with go on trial.
        settings = preferences.proven() if launch.wait and preferences.profile else preferences.settings
        restart_state = launch.restart_state
        self._mapper = Mapper(
            self._mapping(settings),
            paused=restart_state.paused,
            watch_only=launch.watch_only,
            commanded=restart_state.commanded,
        )
        self._giving_way = GivingWay(desktop, self._mapper)
        if restart_state.seat:
            self._mapper.expect_user()
        if pointer := desktop.pointer():
            self._mapper.place_pointer(pointer)
        self._follow_preferences()
        if restart_state.mode:
            self._carry_out(self._mapper.set_mode(cast(Mode, restart_state.mode)))

    def run(self) -> None:
        """Until `stop`, or the end of a recording."""
        try:
            while not self._stopping:
                self._deadline_t = time.monotonic() + STEP_WITHIN_S
                try:
                    item = self.watcher.read()
                except EOFError:
                    return
                self._step(item)
                while not self._jobs.empty():
                    self._jobs.get()()
                if time.monotonic() - self._chores_t >= CHORES_EVERY_S:
                    self._chores()
                if self._calibrating.running or self.pace.is_redraw_due:
                    self.publish()
        finally:
            self._desktop.release_all()

    def later(self, job: Callable[[], object]) -> None:
        """Do this between two frames."""
        self._jobs.put(job)

    def stop(self) -> None:
        self._stopping = True

    @property
    def overdue(self) -> bool:
        return time.monotonic() > self._deadline_t

    @property
    def acted_by_eye(self) -> bool:
        return self._giving_way.chose_by_eye

    @property
    def header(self) -> Header:
        setup = self._mapper.context
        return Header(abilities=setup.abilities, has_gaze=setup.has_gaze, screens=setup.screens)

    def view(self) -> View:
        feedback, preferences, page = self._mapper.feedback, self.preferences, self._calibrating.page
        status = Status(
            control=feedback.control,
            sight=feedback.sight,
            alertness=feedback.alertness,
            mode=feedback.mode,
            pointing=feedback.pointing,
            watch_only=feedback.watch_only,
            calibrating=page is not None,
            profile=preferences.name,
            profiles=preferences.names,
            method=self.watcher.method,
            source=self.watcher.source.name or "",
            input=self._desktop.route or "",
            problems=self._problems.current(),
        )
        return View(status, feedback, page, preferences.settings, preferences.abilities)

    def publish(self) -> None:
        """Tell the windows, and the supervisor if what it must carry over has changed."""
        view = self.view()
        self.pace.redrawn()
        paused = view.status.control == "paused"
        self._paused_by_hand &= paused
        restart_state = RestartState(
            paused, view.status.mode, self._mapper.commanded, self.restart_state.seat, busy=view.status.calibrating
        )
        if restart_state != self.restart_state:
            self.restart_state = restart_state
            self._on_restart_state(restart_state)
        self.audience.show(view)

    def pause(self, by_hand: bool) -> None:
        self.end_wizard()
        self._paused_by_hand = by_hand
        self._carry_out(self._mapper.pause())

    def resume(self) -> None:
        self._carry_out(self._mapper.resume())

    def set_mode(self, mode: Mode) -> None:
        self._carry_out(self._mapper.set_mode(mode))
        if self._mapper.feedback.mode != mode:
            raise ValueError(f'There is no {mode} mode while the setting `want` is not "everything": change that first')

    def touch_up(self) -> None:
        self.end_wizard()
        self._carry_out(self._mapper.touch_up())
        if not self._mapper.feedback.dot:
            raise ValueError("A touch-up needs a gaze calibration, and gazectl in control: calibrate or resume first")

    def use_profile(self, name: str) -> None:
        self.end_wizard()
        with self._loading():
            self.preferences.use(name)
        self.preferences.note_use(self.watcher.setup(self._desktop.screens))
        self._touch_up_due = self.watcher.is_live
        self._follow_preferences()

    def change_setting(self, key: str, value: object) -> None:
        self.preferences.change(key, value)
        self._follow_preferences()

    def keep_settings(self) -> None:
        self._carry_out(self._mapper.keep_settings())

    def picture_shown(self, number: int, captured: bool) -> None:
        self._carry_out(self._mapper.picture_shown(number, captured))

    def set_screens(self, screens: Screens) -> None:
        if screens != self._desktop.screens:
            self.end_wizard()  # Its dots may lie on a monitor that has gone.
            self._desktop.screens = screens
            self._chores()

    def start_wizard(self, name: str | None = None) -> None:
        if not self.watcher.is_live:
            raise ValueError("Calibrating needs a camera, and gazectl is playing a file: start it without --source")
        if not (setup := self.watcher.setup(self._desktop.screens)):
            raise ValueError("Calibrating needs a camera: plug one in")
        if not self._calibrating.running:
            self._carry_out(self._mapper.release())
            with self._loading():
                self._calibrating.start(setup, name)
            self.watcher.source.max_fps = None

    def end_wizard(self) -> None:
        if self._calibrating.running:
            self._calibrating.end(time.monotonic())
            self._follow_preferences()
            if self._calibrating.saved:
                self._touch_up_due = False
                self._carry_out([*self._mapper.keep_settings(), *self._mapper.resume()])

    def _step(self, item: Frame | TrackedFrame | None) -> None:
        if self._calibrating.running:
            image, t = (item.image, item.t) if isinstance(item, Frame) else (None, time.monotonic())
            self._deadline_t = time.monotonic() + LOADING_WITHIN_S
            self._carry_out([*self._calibrating.step(image, t)])
            self.pace.note(TrackedFrame(t, None, "no_camera" if image is None else "no_face"))
            if not self._calibrating.page:
                self.end_wizard()
        elif tracked := self.watcher.see(item):
            self._map(tracked)

    def _map(self, tracked: TrackedFrame) -> None:
        profile, screens = self.preferences.profile, self._desktop.screens
        if profile and profile.setup and profile.setup.screens != screens:
            tracked = replace(tracked, face=profile.setup.carried_to(screens, tracked.face))
        actions = self._giving_way.allowed(tracked.shown_to(self._mapper), tracked.t)
        self._carry_out(actions)
        self.pace.note(tracked, moved_pointer=any(isinstance(action, Move) for action in actions))
        self.recent.append(tracked)
        self.watcher.source.max_fps = self.pace.max_fps(self._mapper.idle)
        self._greet(tracked)

    def _greet(self, tracked: TrackedFrame) -> None:
        """What waits for the user's face: the wizard, and the touch-up that begins a sitting."""
        if self._launch.watch_only or not (setup := self.preferences.setup):
            return
        if self._calibrating.is_due(tracked, setup):
            if not self._paused_by_hand and self._mapper.feedback.control != "mouse":
                self._try_wizard()
        elif self._touch_up_due and tracked.face and tracked.face.gaze:
            self._touch_up_due = False
            self._carry_out(self._mapper.touch_up())

    def _try_wizard(self, name: str | None = None) -> None:
        with self._problems.surviving("calibrate"):
            self.start_wizard(name)

    def _chores(self) -> None:
        self._chores_t = time.monotonic()
        self.restart_state = msgspec.structs.replace(
            self.restart_state, seat=self.watcher.seat
        )  # It goes with the next heartbeat.
        self._problems.set("camera", self.watcher.problem)
        self._problems.set("input", None if self._launch.watch_only else self._desktop.input_problem)
        if self._calibrating.running:
            return
        setup = self.watcher.setup(self._desktop.screens)
        with self._loading():
            self.preferences.refresh(setup)
        self._follow_preferences()
        if not self._mapper.on_trial:
            self.preferences.remember()
        if self._wizard_due and setup:
            self._wizard_due = False
            self._try_wizard(self._launch.profile)

    def _follow_preferences(self) -> None:
        settings = self.preferences.settings
        with self._loading(), self._problems.surviving("change the method"):
            self.watcher.follow(settings, self.preferences.profile)
        self._carry_out(self._mapper.configure(self._mapping(settings)))
        hands_free = settings.hands_free and settings.want != "auto_off" and not self._launch.watch_only
        if hands_free != self._keeping_awake:
            self._keeping_awake = hands_free
            self._desktop.keep_awake(hands_free)

    def _mapping(self, settings: Settings) -> Context:
        profile, desktop = self.preferences.profile, self._desktop
        user = self.watcher.header or Header.of(profile)
        return Context(
            settings, user.abilities, desktop.screens, user.has_gaze, desktop.can_capture, awaits_picture=True
        )

    @contextlib.contextmanager
    def _loading(self) -> Iterator[None]:
        """Work that may take long without being a hang."""
        self._deadline_t = time.monotonic() + LOADING_WITHIN_S
        try:
            yield
        finally:
            self._deadline_t = time.monotonic() + STEP_WITHIN_S

    def _carry_out(self, actions: list[Action]) -> None:
        for action in actions:
            self.pace.acted(action)
            match action:
                case Report(_, event, details):
                    if event in LOGGED:
                        log.info("%s %s", event, details or "")
                case Open("wizard"):
                    self.later(self._try_wizard)
                case Open():
                    self.audience.open("settings")
                case Choose():
                    self.preferences.follow(action)
                case Restore(settings):
                    self.preferences.restore(settings)
                case _:
                    self._desktop.perform(action)
