"""A camera that gives only its newest frame, and reopens by itself whatever happens to it."""

import contextlib
import logging
import queue
import threading
import time
from typing import Self

import cv2
import numpy as np

from gazectl.common.i18n import _
from gazectl.desktop.camera.capture import OpenCamera
from gazectl.desktop.camera.device import (
    CameraError,
    CameraOpener,
    CameraState,
    Device,
    find_cameras,
    list_cameras,
    shared_cameras,
)
from gazectl.desktop.camera.exposure import ExposurePriority
from gazectl.desktop.camera.frame import Frame, Image
from gazectl.desktop.camera.frame_picker import FramePicker
from gazectl.desktop.camera.search import CameraSearch

log = logging.getLogger(__name__)

RETRY_S = 0.5
SEARCH_EVERY_S = 1.0
# Longer than PipeWire holds a camera after a try.
TAKE_BACK_EVERY_S = 6.0
# A sensor's noise makes every frame differ, so a picture repeated for this long is stuck.
FROZEN_AFTER_S = 2.0
# Levels between the darkest and the brightest pixel of a blank picture.
BLANK_RANGE = 3
# Cameras start black while their exposure settles.
BLACK_AFTER_S = 3.0
# A dark room or a closed shutter is black too, so reopening for it grows rarer, down to this.
BLACK_AFTER_MAX_S = 60.0
# At login, and after its own restart, PipeWire may offer a camera this much later than the kernel does.
SHARED_WITHIN_S = 60.0
LEAST_DOZE_S, MOST_BUFFERS, QUEUED_S = 0.13, 8, 0.003


