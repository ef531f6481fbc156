"""The small general models, for a user without a profile and as the prior under a personal one."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from gazectl.vision.eye.appearance import AppearanceNet
from gazectl.vision.eye.shape import THESIS_METHODS
from gazectl.vision.eye.shape.method import Method
from gazectl.vision.maths import codec
from gazectl.vision.maths.cascade import Cascade

FILE = Path(__file__).with_name("general.msgpack")
"""Made by `python -m training`."""


@dataclass(frozen=True, eq=False)
class GeneralModels:
    appearance: AppearanceNet
    iris: Cascade
    shapes: dict[str, Any]


@cache
def general() -> GeneralModels:
    return codec.decode(FILE.read_bytes(), GeneralModels)


@cache
def general_shape(method: str) -> Method:
    return codec.convert(general().shapes[method], THESIS_METHODS[method])
