"""The one object through which the daemon acts on the operating system."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from gazectl.actions.messages.output import (
    ChangeWindow,
    DesktopAction,
    Feature,
    Keys,
    Media,
    MediaRequest,
    RunProgram,
    Sound,
    SoundName,
    StartProgram,
    SwitchWindow,
    System,
    SystemRequest,
    WindowRequest,
)
from gazectl.actions.messages.queries import FindFocus, FocusFound, ListPrograms, ListWindows, Named, Query, QueryResult
from gazectl.common.geometry import Rect
from gazectl.common.i18n import _
from gazectl.common.screens import Screens
from gazectl.desktop import native
from gazectl.desktop.asker import Asker
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.fields.guard import FieldGuard
from gazectl.desktop.inputs.line import InputLine
from gazectl.desktop.inputs.real_mouse import Pixel
from gazectl.desktop.inputs.route import SwitchListener
from gazectl.desktop.inputs.shortcuts import MEDIA_KEYS
from gazectl.desktop.inputs.switches import Switches
from gazectl.desktop.system import programs
from gazectl.desktop.system.window_manager import WindowManager

if TYPE_CHECKING:
    from gazectl.desktop.camera.frame import Image
    from gazectl.desktop.display.capture import Grab
    from gazectl.desktop.display.shift import ShiftMeter

log = logging.getLogger(__name__)

# A refused move would otherwise be reported thirty times a second.
REPEAT_PROBLEM_S = 60.0
CAPTURE_AGAIN_S, CAPTURE_WITHIN_S = 600.0, 1.0


def qt_arguments() -> list[str]:
    """What QApplication needs on this desktop, after the program's name."""
    return native.input.qt_arguments()


def recover() -> None:
    """Undo what a crashed gazectl may have left: held buttons and keys, and a dark screen. Needs no Qt."""
    for undo in (native.input.release_stuck, lambda: native.power.Power().display_on()):
        try:
            undo()
        except Exception:
            log.warning("Could not tidy up after a crash", exc_info=True)


def _start_program(handle: str) -> None:
    if handle not in native.launcher.installed():
        raise DesktopError(_("That program is no longer installed: open the list again"))
    native.launcher.start(handle)


