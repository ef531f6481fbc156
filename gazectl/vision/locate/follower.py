"""Following the user's face from frame to frame by registration, with the networks only now and then."""

import math
from dataclasses import replace

import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array, Face
from gazectl.vision.locate import band, registration, search
from gazectl.vision.locate.anchor import FULL_TRUST_TURN_DEG, NETWORK_RUNS, Anchor, pose_correction_deg
from gazectl.vision.locate.database import EyeDatabase
from gazectl.vision.locate.movement import MovementCheck, is_plainly_there
from gazectl.vision.locate.registration import Registration
from gazectl.vision.locate.sighting import SAME_SIZE, Keyframe, Place, Sighting
from gazectl.vision.locate.stillness import ROUGHLY
from gazectl.vision.maths.geometry import apply, inverse, scale_of
from gazectl.vision.networks.mesh import Mesh

POOR_MATCH, LOST_MATCH = 0.85, 0.6
"""As shares of the match that a still face reaches with this camera's noise."""
LARGEST_SCALE_STEP = 0.1
"""A larger change of size between two frames is another face."""
FACING_DEG = 20.0
"""A lesser turn hardly narrows the eyes' span."""
STALE_TURN_DEG, ANCHOR_EVERY_S, FIRST_ANCHOR_S = 4.0, 2.0, 0.4
SETTLED_ANCHORS, SETTLED_ANCHOR_EVERY_S = 5, 6.0
RUNS_PER_S, MOST_CREDIT = 2.2, 18
"""Network runs that are earned, and the most that can be saved up for a burst of movement."""
DOUBTED = 0.15
AFTER_MOVING_S, MOVED_DOUBT = 0.25, 0.6
"""Once the mesh has stopped following a movement, one frame is labelled, and mostly believed."""
LEAST_TRUST, POSE_EASING_S, MESH_OFF_SPANS = 0.15, 0.5, 0.12
OPEN_ABOVE, WIDE_ABOVE = 0.6, 1.35
AHEAD = 0.8
"""Beyond this look, and outside that openness, the eye network moves the corners with the lids."""


