"""Finding faces with the networks, wherever they are and whichever way up."""

import itertools
import math

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.maths.geometry import angle_of, length_of, middle
from gazectl.vision.networks import detector, mesh
from gazectl.vision.networks.mesh import Mesh

QUARTER_TURNS = [0.0, math.pi / 2, -math.pi / 2, math.pi]
SMALLEST_SPAN_PX = 16
SURE_PRESENCE = 14.0
"""The mesh also fits a face that is upside down, but with a presence of 10 at most."""
SAME_FACE_SPANS = 1.7
VIEW_MIDDLE = np.array([*middle(mesh.SIZE), 1])


def whole_views(frame: Array, roll: float = 0.0) -> list[Array]:
    """The whole frame at each quarter turn, starting from this roll."""
    size = np.array(frame.shape[1::-1])
    return [detector.view((size - 1) / 2, size.max(), roll + turn) for turn in QUARTER_TURNS]


def tile_views(frame: Array, roll: float = 0.0) -> list[Array]:
    """Overlapping tiles, since the detector misses eyes closer than 6% of its view."""
    size = np.array(frame.shape[1::-1])
    side = size.max() / 2
    xs, ys = (np.linspace(side / 2, extent - side / 2, max(1, math.ceil(2 * extent / side - 1))) for extent in size)
    return [detector.view(np.array(centre), side, roll) for centre in itertools.product(xs, ys)]


def refit(frame: Array, view: Array) -> Mesh | None:
    found = mesh.fit(frame, view)
    return found if found.presence > 0 and found.span_px >= SMALLEST_SPAN_PX else None


def settled(frame: Array, view: Array, most_creep_spans: float = math.inf) -> Mesh | None:
    """A second fit frames the face as the mesh likes, and drops most false ones."""
    rough = refit(frame, view)
    fine = rough and refit(frame, rough.view)
    return fine if rough and fine and length_of(fine.centre - rough.centre) < most_creep_spans * fine.span_px else None


def faces_in(frame: Array, view: Array) -> list[Mesh]:
    """Each face in a detector's view."""
    return [face for found in detector.detect(frame, view) if (face := settled(frame, found))]


def faces_by_turns(frame: Array, roll: float, attempt: int) -> list[Mesh]:
    """Those in one view: the whole frame at this roll on odd attempts, and each of the others in turn between."""
    likeliest, *others = whole_views(frame, roll)
    tiles = tile_views(frame, roll)
    view = likeliest if attempt % 2 else [*others, *tiles][attempt // 2 % (len(others) + len(tiles))]
    faces = faces_in(frame, view)
    if all(face.presence > SURE_PRESENCE for face in faces):
        return sorted(faces, key=lambda face: -face.span_px)
    return all_faces(frame, roll)


def all_faces(frame: Array, roll: float = 0.0) -> list[Mesh]:
    """Every face, the largest first. Quarter turns from this roll compete until one shows a sure face."""
    found: list[Mesh] = []
    for view in whole_views(frame, roll):
        found += faces_in(frame, view)
        if any(face.presence > SURE_PRESENCE and tilt(face, angle_of(view[:2, 0])) < 1 for face in found):
            break
    found = found or [face for view in tile_views(frame, roll) for face in faces_in(frame, view)]
    found.sort(key=lambda face: 2 * tilt(face, roll) - face.presence)
    distinct: list[Mesh] = []
    for face in found:
        apart = all(length_of(face.middle - other.middle) > SAME_FACE_SPANS * other.span_px for other in distinct)
        if apart and face.presence > min(found[0].presence / 2, SURE_PRESENCE / 2):
            distinct.append(face)
    return sorted(distinct, key=lambda face: -face.span_px)


def tilt(face: Mesh, roll: float) -> float:
    """From that roll, either way, in radians."""
    return abs(math.remainder(angle_of(face.eye_line) - roll, math.tau))
