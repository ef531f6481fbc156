import sys

import numpy as np
import pytest

from gazectl.vision.networks.runtime import LiteRT, Network, OpenCV, network


@pytest.mark.parametrize(
    ("name", "side", "outputs"),
    [
        ("face_detection_short_range", 128, ("regressors", "classificators")),
        ("face_landmark", 192, ("conv2d_21", "conv2d_31")),
        ("iris_landmark", 64, ("output_eyes_contours_and_brows", "output_iris")),
    ],
)
def test_both_runtimes_agree(name, side, outputs):
    pytest.importorskip("ai_edge_litert", reason="LiteRT is not built for this machine")
    picture = np.random.default_rng(0).integers(0, 256, (side, side, 3), np.uint8)
    first, second = (Network(name, runtime).run(picture, *outputs) for runtime in (LiteRT, OpenCV))
    assert np.concatenate(first) == pytest.approx(np.concatenate(second), abs=0.05, rel=0.01)


def test_opencv_stands_in_when_litert_does_not_load(monkeypatch):
    picture, outputs = np.full((64, 64, 3), 128, np.uint8), ("output_eyes_contours_and_brows", "output_iris")
    monkeypatch.setitem(sys.modules, "ai_edge_litert.interpreter", None)
    found = network.__wrapped__("iris_landmark").run(picture, *outputs)
    assert np.array_equal(found[1], Network("iris_landmark", OpenCV).run(picture, *outputs)[1])
