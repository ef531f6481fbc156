"""Which of a camera's frames to decode and pass on, under a limit on their rate."""

import math

from gazectl.common.strobe import Strobe
from gazectl.desktop.camera.frame import Image

RATE_SLACK = 0.9
"""A camera's frames come a little early or late; without slack a limit of 10 fps would give 7.5 of 30."""
PEEK_EVERY_S = 2.0
"""At half or a quarter of its rate, an infrared camera's frames are all lit or all unlit. Only a neighbour tells."""
COLOURED = 20
"""Levels between a pixel's blue and red. A picture with such a pixel is no infrared camera's unlit one."""


class FramePicker:
    def __init__(self) -> None:
        self._strobe = Strobe()
        self._picked_t = self._peeked_t = -math.inf
        self._is_due = True

    def wants(self, t: float, max_fps: float | None) -> bool:
        """Whether the frame that came at `t` is worth decoding."""
        follows_due, self._is_due = self._is_due, not max_fps or t - self._picked_t >= RATE_SLACK / max_fps
        if not self._is_due and follows_due and t - self._peeked_t >= PEEK_EVERY_S:
            self._peeked_t = t
            return True
        return self._is_due or self._strobe.was_dim

    def spare_s(self, t: float, max_fps: float | None) -> float:
        """How long no frame will be wanted."""
        if not max_fps or self._strobe.was_dim or t - self._peeked_t >= PEEK_EVERY_S:
            return 0.0
        return self._picked_t + RATE_SLACK / max_fps - t

    def picks(self, image: Image, t: float) -> bool:
        """Whether to pass on the frame that was just wanted."""
        if self._strobe.is_unlit(image, t) or not self._is_due:
            return False
        self._picked_t, pixels = t, image[len(image) // 2, ::64].tobytes()
        if any(abs(blue - red) > COLOURED for blue, red in zip(pixels[::3], pixels[2::3], strict=True)):
            self._peeked_t = t
        return True
