"""The best labels for one frame, from the networks and the general models together."""

import math
from dataclasses import replace

import numpy as np

from gazectl.vision.eye import patch
from gazectl.vision.eye.baseline import openness_of
from gazectl.vision.eye.general import general, general_shape
from gazectl.vision.eye.measurement import read_eye
from gazectl.vision.eye.shape import DEFAULT
from gazectl.vision.face import SIDES, Array, Eye, Face, Side
from gazectl.vision.locate.sighting import Place
from gazectl.vision.maths.geometry import apply, length_of
from gazectl.vision.networks.labels import label_eye, label_face
from gazectl.vision.networks.mesh import Mesh

_SLIPS_PX = ((0, 0), (1, 1), (-1, -1), (1, -1), (-1, 1))


def labelled(frame: Array, mesh: Mesh) -> tuple[Face, Array]:
    """The face and its eye corners. The networks and the general models err differently, so a label is their mean."""
    eyes: list[Eye | None] = []
    mesh = label_face(frame, mesh)
    corners = mesh.corners.copy()
    for index, side in enumerate(SIDES):
        contour, iris, radius_px = label_eye(frame, corners[index], side)
        if own := _general_view(frame, patch.corners_of(contour), side):
            own = replace(
                own, contour=(own.contour + contour) / 2, iris=(own.iris + iris) / 2, iris_radius_px=radius_px
            )
            corners[index] = patch.corners_of(contour)
        eyes.append(own)
    place = Place.of(corners)
    head = replace(mesh.head, roll_deg=math.degrees(place.roll))
    return Face(eyes[0], eyes[1], head=head, centre_px=place.centre, span_px=place.span_px), corners


def _general_view(frame: Array, corners: Array, side: Side) -> Eye | None:
    """The general models' mean over a few slipped patches, which is steadier than any one."""
    patch_px = length_of(corners[1] - corners[0]) / patch.EYE_WIDTH
    slipped = (corners + patch_px * np.array(slip) for slip in _SLIPS_PX)
    centred, *others = (read_eye(frame, each, side, general_shape(DEFAULT), general().iris) for each in slipped)
    if not centred:
        return None
    measurements = [centred, *filter(None, others)]
    contour = np.mean([apply(each.warp, each.contour) for each in measurements], 0)
    iris = np.mean([apply(each.warp, np.array(each.safe_iris)) for each in measurements], 0)
    return Eye(contour, iris, openness_of(centred.aperture))
