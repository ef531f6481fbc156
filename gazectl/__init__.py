"""Run a computer with your eyes and an ordinary webcam."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gazectl.api import CalibrationError, Eye, Face, HeadPose, Profile, Speller, Tracker, calibrate

__all__ = ["CalibrationError", "Eye", "Face", "HeadPose", "Profile", "Speller", "Tracker", "calibrate"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `gazectl status` and the supervisor start without NumPy and OpenCV.
    if name not in __all__:
        raise AttributeError(f"module 'gazectl' has no attribute {name!r}")
    from gazectl import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
