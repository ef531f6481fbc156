"""The drawn user in front of a tracker."""

import itertools

import numpy as np

from gazectl.demo.portrait import draw, truth
from gazectl.demo.pose import Looks, Pose
from gazectl.vision.training.samples import Labeller

DOTS = list(itertools.product((0.05, 0.35, 0.65, 0.95), (0.05, 0.5, 0.95)))
FPS = 30


def samples_of(looks):
    labeller = Labeller()
    return [labeller.label(draw(Pose(gaze=dot), looks, seed), dot) for seed, dot in enumerate(DOTS * 2)]


class Sitting:
    def __init__(self, tracker, looks=None):
        self.tracker, self.looks, self.frames = tracker, looks or Looks(), 0

    def film(self, seconds, **pose):
        """Each face while the pose is held."""
        return [self.show(draw(Pose(**pose), self.looks, self.frames)) for _ in range(max(round(seconds * FPS), 1))]

    def hold(self, seconds=0.2, **pose):
        return self.film(seconds, **pose)[-1]

    def show(self, frame):
        self.frames += 1
        return self.tracker.track(frame, self.frames / FPS)

    def iris_error(self, face, **pose):
        """Of the worse eye, as a share of the eye distance."""
        true = truth(Pose(**pose), self.looks)
        return max(np.linalg.norm(a.iris - b.iris) for a, b in zip(face.eyes, true.eyes, strict=True)) / true.span_px
