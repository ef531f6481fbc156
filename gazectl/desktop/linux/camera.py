"""Permission to use a camera, and its choice between frame rate and exposure."""

import contextlib
import os
import struct
import sys
from pathlib import Path

VIDIOC_G_CTRL, VIDIOC_S_CTRL = 0xC008561B, 0xC008561C
V4L2_CID_EXPOSURE_AUTO_PRIORITY = 0x009A0903
CONTROL = struct.Struct("Ii")
"""Its number and its value."""


def how_to_allow(path: str) -> str | None:
    """None when it is allowed."""
    return None if os.access(path, os.R_OK | os.W_OK) else "add this user to the video group, and log in again"


def may_slow_down(path: str) -> bool | None:
    """None if the camera has no such choice."""
    return _exposure_priority(path, VIDIOC_G_CTRL, False)


def let_slow_down(path: str, allowed: bool) -> None:
    _exposure_priority(path, VIDIOC_S_CTRL, allowed)


def _exposure_priority(path: str, request: int, value: bool) -> bool | None:
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError), Path(path).open("r+b", buffering=0) as device:
            answer = fcntl.ioctl(device, request, CONTROL.pack(V4L2_CID_EXPOSURE_AUTO_PRIORITY, value))
            return bool(CONTROL.unpack(answer)[1])
    return None
