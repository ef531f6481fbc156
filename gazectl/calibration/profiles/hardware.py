"""The camera and screens that a profile was made for, and what to do when they change."""

from dataclasses import dataclass, replace

from gazectl.common.geometry import Pair
from gazectl.common.i18n import _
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
            return _("The camera is now {camera}, not {before}", camera=now.camera, before=self.camera)
        new = [screen for screen in now.screens.all if not _same_monitor(screen, self.screens)]
        return _("The screen {name} is new or has been turned", name=new[0].name) if new else None

    def carried_to(self, screens: Screens, face: Face | None) -> Face | None:
        """The face with its gaze on today's screens: on the same spot of the same monitor, wherever that now lies."""
        if not face or not face.gaze or screens == self.screens:
            return face
        gaze, (across, down) = _carried(face.gaze, self.screens, screens)
        spread = face.gaze_spread and (across * face.gaze_spread[0], down * face.gaze_spread[1])
        return replace(face, gaze=gaze, gaze_spread=spread)

    def carried_back(self, screens: Screens, target: Pair) -> Pair | None:
        """Where a place on today's screens was at calibration. None on a monitor that was not there."""
        monitor = screens.at(screens.bounds.at(target))
        known = [now for now in screens.all if _same_monitor(now, self.screens)] or [screens.primary]
        return _carried(target, screens, self.screens)[0] if monitor in known else None


def _carried(place: Pair, before: Screens, after: Screens) -> tuple[Pair, Pair]:
    """The place, and by how much lengths there grow along each axis, in fractions of the box around the monitors."""
    kept = {was: now for was in before.all if (now := _same_monitor(was, after))}
    point = before.bounds.at(place)
    was = min(kept, key=lambda screen: screen.rect.distance(point), default=before.primary)
    now = kept.get(was, after.primary)
    across = now.rect.width / after.bounds.width * before.bounds.width / was.rect.width
    down = now.rect.height / after.bounds.height * before.bounds.height / was.rect.height
    return after.bounds.fractions(now.rect.at(was.rect.fractions(point))), (across, down)


def _same_monitor(screen: Screen, among: Screens) -> Screen | None:
    shape = screen.rect.width / screen.rect.height
    alike = [
        other
        for other in among.all
        if other.name == screen.name and abs(other.rect.width / other.rect.height / shape - 1) < SHAPE_TOLERANCE
    ]
    return min(alike, key=lambda other: other.rect.distance(screen.rect.centre), default=None)
