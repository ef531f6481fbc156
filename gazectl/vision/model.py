"""All that is learned about one user's eyes."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from gazectl.vision.eye import iris, patch
from gazectl.vision.eye.baseline import EyePose, Reach
from gazectl.vision.eye.general import general
from gazectl.vision.eye.measurement import read_eye
from gazectl.vision.eye.shape import DEFAULT, learned_for
from gazectl.vision.eye.shape.method import Method
from gazectl.vision.gaze.calibration import GazeCalibration
from gazectl.vision.gaze.looks import Lessons
from gazectl.vision.gaze.windows import Medians
from gazectl.vision.locate.database import EyeDatabase
from gazectl.vision.locate.eigeneyes import KnownView
from gazectl.vision.locate.skin import Skin
from gazectl.vision.maths.cascade import Cascade
from gazectl.vision.training import choice
from gazectl.vision.training.learning import (
    MOST_VIEWS,
    CalibrationError,
    examples_of,
    gaze_of,
    medians_of,
    open_eyes,
    spread,
    trained_shape,
    usual_poses_of,
    views_of,
)
from gazectl.vision.training.samples import Sample

__all__ = ["CalibrationError", "EyeModel"]

MOST_SAMPLES = 400


@dataclass(frozen=True, eq=False)
class EyeModel:
    samples: tuple[Sample, ...]
    """Kept so that other methods, and later releases, can be trained."""
    method: str
    shape: Any
    """The method's trained model; the default method's where the networks were chosen."""
    iris: Cascade
    skin: Skin
    views: tuple[KnownView, ...]
    medians: Medians
    usual_poses: tuple[EyePose | None, EyePose | None]
    reach: Reach
    lessons: Lessons = field(default_factory=Lessons)

    @classmethod
    def fit(
        cls, samples: Sequence[Sample], choose_method: bool = False, progress: Callable[[float], None] | None = None
    ) -> "EyeModel":
        """`progress` is told the share that is done."""
        tell = progress or (lambda share: None)
        samples = spread(samples, MOST_SAMPLES)
        if not (eyes := open_eyes(samples)):
            raise CalibrationError("no picture shows a face with an open eye: face the camera, in good light")
        # One thread: the sums are small, and tracking goes on meanwhile.
        with threadpool_limits(1):
            method = choice.choose(eyes, lambda share: tell(0.6 * share)) if choose_method else DEFAULT
            examples = examples_of(eyes)
            tell(0.7)
            shape, iris_steps = trained_shape(method, examples), iris.train(examples, general().iris)
            tell(0.9)
            medians = medians_of(samples)
        poses, reach = usual_poses_of(samples, medians, shape, iris_steps)
        views, skin = views_of(samples), Skin.of([each.picture for each in spread(samples, MOST_VIEWS)])
        model = cls(tuple(samples), method, shape, iris_steps, skin, views, medians, poses, reach)
        _ = model.gaze  # So that too few targets raise here, and not at its first use.
        tell(1.0)
        return model

    @cached_property
    def gaze(self) -> GazeCalibration | None:
        """Worked out from the samples, so that it is never stored and a later release can do better."""
        return gaze_of(self.samples, self.medians)

    @property
    def has_gaze(self) -> bool:
        return any(sample.target for sample in self.samples)

    def database(self) -> EyeDatabase:
        return EyeDatabase(self.views, self.skin)

    def shape_for(self, method: str) -> Method:
        """Another method than the chosen one is trained on the spot."""
        if learned_for(method) == learned_for(self.method):
            shape: Method = self.shape
            return shape
        with threadpool_limits(1):
            return trained_shape(method, examples_of(open_eyes(self.samples)))

    def check(self) -> None:
        """Raises if it is misshapen, so that damage shows when a profile is opened and not while it is relied on."""
        # On copies, so that the decoded pictures do not stay in memory all day.
        pictures = {replace(each).picture.shape for each in self.samples}
        parts = {(each.keyframe.band.shape, each.keyframe.corners.shape, each.vectors.shape) for each in self.views}
        measures = [*astuple(self.reach), *(value for pose in self.usual_poses if pose for value in astuple(pose))]
        if not (
            len(pictures) == len(parts) == 1
            and min(self.reach.across, self.reach.down) > 0
            and np.isfinite(measures).all()
        ):
            raise ValueError("its parts do not fit together")
        self.try_out()
        if self.gaze and not np.isfinite([(*miss.offset, miss.doubt) for miss in self.gaze.misses.values()]).all():
            raise ValueError("its gaze cannot be learned")

    def try_out(self) -> None:
        """Uses every part once."""
        sample, database = self.samples[0], self.database()
        eye = open_eyes(spread(self.samples, MOST_VIEWS))[0]
        read_eye(eye.picture, patch.corners_of(eye.contour), eye.side, self.shape, self.iris)
        database.recognises(sample.picture, sample.crop_corners)
        self.skin.likelihood(sample.picture)
        for index, median in enumerate(self.medians):
            if median:
                median.find(sample.keyframe.band, index)
