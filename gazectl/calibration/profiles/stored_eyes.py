"""What `eyes.msgpack` holds: the eye images, and the models that were trained on them."""

from typing import Any

from gazectl.calibration.profiles.schema import Record, loaded, stored
from gazectl.calibration.profiles.stored_methods import STORED_METHODS, StoredCascade
from gazectl.common.geometry import Pair
from gazectl.common.i18n import _
from gazectl.vision.eye.baseline import EyePose, Reach
from gazectl.vision.face import Array, Eye, Face, HeadPose
from gazectl.vision.gaze.windows import MedianEye
from gazectl.vision.locate.eigeneyes import KnownView
from gazectl.vision.locate.sighting import Keyframe
from gazectl.vision.locate.skin import Skin
from gazectl.vision.maths import codec
from gazectl.vision.model import EyeModel
from gazectl.vision.training.samples import Sample


class StoredEye(Record):
    stands_for = Eye
    contour: Array
    iris: Array
    openness: float
    iris_radius_px: float


class StoredHeadPose(Record):
    stands_for = HeadPose
    yaw_deg: float
    pitch_deg: float
    roll_deg: float


class StoredFace(Record):
    stands_for = Face
    left: StoredEye | None
    right: StoredEye | None
    gaze: Pair | None
    look: Pair | None
    head: StoredHeadPose
    centre_px: Pair
    span_px: float


class StoredSample(Record):
    stands_for = Sample
    jpeg: bytes
    warp: Array
    corners: Array
    face: StoredFace
    target: Pair | None
    frame_px: float = 0.0


class StoredSkin(Record):
    stands_for = Skin
    histogram: Array
    tint: Array


class StoredKeyframe(Record):
    stands_for = Keyframe
    band: Array
    corners: Array
    turn_deg: Pair


class StoredKnownView(Record):
    stands_for = KnownView
    keyframe: StoredKeyframe
    vectors: Array


class StoredMedianEye(Record):
    stands_for = MedianEye
    around: Array
    lid_gauge: Array


class StoredEyePose(Record):
    stands_for = EyePose
    aperture: float
    across: float
    down: float
    lid_drop: float


class StoredReach(Record):
    stands_for = Reach
    across: float
    down: float
    is_gauged: bool


class StoredEyeModel(Record):
    """Format 1 also has `gaze` and `held_out`. Both follow from the samples, so they are passed over."""

    stands_for = EyeModel
    samples: tuple[StoredSample, ...]
    method: str
    shape: Any
    iris: StoredCascade
    skin: StoredSkin
    views: tuple[StoredKnownView, ...]
    medians: tuple[StoredMedianEye | None, StoredMedianEye | None]
    manners: tuple[StoredEyePose | None, StoredEyePose | None]
    reach: StoredReach


def encode_eyes(model: EyeModel) -> bytes:
    """Without its lessons."""
    return codec.encode(stored(model))


def decode_eyes(data: bytes, try_out: bool = True) -> EyeModel:
    try:
        record = codec.decode(data, StoredEyeModel)
        record.shape = codec.convert(record.shape, STORED_METHODS[record.method])
        model: EyeModel = loaded(record)
        if try_out:
            model.check()
    except Exception as error:  # Whatever a misshapen array trips over, the cause is the same.
        raise ValueError(_("its eye model is damaged ({error})", error=error)) from error
    return model
