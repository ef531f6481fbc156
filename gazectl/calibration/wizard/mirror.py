"""The user's picture as a mirror would show it, and what would improve it."""

import math

import cv2
import numpy as np

from gazectl.common.i18n import _
from gazectl.vision.face import Array, Eye, Face
from gazectl.vision.maths import geometry

MIRROR_HEIGHT_PX = 480
OUTLINE_BGR = (140, 230, 110)
# Light is judged by the whites of the eyes, which are alike in everyone, and not by the skin.
DIM_WHITES = 60
SHADED_WHITES = 130
BLOWN_OUT = 245
BACKLIT_SHARE = 0.15
GLARE_SHARE = 0.05
FAR_SPAN_PX = 45
"""The iris then crosses the whole screen in about 6 px."""
NEAR_SPAN_SHARE = 0.42


def mirror(image: Array, face: Face | None) -> Array:
    """Upright whichever way the camera lies, with the eyes outlined as they were found."""
    scale = MIRROR_HEIGHT_PX / min(image.shape[:2])
    picture = cv2.resize(image, None, fx=scale, fy=scale)
    if face:
        outlines = [(eye.contour * scale * 16).astype(np.int32) for eye in face.eyes]
        cv2.polylines(picture, outlines, True, OUTLINE_BGR, 1, cv2.LINE_AA, shift=4)
    quarter_turns = round(face.head.roll_deg / 90) if face else 0
    return cv2.flip(np.rot90(picture, quarter_turns), 1)


def advice(image: Array, face: Face | None, too_dark: bool) -> str | None:
    """The one change that would help most, if any."""
    dark = _("It is too dark. Turn on a lamp that lights the face.")
    if too_dark:
        return dark
    if not face or not face.eyes:
        return _("Aim the camera at the face, about an arm’s length away.")
    height, width = image.shape[:2]
    x, y = face.centre_px
    if face.span_px < FAR_SPAN_PX:
        return _("The camera is too far away. Bring it closer.")
    if face.span_px > NEAR_SPAN_SHARE * min(width, height):
        return _("The camera is too close. Move it back a little.")
    if min(x, y, width - x, height - y) < face.span_px:
        return _("The face is at the edge of the picture. Aim the camera at it.")
    patches = [_around(image, eye, face) for eye in face.eyes]
    whites = max(np.percentile(patch, 98) for patch in patches)
    if whites < SHADED_WHITES and np.mean(image[::8, ::8, 1] > BLOWN_OUT) > BACKLIT_SHARE:
        return _("There is bright light behind you. Draw the curtain, or turn away from it.")
    if whites < DIM_WHITES:
        return dark
    if max(np.mean(patch > BLOWN_OUT) for patch in patches) > GLARE_SHARE:
        return _("There is glare over the eyes. Tilt the glasses, or move the lamp to one side.")
    return None


def _around(image: Array, eye: Eye, face: Face) -> Array:
    size = (32, 16)
    scale, roll = 0.5 * face.span_px / size[0], math.radians(face.head.roll_deg)
    warp = geometry.similarity(geometry.middle(size), eye.contour.mean(0), scale, roll)
    return geometry.grey(geometry.cut(image, warp, size))
