"""Where the user's face is in each frame: followed if possible, recovered or searched for if not."""

import math

from gazectl.vision.face import Array, Face
from gazectl.vision.locate import band, crop
from gazectl.vision.locate.database import EyeDatabase
from gazectl.vision.locate.follower import LOST_MATCH, OPEN_ABOVE, POOR_MATCH, Follower
from gazectl.vision.locate.labelling import labelled
from gazectl.vision.locate.lookout import Lookout
from gazectl.vision.locate.movement import MovementCheck, is_plainly_there
from gazectl.vision.locate.recovery import recovered
from gazectl.vision.locate.sighting import Keyframe, Place, Sighting
from gazectl.vision.maths.geometry import apply, inverse
from gazectl.vision.networks.mesh import Mesh

RETRY_S = 0.5
"""Between searches of the whole frame without the networks, which are slow."""
BLIND_S = 1.0
"""After this long without an eye to be seen, the face is looked for afresh."""
KEEP_LOST_S = 10.0


class Locator:
    def __init__(self, database: EyeDatabase, usual_place: Place | None = None, for_gaze: bool = False) -> None:
        """Given the user's usual place, it does without the networks. The gaze needs them more often."""
        self._for_gaze, self._needs_gaze = for_gaze, True
        self._database, self._usual_place = database, usual_place
        self._lookout = Lookout(database)
        self._follower: Follower | None = None
        self._lost: Follower | None = None
        """The last good one, which is tried first: a hand over the eyes leaves the face where it was."""
        self.place: Place | None = None
        self._seen_t = self._eyes_t = 0.0
        self._retried_t = -math.inf
        self.labels: Face | None = None
        """The networks' view of the last frame, if that is where they found the face."""

    def expect(self, place: Place, t: float) -> None:
        self.place, self._seen_t, self._eyes_t = place, t, t

    def locate(self, frame: Array, t: float, needs_gaze: bool = True) -> Sighting | None:
        self.labels, self._needs_gaze = None, needs_gaze
        if self._follower and self._follower.movement:
            self._follower.movement.is_on = needs_gaze
        if (self._follower and self._follower.is_confirmed) or (abs(t - self._seen_t) > KEEP_LOST_S):
            self._lost = None
        sighting = self._sighting(frame, t)
        if sighting and not self._lost and (sighting.match > POOR_MATCH or not self.place):
            self.place, self._seen_t = sighting.place, t
        return sighting

    def keep_up(self, frame: Array, t: float, sighting: Sighting, face: Face) -> None:
        """Uses what was read from the frame, and at most one network, to stay on the user."""
        if face.left or face.right or self.labels:
            self._eyes_t = t
        if self.labels or not self._follower:
            return
        if not self._usual_place and self._lookout.is_due(t, self._needs_gaze):
            if mesh := self._lookout.likelier(frame, t, sighting):
                self._lost, self.place = None, self._acquire(frame, t, mesh).place
        elif abs(t - self._eyes_t) > BLIND_S or not self._follower.keep_up(
            frame, sighting, face, not self._lookout.stranger
        ):
            self._follower = None

    def _sighting(self, frame: Array, t: float) -> Sighting | None:
        if self._lost and (sighting := self._lost.follow(frame, t, POOR_MATCH if self._follower else LOST_MATCH)):
            self._follower, self._lost, self._eyes_t = self._lost, None, t
            return sighting
        if self._follower:
            if sighting := self._follower.follow(frame, t):
                return sighting
            self._lost, self._follower = self._lost or self._follower, None
            sighting = self._recover(frame, t, self.place, thorough=False)
            return sighting or (
                self._find(frame, t, is_hasty=True) if self._for_gaze and not self._usual_place else None
            )
        if not self._usual_place:
            return self._find(frame, t)
        if 0 <= t - self._retried_t < RETRY_S:
            return None
        self._retried_t = t
        return self._recover(frame, t, self.place or self._usual_place, thorough=True)

    def _find(self, frame: Array, t: float, is_hasty: bool = False) -> Sighting | None:
        """With the networks. In the frame of a loss they would invent eyes under a hand, so it takes a plain face."""
        if not (mesh := self._lookout.find(frame, t, self.place, min(abs(t - self._seen_t), abs(t - self._eyes_t)))):
            return None
        if self._lookout.is_newcomer:
            self._lost = None
        elif is_hasty and not (self._lookout.is_known or is_plainly_there(frame, mesh, mesh.view)):
            return None
        return self._acquire(frame, t, mesh)

    def _acquire(self, frame: Array, t: float, mesh: Mesh) -> Sighting:
        self.labels, corners = labelled(frame, mesh)
        turn_deg, warp = (self.labels.head.yaw_deg, self.labels.head.pitch_deg), band.placed(corners)
        keyframe = Keyframe.of(frame, corners, turn_deg)
        movement = MovementCheck(Place.of(corners)) if self._for_gaze else None
        self._follower = Follower(keyframe, warp, t, self._database, inverse(warp) @ mesh.view, movement)
        if not self._database.views and any(eye.openness > OPEN_ABOVE for eye in self.labels.eyes):
            picture, from_crop = crop.cropped(frame, corners)
            self._database.offer(picture, apply(inverse(from_crop), corners), turn_deg)
        return Sighting(corners, corners, Place.of(corners), turn_deg, turn_deg, keyframe.band)

    def _recover(self, frame: Array, t: float, near: Place | None, thorough: bool) -> Sighting | None:
        if not (found := near and recovered(frame, self._database, near, thorough)):
            return None
        keyframe, registered = found
        mesh_view, movement = (self._lost.mesh_view, self._lost.movement) if self._lost else (None, None)
        follower = Follower(keyframe, registered.warp, t, self._database, mesh_view, movement)
        if follower.mesh_view is None and not self._usual_place:
            return None
        if sighting := follower.follow(frame, t):
            self._follower, self._eyes_t = follower, t
        return sighting
