"""Running each hot loop and network once on a made-up picture, so that none compiles or loads during control."""

from dataclasses import replace

import numpy as np

from gazectl.vision.eye import circle, patch
from gazectl.vision.eye.general import general, general_shape
from gazectl.vision.eye.shape import DEFAULT
from gazectl.vision.eye.shape.method import Method
from gazectl.vision.eye.shape.outline import sane
from gazectl.vision.eye.shape.snake import Snake
from gazectl.vision.gaze.calibration import GazeCalibration
from gazectl.vision.locate import band, registration, search
from gazectl.vision.locate.database import EyeDatabase
from gazectl.vision.locate.eigeneyes import Eigeneyes
from gazectl.vision.locate.stillness import Stillness
from gazectl.vision.maths.cascade import Cascade
from gazectl.vision.model import EyeModel
from gazectl.vision.networks import detector, eye, mesh

_CORNERS = np.array([[(98.0, 60), (126, 60)], [(62, 60), (34, 60)]])


def rehearse(shape: Method, iris_steps: Cascade, model: EyeModel | None) -> None:
    frame = np.random.default_rng(0).integers(0, 256, (120, 160, 3), np.uint8)
    detector.detect(frame, search.whole_views(frame)[0])
    mesh.fit(frame, mesh.view(_CORNERS[0, 0], 100, 0))
    eye.fit(frame, _CORNERS[0], "left")
    stillness = Stillness()
    stillness.note(frame, _CORNERS, 0.0)
    stillness.holds(frame, 0.01, True)
    database = EyeDatabase()
    database.offer(frame, _CORNERS, (0.0, 0.0))
    keyframe, _ = database.closest(frame, band.placed(_CORNERS))
    registration.search(keyframe.band, frame, band.placed(_CORNERS))
    seen = patch.Patch(frame, patch.placed(_CORNERS[0], "left"))
    iris_steps.refine(seen.detail, np.array([general().appearance.judge(seen.detail).iris]))
    general_shape(DEFAULT).fit(seen)
    Eigeneyes.of(database.views).distance(0, seen.vector)
    contour = sane(shape.fit(seen).contour)
    if isinstance(shape, Snake):
        circle.voted(seen, contour)
    if model:
        model.try_out()
    if model and model.gaze:
        _rehearse_learning(model.gaze)


def _rehearse_learning(calibration: GazeCalibration) -> None:
    regression = calibration.regressions(room_for_lessons=1)[0]
    look = replace(regression.looks[0])
    regression.estimate(look.features, 1, 1)
    regression.add(look)
    regression.remove(look)
