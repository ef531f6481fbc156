"""The camera and screens that a profile was made for, and what to do when they change."""

from dataclasses import dataclass, replace

from gazectl.common.screens import Screen, Screens
from gazectl.vision.face import Face

SHAPE_TOLERANCE = 0.02
"""1366×768 and 1920×1080 are the same shape to within this share."""


@dataclass(frozen=True, slots=True)
class Hardware:
    camera: str
    """Its name, since its number changes with replugging."""
    screens: Screens

    def __str__(self) -> str:
        sizes = (f"{s.name} {s.rect.width:.0f}×{s.rect.height:.0f}".strip() for s in self.screens.all)
        return f"{self.camera}; {', '.join(sizes)}"

    def change_to(self, now: "Hardware") -> str | None:
        """In words, a change that calls for a new calibration. Another resolution or arrangement does not."""
        if now.camera != self.camera:
            return f"The camera is now {now.camera}, not {self.camera}"
        new = [screen for screen in now.screens.all if not _same_monitor(screen, self.screens)]
        return f"The screen {new[0].name} is new or has been turned" if new else None

    def carried_to(self, screens: Screens, face: Face | None) -> Face | None:
        """The face with its gaze on today's screens: on the same spot of the same monitor, wherever that now lies."""
        if not face or not face.gaze or screens == self.screens:
            return face
        kept = {was: now for was in self.screens.all if (now := _same_monitor(was, screens))}
        point = self.screens.bounds.at(face.gaze)
        was = min(kept, key=lambda screen: screen.rect.distance(point), default=self.screens.primary)
        now = kept.get(was, screens.primary)
        return replace(face, gaze=screens.bounds.fractions(now.rect.at(was.rect.fractions(point))))


def _same_monitor(screen: Screen, among: Screens) -> Screen | None:
    shape = screen.rect.width / screen.rect.height
    alike = [
        other
        for other in among.all
        if other.name == screen.name and abs(other.rect.width / other.rect.height / shape - 1) < SHAPE_TOLERANCE
    ]
    return min(alike, key=lambda other: other.rect.distance(screen.rect.centre), default=None)
