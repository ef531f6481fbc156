"""The networks' best opinion of a face and of one eye."""

import numpy as np

from gazectl.vision.face import Array, Side
from gazectl.vision.maths.geometry import middle, similarity
from gazectl.vision.networks import eye, mesh

MARGINS = (2.3, 2.5, 2.7)
"""Three views err differently, so their mean is better than any one."""
FACE_VIEWS = ((1.0, 0.0), (0.96, 0.04), (1.04, -0.04))
"""Likewise for the mesh: each view's scale and roll."""


def label_face(frame: Array, rough: mesh.Mesh) -> mesh.Mesh:
    centre = middle(mesh.SIZE)
    fits = [mesh.fit(frame, rough.view @ similarity(centre, centre, scale, roll)) for scale, roll in FACE_VIEWS]
    return mesh.Mesh(np.mean([fit.points for fit in fits], 0), rough.presence)


def label_eye(frame: Array, corners: Array, side: Side) -> tuple[Array, Array, float]:
    """The contour, iris centre and iris radius."""
    contours, irises, radii = zip(*(eye.fit(frame, corners, side, margin) for margin in MARGINS), strict=True)
    # The network draws the iris a little towards one corner, and in a flipped view towards the other.
    iris = (np.mean(irises, 0) + eye.fit(frame, corners, side, flipped=True)[1]) / 2
    return np.mean(contours, 0), iris, float(np.mean(radii))
