"""The looks of a calibration, on which all later learning builds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from threadpoolctl import threadpool_limits

from gazectl.vision.gaze.looks import GazeMiss, KnownLook, Slip
from gazectl.vision.gaze.posture import Posture
from gazectl.vision.gaze.regression import Estimate, EyeRegression, merged

FEWEST_TARGETS = 4


@dataclass(frozen=True, eq=False)
class GazeCalibration:
    looks: tuple[KnownLook, ...]
    eyes: tuple[int, ...]
    """Those that were seen often enough to learn from."""
    slips: tuple[Slip, ...]

    @classmethod
    def of(cls, looks: Sequence[KnownLook], slips: tuple[Slip, ...]) -> "GazeCalibration | None":
        """None if neither eye was seen at enough targets."""
        eyes = []
        for eye in (0, 1):
            targets = [look.target for look in looks if look.features.eyes[eye] is not None]
            if len(set(targets)) >= FEWEST_TARGETS:
                eyes.append(eye)
        kept = tuple(look for look in looks if any(look.features.eyes[eye] is not None for eye in eyes))
        return cls(kept, tuple(eyes), slips) if eyes else None

    @cached_property
    def posture(self) -> Posture:
        return Posture.of([look.features for look in self.looks])

    def regressions(self, room_for_lessons: int = 0) -> list[EyeRegression]:
        seen = ([look for look in self.looks if look.features.eyes[eye] is not None] for eye in self.eyes)
        with threadpool_limits(1):  # The sums are small, and threads that wait for them spin.
            pairs = zip(self.eyes, seen, strict=True)
            return [EyeRegression(eye, self.posture, looks, self.slips, room_for_lessons) for eye, looks in pairs]

    @cached_property
    def misses(self) -> dict[KnownLook, GazeMiss]:
        """How each look is missed by a model that has not seen its target."""
        regressions = self.regressions()
        misses: dict[KnownLook, GazeMiss] = {}
        for target in dict.fromkeys(look.target for look in self.looks):
            misses |= self.held_out(regressions, [look for look in self.looks if look.target == target])
        return misses

    def held_out(self, regressions: list[EyeRegression], looks: list[KnownLook]) -> dict[KnownLook, GazeMiss]:
        """How these known looks are missed without any of them."""
        by_eye = [regression.held_out(looks) for regression in regressions]
        return {look: self.miss(look, merged([each[look] for each in by_eye if look in each])) for look in looks}

    def miss(self, look: KnownLook, estimate: Estimate) -> GazeMiss:
        x, y = self.posture.to_screen((estimate.x, estimate.y), look.features)
        return GazeMiss((look.target[0] - x, look.target[1] - y), estimate.variance**0.5)
