from tests.daemon.running import GAZECTL, gazectl
from tests.rigs.session import wait_for


def test_without_a_display_it_prints_what_happens_and_stores_nothing(home):
    done = gazectl("demo")
    assert done.returncode == 0, done.stderr
    events = [line.split()[2].rstrip(":") for line in done.stdout.splitlines()]
    assert events == ["Calibrating", "Learned", "Gaze", "Click", "Scroll", "Write", "Rest", "Pause", "Resume"]
    assert not list(home.iterdir())


def test_it_plays_in_a_window_and_leaves_the_pointer_alone(x11):
    pointer = x11.pointer()
    demo = x11.start(*GAZECTL, "demo")
    wait_for(lambda: "Click" in x11.log() or demo.poll() is not None, x11.log, 300)
    window = x11.xdotool("search", "--onlyvisible", "--name", "^gazectl demo$").strip()
    assert x11.pointer() == pointer
    x11.xdotool("windowactivate", "--sync", window, "key", "Escape")
    assert demo.wait(60) == 0, x11.log()
