"""The eye database: known views of the user, which grows while tracking but stays bounded."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from gazectl.common.geometry import Pair
from gazectl.vision.face import Array
from gazectl.vision.locate import band, crop, registration
from gazectl.vision.locate.eigeneyes import Eigeneyes, KnownView
from gazectl.vision.locate.registration import Registration
from gazectl.vision.locate.sighting import Keyframe
from gazectl.vision.locate.skin import Skin, tint_of
from gazectl.vision.maths.compiled import dot

MOST_LEARNED = 16
"""Beside the profile's own views, which are never replaced: the worst stretch of tracking leaves those whole."""
NOVEL_DISTANCE, NOVEL_TURN_DEG = 0.12, 6.0
SAME_PERSON_MATCH, SAME_PERSON_TINT = 0.7, 0.025
TINT_WEIGHT = 3.0
"""Low enough for a good match to outweigh another lamp."""


class EyeDatabase:
    """Without a profile it starts empty, and holds only what it learns."""

    def __init__(self, views: Sequence[KnownView] = (), skin: Skin | None = None) -> None:
        self._calibrated, self.skin = list(views), skin
        self._learned: deque[KnownView] = deque(maxlen=MOST_LEARNED)
        self.eigeneyes = Eigeneyes.of(views) if views else None

    @property
    def views(self) -> list[KnownView]:
        return [*self._calibrated, *self._learned]

    def offer(self, picture: Array, corners: Array, turn_deg: Pair) -> None:
        """Takes a crop whose labels are trusted, if it shows a new light or pose."""
        view = KnownView.of(picture, corners, turn_deg)
        if self.eigeneyes:
            distance = max(self.eigeneyes.distance(eye, view.vectors[eye]) for eye in (0, 1))
            turned_deg = min(np.hypot(*np.subtract(turn_deg, each.keyframe.turn_deg)) for each in self.views)
            if distance < NOVEL_DISTANCE and turned_deg < NOVEL_TURN_DEG:
                return
        self._learned.append(view)
        self.eigeneyes = Eigeneyes.of(self.views)
        if not self._calibrated:
            self.skin = Skin.of([picture])

    def closest(self, frame: Array, guess: Array, views: Sequence[KnownView] = ()) -> tuple[Keyframe, Registration]:
        """The known view that is most like the face at about this warp, registered to it."""
        seen = band.band_of(frame, guess).ravel()
        keyframes = [view.keyframe for view in views or self.views]
        keyframes.sort(key=lambda each: -dot(each.band.ravel(), seen) / each.length)
        tried = [(each, registration.register(each.band, frame, guess)) for each in keyframes[:2]]
        return max(tried, key=lambda pair: pair[1].match)

    def recognises(self, frame: Array, corners: Array) -> bool:
        """Whether this face looks like the user's. Learned views do not vouch for it where there is a profile."""
        if not self.skin:
            return False
        match, tint = self._compared(frame, corners, self.skin)
        return match > SAME_PERSON_MATCH and tint < SAME_PERSON_TINT

    def likeness(self, frame: Array, corners: Array) -> float:
        """To the profile's face, up to 1; 0 without a profile."""
        if not (self._calibrated and self.skin):
            return 0.0
        match, tint = self._compared(frame, corners, self.skin)
        return match - TINT_WEIGHT * tint

    def _compared(self, frame: Array, corners: Array, skin: Skin) -> Pair:
        """The match with the closest view, and how far the skin's tint is off."""
        tint = tint_of(crop.cheeks(crop.cropped(frame, corners)[0]))
        match = self.closest(frame, band.placed(corners), self._calibrated)[1].match
        return match, float(np.linalg.norm(tint - skin.tint))
