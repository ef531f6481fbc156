"""Finding the user's eyes without the networks: CAMSHIFT says where the face is, and the eigeneyes where in it."""

from gazectl.vision.face import Array
from gazectl.vision.locate import band, registration
from gazectl.vision.locate.database import EyeDatabase
from gazectl.vision.locate.registration import Registration
from gazectl.vision.locate.sighting import Keyframe, Place
from gazectl.vision.locate.skin import Box
from gazectl.vision.maths.geometry import scale_of

FACE_WIDTH_SPANS = 2.2
SURE_MATCH = 0.65
"""Nothing else vouches for what is found this way."""


def recovered(frame: Array, database: EyeDatabase, last: Place, thorough: bool) -> tuple[Keyframe, Registration] | None:
    """`thorough` also tries other sizes, and the whole frame, where skin is no guide."""
    if not (database.skin and database.eigeneyes):
        return None
    side, (x, y) = 2 * FACE_WIDTH_SPANS * last.span_px, last.centre
    window = database.skin.window(frame, (x - side / 2, y - side / 2, side, side))
    attempts: list[tuple[Box, float]] = []
    if window and (thorough or min(window[2:]) < side):
        attempts.append((window, last.span_px))
    if thorough:
        whole = (0, 0, frame.shape[1], frame.shape[0])
        if window:
            attempts.append((window, max(min(window[2:]) / FACE_WIDTH_SPANS, last.span_px / 2)))
        attempts += [(whole, last.span_px * factor) for factor in (1, 0.8, 1.25)]
    for box, span_px in attempts:
        guess, _ = database.eigeneyes.find(frame, box, span_px, last.roll)
        keyframe, rough = database.closest(frame, guess)
        found = registration.register(keyframe.band, frame, rough.warp, rough.turn_deg)
        if found.match > SURE_MATCH and (thorough or last.has_size(band.SPAN * scale_of(found.warp))):
            return keyframe, found
    return None