class Camera:
    """`choice` is an index, a device's path or part of a name. None takes what `search` picks, or the first."""

    def __init__(
        self, choice: int | str | None = None, size_px: tuple[int, int] = (640, 480), search: CameraSearch | None = None
    ) -> None:
        self.search = search
        self.state = CameraState.OPENING
        self.problem: str | None = None
        """The cause and remedy, while the state is a fault."""
        self._max_fps: float | None = None
        self._hurried = threading.Event()
        self._choice = choice
        self._opener, self._other_opener = CameraOpener(size_px), CameraOpener(size_px)
        self._device: Device | None = None
        self._black_after_s = BLACK_AFTER_S
        self._newest: queue.SimpleQueue[Frame | None] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def name(self) -> str | None:
        """None until a camera has opened."""
        return self._device.name if self._device else None

    @property
    def max_fps(self) -> float | None:
        """Frames beyond this rate are dropped before they are decoded."""
        return self._max_fps

    @max_fps.setter
    def max_fps(self, fps: float | None) -> None:
        was, self._max_fps = self._max_fps, fps
        if fps != was:
            self._hurried.set()

    def start(self, wait: bool = False) -> Self:
        """Raises SourceError if the camera cannot be opened now, unless told to `wait` for it."""
        capture = None if wait else self._open_any()
        self._thread = threading.Thread(target=self._run, args=(capture,), name="camera", daemon=True)
        self._thread.start()
        if self.search:
            threading.Thread(target=self._await_withheld, args=(self.search,), name="own camera", daemon=True).start()
        return self

    def read(self, timeout_s: float) -> Frame | None:
        """The newest frame not yet read, or None if none comes in time."""
        try:
            return self._newest.get(timeout=timeout_s)
        except queue.Empty:
            return None

    def close(self) -> None:
        self._closing.set()
        self._hurried.set()
        self._newest.put(None)  # Wakes a reader.
        if self._thread:
            self._thread.join(FROZEN_AFTER_S)

    def _await_withheld(self, search: CameraSearch) -> None:
        """While another camera stands in. A try can take seconds, in which its frames must go on."""
        while not self._closing.wait(TAKE_BACK_EVERY_S):
            if (own := search.withheld) and self.state is CameraState.LIVE and self._device != own:
                with contextlib.suppress(CameraError, cv2.error, OSError):
                    self._other_opener.open(own).release()
                    search.take_back()

    def _open_any(self) -> OpenCamera:
        """A search tries every camera before it gives up."""
        while True:
            try:
                return self._open()
            except CameraError as error:
                if self._is_last_resort(error.state):
                    raise

    def _open(self) -> OpenCamera:
        device = self._next_device()
        capture = self._opener.open(device)
        self._device = device
        return capture

    def _next_device(self) -> Device:
        if self.search and (chosen := self.search.choose(time.monotonic(), list_cameras())):
            return chosen
        # Once one has opened, its name is followed: a replugged camera often gets another number.
        known = self._device
        cameras = find_cameras(known.name if known else self._choice)
        return known if known in cameras else cameras[0]

    def _run(self, capture: OpenCamera | None) -> None:
        while True:
            pause_s = RETRY_S
            try:
                capture = capture or self._open()
                assert self._device
                with contextlib.closing(ExposurePriority(self._device.path, time.monotonic())) as exposure:
                    self._stream(capture, exposure)
            except CameraError as error:
                self._fail(error.state, str(error))
                if error.state in (CameraState.BLACK, CameraState.FROZEN):
                    pause_s = 0.0  # A call that took the camera meanwhile would leave the user without control.
            except (cv2.error, OSError) as error:
                log.debug("The camera's driver failed", exc_info=error)
                self._fail(CameraState.MISSING, _("The camera's driver failed: unplug it and plug it in again"))
            if capture:
                capture.release()
            capture = None
            if self._closing.wait(pause_s):
                return

    def _stream(self, capture: OpenCamera, exposure: ExposurePriority) -> None:
        """Publish frames until the camera is closed or the search moves on, or raise its fault."""
        previous: Image | None = None
        opened_t = good_t = searched_t = time.monotonic()
        picker = FramePicker()
        while not self._closing.is_set():
            if not self._grab(capture, picker, exposure):
                raise CameraError(
                    CameraState.MISSING, _("Camera {device} stopped: check its cable", device=self._device)
                )
            t = time.monotonic()
            exposure.count_frame()
            if t - searched_t > SEARCH_EVERY_S:
                searched_t = t
                if self.search and self.search.may_move and self.search.choose(t, list_cameras()) != self._device:
                    return
                if t - opened_t < SHARED_WITHIN_S and self._can_be_shared_now():
                    return
            if not picker.wants(t, self.max_fps):
                continue
            decoded, image = capture.retrieve()
            if decoded and not picker.picks(image, t):
                continue
            if decoded:
                exposure.judge(image, t)
            if decoded and _is_blank(image):
                self._publish(Frame(image, t))  # The tracker has its own word on darkness.
                if t - good_t > self._black_after_s:
                    self._black_after_s = min(2 * self._black_after_s, BLACK_AFTER_MAX_S)
                    raise CameraError(
                        CameraState.BLACK,
                        _(
                            "Camera {device} shows only black: open its shutter, or turn on a light",
                            device=self._device,
                        ),
                    )
            elif not decoded or (previous is not None and _same(image, previous)):
                # Never published: stuck on shut eyes, it would read as a held blink.
                if t - good_t > FROZEN_AFTER_S:
                    raise CameraError(
                        CameraState.FROZEN,
                        _("Camera {device} is frozen: unplug it and plug it in again", device=self._device),
                    )
            else:
                # After a freeze, only a second, different picture shows that it is over.
                if previous is not None or self.state is not CameraState.FROZEN:
                    self._enter(CameraState.LIVE, None)
                    self._publish(Frame(image, t))
                previous, good_t, self._black_after_s = image, t, BLACK_AFTER_S

    def _grab(self, capture: OpenCamera, picker: FramePicker, exposure: ExposurePriority) -> bool:
        """It sleeps through frames that are not wanted, since each wake costs. False if the camera has stopped."""
        self._hurried.clear()
        if (spare_s := picker.spare_s(time.monotonic(), self._max_fps)) < LEAST_DOZE_S:
            return capture.grab()
        self._hurried.wait(spare_s)
        exposure.start_over(time.monotonic())
        for _each in range(MOST_BUFFERS):  # Those that have queued up are stale. One that takes time is not.
            start_t = time.monotonic()
            if not capture.grab():
                return False
            if time.monotonic() - start_t > QUEUED_S:
                break
        return True

    def _can_be_shared_now(self) -> bool:
        return not self._opener.was_offered_shared and bool(self._device and self._device.path in shared_cameras())

    def _publish(self, frame: Frame) -> None:
        if not self._newest.empty():
            with contextlib.suppress(queue.Empty):
                self._newest.get_nowait()
        self._newest.put(frame)

    def _fail(self, state: CameraState, problem: str) -> None:
        if self._is_last_resort(state):
            self._enter(state, problem)

    def _is_last_resort(self, fault: CameraState) -> bool:
        """Whether to tell of this fault: not if the search is about to try another camera."""
        return not self.search or self.search.failed(time.monotonic(), fault)

    def _enter(self, state: CameraState, problem: str | None) -> None:
        if state is not self.state:
            log.log(logging.WARNING if problem else logging.INFO, problem or f"Camera {self._device} is live")
        is_withheld = self.search and self.search.withheld not in (None, self._device)
        self.problem, self.state = problem or (self.problem if is_withheld else None), state


def _is_blank(image: Image) -> bool:
    def is_flat(greens: bytes) -> bool:
        return max(greens) - min(greens) <= BLANK_RANGE

    # A few pixels settle it for nearly every live frame.
    return is_flat(image[len(image) // 2, ::64, 1].tobytes()) and is_flat(image[::16, ::16, 1].tobytes())


def _same(image: Image, other: Image) -> bool:
    return image[len(image) // 2].tobytes() == other[len(other) // 2].tobytes() and np.array_equal(image, other)
