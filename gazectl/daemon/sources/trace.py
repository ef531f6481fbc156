"""A trace: what the tracker reported, frame by frame, with no picture. A header line, then one JSON object a frame."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from gazectl.actions.abilities import Abilities
from gazectl.actions.action import Action
from gazectl.actions.mapper import Mapper
from gazectl.actions.state import Sight
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.limits import check_abilities, check_hardware
from gazectl.calibration.profiles.profile import Profile
from gazectl.common.screens import Screens
from gazectl.desktop.errors import SourceError
from gazectl.vision.face import Face

FORMAT = 1
MAX_LINE_BYTES = 65536
_MARK = b'"gazectl_trace"'
_FACE_FIELDS = [each.name for each in fields(Face) if each.name != "features"]


@dataclass(frozen=True, slots=True)
class TrackedFrame:
    t: float
    face: Face | None
    sight: Sight = "face"

    def shown_to(self, mapper: Mapper) -> list[Action]:
        return mapper.step(self.t, self.face, too_dark=self.sight == "too_dark", no_camera=self.sight == "no_camera")


@dataclass(frozen=True, slots=True)
class Header:
    """What else decides the events. It holds no bindings, so a stranger's trace brings no command with it."""

    gazectl_trace: int = FORMAT
    abilities: Abilities = field(default_factory=Abilities)
    has_gaze: bool = False
    screens: Screens = field(default_factory=Screens)

    @classmethod
    def of(cls, profile: Profile | None) -> "Header":
        if profile is None:
            return cls()
        screens = profile.setup.screens if profile.setup else Screens()
        return cls(FORMAT, profile.abilities, profile.eye_model.has_gaze, screens)


def to_json(value: Header | TrackedFrame) -> str:
    plain: object = value
    if isinstance(value, TrackedFrame) and value.face:
        plain = {"t": value.t, "face": {name: getattr(value.face, name) for name in _FACE_FIELDS}, "sight": value.sight}
    return msgspec.json.encode(plain, enc_hook=lambda numbers: np.asarray(numbers, float).round(4).tolist()).decode()


def is_trace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _MARK in file.read(64)


class Trace:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.header: Header = self._decode(*next(self._lines()), msgspec.json.Decoder(Header))
        if self.header.gazectl_trace > FORMAT:
            raise SourceError(f"{path} was recorded by a newer gazectl: update this one")
        try:
            check_abilities(self.header.abilities)
            check_hardware(Hardware(path.name, self.header.screens))
        except ValueError as error:
            raise SourceError(f"{path} is damaged ({error}): record it again") from None

    def __iter__(self) -> Iterator[TrackedFrame]:
        decoder = msgspec.json.Decoder(TrackedFrame, dec_hook=lambda _, numbers: np.array(numbers, float))
        lines = self._lines()
        next(lines)
        for number, line in lines:
            yield self._decode(number, line, decoder)

    def _lines(self) -> Iterator[tuple[int, str]]:
        with self.path.open(encoding="utf-8-sig", errors="replace") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), ""), 1):
                if line.strip():
                    yield number, line

    def _decode(self, number: int, line: str, decoder: msgspec.json.Decoder[Any]) -> Any:
        try:
            return decoder.decode(line)
        except msgspec.DecodeError as error:
            raise SourceError(
                f"{self.path} is damaged or cut off at line {number} ({error}): record it again"
            ) from None
