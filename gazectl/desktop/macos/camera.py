"""Permission to use a camera."""

import threading
from typing import TYPE_CHECKING

from gazectl.common.i18n import _

if TYPE_CHECKING:
    from gazectl.desktop.camera.capture import OpenCamera, Size

NOT_DETERMINED, AUTHORIZED = 0, 3
ANSWER_S = 120.0


def how_to_share() -> str:
    return _("give it another camera")


def shared_cameras() -> dict[str, str]:
    """macOS shares every camera by itself, so none has another way to be opened."""
    return {}


def open_shared(path: str, size_px: "Size") -> "OpenCamera | None":
    return None


def how_to_allow(path: str) -> str | None:
    """None when it is allowed. The first time, macOS asks, and this waits for the answer."""
    from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

    if AVCaptureDevice.authorizationStatusForMediaType_(AVMediaTypeVideo) == NOT_DETERMINED:
        answered = threading.Event()
        AVCaptureDevice.requestAccessForMediaType_completionHandler_(AVMediaTypeVideo, lambda granted: answered.set())
        answered.wait(ANSWER_S)
    if AVCaptureDevice.authorizationStatusForMediaType_(AVMediaTypeVideo) == AUTHORIZED:
        return None
    return _("allow gazectl in System Settings > Privacy & Security > Camera")


def may_slow_down(path: str) -> bool | None:
    """gazectl leaves the exposure to macOS."""
    return None


def let_slow_down(path: str, allowed: bool) -> None:
    pass
