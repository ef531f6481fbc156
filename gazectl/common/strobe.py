"""Passing over the unlit frames of an infrared camera that lights only every second one."""

import math
from typing import Any

UNLIT_BELOW = 0.5
"""Of the brightness of a frame just before. No lamp fades that fast, and if one is switched off little is lost."""
REMEMBERED_S = 0.5


class Strobe:
    def __init__(self) -> None:
        self._lit_level, self._lit_t = 0.0, -math.inf
        self._has_flickered = False
        self.was_dim = False
        """The last frame was far darker than the one before, and only the very next can show why."""
        self.was_unlit = False
        """The answer for the last frame."""

    def is_unlit(self, image: Any, t: float) -> bool:
        """For a BGR array. Only once the light has come back after one frame, and never twice in a row."""
        step = max(len(image) // 12, 1)
        greens = image[::step, ::step, 1].tobytes()
        level = sum(greens) / len(greens)
        is_recent = abs(t - self._lit_t) < REMEMBERED_S
        is_dim = is_recent and level < UNLIT_BELOW * self._lit_level
        if not is_dim:
            self._lit_level, self._lit_t = level, t
            self._has_flickered |= self.was_dim and is_recent
        self.was_dim = is_dim
        self.was_unlit = is_dim and self._has_flickered and not self.was_unlit
        return self.was_unlit
