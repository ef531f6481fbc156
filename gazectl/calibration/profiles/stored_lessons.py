"""How the lessons are stored: beside the profile, or in an exported one as `lessons`."""

import zlib
from dataclasses import replace
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from gazectl.common.i18n import _
from gazectl.vision.face import Array
from gazectl.vision.gaze.features import EYE_LENGTH, FACE_LENGTH, GazeFeatures
from gazectl.vision.gaze.looks import MOST_LESSONS, GazeMiss, KnownLook, Lessons
from gazectl.vision.gaze.spread import MOST_MISSES
from gazectl.vision.locate.sighting import Place
from gazectl.vision.model import EyeModel

_HALF_FLOAT = np.dtype("<f2")
_Number = Annotated[float, Meta(ge=-1e5, le=1e5)]
_Positive = Annotated[float, Meta(ge=1e-6, le=1e5)]
_Size = Annotated[float, Meta(ge=0, le=1e5)]
_Count = Annotated[int, Meta(ge=0, le=2**40)]
_Fraction = Annotated[float, Meta(ge=-1, le=2)]
_Eye = Annotated[bytes, Meta(min_length=2 * EYE_LENGTH, max_length=2 * EYE_LENGTH)]


class StoredLook(msgspec.Struct):
    left: _Eye | None
    right: _Eye | None
    face: Annotated[bytes, Meta(min_length=2 * FACE_LENGTH, max_length=2 * FACE_LENGTH)]
    turn_deg: tuple[_Number, _Number]
    centre_px: tuple[_Number, _Number]
    span_px: _Positive
    roll: _Number
    frame_px: _Size
    light: _Size
    target: tuple[_Fraction, _Fraction]
    sitting: _Count
    shift: _Count


class StoredLessons(msgspec.Struct):
    calibration: int
    """A checksum of the eye images that they build on."""
    looks: Annotated[list[StoredLook], Meta(max_length=MOST_LESSONS)]
    misses: Annotated[list[tuple[_Number, _Number, _Positive]], Meta(max_length=MOST_MISSES)]
    """Across, down, and the model's doubt."""


def encode_lessons(model: EyeModel) -> bytes:
    misses = [(*miss.offset, miss.doubt) for miss in model.lessons.misses]
    record = StoredLessons(_checksum(model), [_stored(look) for look in model.lessons.looks], misses)
    return zlib.compress(msgspec.msgpack.encode(record, enc_hook=float), 0)  # For its checksum: they hardly pack.


def with_lessons(model: EyeModel, data: bytes) -> EyeModel:
    """Those of another calibration are left out. Raises ValueError if they are damaged."""
    try:
        unpacker = zlib.decompressobj()
        record = msgspec.msgpack.decode(unpacker.decompress(data, len(data)), type=StoredLessons)
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError(_("its lessons are damaged ({error})", error=error)) from error
    if record.calibration != _checksum(model) or not model.has_gaze:
        return model
    misses = tuple(GazeMiss((across, down), doubt) for across, down, doubt in record.misses)
    return replace(model, lessons=Lessons(tuple(map(_loaded, record.looks)), misses))


def _checksum(model: EyeModel) -> int:
    return zlib.crc32(b"".join(sample.jpeg[-256:] for sample in model.samples))


def _stored(look: KnownLook) -> StoredLook:
    seen, place = look.features, look.features.place
    left, right = (None if eye is None else eye.astype(_HALF_FLOAT).tobytes() for eye in seen.eyes)
    where = seen.turn_deg, place.centre, place.span_px, place.roll, seen.frame_px, seen.light
    return StoredLook(
        left, right, seen.face.astype(_HALF_FLOAT).tobytes(), *where, look.target, look.sitting, look.shift
    )


def _loaded(look: StoredLook) -> KnownLook:
    left, right = (None if eye is None else _vector(eye) for eye in (look.left, look.right))
    place = Place(look.centre_px, look.span_px, look.roll)
    features = GazeFeatures((left, right), _vector(look.face), look.turn_deg, place, look.frame_px, look.light)
    return KnownLook(features, look.target, look.sitting, look.shift)


def _vector(data: bytes) -> Array:
    vector = np.frombuffer(data, _HALF_FLOAT).astype(np.float32)
    if not (np.abs(vector) <= 1).all():
        raise ValueError(_("its lessons are damaged (a look is out of range)"))
    return vector
