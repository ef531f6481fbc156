"""Labelling one frame anew with the networks, at one network for each later frame."""

import math

import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.eye import patch
from gazectl.vision.eye.shape.outline import distance_between
from gazectl.vision.face import SIDES, Array
from gazectl.vision.locate import crop, search
from gazectl.vision.locate.registration import Registration
from gazectl.vision.locate.sighting import Sighting
from gazectl.vision.maths.geometry import apply, inverse
from gazectl.vision.networks import eye
from gazectl.vision.networks.mesh import Mesh

NETWORK_RUNS = 3
FULL_TRUST_TURN_DEG = 12.0
POSE_NOISE_DEG = 0.6
AGREEMENT_SPANS = 0.025


def pose_correction_deg(mesh: Mesh, tracked_deg: Pair) -> Pair:
    """To the tracked yaw and pitch. It mostly ignores the mesh's jitter, or a head pointer would twitch."""
    head = mesh.head
    error_deg = np.subtract((head.yaw_deg, head.pitch_deg), tracked_deg)
    yaw, pitch = 0.15 * error_deg + 0.75 * (error_deg - np.clip(error_deg, -POSE_NOISE_DEG, POSE_NOISE_DEG))
    return float(yaw), float(pitch)


class Anchor:
    def __init__(
        self,
        frame: Array,
        mesh: Mesh,
        registered: Registration,
        sighting: Sighting,
        open_eyes: dict[int, Array],
        is_ahead: bool,
    ) -> None:
        """`open_eyes` holds the tracked contours. The eye network invents a covered eye and misplaces a shut one."""
        self.mesh, self.registered, self._sighting, self._tracked = mesh, registered, sighting, open_eyes
        self.is_ahead = is_ahead
        self.picture, self.warp = crop.cropped(frame, sighting.corners)
        self._labels: dict[int, Array] = {}

    def step(self) -> bool:
        """Labels one more eye, and tells whether that was all."""
        for index in sorted(self._tracked.keys() - self._labels.keys())[:1]:
            rough = apply(inverse(self.warp), self.mesh.corners[index])
            self._labels[index] = apply(self.warp, eye.fit(self.picture, rough, SIDES[index])[0])
        return len(self._labels) == len(self._tracked)

    def corners(self, least_trust: float) -> Array:
        """The tracked corners, moved towards the networks', which do not drift but jitter."""
        change = math.hypot(*self.registered.turn_deg) / FULL_TRUST_TURN_DEG + 2 * (1 - self._sighting.match)
        trust, corners = min(least_trust + change, 1), self._sighting.corners.copy()
        for index in (0, 1):
            if index in self._labels:
                corners[index] += trust * (patch.corners_of(self._labels[index]) - corners[index])
            else:
                corners[index] += trust / 3 * (self.mesh.corners[index] - corners[index])
        return corners

    @property
    def turn_deg(self) -> Pair:
        (yaw, pitch), correction = self._sighting.turn_deg, pose_correction_deg(self.mesh, self._sighting.turn_deg)
        return yaw + correction[0], pitch + correction[1]

    @property
    def is_confident(self) -> bool:
        """Both the networks and the user's own models see the same open eyes."""
        errors_px = [distance_between(self._tracked[index], label) for index, label in self._labels.items()]
        sure = self.mesh.presence > search.SURE_PRESENCE / 2 and min(self._sighting.eye_matches) > 0.5
        return sure and max(errors_px, default=math.inf) < AGREEMENT_SPANS * self._sighting.place.span_px
