from dataclasses import replace

import pytest

from gazectl.actions.config.settings import TRIAL_S, Settings
from gazectl.actions.safety.trial import SettingsTrial


def on_trial(**change):
    trial = SettingsTrial()
    trial.consider(Settings(), Settings(**change), user_is_here=False)
    return trial


@pytest.mark.parametrize(
    ("change", "sight", "is_up"),
    [
        ({"camera": "1"}, "no_camera", True),
        ({"camera": "1"}, "no_face", True),
        ({"camera_size": "1920x1080"}, "no_camera", True),
        ({"camera_size": "1920x1080"}, "no_face", False),
        ({"hold_s": 2}, "no_camera", False),
    ],
)
def test_it_waits_for_a_face_unless_the_change_may_be_what_hides_it(change, sight, is_up):
    assert on_trial(**change).update(TRIAL_S, sight) == is_up


def test_a_new_camera_stays_on_trial_when_it_brings_another_profile():
    trial, theirs = on_trial(camera="1"), Settings(camera="1", dwell_s=2)
    trial.change_user(theirs)
    assert trial.update(TRIAL_S, "no_face") and trial.undone(theirs) == replace(theirs, camera=None)
