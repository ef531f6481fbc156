"""Keys that are held for a game, as the X server has them."""

import pytest

from gazectl.actions.messages.output import HoldKeys
from tests.rigs.driver import RECOVER, Driver
from tests.rigs.session import wait_for


@pytest.fixture
def driver(x11):
    """It holds an arrow, and would not let it lapse for a minute."""
    x11.recorder()
    driver = Driver(x11)
    driver("vars(sys.modules['gazectl.desktop.inputs.held']).update(LAPSES_S=60)")
    driver.perform(HoldKeys(("left",)))
    assert x11.keys_down() == 1
    return driver


def test_a_key_comes_up_when_it_is_given_up_on_a_pause_and_when_it_is_no_longer_asked_for(x11, driver):
    driver.perform(HoldKeys(("left", "up")))
    assert x11.keys_down() == 2
    driver.perform(HoldKeys(("up",)))
    assert x11.keys_down() == 1
    driver("desktop.release_all()")
    assert x11.keys_down() == 0
    driver.perform(HoldKeys(("left",)))
    assert x11.keys_down() == 1
    driver("vars(sys.modules['gazectl.desktop.inputs.held']).update(LAPSES_S=0.1)")
    wait_for(lambda: x11.keys_down() == 0)


def test_a_key_lapses_beside_a_tracker_that_moves_the_pointer_too(x11, driver):
    driver("desktop.share_pointer(True)")
    driver.perform(HoldKeys(("left",)))
    assert x11.keys_down() == 1
    driver("vars(sys.modules['gazectl.desktop.inputs.held']).update(LAPSES_S=0.1)")
    wait_for(lambda: x11.keys_down() == 0)


def test_a_key_comes_up_when_the_focus_moves_and_stays_up(x11, driver):
    x11.recorder()
    wait_for(lambda: x11.keys_down() == 0)
    driver.perform(HoldKeys(("left",)))
    assert x11.keys_down() == 0
    driver.perform(HoldKeys(()), HoldKeys(("left",)))
    assert x11.keys_down() == 1


def test_a_key_comes_up_after_a_crash(x11, driver):
    driver.process.kill()
    driver.process.wait()
    x11.run(*RECOVER)
    assert x11.keys_down() == 0
