"""Which camera to open when the user has named none: the one that shows a live face. It has no clock."""

import math
from collections.abc import Sequence

from gazectl.desktop.camera.device import CameraState, Device

FACES = 5
"""Frames with a face that settle it. A still picture of one is passed on only once."""
LOOK_S, LOOKS = 4.0, 5
"""How long a camera is given to show a face, and how many frames at least, since the machine may be slow."""
AWAY_S = 60.0
"""After this long without a face, a camera that is not the profile's is left for the one that is."""
BROKEN_S = 20.0
"""How long the user's camera may fail before another is tried. By then it takes the knock to go on."""
_WORKING = (CameraState.LIVE, CameraState.BLACK)
_WITHHELD = (CameraState.BUSY, CameraState.DENIED)


class CameraSearch:
    """The tracker's thread sets `favourite` and calls `note`. The camera's calls the rest."""

    def __init__(self) -> None:
        self.favourite: str | None = None
        """The name of the camera that the profile was made with."""
        self.withheld: Device | None = None
        """That camera, while another program has it, as a video call does. Any other gives the user their blinks."""
        self._cameras: Sequence[Device] = ()
        self._current: Device | None = None
        self._favourite_tried: str | None = None
        self._faces = self._faceless = 0
        self._faceless_from_t = self._looked_t = 0.0
        self._fault: CameraState | None = None
        self._broken_t = math.inf
        self._broken: set[Device] = set()

    @property
    def has_found(self) -> bool:
        return self._faces >= FACES

    @property
    def is_undecided(self) -> bool:
        return len(self._cameras) > 1 and not self.has_found

    @property
    def may_move(self) -> bool:
        """False while there is no need to list the cameras again."""
        is_elsewhere = bool(self._current and self.favourite not in (None, self._current.name))
        return is_elsewhere or not self.has_found

    def note(self, t: float, face: bool) -> None:
        """What the tracker made of a frame."""
        if not self._faceless:
            self._faceless_from_t = t
        self._faces += face
        self._faceless = 0 if face else self._faceless + 1
        self._looked_t = t
        if face or self._faceless >= LOOKS:
            self._fault, self._broken_t = None, math.inf
            self._broken -= {self._current}
        if self._current == self.withheld:
            self.withheld = None

    def take_back(self) -> None:
        """The withheld camera is free again."""
        self.withheld = self._favourite_tried = None

    def failed(self, t: float, state: CameraState) -> bool:
        """Whether the user should be told, since no other camera is going to be tried just now."""
        if state not in _WORKING and self._current:
            self._fault, self._broken_t = state, min(t, self._broken_t)
            self._broken |= {self._current}
        self.withheld = self._current if self._is_withheld else self.withheld
        is_awaited = self.has_found or self._is_withheld
        return is_awaited or len(self._cameras) < 2 or self._broken >= set(self._cameras)

    def choose(self, t: float, cameras: Sequence[Device]) -> Device | None:
        """The one to have open now. None while the user's own is awaited."""
        self._cameras, current = cameras, self._current
        if not cameras:
            return None
        favourite = next((camera for camera in cameras if camera.name == self.favourite), None)
        is_new, self._favourite_tried = self.favourite != self._favourite_tried, self.favourite if favourite else None
        if favourite and is_new and not (current and current.name == favourite.name):
            return self._move_to(favourite)
        if not current:
            return self._move_to(cameras[0])
        # A replugged camera often gets another number.
        same = current if current in cameras else next((c for c in cameras if c.name == current.name), None)
        following = next((camera for camera in cameras if camera.index > (same or current).index), cameras[0])
        if following != same and self._is_spent(t, bool(favourite) and self.favourite != current.name):
            return self._move_to(following)
        self._current = same or current
        return same

    @property
    def _is_withheld(self) -> bool:
        return self._fault in _WITHHELD and bool(self._current and self._current.name == self.favourite)

    def _is_spent(self, t: float, has_better: bool) -> bool:
        if self._fault:
            return t - self._broken_t >= (BROKEN_S if self.has_found or self._is_withheld else 0)
        patience_s = LOOK_S if not self.has_found else AWAY_S if has_better else math.inf
        return self._faceless >= LOOKS and self._looked_t - self._faceless_from_t >= patience_s

    def _move_to(self, camera: Device) -> Device:
        self._current, self._faces, self._faceless, self._fault, self._broken_t = camera, 0, 0, None, math.inf
        return camera
