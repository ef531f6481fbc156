"""The pilot, drawn frame by frame and seen by the real tracker."""

from gazectl.vision.tracker import FaceTracker
from tests.rigs.profile import calibrate_drawn


def tracked(pilot, profile=None):
    tracker = FaceTracker((profile or calibrate_drawn()).eye_model)
    pilot.see = lambda t: tracker.track(pilot.body.frame(t), t)
    return pilot
