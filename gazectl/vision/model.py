"""All that is learned about one user's eyes."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from gazectl.common.geometry import Pair
from gazectl.vision import codec
from gazectl.vision.eye import iris, patch
from gazectl.vision.eye.baseline import EyePose, Reach
from gazectl.vision.eye.measurement import read_eye
from gazectl.vision.eye.shape import DEFAULT, THESIS_METHODS, learned_for
from gazectl.vision.eye.shape.method import Method
from gazectl.vision.gaze.model import GazeModel
from gazectl.vision.general import general
from gazectl.vision.locate.database import EyeDatabase
from gazectl.vision.locate.eigeneyes import KnownView
from gazectl.vision.locate.skin import Skin
from gazectl.vision.maths.cascade import Cascade
from gazectl.vision.training import choice
from gazectl.vision.training.learning import (
    MOST_VIEWS,
    CalibrationError,
    Medians,
    examples_of,
    features_of,
    fitted_gaze,
    manners_of,
    medians_of,
    open_eyes,
    spread,
    trained_shape,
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
    manners: tuple[EyePose | None, EyePose | None]
    reach: Reach
    gaze: GazeModel | None
    held_out: tuple[Pair | None, ...]
    """For each sample with a target, the gaze predicted without that target; None if no eye was open."""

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
            gaze, held_out = fitted_gaze(samples, medians)
        manners, reach = manners_of(samples, medians, shape, iris_steps)
        views, skin = views_of(samples), Skin.of([each.picture for each in spread(samples, MOST_VIEWS)])
        tell(1.0)
        return cls(tuple(samples), method, shape, iris_steps, skin, views, medians, manners, reach, gaze, held_out)

    @property
    def has_gaze(self) -> bool:
        return self.gaze is not None

    def database(self) -> EyeDatabase:
        return EyeDatabase(self.views, self.skin)

    def shape_for(self, method: str) -> Method:
        """Another method than the chosen one is trained on the spot."""
        if learned_for(method) == learned_for(self.method):
            shape: Method = self.shape
            return shape
        with threadpool_limits(1):
            return trained_shape(method, examples_of(open_eyes(self.samples)))

    def to_bytes(self) -> bytes:
        return codec.encode(self)

    @classmethod
    def from_bytes(cls, data: bytes) -> "EyeModel":
        try:
            model = codec.decode(data, cls)
            model = replace(model, shape=codec.convert(model.shape, THESIS_METHODS[learned_for(model.method)]))
            model._check()
            model.try_out()
        except Exception as error:  # Whatever a misshapen array trips over, the cause is the same.
            raise ValueError(f"its eye model is damaged ({error})") from error
        return model

    def _check(self) -> None:
        """What `try_out` might not touch."""
        # On copies, so that the decoded pictures do not stay in memory all day.
        pictures = {replace(each).picture.shape for each in self.samples}
        parts = {(each.keyframe.band.shape, each.keyframe.corners.shape, each.vectors.shape) for each in self.views}
        measures = [*astuple(self.reach), *(value for pose in self.manners if pose for value in astuple(pose))]
        if not (
            len(pictures) == len(parts) == 1
            and min(self.reach.across, self.reach.down) > 0
            and np.isfinite(measures).all()
        ):
            raise ValueError("its parts do not fit together")

    def try_out(self) -> None:
        """Uses every part once, so that damage shows when the profile is opened and not while it is relied on."""
        sample, database = self.samples[0], self.database()
        eye = open_eyes(spread(self.samples, MOST_VIEWS))[0]
        read_eye(eye.picture, patch.corners_of(eye.contour), eye.side, self.shape, self.iris)
        database.recognises(sample.picture, sample.crop_corners)
        self.skin.likelihood(sample.picture)
        features = features_of(sample, self.medians, np.ones(2))
        for index, median in enumerate(self.medians):
            if median:
                median.lid_drop_px(features.windows[index])
        for windows in (features.windows, *({index: window} for index, window in features.windows.items())):
            if self.gaze:
                self.gaze.gaze(replace(features, windows=windows))
