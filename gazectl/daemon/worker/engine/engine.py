"""The loop: frames to faces to actions, on one thread that never waits for a window."""

import contextlib
import logging
import math
import queue
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import cast, get_args

import msgspec

from gazectl.actions.config.commands import Mode
from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import Settings
from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.action import Action, Choose, Lesson, OpenWizard, Report, Restore
from gazectl.actions.messages.events import Event, Suspended, SwitchPressed
from gazectl.actions.messages.output import Move, SystemRequest
from gazectl.actions.messages.queries import ProgramFound, Query, QueryResult
from gazectl.actions.messages.scene import Dot, shape_of
from gazectl.actions.messages.state import Alertness
from gazectl.actions.messages.writing import WritingAction
from gazectl.common.i18n import _, use_language
from gazectl.common.screens import Screens
from gazectl.daemon import paths
from gazectl.daemon.language import language_of
from gazectl.daemon.problems import Problems
from gazectl.daemon.sources.pointer import PointerTracker
from gazectl.daemon.sources.trace import Header, TrackedFrame
from gazectl.daemon.sources.watcher import Watcher
from gazectl.daemon.supervisor.link import Launch, RestartState
from gazectl.daemon.worker.days.counting import Counting
from gazectl.daemon.worker.days.counts import Days
from gazectl.daemon.worker.engine.frame_rate import FrameRate
from gazectl.daemon.worker.engine.giving_way import GivingWay
from gazectl.daemon.worker.engine.pace import Pace
from gazectl.daemon.worker.engine.ports import Audience, DesktopPort
from gazectl.daemon.worker.engine.suspends import Suspends
from gazectl.daemon.worker.engine.switch_filter import SwitchFilter
from gazectl.daemon.worker.engine.view import View
from gazectl.daemon.worker.profile.calibrating import Calibrating
from gazectl.daemon.worker.profile.favourite_programs import FavouritePrograms
from gazectl.daemon.worker.profile.lessons import LessonKeeper
from gazectl.daemon.worker.profile.preferences import Preferences
from gazectl.daemon.worker.writing import WritingService
from gazectl.desktop.camera.frame import Frame
from gazectl.settings.program_boards import with_tiles
from gazectl.ui.status import Status
from gazectl.vision.face import Array, Face

log = logging.getLogger(__name__)

CHORES_EVERY_S, IDLE_CHORES_EVERY_S = 1.0, 2.0
STEP_WITHIN_S, LOADING_WITHIN_S = 4.0, 120.0
RECENT_FRAMES = 1800
LOGGED = {"pause", "resume", "calibration", "settings_undone", *get_args(Alertness), *get_args(SystemRequest)}
"""Changes of state alone: the log is no record of what the user does."""


@lru_cache(1)  # While the eyes are still, one face serves several frames.
def _without_pictures(face: Face | None) -> Face | None:
    return face and replace(face, features=None)


