"""The public interface, which `import gazectl` offers."""

import math
from collections.abc import Iterable
from dataclasses import replace

from gazectl.calibration.profiles.profile import Profile
from gazectl.common.geometry import Pair
from gazectl.text.speller import Speller
from gazectl.vision import tracker
from gazectl.vision.face import Array, Eye, Face, HeadPose
from gazectl.vision.model import CalibrationError, EyeModel
from gazectl.vision.training.samples import Labeller

__all__ = ["CalibrationError", "Eye", "Face", "HeadPose", "Profile", "Speller", "Tracker", "calibrate"]


def calibrate(samples: Iterable[tuple[Array, Pair | None]]) -> Profile:
    """Learns one person's eyes from (frame, target) pairs, which need not be consecutive.

    A target is where they looked, in screen fractions, or None. Frames without a face are left out.
    """
    labeller = Labeller()
    labelled = (labeller.label(frame, None if target is None else _checked(target)) for frame, target in samples)
    return Profile(EyeModel.fit([sample for sample in labelled if sample]))


class Tracker(tracker.FaceTracker):
    """Follows one face. `method` overrides the profile's way of finding the lids."""

    def __init__(self, profile: Profile | None = None, method: str | None = None, *, networks: bool = True) -> None:
        super().__init__(profile.eye_model if profile else None, method, networks)
        self._profile = profile

    @property
    def profile(self) -> Profile | None:
        """With all that was learned. A new tracker from it begins a new sitting."""
        return replace(self._profile, eye_model=model) if self._profile and (model := self.model) else None

    def learn(self, face: Face, target: Pair, sure: bool = False) -> None:
        """In the frame that gave this face, the person looked at `target`. `sure` is for a dot that they followed."""
        if not isinstance(face, Face):
            raise TypeError(f"a lesson needs a Face that `track` gave, not {type(face).__name__}")
        super().learn(face, _checked(target), sure)


def _checked(target: Pair) -> Pair:
    if len(target) != 2 or not all(math.isfinite(value) and -1 <= value <= 2 for value in target):
        raise CalibrationError(f"a target is (x, y) in screen fractions, from 0 to 1, not {tuple(target)}")
    return float(target[0]), float(target[1])
