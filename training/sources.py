"""The eyes that the general models learn from: openly licensed portraits, model-labelled, and drawn users."""

from pathlib import Path

import cv2
import numpy as np

from gazectl.demo.portrait import draw, truth
from gazectl.demo.pose import DARK_SKIN, LIGHT_SKIN, Looks, Pose
from gazectl.vision.eye.examples import LabelledEye
from gazectl.vision.eye.patch import aperture_of
from gazectl.vision.face import SIDES, Array, HeadPose
from gazectl.vision.locate import search
from gazectl.vision.networks.labels import label_eye

LEAST_APERTURE = 0.17
"""The networks label narrower eyes badly."""


def portrait_eyes(folder: Path) -> list[LabelledEye]:
    eyes = []
    for path in sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".jpg", ".jpeg", ".png")):
        picture = cv2.imread(str(path))
        assert picture is not None, f"cannot read {path}"
        for mesh in search.all_faces(picture)[:1]:
            for side, corners in zip(SIDES, mesh.corners, strict=True):
                eyes.append(LabelledEye(picture, side, *label_eye(picture, corners, side)[:2]))
    return [eye for eye in eyes if aperture_of(eye.contour) > LEAST_APERTURE]


def drawn_eyes(count: int, random: np.random.Generator, covered: bool = False) -> list[LabelledEye]:
    """With their true labels; a third have lowered or shut lids. Covered eyes lie under a hand or a patch."""
    eyes = []
    for index in range(count):
        skin = np.add(DARK_SKIN, random.random() * np.subtract(LIGHT_SKIN, DARK_SKIN)).astype(int)
        lids = max(random.uniform(-0.4, 0.8), 0) if random.random() < 0.35 else random.uniform(0.8, 1.45)
        head = HeadPose(*random.normal(0, (8, 6, 5)))
        pose = Pose(gaze=_pair(random.uniform(-0.3, 1.3, 2)), left=lids, right=lids, head=head)
        side, hand = SIDES[index % 2], covered and random.random() < 0.7
        looks = Looks(
            skin=(int(skin[0]), int(skin[1]), int(skin[2])), size_px=(288, 288), span=random.uniform(0.2, 0.33)
        )
        face = truth(pose, looks)
        assert face
        eye = getattr(face, side)
        if covered:
            pose = Pose(head=head, hand=hand)
            looks = Looks(skin=looks.skin, size_px=looks.size_px, span=looks.span, patch=None if hand else side)
        eyes.append(LabelledEye(draw(pose, looks, index), side, eye.contour, eye.iris))
    return eyes


def _pair(values: Array) -> tuple[float, float]:
    return float(values[0]), float(values[1])
