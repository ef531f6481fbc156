"""What every eye-shape method offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from gazectl.vision.eye.examples import Example
from gazectl.vision.eye.patch import Patch
from gazectl.vision.face import Array


@dataclass(frozen=True, slots=True, eq=False)
class Fit:
    contour: Array
    """(16, 2) in the patch's pixels."""
    iterations: int = 1


class Method(Protocol):
    """A frozen dataclass of arrays, so that a profile can hold it. It sees the eye patch and nothing else."""

    @classmethod
    def train(cls, examples: Sequence[Example], prior: Self | None) -> Self:
        """`prior` is the general model, when the examples are one user's."""

    def fit(self, patch: Patch) -> Fit: ...
