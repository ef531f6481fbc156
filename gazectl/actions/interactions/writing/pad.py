"""A pad is a board whose keys do something to the text. They lie in a ring around that text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from gazectl.actions.interaction import Outcome
from gazectl.common.geometry import Pair, Rect

RING_KEYS = 8


@dataclass(frozen=True, slots=True, repr=False)
class PadKey:
    name: str
    label: str
    pick: Callable[[], "Outcome | Pad"]
    """It does something, or gives the pad to turn to."""
    detail: str = ""
    icon: str = ""
    stays: bool = False
    """The pad stays after this pick, as for an arrow. Otherwise the first pad returns."""


BACK = PadKey("return", "Previous board", list, icon="return")


@dataclass(frozen=True, slots=True, repr=False)
class Pad:
    title: str
    keys: tuple[PadKey, ...]
    columns: int = 3
    places: tuple[Rect, ...] = ()
    """In fractions of the monitor, where the keys are not to lie in the ring."""
    middle: Rect | None = None
    loud: str = ""
    """Words to show large, in the place of the text being written."""
    opens_with: Outcome = field(default_factory=list)
    """What is done as it comes up."""
    lasts_s: float | None = None
    """Then the first pad returns by itself."""
    is_turned: bool = False
    """Its keys are not in their usual places."""

    def layout(self, screen: Rect) -> dict[str, Rect]:
        places = self.places or ring(self.columns)
        return {key.name: screen.part(place) for key, place in zip(self.keys, places, strict=False)}

    def opened_at(self, eyes: Pair) -> "Pad":
        """A dwell must leave a key before it counts there, so the key under the eyes becomes the way back."""
        if self.places or BACK not in self.keys:
            return self
        keys = [key for key in self.keys if key != BACK]
        at = next((at for at, cell in enumerate(ring(self.columns)) if cell.contains(eyes)), len(keys))
        return replace(self, keys=(*keys[:at], BACK, *keys[at:]))

    def turned(self, places: int) -> "Pad":
        at = -places % len(self.keys)
        return self if self.places or not at else replace(self, keys=self.keys[at:] + self.keys[:at], is_turned=True)

    def rest(self, screen: Rect) -> Rect:
        return screen.part(self.middle or Rect(1 / self.columns, 1 / 3, 1 - 2 / self.columns, 1 / 3))


def ring(columns: int) -> tuple[Rect, ...]:
    """Clockwise from the top left, which is also the order of scanning."""
    top = [(column, 0) for column in range(columns)]
    cells = [*top, (columns - 1, 1), *((column, 2) for column, _ in reversed(top)), (0, 1)]
    return tuple(Rect(column / columns, row / 3, 1 / columns, 1 / 3) for column, row in cells)


def paged_pad(title: str, keys: Sequence[PadKey]) -> Pad:
    """As many as fit, a key that leads to the rest, and the way back."""
    if len(keys) < RING_KEYS:
        return Pad(title, (*keys, BACK))
    rest = keys[RING_KEYS - 2 :]
    return Pad(
        title, (*keys[: RING_KEYS - 2], PadKey("more", "More…", lambda: paged_pad(title, rest), icon="more"), BACK)
    )