class Follower:
    """Made anew each time that the face is found."""

    def __init__(
        self,
        keyframe: Keyframe,
        warp: Array,
        t: float,
        database: EyeDatabase,
        mesh_view: Array | None,
        movement: MovementCheck | None,
    ) -> None:
        """`mesh_view` is the mesh's view in the band's pixels; without one it follows without the networks.

        `movement` keeps the pose exact enough for the gaze, and costs a network in many frames while the head moves.
        """
        self.movement = movement
        self._database, self._keyframe, self._warp = database, keyframe, warp
        self.mesh_view = mesh_view
        self._turn_deg: Pair = (0.0, 0.0)
        self._sure = self._warp, self._turn_deg
        self._easing_deg: Pair = (0.0, 0.0)
        """What is left of the last correction to the pose, which is let in slowly."""
        self._t = self._anchored_t = t
        self._usual_match: float | None = None
        self._credit = float(NETWORK_RUNS)
        self._anchor: Anchor | None = None
        self._meshed_t = -math.inf
        self._anchors = self._aheads = 0
        self._doubt = 0.0
        """How far the corners may have drifted while keyframes were renewed without the networks, 0 to 1."""
        self._registered: Registration | None = None
        self.is_confirmed = mesh_view is None
        """The networks have since agreed with it. A face found half hidden is often misplaced."""

    def follow(self, frame: Array, t: float, least_match: float = LOST_MATCH) -> Sighting | None:
        """None when the face is not where it was."""
        usual = self._usual_match or 0.9
        found = registration.register(self._keyframe.band, frame, self._warp, self._turn_deg)
        if found.match < POOR_MATCH * usual:
            further = registration.search(self._keyframe.band, frame, self._warp)
            found = further if further.match > found.match + 0.05 else found
        mesh, has_leapt = self._mesh_if_moved(frame, t, found, usual)
        if mesh and has_leapt:
            turn_deg = _minus((mesh.head.yaw_deg, mesh.head.pitch_deg), self._keyframe.turn_deg)
            found = Registration(band.placed(mesh.corners), turn_deg, usual, (usual, usual), found.band)
        grown = math.log(scale_of(found.warp) / scale_of(self._warp))
        is_lost = found.match < least_match * usual or abs(grown) > LARGEST_SCALE_STEP
        if self._is_a_nearer_face(grown) if mesh else is_lost:
            # The last frames before a loss are often dragged off by whatever hid the face.
            self._warp, self._turn_deg = self._sure
            return None
        if found.match > POOR_MATCH * usual:
            self._sure = found.warp, found.turn_deg
        self._usual_match = max(found.match, usual - 0.002 if self._usual_match else 0.6, 0.6)
        self._credit = min(self._credit + RUNS_PER_S * abs(t - self._t), MOST_CREDIT)
        left = math.exp(-abs(t - self._t) / POSE_EASING_S)
        self._easing_deg = left * self._easing_deg[0], left * self._easing_deg[1]
        self._warp, self._turn_deg, self._registered, self._t = found.warp, found.turn_deg, found, t
        eye_matches = found.eye_matches[0] / self._usual_match, found.eye_matches[1] / self._usual_match
        match = found.match / self._usual_match
        if mesh:
            found = self._registered = self._take_mesh(frame, found, mesh, has_leapt)
            self.is_confirmed |= mesh.presence > search.SURE_PRESENCE and not has_leapt
        corners, turn_deg = apply(found.warp, self._keyframe.corners), self._tracked_deg(found.turn_deg)
        gaze_corners = self.movement.gaze_corners(corners) if self.movement else corners
        eased_deg = _plus(turn_deg, self._easing_deg)
        return Sighting(
            corners, gaze_corners, Place.of(corners), turn_deg, eased_deg, found.band, match, eye_matches, has_leapt
        )

    def _is_a_nearer_face(self, grown: float) -> bool:
        """The mesh takes a passer's eye for one of the user's. The user's own eyes part as a turn comes undone."""
        return grown > math.log(SAME_SIZE) and math.hypot(*self._tracked_deg(self._turn_deg)) < FACING_DEG

    def _mesh_if_moved(self, frame: Array, t: float, found: Registration, usual: float) -> tuple[Mesh | None, bool]:
        """The mesh, if it is to be believed; and whether the face has gone too far for the registration."""
        if not self.movement or self.mesh_view is None:
            return None, False
        self.movement.pass_time(abs(t - self._t))
        tracked = apply(found.warp, self._keyframe.corners)
        if not self.movement.is_moving(Place.of(tracked), found.turn_deg) and found.match > POOR_MATCH * usual:
            return None, False
        view = (found.warp if found.match > LOST_MATCH * usual else self._warp) @ self.mesh_view
        if not (mesh := self.movement.fit(frame, view)):
            return None, False
        if min(found.match, *found.eye_matches) > LOST_MATCH * usual and _agree(mesh.corners, tracked):
            return mesh, False
        return (mesh, True) if is_plainly_there(frame, mesh, view) else (None, False)

    def _take_mesh(self, frame: Array, found: Registration, mesh: Mesh, has_leapt: bool) -> Registration:
        """This frame becomes the keyframe."""
        assert self.movement
        corners = self.movement.corrected(frame, apply(found.warp, self._keyframe.corners), mesh, has_leapt)
        tracked_deg, warp = self._tracked_deg(found.turn_deg), band.placed(corners)
        correction_deg = pose_correction_deg(mesh, tracked_deg)
        self._easing_deg = _minus(self._easing_deg, correction_deg)
        self._rekey(Keyframe.of(frame, corners, _plus(tracked_deg, correction_deg)), warp, (0.0, 0.0))
        self.mesh_view, self._meshed_t = inverse(warp) @ mesh.view, self._t
        self._anchor, self._doubt = None, MOVED_DOUBT
        return replace(found, warp=warp, turn_deg=(0.0, 0.0), band=self._keyframe.band)

    def spend(self, runs: int) -> bool:
        """Whether so many network runs can be afforded now; if so they are counted."""
        affordable = self._anchor is None and self._credit >= runs
        self._credit -= runs * affordable
        return affordable

    def keep_up(self, frame: Array, sighting: Sighting, face: Face, may_learn: bool) -> bool:
        """Renews the keyframe when it is due. False if the networks see no face here."""
        assert self._registered
        if abs(self._t - self._meshed_t) < AFTER_MOVING_S:
            return True
        eyes = enumerate((face.left, face.right))
        open_eyes = {index: eye.contour for index, eye in eyes if eye and OPEN_ABOVE < eye.openness < WIDE_ABOVE}
        turned = math.hypot(*self._turn_deg) > STALE_TURN_DEG
        # A blink, or a hand over both eyes, is waited out.
        stale = bool(face.eyes) and (turned or sighting.match < POOR_MATCH)
        due = stale or self._is_renewal_due(bool(open_eyes))
        if self._anchor:
            if self._anchor.step():
                self._commit(self._anchor, may_learn)
        elif self.mesh_view is None:
            if due:
                self._take_known_view(frame, self._registered.match)
        elif due and self.spend(NETWORK_RUNS):
            self._anchored_t, mesh = self._t, search.refit(frame, self._warp @ self.mesh_view)
            if not (mesh and _agree(mesh.corners, sighting.corners)):
                # Open eyes that still match their keyframe are there, whatever the mesh makes of them.
                return self.is_confirmed and len(open_eyes) == 2 and sighting.match > POOR_MATCH
            # Shut lids mislead the mesh about the pitch, and the gaze would be off until long after they open.
            if open_eyes or stale or not self._anchors:
                is_ahead = max(map(abs, face.look or (0, 0))) < AHEAD
                self._anchor = Anchor(frame, mesh, self._registered, sighting, open_eyes, is_ahead)
        elif turned and open_eyes and min(sighting.eye_matches) > LOST_MATCH:
            self._doubt = min(self._doubt + math.hypot(*self._turn_deg) / FULL_TRUST_TURN_DEG, 1.0)
            keyframe = Keyframe.of(frame, sighting.corners, self._tracked_deg(self._turn_deg))
            self._rekey(keyframe, band.placed(sighting.corners), (0.0, 0.0))
        return True

    def _is_renewal_due(self, eyes_open: bool) -> bool:
        if eyes_open and self._doubt > DOUBTED:
            return True
        settled = self._anchors >= SETTLED_ANCHORS
        if settled and self._credit < 2 * NETWORK_RUNS:
            return False  # A routine renewal leaves enough credit for an urgent one.
        every_s = 3 * ANCHOR_EVERY_S if not eyes_open else SETTLED_ANCHOR_EVERY_S if settled else ANCHOR_EVERY_S
        every_s *= ROUGHLY if self.movement and not self.movement.is_on else 1
        return abs(self._t - self._anchored_t) > (every_s if self._anchors else FIRST_ANCHOR_S)

    def _commit(self, anchor: Anchor, may_learn: bool) -> None:
        self._anchor, self._anchors, then = None, self._anchors + 1, anchor.registered
        self._aheads += anchor.is_ahead
        least_trust = max(LEAST_TRUST, 1 / (self._aheads + 1)) if anchor.is_ahead else LEAST_TRUST / 5
        corners = anchor.corners(least_trust + self._doubt)
        self._doubt *= 1 - min(least_trust + self._doubt, 1)
        in_crop, turn_deg = apply(inverse(anchor.warp), corners), anchor.turn_deg
        self._easing_deg = _minus(self._easing_deg, _minus(turn_deg, self._tracked_deg(then.turn_deg)))
        # The new keyframe is from two frames ago, so the movement since then is carried over.
        since, placed = _minus(self._turn_deg, then.turn_deg), band.placed(corners)
        self._rekey(Keyframe.of(anchor.picture, in_crop, turn_deg), self._warp @ inverse(then.warp) @ placed, since)
        self.mesh_view = inverse(placed) @ anchor.mesh.view
        if anchor.is_confident:
            self.is_confirmed = True
            if may_learn:
                self._database.offer(anchor.picture, in_crop, turn_deg)

    def _take_known_view(self, frame: Array, match: float) -> None:
        self._anchored_t = self._t
        keyframe, found = self._database.closest(frame, self._warp)
        if found.match > match + 0.01:
            jump_deg = _minus(_plus(keyframe.turn_deg, found.turn_deg), self._tracked_deg(self._turn_deg))
            self._easing_deg = _minus(self._easing_deg, jump_deg)
            self._rekey(keyframe, found.warp, found.turn_deg)

    def _tracked_deg(self, turn_deg: Pair) -> Pair:
        return _plus(self._keyframe.turn_deg, turn_deg)

    def _rekey(self, keyframe: Keyframe, warp: Array, turn_deg: Pair) -> None:
        self._keyframe, self._warp, self._turn_deg, self._sure = keyframe, warp, turn_deg, (warp, turn_deg)


def _agree(corners: Array, tracked: Array) -> bool:
    return bool(np.linalg.norm(corners - tracked, axis=2).mean() <= MESH_OFF_SPANS * Place.of(tracked).span_px)


def _plus(first: Pair, second: Pair) -> Pair:
    return first[0] + second[0], first[1] + second[1]


def _minus(first: Pair, second: Pair) -> Pair:
    return first[0] - second[0], first[1] - second[1]
