"""Permission to use a camera, sharing it with a call, and its choice between frame rate and exposure."""

import ctypes
import struct
import uuid
from typing import TYPE_CHECKING

from gazectl.common.i18n import _
from gazectl.desktop.windows import api

if TYPE_CHECKING:
    from gazectl.desktop.camera.capture import OpenCamera, Size

CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
SWITCHES = (
    ("HKEY_LOCAL_MACHINE", CONSENT),
    ("HKEY_CURRENT_USER", CONSENT),
    ("HKEY_CURRENT_USER", CONSENT + r"\NonPackaged"),
)
IOCTL_KS_PROPERTY, GET, SET = 0x2F0003, 1, 2
CAMERA_CONTROLS = uuid.UUID("c6e13370-30ac-11d0-a18c-00a0c9118956").bytes_le
AUTO_EXPOSURE_PRIORITY, MANUAL = 19, 2
CONTROL = struct.Struct("<16sIIiII4x")
"""KSPROPERTY_CAMERACONTROL_S: the set, the property, the request, the value, flags and capabilities."""
READ_AND_WRITE, SHARED, OPEN_EXISTING, INVALID_HANDLE = 0xC0000000, 3, 3, -1


def how_to_share() -> str:
    return _("let multiple apps use the camera, in Settings > Bluetooth & devices > Cameras > Advanced camera options")


def shared_cameras() -> dict[str, str]:
    """Windows tells only once a camera is open."""
    return {}


def open_shared(path: str, size_px: "Size") -> "OpenCamera | None":
    """None where it is not offered so. Raises OSError."""
    try:
        from gazectl.desktop.windows.shared_camera import SharedCamera
    except ImportError:  # An edition of Windows without its media parts.
        return None
    return SharedCamera(path, size_px)


def how_to_allow(path: str) -> str | None:
    """None when it is allowed."""
    if any(api.registry_value(root, key, "Value") == "Deny" for root, key in SWITCHES):
        return _("let desktop apps use the camera in Settings > Privacy & security > Camera")
    return None


def may_slow_down(path: str) -> bool | None:
    """None if the camera has no such choice."""
    return _exposure_priority(path, GET, False)


def let_slow_down(path: str, allowed: bool) -> None:
    _exposure_priority(path, SET, allowed)


def _exposure_priority(path: str, request: int, value: bool) -> bool | None:
    """Straight from the driver, since OpenCV passes on only the controls that it has a name for."""
    kernel32 = api.dll("kernel32")
    device = kernel32.CreateFileW(path, ctypes.c_uint32(READ_AND_WRITE), SHARED, None, OPEN_EXISTING, 0, None)
    if device == INVALID_HANDLE:
        return None
    asked = CONTROL.pack(CAMERA_CONTROLS, AUTO_EXPOSURE_PRIORITY, request, value, MANUAL, 0)
    control, length = ctypes.create_string_buffer(asked, CONTROL.size), ctypes.c_uint32()
    is_known = kernel32.DeviceIoControl(
        device, IOCTL_KS_PROPERTY, control, CONTROL.size, control, CONTROL.size, ctypes.pointer(length), None
    )
    kernel32.CloseHandle(device)
    return bool(CONTROL.unpack(control.raw)[3]) if is_known else None
