"""Find and open one camera, and say why when that fails."""

import logging
import math
import os
import sys
import time
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import cv2

from gazectl.common.i18n import _
from gazectl.desktop import native
from gazectl.desktop.camera import opencv
from gazectl.desktop.camera.capture import WANTED_FPS, OpenCamera, Size
from gazectl.desktop.errors import SourceError

log = logging.getLogger(__name__)

BACKEND = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
ONLY_SHARED, FIRST_OTHER_INDEX = "pipewire:", 100
"""How the path begins of a camera that is no device of its own, and the number that the first one gets."""
SHARED_LIST_S = 5.0
"""Asking which are shared takes as long as a frame, so the answer stands for this long."""
DIRECT_FOR_S = 8.0
"""After sharing has failed. PipeWire holds a camera for 5 s after its last reader, and each try renews that."""


class CameraState(StrEnum):
    OPENING = "opening"
    LIVE = "live"
    MISSING = "missing"
    BUSY = "busy"
    DENIED = "denied"
    FROZEN = "frozen"
    BLACK = "black"


class CameraError(SourceError):
    def __init__(self, state: CameraState, message: str) -> None:
        super().__init__(message)
        self.state = state


@dataclass(frozen=True, slots=True)
class Device:
    index: int
    name: str
    path: str

    def __str__(self) -> str:
        return f"{self.index} ({self.name})"


def list_cameras() -> list[Device]:
    from cv2_enumerate_cameras import enumerate_cameras  # Late: on macOS it loads AVFoundation.

    found = [Device(info.index, info.name or "camera", info.path or "") for info in enumerate_cameras(BACKEND)]
    others = sorted(each for each in shared_cameras().items() if each[0].startswith(ONLY_SHARED))
    found += (Device(index, name, path) for index, (path, name) in enumerate(others, FIRST_OTHER_INDEX))
    return sorted(found, key=lambda device: device.index)


def shared_cameras() -> dict[str, str]:
    return _shared_cameras_in(time.monotonic() // SHARED_LIST_S)


@lru_cache(1)
def _shared_cameras_in(_period: float) -> dict[str, str]:
    return native.camera.shared_cameras()


def find_cameras(choice: int | str | None) -> list[Device]:
    """The cameras that an index, a device's path or part of a name may mean; any camera for None."""
    cameras = list_cameras()
    if not cameras:
        raise CameraError(CameraState.MISSING, _("No camera was found: plug one in, or try `gazectl demo` without one"))
    if choice is None:
        return cameras
    wanted = str(choice).strip()
    if wanted.isdecimal():
        matches = [camera for camera in cameras if camera.index == int(wanted)]
    else:
        matches = [
            camera
            for camera in cameras
            if _folded(wanted) == _folded(camera.name) or camera.path == os.path.realpath(wanted)
        ] or [camera for camera in cameras if _folded(wanted) in _folded(camera.name)]
    if not matches:
        present = ", ".join(map(str, cameras))
        raise CameraError(
            CameraState.MISSING,
            _("Camera {choice} was not found: plug it in, or choose {present}", choice=repr(choice), present=present),
        )
    return matches


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class CameraOpener:
    """Shared where the system allows, so that a call can have it too. Otherwise gazectl has it, and keeps it."""

    def __init__(self, size_px: Size) -> None:
        self._size_px = size_px
        self._direct_until_t = -math.inf
        self.was_offered_shared = False

    def open(self, device: Device) -> OpenCamera:
        """It has just grabbed a frame: a busy camera opens, but gives none."""
        return self._open_shared(device) or _open_directly(device, self._size_px)

    def _open_shared(self, device: Device) -> OpenCamera | None:
        self.was_offered_shared = True
        if time.monotonic() < self._direct_until_t:
            return None
        try:
            if not (shared := native.camera.open_shared(device.path, self._size_px)):
                self.was_offered_shared = False
                return None
            if shared.grab():
                log.info("Camera %s is open shared", device)
                return shared
            shared.release()
            raise OSError("it gives no picture")
        except Exception as error:  # Whatever the cause, the direct way may still give the user control.
            log.info("Camera %s cannot be shared: %r", device, error)
            self._direct_until_t = time.monotonic() + DIRECT_FOR_S
            return None


def _open_directly(device: Device, size_px: Size) -> OpenCamera:
    if device.path.startswith(ONLY_SHARED):
        raise CameraError(
            CameraState.MISSING, _("Camera {device} gives no picture: restart the computer", device=device)
        )
    if remedy := native.camera.how_to_allow(device.path):
        raise CameraError(
            CameraState.DENIED, _("Camera {device} may not be opened: {remedy}", device=device, remedy=remedy)
        )
    opencv.configure()
    capture = cv2.VideoCapture(device.index, BACKEND)
    if size_px[0] > 640:  # USB 2 cannot carry larger pictures uncompressed at full rate.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size_px[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size_px[1])
    capture.set(cv2.CAP_PROP_FPS, WANTED_FPS)
    if not capture.grab():
        capture.release()
        remedy = _(
            "close any other program that uses it. For a call, {how_to_share}",
            how_to_share=native.camera.how_to_share(),
        )
        raise CameraError(CameraState.BUSY, _("Camera {device} is busy: {remedy}", device=device, remedy=remedy))
    return capture
