"""Looking for the user with the networks, and for nobody else."""

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.locate import search
from gazectl.vision.locate.database import EyeDatabase
from gazectl.vision.locate.sighting import Place
from gazectl.vision.maths.geometry import apply, length_of, middle
from gazectl.vision.networks import detector, mesh
from gazectl.vision.networks.mesh import Mesh

NEAR_SPANS, LIKE_SIZE = 1.2, 1.6
ANYONE_AFTER_S = 15.0
"""The user may come back elsewhere and in another light. By then control is paused, so a stranger can do nothing."""
SURVEY_EVERY_S = 5.0
OUTRANKS = 1.4
"""A face this much larger takes over from one that has never blinked, which may be a picture on the wall."""


def _is_still_at(face: Mesh, last: Place) -> bool:
    return length_of(face.centre - last.centre) < NEAR_SPANS * last.span_px and last.has_size(face.span_px)


class Lookout:
    def __init__(self, database: EyeDatabase) -> None:
        self._database = database
        self._attempts = 0
        self._surveyed_t = 0.0
        self._recognised = False
        self.stranger = False
        """The face was taken for want of a better one, so nothing should be learned from it."""

    def find(self, frame: Array, t: float, last: Place | None, lost_s: float) -> Mesh | None:
        """The first attempt searches everywhere; later ones take one view each, to stay cheap while nobody is there."""
        self._attempts += 1
        roll = last.roll if last else 0.0
        if self._attempts == 1 and not last:
            faces = search.all_faces(frame)
        else:
            faces = search.faces_by_turns(frame, roll, self._attempts)
        known = [face for face in faces if self._database.recognises(frame, face.corners)]
        if last:
            same = [face for face in faces if _is_still_at(face, last)]
            same += [face for face in known if last.has_size(face.span_px, LIKE_SIZE)]
            faces = same or (faces if lost_s > ANYONE_AFTER_S else [])
        if not faces:
            return None
        face = next((face for face in faces if face in known), faces[0])
        if not last or face not in same:
            self._recognised, self.stranger = face in known, bool(last) and face not in known
        self._attempts, self._surveyed_t = 0, t
        return face

    def is_due(self, t: float, has_blinked: bool) -> bool:
        """Whether to look round for a likelier user than the face that is being followed."""
        doubted = self.stranger or not (self._recognised or has_blinked)
        return doubted and abs(t - self._surveyed_t) > SURVEY_EVERY_S

    def likelier(self, frame: Array, t: float, followed: Place, has_blinked: bool) -> Mesh | None:
        self._surveyed_t = t
        for view in detector.detect(frame, search.whole_views(frame, followed.roll)[0]):
            if length_of(apply(view, np.array(middle(mesh.SIZE))) - followed.centre) < 1.5 * followed.span_px:
                continue
            face = search.settled(frame, view)
            if not face or search.tilt(face, followed.roll) > 1:
                continue
            known = self._database.recognises(frame, face.corners)
            if known or (not has_blinked and face.span_px > OUTRANKS * followed.span_px):
                self._recognised, self.stranger = known, False
                return face
        return None
