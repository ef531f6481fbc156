"""Learning each part of an eye model from the samples."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from gazectl.vision.eye.baseline import EyePose, Reach
from gazectl.vision.eye.examples import Example, LabelledEye, examples_from
from gazectl.vision.eye.general import general_shape
from gazectl.vision.eye.measurement import read_eye
from gazectl.vision.eye.shape import THESIS_METHODS, learned_for
from gazectl.vision.eye.shape.method import Method
from gazectl.vision.face import SHUT_BELOW, SIDES, Array
from gazectl.vision.gaze.calibration import FEWEST_TARGETS, GazeCalibration
from gazectl.vision.gaze.features import GazeFeatures, gaze_features
from gazectl.vision.gaze.looks import KnownLook, Slip
from gazectl.vision.gaze.windows import MedianEye, Medians
from gazectl.vision.locate import band, registration
from gazectl.vision.locate.eigeneyes import KnownView
from gazectl.vision.locate.follower import POOR_MATCH
from gazectl.vision.locate.sighting import Place
from gazectl.vision.maths.cascade import Cascade
from gazectl.vision.maths.geometry import apply, inverse
from gazectl.vision.training.samples import Sample

MOST_VIEWS, MOST_MEASURED = 24, 60
SLIPPED_SAMPLES = 3
_SLIPS_PX = np.array([[(1.5, 0), (1.5, 0)], [(0, 1.5), (0, 1.5)], [(1, 0), (-1, 0)], [(0, 0.7), (0, -0.7)]])[:, :, None]
"""Of the left and the right eye's corners in the crop: about as far as tracked corners lie from labelled ones."""
MOST_LOOKS = 170
"""Every frame is compared with each of them. The wizard takes about so many for one screen."""
EXAMPLES_PER_EYE, FEWEST_EXAMPLES, MOST_EXAMPLES = 8, 200, 1200

_Item = TypeVar("_Item")


class CalibrationError(ValueError):
    pass


def trained_shape(method: str, examples: Sequence[Example]) -> Method:
    return THESIS_METHODS[learned_for(method)].train(examples, general_shape(learned_for(method)))


def examples_of(eyes: Sequence[LabelledEye]) -> list[Example]:
    return examples_from(eyes, min(max(EXAMPLES_PER_EYE * len(eyes), FEWEST_EXAMPLES), MOST_EXAMPLES))


def spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """At most so many, each from the middle of an equal stretch."""
    count = min(most, len(items))
    return [items[(2 * index + 1) * len(items) // (2 * count)] for index in range(count)]


def _opened(samples: Sequence[Sample]) -> Array:
    """Each sample's left and right openness against that eye's own usual; 0 for one that was not seen."""
    general_scale = np.array(
        [[eye.openness if eye else 0 for eye in (each.face.left, each.face.right)] for each in samples]
    )
    general_scale = general_scale.reshape(-1, 2)
    usual = [np.percentile(column[column > 0], 60) if column.any() else 1 for column in general_scale.T]
    return np.asarray(general_scale / np.maximum(usual, 0.4))


def open_eyes(samples: Sequence[Sample]) -> list[LabelledEye]:
    opened = zip(*np.nonzero(_opened(samples) > SHUT_BELOW), strict=True)
    return [eye for index, side in opened if (eye := samples[index].eye(SIDES[side]))]


def views_of(samples: Sequence[Sample]) -> tuple[KnownView, ...]:
    opened = _opened(samples).max(1)
    chosen = spread([each for each, most in zip(samples, opened, strict=True) if most > SHUT_BELOW], MOST_VIEWS)
    return tuple(KnownView.of(each.picture, each.crop_corners, each.keyframe.turn_deg) for each in chosen)


def medians_of(samples: Sequence[Sample]) -> Medians:
    medians: list[MedianEye | None] = []
    for eye, opened in enumerate(_opened(samples).T):
        bands = [samples[index].keyframe.band for index in np.flatnonzero(opened > SHUT_BELOW).tolist()]
        medians.append(MedianEye.of(spread(bands, MOST_MEASURED), eye) if bands else None)
    return medians[0], medians[1]


def _features_of(sample: Sample, medians: Medians, opened: Array, slip: Array | float = 0) -> GazeFeatures | None:
    sample = replace(sample)  # A copy, so that the decoded picture does not stay in memory all day.
    turn_deg, place = (sample.face.head.yaw_deg, sample.face.head.pitch_deg), Place.of(sample.corners)
    return gaze_features(
        sample.picture, sample.crop_corners + slip, medians, opened.tolist(), turn_deg, place, sample.frame_px
    )


def _slips(samples: Sequence[Sample], medians: Medians) -> tuple[Slip, ...]:
    opened = _opened(samples)
    chosen = spread(np.flatnonzero(opened.min(1) >= min(np.median(opened.min(1)), 1)).tolist(), SLIPPED_SAMPLES)
    pairs = [
        [_features_of(samples[index], medians, opened[index], way * slip) for way in (-1, 1)]
        for slip in _SLIPS_PX
        for index in chosen
    ]
    return tuple((one, other) for one, other in pairs if one and other)


def gaze_of(samples: Sequence[Sample], medians: Medians) -> GazeCalibration | None:
    """None if no sample has a target."""
    if not (aimed := spread([each for each in samples if each.target], MOST_LOOKS)):
        return None
    seen = (
        (_features_of(each, medians, opened), each.target) for each, opened in zip(aimed, _opened(aimed), strict=True)
    )
    if gaze := GazeCalibration.of(
        [KnownLook(features, target) for features, target in seen if features and target], _slips(aimed, medians)
    ):
        return gaze
    raise CalibrationError(f"gaze needs open eyes at {FEWEST_TARGETS} different targets or more; 12 do well")


def _steady_corners(samples: Sequence[Sample]) -> list[Array]:
    """In each crop, as tracking would hold them: the networks' corners move a little with the gaze."""
    common = samples[len(samples) // 2].keyframe.band
    found = [registration.register(common, each.picture, band.placed(each.crop_corners)) for each in samples]
    pairs = list(zip(samples, found, strict=True))
    usual = np.median([apply(inverse(at.warp), each.crop_corners) for each, at in pairs], 0)
    return [apply(at.warp, usual) if at.match > POOR_MATCH else each.crop_corners for each, at in pairs]


def usual_poses_of(
    samples: Sequence[Sample], medians: Medians, shape: Method, iris_steps: Cascade
) -> tuple[tuple[EyePose | None, EyePose | None], Reach]:
    """Each eye's usual pose and their reach, measured as tracking will measure them."""
    usual: list[EyePose | None] = []
    both, corners = [], _steady_corners(samples)
    for eye, (side, median, opened) in enumerate(zip(SIDES, medians, _opened(samples).T, strict=True)):
        seen = []
        for index in spread(np.flatnonzero(opened > SHUT_BELOW).tolist(), MOST_MEASURED):
            sample = samples[index]
            if median and (measurement := read_eye(sample.picture, corners[index][eye], side, shape, iris_steps)):
                lid_drop_px = median.find(sample.keyframe.band, eye)[1]
                seen.append((EyePose.of(side, measurement.aperture, measurement.safe_iris, lid_drop_px), sample.target))
        usual.append(own := EyePose.usual_of([pose for pose, _ in seen]) if seen else None)
        both += [(pose, own, target) for pose, target in seen if own]
    return (usual[0], usual[1]), Reach.of(both) if both else Reach()
