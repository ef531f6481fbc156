"""Dimming by a shade, for platforms that always composite their windows."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gazectl.desktop.display.shade import Shade

# The share of light that a dimmed screen keeps: still readable, and still enough to see the eyes by.
DIM_LIGHT = 0.4


class Dimmer:
    """Loads Qt only once there is something to dim, since `recover` runs without it."""

    def __init__(self) -> None:
        self._shade: Shade | None = None

    def let_through(self, light: float) -> None:
        if self._shade is None and light < 1:
            from gazectl.desktop.display.shade import Shade

            self._shade = Shade()
        if self._shade:
            self._shade.let_through(light)
