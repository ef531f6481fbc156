"""A source and a tracker together: what there is to see, moment by moment."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from gazectl.actions.config.settings import Settings, eyes_for
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.profile import Profile
from gazectl.common.geometry import Pair
from gazectl.common.screens import Screens
from gazectl.daemon import memory, paths
from gazectl.daemon.sources.correction import GazeCorrection
from gazectl.daemon.sources.opening import NoCamera, open_source
from gazectl.daemon.sources.recording import Recording
from gazectl.daemon.sources.source import GazeSource, Source
from gazectl.daemon.sources.trace import Header, TrackedFrame
from gazectl.daemon.supervisor.link import Launch, Seat
from gazectl.desktop.camera.camera import Camera
from gazectl.desktop.camera.device import CameraState
from gazectl.desktop.camera.frame import Frame
from gazectl.desktop.camera.search import CameraSearch
from gazectl.vision.face import EXPRESSIONS, Face
from gazectl.vision.locate.sighting import Place
from gazectl.vision.tracker import FaceTracker

TICK_S = 0.35
"""The longest wait for a frame. Timers and requests go on without a camera."""
HURRIED_TICK_S = 0.03
NO_CAMERA_AFTER_S = 1.0


def tracker_for(profile: Profile | None, method: str | None) -> FaceTracker:
    return FaceTracker(profile.eye_model if profile else None, method)


def _samples_of(profile: Profile | None) -> object:
    """What tells one calibration from another: it stays the same object while lessons and abilities change."""
    return profile and profile.eye_model.samples


def _ask_of(tracker: FaceTracker, settings: Settings) -> None:
    tracker.eyes = eyes_for(settings)
    tracker.reads_expressions = any(settings.bindings.get(name, "nothing") != "nothing" for name in EXPRESSIONS)


def _other_tracker(settings: Settings) -> tuple[str, ...]:
    return {"camera": (), "pointer": ("pointer",), "command": settings.tracker_command}[settings.tracker]


def _camera_for(launch: Launch, settings: Settings) -> tuple[object, ...]:
    return launch.source or (settings.camera, _other_tracker(settings)), settings.camera_size


class Watcher:
    def __init__(self, launch: Launch, settings: Settings, paced: bool = True, source: Source | None = None) -> None:
        """Call `follow` before the first frame. Without a `source`, it opens the one that the launch names."""
        self._launch, self._camera = launch, _camera_for(launch, settings)
        self.pointer: Callable[[], Pair | None] = lambda: None
        """The engine sets this and the screens, where there is a desktop."""
        self.screens = Screens()
        self.correction: GazeCorrection | None = None
        """For another tracker that the settings name."""
        self.source = source or self._open(settings, launch.wait, paced)
        self._profile: Profile | None = None
        self._method: str | None = None
        self._tracker: FaceTracker | None = None
        self._frame_t = time.monotonic()

    @property
    def header(self) -> Header | None:
        """Of a trace or a stream, which brings its own user."""
        return self.source.header if isinstance(self.source, GazeSource) else None

    @property
    def is_recording(self) -> bool:
        return isinstance(self.source, Recording)

    @property
    def is_live(self) -> bool:
        """It tracks pictures of someone who is there now, so it can calibrate and learn."""
        return not isinstance(self.source, Recording | GazeSource)

    @property
    def method(self) -> str:
        return self._tracker.method if self._tracker else ""

    @property
    def seat(self) -> Seat | None:
        """Where the user was last seen by a live camera, if need be by an earlier worker."""
        if not self._tracker:
            return self._launch.restart_state.seat
        place = self._tracker.place
        return (place.centre, place.span_px, place.roll) if place and self.is_live else None

    @property
    def problem(self) -> str | None:
        """The camera's fault. A black picture is none: that is what night looks like."""
        return self.source.problem if isinstance(self.source, Camera | GazeSource) and not self._is_black else None

    @property
    def _is_black(self) -> bool:
        return isinstance(self.source, Camera) and self.source.state is CameraState.BLACK

    @property
    def _search(self) -> CameraSearch | None:
        return self.source.search if isinstance(self.source, Camera) else None

    @property
    def is_searching(self) -> bool:
        """Among several cameras, for the one that shows the user."""
        return bool(self._search and self._search.is_undecided)

    def setup(self, screens: Screens) -> Hardware | None:
        """None for a recording, and until a camera has been settled on."""
        name = self.source.name
        return Hardware(name, screens) if self.is_live and name and not self.is_searching else None

    def follow(self, settings: Settings, profile: Profile | None) -> None:
        """Change the camera and the tracker, where these call for it and the command line does not overrule them."""
        camera = _camera_for(self._launch, settings)
        if camera != self._camera and (isinstance(self.source, Camera | NoCamera) or self.correction):
            self.source.close()
            self.source, self._camera = self._open(settings, wait=True), camera
            if self._tracker:
                self._tracker.reset()  # The user is at another place in the new picture.
        if search := self._search:
            search.favourite = profile.setup.camera if profile and profile.setup else None
        if self.header:
            return
        method, was = self._launch.method or settings.method, self._profile
        is_same_user = _samples_of(profile) is _samples_of(was)
        if self._tracker and is_same_user and method == self._method:
            self._profile = profile
            _ask_of(self._tracker, settings)
            return
        # Another profile may be another person.
        seat = self.seat if is_same_user or not self._tracker else None
        goes_on = is_same_user if self._tracker else self._launch.restarts > 0
        model = self._tracker.model if self._tracker and is_same_user else profile.eye_model if profile else None
        self._profile, self._method = profile, method
        memory.shed()  # Before as well, which lowers the peak.
        tracker = FaceTracker(model, method, same_sitting=goes_on)
        _ask_of(tracker, settings)
        tracker.warm_up()
        if seat:
            tracker.expect(Place(*seat), time.monotonic())
        self._tracker = tracker
        memory.shed()

    @property
    def profile(self) -> Profile | None:
        """The profile, with the lessons that the tracker has learned since."""
        model = self._tracker and self._tracker.model
        return replace(self._profile, eye_model=model) if self._profile and model else self._profile

    def learn(self, face: Face, target: Pair, sure: bool, screens: Screens) -> None:
        """`target` is in fractions of the box around these screens, which may have been rearranged."""
        if self.correction:
            self.correction.learn(face, target, sure)
            return
        made_for = self._profile and self._profile.setup
        place = made_for.carried_back(screens, target) if made_for and made_for.screens != screens else target
        if self._tracker and place:
            self._tracker.learn(face, place, sure)

    def spare_gaze(self, is_idle: bool) -> None:
        if self._tracker:
            self._tracker.reads_gaze = not is_idle

    def forget(self) -> None:
        if self._tracker:
            self._tracker.forget()

    def read(self, hurried: bool = False) -> Frame | TrackedFrame | None:
        """Raises EOFError at the end of a recording."""
        return self.source.read(HURRIED_TICK_S if hurried else TICK_S)

    def see(self, item: Frame | TrackedFrame | None) -> TrackedFrame | None:
        """None while the next frame is only late."""
        if isinstance(item, TrackedFrame):
            self._frame_t = item.t
            if self.correction and item.face:
                return replace(item, face=self.correction.applied(item.face, self.screens.bounds))
            return item
        if item is None:
            now = time.monotonic()
            if self.is_recording or now - self._frame_t < NO_CAMERA_AFTER_S:
                return None
            return TrackedFrame(now, None, "too_dark" if self._is_black else "no_camera")
        assert self._tracker
        self._frame_t = item.t
        face = self._tracker.track(item.image, item.t)
        if search := self._search:
            search.note(item.t, face is not None)
        return TrackedFrame(item.t, face, "too_dark" if self._tracker.too_dark else "face" if face else "no_face")

    def __iter__(self) -> Iterator[TrackedFrame]:
        try:
            while True:
                if tracked := self.see(self.read()):
                    yield tracked
        except EOFError:
            return

    def close(self) -> None:
        self.source.close()

    def _open(self, settings: Settings, wait: bool, paced: bool = True) -> Source:
        tracker = () if self._launch.source else _other_tracker(settings)
        self.correction = GazeCorrection(paths.state_place() / "tracker.json", tracker) if tracker else None
        return open_source(
            self._launch.source, settings, lambda: (self.pointer(), self.screens), wait=wait, paced=paced
        )