class Engine:
    """Other threads may read it, call `stop` and use `writing`. They make every other change through `later`."""

    def __init__(
        self,
        launch: Launch,
        preferences: Preferences,
        watcher: Watcher,
        desktop: DesktopPort,
        problems: Problems,
        audience: Audience,
        on_restart_state: Callable[[RestartState], None],
    ) -> None:
        self.preferences, self.watcher, self.audience = preferences, watcher, audience
        self.pace, self._frame_rate = Pace(), FrameRate()
        self.recent: deque[TrackedFrame] = deque(maxlen=RECENT_FRAMES)
        self.last_seen: tuple[Array | None, TrackedFrame | None] = None, None
        self.restart_state = launch.restart_state
        self._launch, self._desktop, self._problems, self._on_restart_state = (
            launch,
            desktop,
            problems,
            on_restart_state,
        )
        self._calibrating = Calibrating(preferences, problems)
        self.lessons = LessonKeeper(preferences, watcher, problems)
        self._suspends = Suspends()
        watcher.pointer = desktop.pointer
        self._switches = SwitchFilter(lambda event: self.later(partial(self.handle, event)))
        self._favourites = FavouritePrograms(problems)
        self.counting = Counting(Days(problems))
        self._t = time.monotonic()
        """Of the newest frame."""
        self._jobs: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self.writing = WritingService(problems, lambda event: self.later(partial(self.handle, event)))
        self._stopping = self._paused_by_hand = self._keeping_awake = False
        self._deadline_t = math.inf
        self._chores_t = -math.inf
        self._wizard_due = launch.calibrate
        settings = preferences.proven()  # Those that the user has not yet worked with then go on trial.
        restart_state = launch.restart_state
        self._mapper = Mapper(
            self._context(settings),
            paused=restart_state.paused,
            watch_only=launch.watch_only,
            commanded=restart_state.commanded,
        )
        self._giving_way = GivingWay(desktop, self._mapper)
        self._mapper.begin_sitting()
        if restart_state.seat:
            self._mapper.expect_user()
        if pointer := desktop.pointer():
            self._mapper.place_pointer(pointer)
        self._follow_preferences()
        if restart_state.mode:
            self._carry_out(self._mapper.set_mode(cast(Mode, restart_state.mode)))
        if restart_state.calling:
            self._carry_out(self._mapper.do("attention"))

    def run(self) -> None:
        """Until `stop`, or the end of a recording."""
        try:
            while not self._stopping:
                self._deadline_t = time.monotonic() + STEP_WITHIN_S
                try:
                    item = self.watcher.read(hurried=self._mapper.needs_steps)
                except EOFError:
                    return
                self.step(item)
        finally:
            self._desktop.release_all()
            self.lessons.flush()
            self.writing.close()
            self.counting.days.save()

    def step(self, item: Frame | TrackedFrame | None) -> None:
        """One turn of the loop, with what the source gave."""
        self._t = item.t if item else time.monotonic()
        if slept_s := self._suspends.slept_s():
            self.handle(Suspended(slept_s))
        if tracked := self._see(item):
            self.last_seen = item.image if isinstance(item, Frame) else None, tracked
            self._map(tracked)
        is_idle = self._mapper.idle
        is_uneventful = is_idle and not tracked and self._jobs.empty()
        while not self._jobs.empty():
            self._jobs.get()()
        if (calibration := self._calibrating.interaction) and calibration not in self._mapper.stack:
            self.end_wizard()
        if not 0 <= self._t - self._chores_t < (IDLE_CHORES_EVERY_S if is_idle else CHORES_EVERY_S):
            self._chores()
        if self._calibrating.running or (self.pace.is_redraw_due and not is_uneventful):
            self.publish()

    def handle(self, event: Event) -> None:
        self._carry_out(self._mapper.handle(self._favourites.marked(event)))

    def later(self, job: Callable[[], object]) -> None:
        """Do this between two frames."""
        self._jobs.put(job)

    def stop(self) -> None:
        self._stopping = True

    @property
    def overdue(self) -> bool:
        return time.monotonic() > self._deadline_t

    @property
    def gaze_error(self) -> float | None:
        return self._mapper.gaze_error

    @property
    def acted_by_eye(self) -> bool:
        return self._giving_way.chose_by_eye

    @property
    def context(self) -> Context:
        return self._mapper.context

    @property
    def header(self) -> Header:
        context = self.context
        return Header(abilities=context.abilities, has_gaze=context.has_gaze, screens=context.screens)

    def view(self) -> View:
        mapper, preferences, page = self._mapper, self.preferences, self._calibrating.page
        state = mapper.state
        status = Status(
            control=state.gate.control,
            sight=state.gate.sight,
            alertness=state.gate.alertness,
            mode=state.mode,
            pointing=state.pointing,
            watch_only=state.gate.watch_only,
            calibrating=page is not None,
            profile=preferences.name,
            profiles=preferences.names,
            method=self.watcher.method,
            source=self.watcher.source.name or "",
            input=self._desktop.route or "",
            problems=self._problems.current(),
            by_switch=state.gate.by_switch,
        )
        return View(
            status, mapper.scene, mapper.lids, mapper.on_trial, page, preferences.settings, preferences.abilities
        )

    def publish(self) -> None:
        """Tell the windows, and the supervisor if what it must carry over has changed."""
        view = self.view()
        self.pace.redrawn()
        paused = view.status.control == "paused"
        self._paused_by_hand &= paused
        restart_state = msgspec.structs.replace(
            self.restart_state,
            paused=paused,
            mode=view.status.mode,
            commanded=self._mapper.commanded,
            busy=view.status.calibrating,
            calling=self._mapper.is_calling,
        )
        if restart_state != self.restart_state:
            self.restart_state = restart_state
            self._on_restart_state(restart_state)
        self.audience.show(view)
        if not (self.watcher.is_recording or view.page):
            is_looking = view.status.control == "active" and view.status.sight == "face"
            error = self.gaze_error if is_looking and not view.status.watch_only else None
            self.counting.see(self._t, view.scene, error, self._mapper.stack.top.is_secret)

    def pause(self, by_hand: bool) -> None:
        self.end_wizard()
        self._paused_by_hand = by_hand
        self._carry_out(self._mapper.pause())

    def resume(self) -> None:
        self._carry_out(self._mapper.resume())

    def press(self, at_s: float | None, steps: bool) -> None:
        self.handle(SwitchPressed(at_s, steps=steps))

    def set_mode(self, mode: Mode) -> None:
        self._carry_out(self._mapper.set_mode(mode))
        if self._mapper.state.mode != mode:
            raise ValueError(
                _('There is no {mode} mode while the setting `want` is not "everything": change that first', mode=mode)
            )

    def touch_up(self) -> None:
        self.end_wizard()
        self._carry_out(self._mapper.touch_up())
        if not shape_of(self._mapper.scene, Dot):
            raise ValueError(
                _("A touch-up needs a gaze calibration, and gazectl in control: calibrate or resume first")
            )

    def use_profile(self, name: str) -> None:
        self.end_wizard()
        with self._loading():
            self.lessons.flush()
            self.preferences.use(name)
        self.preferences.note_use(self.watcher.setup(self._desktop.screens))
        self._mapper.begin_sitting()
        self._follow_preferences()

    def change_settings(self, changes: Mapping[str, object]) -> None:
        self.preferences.change(changes)
        self._follow_preferences()

    def keep_settings(self) -> None:
        self._mapper.keep_settings()

    def set_screens(self, screens: Screens) -> None:
        if screens != self._desktop.screens:
            self.end_wizard()  # Its dots may lie on a monitor that has gone.
            self._desktop.screens = screens
            self._chores()

    def start_wizard(self, name: str | None = None) -> None:
        if self.watcher.correction:  # Its own software calibrates it. The dots correct it, and measure its spread.
            self.touch_up()
            return
        if not self.watcher.is_live:
            raise ValueError(
                _("Calibrating needs a camera, and gazectl reads a file or stream: start without --source")
            )
        if not (setup := self.watcher.setup(self._desktop.screens)):
            raise ValueError(_("Calibrating needs a camera that shows the user: plug one in, and aim it at their face"))
        if not self._calibrating.running:
            self._carry_out(self._mapper.release())
            with self._loading():
                self.lessons.flush()
                self._carry_out(self._mapper.push(self._calibrating.start(setup, name)))

    def end_wizard(self) -> None:
        if calibration := self._calibrating.interaction:
            finished = self._calibrating.saved and calibration.wizard.completed
            if calibration in self._mapper.stack:
                self._carry_out(self._mapper.release())
            self._calibrating.end(self._t)
            self._follow_preferences()
            if self._calibrating.saved:
                self._mapper.keep_settings()
            if finished:  # One that timed out may have an empty seat before it.
                self.resume()

    def _see(self, item: Frame | TrackedFrame | None) -> TrackedFrame | None:
        if not (calibration := self._calibrating.interaction):
            return self.watcher.see(item)
        self._deadline_t = time.monotonic() + LOADING_WITHIN_S
        image = item.image if isinstance(item, Frame) else None
        face = calibration.see(image, self._t)
        return TrackedFrame(self._t, face, "face" if face else "no_camera" if image is None else "no_face")

    def _map(self, tracked: TrackedFrame) -> None:
        profile, screens = self.preferences.profile, self._desktop.screens
        is_own_gaze = not (self.watcher.header or self._calibrating.running)
        if is_own_gaze and profile and profile.setup and profile.setup.screens != screens:
            tracked = replace(tracked, face=profile.setup.carried_to(screens, tracked.face))
        actions = self._giving_way.allowed(tracked.shown_to(self._mapper), tracked.t)
        self._carry_out(actions)
        self.pace.note(tracked, moved_pointer=any(isinstance(action, Move) for action in actions))
        # Type mode is for another program's keyboard, where the gaze spells the user's words too.
        if not (self._mapper.stack.top.confidential or self._mapper.state.mode == "type"):
            self.recent.append(TrackedFrame(tracked.t, _without_pictures(tracked.face), tracked.sight))
        max_fps = self._frame_rate.limit(tracked, self._mapper, actions)
        self.watcher.source.max_fps = None if self._calibrating.running or self._mapper.needs_steps else max_fps
        self.watcher.spare_gaze(self._mapper.idle)
        self._greet(tracked)

    def _greet(self, tracked: TrackedFrame) -> None:
        """Offer the wizard, if it is due, once the user's open eyes are seen."""
        if self._launch.watch_only or self._calibrating.running or not (setup := self.preferences.setup):
            return
        is_due = self._calibrating.is_due(self._mapper.sees_open_eyes, tracked.t, setup)
        is_busy = self._mapper.state.gate.control == "mouse" or self._mapper.is_calling
        if is_due and not self._paused_by_hand and not is_busy:
            self._try_wizard()

    def _try_wizard(self, name: str | None = None) -> None:
        with self._problems.surviving(_("calibrate")):
            self.start_wizard(name)

    def _chores(self) -> None:
        self._chores_t = self._t
        self.lessons.tick(self._t)
        # The seat goes with the next heartbeat.
        self.restart_state = msgspec.structs.replace(self.restart_state, seat=self.watcher.seat)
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
        use_language(language_of(settings))
        self.writing.follow(settings)
        source, self.watcher.screens = self.watcher.source, self._desktop.screens
        with self._loading(), self._problems.surviving(_("change the method")):
            self.watcher.follow(settings, self.preferences.profile)
        if self.watcher.source is not source:
            self._mapper.begin_sitting()
        self._desktop.share_pointer(isinstance(self.watcher.source, PointerTracker))
        self._carry_out(self._mapper.configure(self._context(settings)))
        if not self._launch.watch_only:
            self._switches.settings = settings
            self._desktop.listen_for_switches(self._switches.keys(self._giving_way.is_in_hand), self._switches.hear)
        hands_free = settings.hands_free and settings.want != "auto_off" and not self._launch.watch_only
        if hands_free != self._keeping_awake:
            self._keeping_awake = hands_free
            self._desktop.keep_awake(hands_free)

    def _context(self, settings: Settings) -> Context:
        profile, desktop = self.preferences.profile, self._desktop
        user = self.watcher.header or Header.of(profile)
        return Context(
            settings,
            user.abilities,
            desktop.screens,
            user.has_gaze,
            desktop.can_capture,
            awaits_picture=True,
            learns=self.watcher.is_live or bool(self.watcher.correction),
            answers_queries=True,
            features=desktop.features,
            bare_recording=self.watcher.is_recording and not (profile or user.has_gaze),
        )

    @contextlib.contextmanager
    def _loading(self) -> Iterator[None]:
        """Work that may take long without being a hang."""
        self._deadline_t = time.monotonic() + LOADING_WITHIN_S
        try:
            yield
        finally:
            self._deadline_t = time.monotonic() + STEP_WITHIN_S

    def _answered(self, result: QueryResult) -> None:
        """On the thread that answered, where reading a few files holds up no frame."""
        result = with_tiles(result, paths.boards_dir()) if isinstance(result, ProgramFound) else result
        self.later(partial(self.handle, result))

    def _carry_out(self, actions: list[Action]) -> None:
        for action in actions:
            self.pace.acted(action)
            self.counting.note(action)
            match action:
                case Report(_, event, details):
                    if event in LOGGED:
                        log.info("%s %s", event, details or "")
                case OpenWizard():
                    self.later(self._try_wizard)
                case Choose():
                    self.preferences.follow(action)
                case Restore(settings):
                    self.preferences.restore(settings)
                case Lesson():
                    self.lessons.learn(action, self._desktop.screens, self._t)
                case _ if isinstance(action, WritingAction):
                    self.writing.perform(action)
                case _ if isinstance(action, Query):
                    self._desktop.ask(action, self._answered)
                case _:
                    self._desktop.perform(action)
                    self._favourites.note(action)
