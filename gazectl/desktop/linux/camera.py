"""Permission to use a camera, sharing it with a call, and its choice between frame rate and exposure."""

import contextlib
import os
import shutil
import struct
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from gazectl.common.i18n import _
from gazectl.desktop.linux.pipewire import graph

if TYPE_CHECKING:
    from gazectl.desktop.camera.capture import OpenCamera, Size

VIDIOC_G_CTRL, VIDIOC_S_CTRL = 0xC008561B, 0xC008561C
V4L2_CID_EXPOSURE_AUTO_PRIORITY = 0x009A0903
CONTROL = struct.Struct("Ii")
"""Its number and its value."""


def how_to_share() -> str:
    if not _camera_nodes():
        return _(
            "install pipewire, wireplumber, gstreamer1.0-tools, gstreamer1.0-pipewire and gstreamer1.0-plugins-good"
        )
    firefox, chromium = (
        "media.webrtc.camera.allow-pipewire (about:config)",
        "PipeWire Camera support (chrome://flags)",
    )
    return _(
        "make it in a browser that uses PipeWire. In Firefox turn on {firefox}; in Chrome, {chromium}",
        firefox=firefox,
        chromium=chromium,
    )


def shared_cameras() -> dict[str, str]:
    """Names by path, of those that a call could have too. Some are no V4L2 device, such as libcamera's."""
    return {path: str(node.props.get("node.description", path)) for path, node in _camera_nodes().items()}


def open_shared(path: str, size_px: "Size") -> "OpenCamera | None":
    """None where it is not offered so. Raises OSError."""
    from gazectl.desktop.linux.pipewire.camera import PipeWireCamera

    return PipeWireCamera(node, size_px) if (node := _camera_nodes().get(path)) else None


def how_to_allow(path: str) -> str | None:
    """None when it is allowed."""
    return None if os.access(path, os.R_OK | os.W_OK) else _("add this user to the video group, and log in again")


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


def _camera_nodes() -> dict[str, graph.GraphNode]:
    """A shared screen is a video source too, but has another role."""
    return {
        str(node.props.get("api.v4l2.path") or f"pipewire:{node.props.get('node.name')}"): node
        for node in (graph.nodes() if shutil.which("gst-launch-1.0") else ())
        if (node.props.get("media.class"), node.props.get("media.role")) == ("Video/Source", "Camera")
    }
