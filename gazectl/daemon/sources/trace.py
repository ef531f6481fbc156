"""A trace: what the tracker reported, frame by frame, with no picture. A header line, then one JSON object a frame."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.accuracy import MEDIAN_SIGMAS
from gazectl.actions.mapper import Mapper
from gazectl.actions.messages.action import Action
from gazectl.actions.messages.state import Sight
from gazectl.calibration.profiles.hardware import Hardware
from gazectl.calibration.profiles.limits import MAX_DESKTOP_PX, check_abilities, check_hardware
from gazectl.calibration.profiles.profile import Profile
from gazectl.common.i18n import _
from gazectl.common.screens import Screens
from gazectl.daemon.sources.lines import LONGEST_LINE, Line, lines_of
from gazectl.desktop.errors import SourceError
from gazectl.vision.face import Eye, Face

FORMAT = 1
_MARK = b'"gazectl_trace"'
_FACE_FIELDS = [each.name for each in fields(Face) if each.name != "features"]

_Number = Annotated[float, msgspec.Meta(ge=-100, le=100)]
"""In screens, or in open eyes: one beyond this is in another unit, such as pixels."""
_Spread = Annotated[float, msgspec.Meta(gt=0, le=100)]
_Pixel = Annotated[float, msgspec.Meta(ge=-MAX_DESKTOP_PX, le=MAX_DESKTOP_PX)]
_Length = Annotated[float, msgspec.Meta(gt=0, le=MAX_DESKTOP_PX)]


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
    controls: tuple[tuple[_Pixel, _Pixel, _Length, _Length], ...] | None = None
    """In a dry run they stand in for a program's links and buttons."""

    @classmethod
    def of(cls, profile: Profile | None) -> "Header":
        if profile is None:
            return cls()
        screens = profile.setup.screens if profile.setup else Screens()
        return cls(FORMAT, profile.abilities, profile.eye_model.has_gaze, screens)


class FrameLine(msgspec.Struct):
    """A frame in either form: with a whole face, or with the few numbers that any tracker has."""

    t: Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
    face: Face | None = None
    sight: Sight | None = None
    gaze: tuple[_Number, _Number] | None = None
    spread: tuple[_Spread, _Spread] | None = None
    look: tuple[_Number, _Number] | None = None
    openness: _Number | None = None

    def tracked(self, header: Header) -> TrackedFrame:
        face = self.face or self._short_face(header)
        return TrackedFrame(self.t, face, self.sight or ("face" if face else "no_face"))

    def _short_face(self, header: Header) -> Face | None:
        if self.openness is None and not (self.gaze or self.look):
            return None
        eye = Eye(openness=1.0 if self.openness is None else self.openness)
        if not self.gaze:
            return Face(eye, eye, look=self.look)
        bounds = header.screens.bounds
        sigma_px = header.abilities.gaze_error * bounds.diagonal / MEDIAN_SIGMAS
        spread = self.spread or (sigma_px / bounds.width, sigma_px / bounds.height)
        look = self.look or (2 * self.gaze[0] - 1, 2 * self.gaze[1] - 1)
        return Face(eye, eye, self.gaze, look, gaze_spread=spread)


_HEADERS = msgspec.json.Decoder(Header)
_FRAMES = msgspec.json.Decoder(FrameLine, dec_hook=lambda _, numbers: np.array(numbers, float))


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
    def __init__(self, lines: Iterator[Line], name: str) -> None:
        self._lines, self._name = lines, name
        self.header = decode_header(next(lines, (1, "")), name)

    @classmethod
    def of_file(cls, path: Path) -> "Trace":
        return cls(lines_of(path), str(path))

    def __iter__(self) -> Iterator[TrackedFrame]:
        return (decode_frame(line, self._name, self.header) for line in self._lines)


def decode_header(line: Line, name: str) -> Header:
    if _MARK.decode() not in line[1]:
        raise SourceError(
            _('{name} does not begin with a header: send {{"gazectl_trace": {format}}} first', name=name, format=FORMAT)
        )
    header: Header = _decode(line, name, _HEADERS)
    if header.gazectl_trace > FORMAT:
        raise SourceError(_("{name} was recorded by a newer gazectl: update this one", name=name))
    try:
        check_abilities(header.abilities)
        check_hardware(Hardware("", header.screens))
    except ValueError as error:
        raise SourceError(
            _("{name} has a damaged header ({error}): mend it, or record it again", name=name, error=error)
        ) from None
    return header


def decode_frame(line: Line, name: str, header: Header) -> TrackedFrame:
    frame: FrameLine = _decode(line, name, _FRAMES)
    return frame.tracked(header)


def _decode(line: Line, name: str, decoder: msgspec.json.Decoder[Any]) -> Any:
    number, text = line
    if len(text) > LONGEST_LINE:
        raise SourceError(
            _(
                "{name} has over {limit} characters in line {number}: give each frame its own line",
                name=name,
                limit=LONGEST_LINE,
                number=number,
            )
        )
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise SourceError(
            _(
                "{name} is damaged or cut off at line {number} ({error}): mend it, or record it again",
                name=name,
                number=number,
                error=error,
            )
        ) from None
