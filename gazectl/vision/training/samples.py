"""The labelled pictures of the eyes that a profile is trained on."""

import io
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from PIL.Image import DecompressionBombError
from PIL.JpegImagePlugin import JpegImageFile

from gazectl.common.geometry import Pair
from gazectl.vision.eye.examples import LabelledEye
from gazectl.vision.face import Array, Face, Side
from gazectl.vision.frames import as_frame
from gazectl.vision.locate import crop, light, search
from gazectl.vision.locate.labelling import labelled
from gazectl.vision.locate.sighting import Keyframe, Place
from gazectl.vision.maths.geometry import apply, inverse
from gazectl.vision.networks.mesh import Mesh

_JPEG = [cv2.IMWRITE_JPEG_QUALITY, 97]
MOST_CREEP_SPANS = 0.05
"""A mesh that still moves further in its second fit was started too far from the face."""


@dataclass(frozen=True, eq=False)
class Sample:
    jpeg: bytes
    """Of the crop alone: the rest of the frame is not kept."""
    warp: Array
    """From the crop to the frame."""
    corners: Array
    """In the frame, covered eyes' too."""
    face: Face
    target: Pair | None = None
    """Where the person was looking, in screen fractions."""
    frame_px: float = 0.0
    """The frame's shorter side; 0 in a profile of format 1."""

    @cached_property
    def picture(self) -> Array:
        # The size is read first: an imported picture could claim gigabytes.
        is_crop = _declared_size(self.jpeg) == crop.SIZE
        picture = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR) if is_crop else None
        if picture is None or picture.shape[1::-1] != crop.SIZE:
            raise ValueError("an eye picture is damaged")
        return picture

    @property
    def crop_corners(self) -> Array:
        return apply(inverse(self.warp), self.corners)

    @cached_property
    def keyframe(self) -> Keyframe:
        head = self.face.head
        return Keyframe.of(self.picture, self.crop_corners, (head.yaw_deg, head.pitch_deg))

    def eye(self, side: Side) -> LabelledEye | None:
        """In the crop."""
        eye, back = getattr(self.face, side), inverse(self.warp)
        return eye and LabelledEye(self.picture, side, apply(back, eye.contour), apply(back, eye.iris))


def _declared_size(jpeg: bytes) -> tuple[int, int] | None:
    try:
        return JpegImageFile(io.BytesIO(jpeg)).size
    except (SyntaxError, OSError, DecompressionBombError):  # The first is Pillow's word for another kind of file.
        return None


class Labeller:
    """Keeps to one face while it stays in about one place; the frames need not be consecutive."""

    def __init__(self) -> None:
        self._last: Mesh | None = None

    def label(self, frame: Array, target: Pair | None = None) -> Sample | None:
        """None without a face, without an eye that can be seen, or in the dark."""
        frame = as_frame(frame)
        near_last = self._last and search.settled(frame, self._last.view, MOST_CREEP_SPANS)
        mesh = self._last = near_last or next(iter(search.all_faces(frame)), None)
        if not mesh or light.too_dark_at(frame, Place.of(mesh.corners)):
            return None
        face, corners = labelled(frame, mesh)
        if not face.eyes:
            return None
        picture, warp = crop.cropped(frame, corners)
        return Sample(
            cv2.imencode(".jpg", picture, _JPEG)[1].tobytes(), warp, corners, face, target, float(min(frame.shape[:2]))
        )
