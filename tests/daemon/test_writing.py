"""Writing and talking through the real daemon, overlay, X server, browser and voice.

The gaze comes by the stream. The drawn face can be tracked a key's width off, and these picks are blind.
"""

import json
import os

import pytest

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.scene import OfferedTile, shape_of
from gazectl.common.geometry import Rect
from gazectl.daemon import control
from gazectl.simulation.habits import NO_SLIPS
from gazectl.simulation.live import streamed_body
from gazectl.simulation.webcam import Webcam
from tests.daemon.running import Daemon, write_settings
from tests.rigs.peephole import with_peephole
from tests.rigs.programs.browser import Browser
from tests.rigs.session import wait_for
from tests.rigs.voice import Loudspeaker

FORM = """<!doctype html><meta charset="utf-8">
<form onsubmit="window.sent = [message.value, secret.value]; return false">
<input id="message" style="position: absolute; left: 300px; top: 120px; width: 680px; height: 160px">
<input id="secret" type="password" style="position: absolute; left: 300px; top: 450px; width: 300px"><button hidden>
</form>"""
MESSAGE = "Hello, my name is Zoé. I am 42. Please call today."


@pytest.fixture
def streamed():
    """The user, and the end of the pipe that their gaze comes out of."""
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as stream, streamed_body(stream, Abilities(gaze_error=0.02), Webcam(0.005)) as body:
        yield body, reading


@pytest.mark.long
def test_a_form_is_filled_in_and_sent_and_a_phrase_is_spoken(accessible, streamed, home, tmp_path):
    x11, loudspeaker, (user, pipe) = accessible, Loudspeaker(accessible), streamed
    write_settings('language = "en"\nsounds = false\nsleepiness = false')
    daemon = Daemon(x11, "--source", "-", user=user, stdin=pipe, env=with_peephole(tmp_path)).take_control()
    os.close(pipe)
    x11.wait_for_accessibility()
    (tmp_path / "form.html").write_text(FORM, "utf-8")
    browser = Browser(x11, tmp_path / "form.html")
    writer = daemon.seated(habits=NO_SLIPS)

    def offered():
        return shape_of(daemon.shown.scene, OfferedTile)

    offer = daemon.click(Rect(300, 120, 680, 160), lambda: writer.look_at((640, 200), 1) and offered())
    assert writer.look_at(offer.tile.rect.centre, 1.5).until(lambda: writer.letters, 90)
    opened_t = str(control.ask("trace", "")["t"])

    writer.write("hello")
    writer.follow("more", "signs", "sign:,").write("hello, my name is")
    writer.follow("more", "page:letters").follow("more", "shift").spell("zo")
    writer.follow("more", "signs", "accents", "character:é").spell(". i am ")
    writer.follow("more", "page:digits").spell("42").follow("more", "character:.").follow("more", "page:glances")
    assert writer.until(lambda: writer.pad.text.endswith("is Zoé. I am 42."), 5), writer.pad.text
    writer.write("hello, my name is zoé. i am 42. please call tomorrow")
    writer.follow("mend", "delete_word").write("hello, my name is zoé. i am 42. please call today")
    writer.follow("more", "sign:.")
    told = json.dumps([daemon.status | {"peephole": None}, control.ask("trace", opened_t)["lines"]])
    assert "name is" not in told and "group:" not in told and told.endswith(", []]")

    writer.follow("more", "keys", "tab")
    assert writer.until(lambda: not writer.letters)
    writer.spell("qz")
    assert writer.pad.text == "••"
    writer.follow("more", "keys", "enter")
    assert wait_for(lambda: browser.run("window.sent")) == [MESSAGE, "qz"]
    assert not writer.pad

    assert writer.pick("talk").pad
    assert loudspeaker.loud_s == 0
    writer.pick("page:Comfort", "say:I am thirsty")
    wait_for(lambda: loudspeaker.loud_s > 0.3, x11.log)

    learned = json.loads((home / "writing" / "words-en.json").read_text("utf-8"))["counts"]
    assert "Zoé" in learned and not {"tomorrow", "qz"} & learned.keys()
    logs = x11.log() + "".join(path.read_text("utf-8") for path in home.glob("*.log"))
    assert not [word for word in ("Zoé", "name is", "thirsty", "Traceback") if word in logs]
