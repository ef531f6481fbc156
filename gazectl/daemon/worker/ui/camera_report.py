"""What the carer is shown of the camera: the face against where it was at calibration, and today's gaze error."""

import math
from dataclasses import dataclass
from statistics import median

import cv2

from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.wizard.mirror import advice, mirror
from gazectl.calibration.wizard.steps.check import WORDS
from gazectl.common.geometry import Pair, median_of
from gazectl.common.i18n import N_, _
from gazectl.daemon.sources.trace import TrackedFrame
from gazectl.ui import theme
from gazectl.ui.carer.camera_panel import CameraReport
from gazectl.vision.face import Array, Face

OVAL_SPANS, OVAL_DROP_SPANS = (1.2, 1.65), 0.3
"""A head's half width and height, and how far its middle lies below the eyes, in distances between the eyes."""
MOVED_SPANS, RESIZED = 0.6, 1.2
"""Beyond these, the face visibly leaves the oval."""
VERDICTS = (
    N_("Today the gaze is very good: off by about {error:.0%} of the screen's diagonal."),
    N_("Today the gaze is good: off by about {error:.0%} of the screen's diagonal."),
    N_("Today the gaze is fair: off by about {error:.0%} of the screen's diagonal. A touch-up should help."),
    N_(
        "Today the gaze is rough: off by about {error:.0%} of the screen's diagonal. Touch up, and if that does not "
        "help, recalibrate."
    ),
)
"""One for each of the wizard's words for the error."""


@dataclass(frozen=True, slots=True)
class CalibratedSeat:
    """In today's pixels."""

    centre: Pair
    span_px: float
    roll_deg: float

    @classmethod
    def of(cls, profile: Profile, image: Array) -> "CalibratedSeat":
        samples = profile.eye_model.samples
        scale = min(image.shape[:2]) / (samples[0].frame_px or min(image.shape[:2]))
        x, y = median_of(sample.face.centre_px for sample in samples)
        span_px = median(sample.face.span_px for sample in samples)
        return cls((x * scale, y * scale), span_px * scale, samples[len(samples) // 2].face.head.roll_deg)

    def drawn_on(self, image: Array) -> Array:
        roll, drop = math.radians(self.roll_deg), OVAL_DROP_SPANS * self.span_px
        middle = round(self.centre[0] - drop * math.sin(roll)), round(self.centre[1] + drop * math.cos(roll))
        axes, line = [round(spans * self.span_px) for spans in OVAL_SPANS], max(1, min(image.shape[:2]) // 160)
        image = image.copy()
        for colour, width in ((theme.CASING, 2 * line + 1), (theme.DOT, line)):
            bgr = colour.blue(), colour.green(), colour.red()
            cv2.ellipse(image, middle, axes, self.roll_deg, 0, 360, bgr, width, cv2.LINE_AA)
        return image

    def compared_with(self, face: Face) -> str:
        ratio = face.span_px / self.span_px
        if math.dist(face.centre_px, self.centre) > MOVED_SPANS * self.span_px:
            return _("The face has left the oval, its place at calibration. Move the camera back to it, or touch up.")
        if ratio >= RESIZED:
            return _("The face is nearer than at calibration. Fit it to the oval, or touch up.")
        if ratio <= 1 / RESIZED:
            return _("The face is further away than at calibration. Fit it to the oval, or touch up.")
        return _("The face is in the oval, where it was at calibration.")


def camera_report(
    image: Array | None, tracked: TrackedFrame | None, profile: Profile | None, error: float | None
) -> CameraReport:
    """`error` is today's median miss as a share of the diagonal, and None without a gaze calibration."""
    if image is None or tracked is None:
        return CameraReport(None, "", gaze_in_words(error))
    face, seat = tracked.face, CalibratedSeat.of(profile, image) if profile else None
    seating = advice(image, face, tracked.sight == "too_dark") or (seat.compared_with(face) if seat and face else "")
    return CameraReport(mirror(seat.drawn_on(image) if seat else image, face), seating, gaze_in_words(error))


def gaze_in_words(error: float | None) -> str:
    if error is None:
        return _("The gaze is not calibrated yet.")
    return _(VERDICTS[sum(error >= grade[0] for grade in WORDS)], error=error)
