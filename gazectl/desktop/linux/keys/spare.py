"""Keys that are lent to characters which the layout lacks."""

import math
import time
from collections.abc import Iterable

# X clients read a changed layout at their leisure. A key that meant something else by then would type that.
REUSE_AFTER_S = 1.0


class SpareKeys:
    def __init__(self) -> None:
        self.lent: dict[int, int] = {}
        """The keysym on each key code."""
        self._used_t: dict[int, float] = {}

    def code_of(self, symbol: int) -> int | None:
        return next((code for code, held in self.lent.items() if held == symbol), None)

    def lend(self, symbol: int, codes: Iterable[int]) -> int:
        """The one of `codes` that was used longest ago, once that is long enough."""
        code = min(codes, key=lambda code: self._used_t.get(code, -math.inf))
        time.sleep(max(0.0, self._used_t.get(code, -math.inf) + REUSE_AFTER_S - time.monotonic()))
        self.lent[code] = symbol
        return code

    def use(self, code: int) -> None:
        if code in self.lent:
            self._used_t[code] = time.monotonic()
