"""The one object through which the daemon acts on the operating system."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gazectl.actions.output import DesktopAction, InputAction, RunProgram, Sound, SoundName, System, SystemRequest
from gazectl.actions.queries import Query, QueryResult
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screens
from gazectl.desktop import native, programs
from gazectl.desktop.asker import Asker
from gazectl.desktop.errors import DesktopError
from gazectl.desktop.injector import InputInjector
from gazectl.desktop.real_mouse import Pixel

if TYPE_CHECKING:
    from gazectl.desktop.capture import Grab
    from gazectl.desktop.frame import Image

log = logging.getLogger(__name__)

# A refused move would otherwise be reported thirty times a second.
REPEAT_PROBLEM_S = 60.0
CAPTURE_AGAIN_S = 600.0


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
        self._injector: InputInjector | None = None
        self._unopened = "Pointer and keys are not in use"
        self._injecting = threading.RLock()
        self._power = native.power.Power()
        self._darkened = False
        self._capture_again_t = 0.0
        # One thread, so that "display on" never overtakes "display off".
        self._system = ThreadPoolExecutor(1, "system")
        self._asker = Asker(native.tree.open_tree, lambda query: [])
        self._reported_t: dict[str, float] = {}

    def open_input(self) -> None:
        """Chooses the route for pointer and keys, or raises DesktopError if there is none."""
        try:
            self._injector = InputInjector(native.input.open_input(self._state_dir), native.input.SHORTCUTS)
        except DesktopError as error:
            self._unopened = str(error)
            raise
        self._asker.prepare()

    @property
    def route(self) -> str | None:
        return self._injector.route.route if self._injector else None

    @property
    def input_problem(self) -> str | None:
        return self._injector.route.problem() if self._injector else self._unopened

    @property
    def can_capture(self) -> bool:
        """False for a while after a failure too, so that the user nudges instead of facing an empty zoom."""
        return time.monotonic() >= self._capture_again_t and self._grabber() is not None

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
            case _ if isinstance(action, InputAction):
                with self._injecting, self._reporting():
                    if self._injector is None:
                        raise DesktopError(self._unopened)
                    self._injector.perform(action, self.screens)

    def ask(self, query: Query, answer: Callable[[QueryResult], None]) -> None:
        """Returns at once. `answer` is called exactly once, on another thread, by the query's deadline."""
        self._asker.ask(query, self.screens, answer)

    def real_mouse(self) -> Pixel | None:
        """Where someone else has put the pointer since the last call. Ask before each move."""
        with self._injecting, self._reporting():
            return self._injector.real_mouse() if self._injector else None
        return None

    def pointer(self) -> Pixel | None:
        """Where the pointer is or, where it cannot be seen, where gazectl last put it."""
        with self._injecting, self._reporting():
            return self._injector.pointer() if self._injector else None
        return None

    def release_all(self) -> None:
        with self._injecting, self._reporting():
            if self._injector:
                self._injector.release_all()

    def keep_awake(self, on: bool) -> None:
        """Hold off the system's own idle lock and suspend, which a user without hands could not undo."""
        self._in_turn(partial(self._power.keep_awake, on))

    def capture(self, rect: Rect) -> "Image | None":
        """None where the screen cannot be read."""
        from gazectl.desktop.capture import capture  # Late: `recover` must not wait for OpenCV.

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
        with self._injecting, self._reporting():
            injector, self._injector = self._injector, None
            if injector:
                injector.route.close()

    def _grabber(self) -> "Grab | None":
        return native.capture.grabber(self._injector.route) if self._injector else None

    def _request(self, request: SystemRequest) -> None:
        requests: dict[SystemRequest, Callable[[], None]] = {
            "keyboard": native.keyboard.show,
            "pause_media": native.media.pause,
            "dim": self._power.dim,
            "display_off": self._power.display_off,
            "display_on": self._power.display_on,
            "lock": self._power.lock,
            "suspend": self._power.suspend,
        }
        requests[request]()

    def _in_turn(self, work: Callable[[], object]) -> None:
        with contextlib.suppress(RuntimeError):  # Closed meanwhile.
            self._system.submit(self._surviving, work)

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
            problem = str(error) if expected else f"The desktop refused a request ({error!r}): run `gazectl doctor`"
            now = time.monotonic()
            if now - self._reported_t.get(problem, -REPEAT_PROBLEM_S) >= REPEAT_PROBLEM_S:
                self._reported_t[problem] = now
                log.debug(problem, exc_info=not expected)
                self._on_problem(problem)
