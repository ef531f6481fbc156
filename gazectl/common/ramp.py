"""Soft thresholds, for evidence that adds up."""

from gazectl.common.geometry import clamp


def ramp(value: float, start: float, whole: float) -> float:
    """0 until `start`, 1 from `whole` on, and in proportion between. It may run either way."""
    return clamp((value - start) / (whole - start), 0.0, 1.0)
