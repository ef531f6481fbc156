"""A source and a tracker together: what there is to see, moment by moment."""

import time
from collections.abc import Iterator

from gazectl.actions.settings import Settings
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.profile import Profile
from gazectl.common.screens import Screens
from gazectl.daemon import memory
from gazectl.daemon.sources.opening import Recording, open_source
from gazectl.daemon.sources.trace import Header, TrackedFrame
from gazectl.daemon.supervisor.link import Launch, Seat
from gazectl.desktop.camera import Camera, CameraState
from gazectl.desktop.frame import Frame
from gazectl.vision.locate.sighting import Place
from gazectl.vision.tracker import FaceTracker

TICK_S = 0.25
"""The longest wait for a frame. Timers and requests go on without a camera."""
NO_CAMERA_AFTER_S = 1.0


def tracker_for(profile: Profile | None, method: str | None) -> FaceTracker:
    return FaceTracker(profile.eye_model if profile else None, method)


def _camera_for(launch: Launch, settings: Settings) -> tuple[str, str]:
    return launch.source or settings.camera, settings.camera_size


class Watcher:
    def __init__(self, launch: Launch, settings: Settings, paced: bool = True) -> None:
        """Call `follow` before the first frame."""
        self.source = open_source(launch.source, settings, wait=launch.wait, paced=paced)
        self._launch, self._camera = launch, _camera_for(launch, settings)
        self._tracking: tuple[Profile | None, str | None] | None = None
        self._tracker: FaceTracker | None = None
        self._frame_t = time.monotonic()

    @property
    def header(self) -> Header | None:
        """Of a trace, which brings its own user."""
        return self.source.header if isinstance(self.source, Recording) else None

    @property
    def is_live(self) -> bool:
        return not isinstance(self.source, Recording)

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
        """A black picture is not among these: that is what night looks like."""
        return self.source.problem if isinstance(self.source, Camera) and not self._is_black else None

    @property
    def _is_black(self) -> bool:
        return isinstance(self.source, Camera) and self.source.state is CameraState.BLACK

    def setup(self, screens: Screens) -> Hardware | None:
        """None for a recording, and until a camera has opened."""
        return Hardware(self.source.name, screens) if self.is_live and self.source.name else None

    def follow(self, settings: Settings, profile: Profile | None) -> None:
        """Change the camera and the tracker, where these call for it and the command line does not overrule them."""
        camera = _camera_for(self._launch, settings)
        if camera != self._camera and isinstance(self.source, Camera):
            self.source.close()
            self.source, self._camera = open_source(self._launch.source, settings, wait=True), camera
            if self._tracker:
                self._tracker.reset()  # The user is at another place in the new picture.
        tracking = profile, self._launch.method or settings.method
        if tracking != self._tracking and not self.header:
            # Another profile may be another person.
            seat = None if self._tracking and self._tracking[0] is not profile else self.seat
            self._tracking = tracking
            memory.shed()  # Before as well, which lowers the peak.
            tracker = tracker_for(*tracking)
            tracker.warm_up()
            if seat:
                tracker.expect(Place(*seat), time.monotonic())
            self._tracker = tracker
            memory.shed()

    def read(self) -> Frame | TrackedFrame | None:
        """Raises EOFError at the end of a recording."""
        return self.source.read(TICK_S)

    def see(self, item: Frame | TrackedFrame | None) -> TrackedFrame | None:
        """None while the next frame is only late."""
        if isinstance(item, TrackedFrame):
            return item
        if item is None:
            now = time.monotonic()
            if not self.is_live or now - self._frame_t < NO_CAMERA_AFTER_S:
                return None
            return TrackedFrame(now, None, "too_dark" if self._is_black else "no_camera")
        assert self._tracker
        self._frame_t = item.t
        face = self._tracker.track(item.image, item.t)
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