class Desktop:
    """Make it, open its input and capture on Qt's thread; call the rest from any.

    Nothing here waits for a slow service, and a failure goes to `on_problem` as one line instead of being raised.
    """

    def __init__(
        self, state_dir: Path, on_problem: Callable[[str], None], sound_file: Callable[[SoundName], Path]
    ) -> None:
        self.screens = Screens()
        self._state_dir = state_dir
        self._on_problem = on_problem
        self._sound_file = sound_file
        self._line: InputLine | None = None
        self._window_manager: WindowManager | None = None
        self._switch_keys: tuple[str, ...] = ()
        self._switches = Switches(lambda: self._input().route)
        self._unopened = _("Pointer and keys are not in use")
        self._power = native.power.Power()
        self._darkened = False
        self._capture_again_t = 0.0
        # One thread, so that "display on" never overtakes "display off".
        self._system = ThreadPoolExecutor(1, "system")
        # Another, so that a hung player cannot hold up "display on".
        self._errands = ThreadPoolExecutor(1, "errands")
        self._asker = Asker(
            native.tree.open_tree,
            self._list,
            lambda query: self._shift_meter.measure(query),
            native.fields.open_fields,
            lambda within_s: not self._line or self._line.settle(within_s),
        )
        self._reported_t: dict[str, float] = {}

    def open_input(self) -> None:
        """Chooses the route for pointer and keys, or raises DesktopError if there is none."""
        try:
            route, guard = native.input.open_input(self._state_dir), FieldGuard(native.fields.open_fields)
            self._line = InputLine(route, native.input.SHORTCUTS, self._reporting, guard.allows, guard.window)
        except DesktopError as error:
            self._unopened = str(error)
            raise
        self._window_manager = native.window_manager.open_window_manager()
        self._asker.prepare()

    @property
    def route(self) -> str | None:
        return self._line.route.route if self._line else None

    @property
    def input_problem(self) -> str | None:
        return self._line.route.problem() if self._line else self._unopened

    @property
    def can_capture(self) -> bool:
        """False for a while after a failure too, so that the user nudges instead of facing an empty zoom."""
        return time.monotonic() >= self._capture_again_t and self._grabber() is not None

    @property
    def features(self) -> frozenset[Feature]:
        """What this desktop offers, of the things that some lack."""
        of_windows = self._window_manager.features if self._window_manager else frozenset()
        return frozenset({"list_programs", *get_args(MediaRequest), *of_windows})

    def perform(self, action: DesktopAction) -> None:
        match action:
            case Sound(name):
                self._in_background(lambda: native.sound.play(self._sound_file(name)))
            case RunProgram(argv):
                self._in_background(partial(programs.run, argv, timeout_s=None))
            case System(request):
                if request in ("dim", "display_off", "display_on"):
                    self._darkened = request != "display_on"
                self._in_turn(partial(self._request, request))
            case StartProgram(handle):
                self._in_background(partial(_start_program, handle))
            case SwitchWindow(handle):
                self._in_turn(lambda: self._windows().switch_to(handle), self._errands)
            case ChangeWindow(change):
                self._in_turn(partial(self._change_window, change), self._errands)
            case Media(wanted):
                self._in_turn(partial(self._work_media, wanted), self._errands)
            case _:
                with self._reporting():
                    self._input().perform(action, self.screens)

    def ask(self, query: Query, answer: Callable[[QueryResult], None]) -> None:
        """Returns at once. `answer` is called exactly once, on another thread, by the query's deadline."""
        self._asker.ask(query, self.screens, answer)

    def listen_for_switches(self, keys: tuple[str, ...], changed: SwitchListener) -> None:
        """`changed` is told, on any thread, as one goes down or up. No other program gets a key or a mouse's button."""
        if keys != self._switch_keys:
            self._switch_keys = keys
            self._in_turn(partial(self._switches.listen, keys, changed), self._errands)

    def listen_to_gamepads(self, changed: SwitchListener | None) -> None:
        """To every button, until None."""
        self._in_turn(partial(self._switches.listen_to_every_button, changed), self._errands)

    def share_pointer(self, is_shared: bool) -> None:
        """With another tracker that moves it. `pointer` then tells only where that one has put it."""
        if self._line:
            self._line.share_pointer(is_shared, self._switch_keys)

    def real_mouse(self) -> Pixel | None:
        """Where someone else has put the pointer since the last call. Ask before each move."""
        with self._reporting():
            return self._line.real_mouse() if self._line else None
        return None

    def pointer(self) -> Pixel | None:
        """Where the pointer is or, where it cannot be seen, where gazectl last put it."""
        with self._reporting():
            return self._line.pointer() if self._line else None
        return None

    def release_all(self) -> None:
        """Also gives up the input that has not happened yet."""
        if self._line:
            self._line.release_all()

    def keep_awake(self, on: bool) -> None:
        """Hold off the system's own idle lock and suspend, which a user without hands could not undo."""
        self._in_turn(partial(self._power.keep_awake, on))

    def capture(self, rect: Rect) -> "Image | None":
        """None where the screen cannot be read."""
        from gazectl.desktop.display.capture import capture  # Late: `recover` must not wait for OpenCV.

        picture = None
        with self._reporting():
            if grab := self._grabber():
                picture = capture(rect, self.screens, grab)
        if picture is None:
            self._capture_again_t = time.monotonic() + CAPTURE_AGAIN_S
        return picture

    def close(self) -> None:
        self._asker.close()
        self.release_all()
        if self._darkened:
            self.perform(System("display_on"))
        self.keep_awake(False)
        self._system.shutdown()
        self._errands.shutdown(cancel_futures=True)
        line, self._line = self._line, None
        if line:
            line.close()

    def _input(self) -> InputLine:
        if self._line is None:
            raise DesktopError(self._unopened)
        return self._line

    def _windows(self) -> WindowManager:
        if self._window_manager is None:
            raise DesktopError(self._unopened)
        return self._window_manager

    @cached_property
    def _shift_meter(self) -> "ShiftMeter":
        from gazectl.desktop.display.qt_thread import on_qts_thread
        from gazectl.desktop.display.shift import ShiftMeter  # Late: `recover` must not wait for OpenCV or Qt.

        return ShiftMeter(lambda rect: on_qts_thread(partial(self.capture, rect), CAPTURE_WITHIN_S))

    def _grabber(self) -> "Grab | None":
        return native.capture.grabber(self._line.route, self.screens) if self._line else None

    def _list(self, query: ListWindows | ListPrograms) -> list[Named]:
        if isinstance(query, ListWindows):
            return self._windows().windows()
        installed = native.launcher.installed()
        return sorted((Named(*pair) for pair in installed.items()), key=lambda program: program.name.casefold())

    def _change_window(self, request: WindowRequest) -> None:
        if chord := self._windows().change(request):
            self.perform(Keys(chord))

    def _work_media(self, request: MediaRequest) -> None:
        def press_unless_writing(focus: QueryResult) -> None:
            if focus == FocusFound(None):
                self.perform(key)

        key = Keys((MEDIA_KEYS[request],))
        if native.media.perform(request):
            return
        if request == "full_screen":  # Its key is a letter.
            self.ask(FindFocus(), press_unless_writing)
        else:
            self.perform(key)

    def _request(self, request: SystemRequest) -> None:
        requests: dict[SystemRequest, Callable[[], None]] = {
            "pause_media": native.media.pause,
            "dim": self._power.dim,
            "display_off": self._power.display_off,
            "display_on": self._power.display_on,
            "lock": self._power.lock,
            "suspend": self._power.suspend,
        }
        requests[request]()

    def _in_turn(self, work: Callable[[], object], thread: ThreadPoolExecutor | None = None) -> None:
        with contextlib.suppress(RuntimeError):  # Closed meanwhile.
            (thread or self._system).submit(self._surviving, work)

    def _in_background(self, work: Callable[[], object]) -> None:
        threading.Thread(target=self._surviving, args=(work,), name="program", daemon=True).start()

    def _surviving(self, work: Callable[[], object]) -> None:
        with self._reporting():
            work()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each platform's libraries raise their own kinds, and none may end control.
            expected = isinstance(error, DesktopError)
            problem = (
                str(error)
                if expected
                else _("The desktop refused a request ({error}): run `gazectl doctor`", error=repr(error))
            )
            now = time.monotonic()
            if now - self._reported_t.get(problem, -REPEAT_PROBLEM_S) >= REPEAT_PROBLEM_S:
                self._reported_t[problem] = now
                log.debug(problem, exc_info=not expected)
                self._on_problem(problem)
