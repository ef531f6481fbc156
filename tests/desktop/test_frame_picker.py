import random

import numpy as np
import pytest

from gazectl.desktop.camera.frame_picker import FramePicker

LIT, UNLIT = (np.full((48, 64, 3), level, np.uint8) for level in (120, 6))


def film(images, max_fps):
    """How many of the frames at 30 fps are decoded, and the time and picture of each one passed on. None is lost."""
    picker, decoded, picked = FramePicker(), 0, []
    for number, image in enumerate(images):
        if image is not None and picker.wants(t := number / 30, max_fps):
            decoded += 1
            if picker.picks(image, t):
                picked.append((t, image))
    return decoded, picked


@pytest.mark.parametrize("max_fps", [2, 6, 10, 15])
def test_a_limited_rate_is_kept_and_spares_the_decoding(max_fps):
    decoded, picked = film([LIT] * 600, max_fps)
    assert len(picked) == pytest.approx(20 * max_fps, rel=0.1)
    assert decoded <= len(picked) + 11


def test_of_a_colour_camera_no_frame_is_decoded_in_vain():
    decoded, picked = film([np.full_like(LIT, (90, 110, 150))] * 600, 3)
    assert decoded == len(picked) == pytest.approx(60, rel=0.15)


@pytest.mark.parametrize("max_fps", [None, 6, 7.5, 10, 15])
@pytest.mark.parametrize("settling", [0, 1, 20, 21])
def test_an_infrared_camera_soon_gives_only_lit_frames_whatever_the_rate_and_its_first_frame(max_fps, settling):
    _, picked = film([UNLIT] * settling + [LIT, UNLIT] * 150, max_fps)
    later = [image for t, image in picked if t > 2.5]
    assert len(later) > 35 and all(image is LIT for image in later)


@pytest.mark.parametrize("seed", range(20))
def test_lost_frames_do_not_leave_it_stuck_on_the_unlit_ones(seed):
    dice = random.Random(seed)
    _, picked = film([image if dice.random() > 0.1 else None for image in [LIT, UNLIT] * 300], 15)
    assert np.mean([image is LIT for _, image in picked]) > 0.8


def test_a_lamp_that_is_switched_off_stops_no_frames():
    _, picked = film([LIT] * 150 + [UNLIT] * 150, 15)
    assert len(picked) == 150
