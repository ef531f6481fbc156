"""Looking for the user with the networks, and for nobody else."""

import numpy as np

from gazectl.vision.face import Array
from gazectl.vision.locate import search
from gazectl.vision.locate.claim import KNOWN, Claim
from gazectl.vision.locate.database import EyeDatabase
from gazectl.vision.locate.sighting import SAME_SIZE, Place, Sighting
from gazectl.vision.locate.stillness import ROUGHLY
from gazectl.vision.maths.geometry import apply, length_of, middle
from gazectl.vision.networks import detector, mesh
from gazectl.vision.networks.mesh import Mesh

NEAR_SPANS, LIKE_SIZE = 1.2, 2.0
ANYONE_AFTER_S = 15.0
"""The user may come back elsewhere and in another light. By then control is paused, so a stranger can do nothing."""
SURVEY_EVERY_S, STAYS_SPANS = 0.8, 0.8
"""A face that is only nearer must stay in one place for as long, which a passer-by does not."""
SURELY_KNOWN = 0.88
"""No rival is looked for while the face is this like the profile's."""
HIDING_SIZE = 1.5
"""It takes a face this much larger to replace one that it hides, since visitors lean in."""


def _is_at(face: Mesh, place: Place, within_spans: float = NEAR_SPANS) -> bool:
    return length_of(face.centre - place.centre) < within_spans * place.span_px and place.has_size(face.span_px)


class Lookout:
    def __init__(self, database: EyeDatabase) -> None:
        self._database = database
        self._attempts = 0
        self._surveyed_t, self._every_s = 0.0, SURVEY_EVERY_S
        self._claim = Claim(KNOWN, True, 0.0)
        """Of the face being followed. At first, of a user whom an earlier tracker saw."""
        self._rival: tuple[Place, float] | None = None
        """Where a nearer face is, and since when."""
        self.is_newcomer = False
        """The last face that was found is not the one that was lost."""
        self.stranger = False
        """The face was taken for want of a better one, so nothing should be learned from it."""

    def find(self, frame: Array, t: float, last: Place | None, lost_s: float) -> Mesh | None:
        """The first attempt searches everywhere; later ones take one view each, to stay cheap while nobody is there."""
        self._attempts += 1
        if self._attempts == 1 and not last:
            faces = search.all_faces(frame)
        else:
            faces = search.faces_by_turns(frame, last.roll if last else 0.0, self._attempts)
        claims = self._claims(frame, faces)
        recognises = self._database.recognises
        known = [face for face, claim in claims.items() if last and (claim.is_known or recognises(frame, face.corners))]
        if last:
            same = [face for face in known if last.has_size(face.span_px, LIKE_SIZE)]
            if same := same or [face for face in claims if _is_at(face, last)]:
                self._attempts, self._claim, self.is_newcomer = 0, claims[same[0]].after(self._claim), False
                return same[0]
            if lost_s <= ANYONE_AFTER_S:
                return self._winner(t, claims, HIDING_SIZE)
        if face := next(iter(claims), None):
            self._take(t, claims[face])
            self.stranger = bool(last) and face not in known
        return face

    @property
    def is_known(self) -> bool:
        """The profile knew the last face that was found, in that very frame."""
        return self._claim.likeness > KNOWN

    def is_due(self, t: float, is_in_control: bool) -> bool:
        """Whether to look round for a likelier user than the face that is being followed."""
        return abs(t - self._surveyed_t) > self._every_s * (1 if is_in_control else ROUGHLY)

    def likelier(self, frame: Array, t: float, followed: Sighting) -> Mesh | None:
        place, likeness = followed.place, self._database.likeness(frame, followed.corners)
        self._claim = Claim.of(likeness, followed.turn_deg[0], place.span_px).after(self._claim)
        self._surveyed_t, self._every_s = t, SURVEY_EVERY_S
        if likeness > SURELY_KNOWN:
            self._every_s *= 2
            return None
        views, centre = detector.detect(frame, search.whole_views(frame, place.roll)[0]), np.array(middle(mesh.SIZE))
        elsewhere = [view for view in views if length_of(apply(view, centre) - place.centre) > 1.5 * place.span_px]
        others = [face for view in elsewhere if (face := search.settled(frame, view))]
        upright = [face for face in others if search.tilt(face, place.roll) < 1]
        return self._winner(t, self._claims(frame, upright), SAME_SIZE)

    def _claims(self, frame: Array, faces: list[Mesh]) -> dict[Mesh, Claim]:
        """The best first."""
        likeness = self._database.likeness
        claims = [(face, Claim.of(likeness(frame, face.corners), face.head.yaw_deg, face.span_px)) for face in faces]
        return dict(sorted(claims, key=lambda pair: pair[1].rank, reverse=True))

    def _winner(self, t: float, claims: dict[Mesh, Claim], larger: float) -> Mesh | None:
        """The face that takes over now, if any does."""
        if not (face := next((face for face, claim in claims.items() if claim.beats(self._claim, larger)), None)):
            return None
        has_stayed = self._rival and _is_at(face, self._rival[0], STAYS_SPANS)
        if not (self._rival and has_stayed and abs(t - self._rival[1]) < 2 * SURVEY_EVERY_S):
            self._rival = Place.of(face.corners), t
        if not claims[face].is_known and abs(t - self._rival[1]) < SURVEY_EVERY_S:
            return None
        self._take(t, claims[face])
        return face

    def _take(self, t: float, claim: Claim) -> None:
        self._attempts, self._surveyed_t, self._every_s = 0, t, SURVEY_EVERY_S
        self._claim, self._rival, self.is_newcomer, self.stranger = claim, None, True, False
