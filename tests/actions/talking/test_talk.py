"""The Talk board, and the call that leads to it."""

from dataclasses import replace
from pathlib import Path

import pytest

from gazectl.actions.interactions.talking.listening import LONGEST_VISIT_S
from gazectl.actions.messages.action import Lesson
from gazectl.actions.messages.events import MouseMoved
from gazectl.actions.messages.output import InputAction, Move
from gazectl.actions.messages.writing import PhrasesLoaded, PrivateLoaded, SavePhrase, SaveUses, SpeakCue
from gazectl.actions.safety.gate import LONGEST_COVER_S
from gazectl.common.geometry import Rect
from gazectl.simulation.habits import SCANNERS
from gazectl.simulation.pilot import DWELL_ONLY, Pilot, RoughPilot, scanner_of
from gazectl.simulation.script import come_back, doze, knock_by_looks, leave, look, shut, wait, wake
from gazectl.text.phrases.pages import Phrase
from gazectl.text.phrases.usual import PhraseIndex


def in_front_of(pilot):
    return pilot.do(look(0.5, 0.5, 1))


def keys_and_clicks(pilot):
    return [action for action in pilot.of(InputAction) if not isinstance(action, Move)]


def talking(pilot, pages=None):
    if pages:
        pilot.take(pilot.mapper.handle(PhrasesLoaded("en", PhraseIndex(pages), pictures=Path("pictures"))))
    return in_front_of(pilot).open("talk")


@pytest.mark.parametrize("options", [{"abilities": DWELL_ONLY}, {"has_gaze": False}])
def test_a_phrase_is_spoken_shown_large_and_taken_back_in_one_pick(options):
    user = talking(Pilot(fps=10, **options))
    user.pick("page:Care", "wait", "page:Care", "say:I am in pain")
    assert (user.pad.text, user.pad.is_loud) == ("I am in pain", True)
    user.pick("take_back", "no", "more", "recent", "say:I am in pain", "more", "recent", "stop")
    wait, back = "Please wait, I am writing", "That is not what I meant"
    assert user.said == [wait, "I am in pain", back, "No", "I am in pain", ""]
    assert [each.uses for each in user.of(SaveUses)] == [{"I am in pain": 1}, {}, {"I am in pain": 1}]
    assert not keys_and_clicks(user) and not user.of(Lesson)


def test_the_middle_of_the_screen_stays_clear_and_watching_it_says_nothing():
    user = talking(RoughPilot(dwells=True, fps=10))
    face = user.pad.screen.part(Rect(0.2, 0.27, 0.6, 0.46))
    assert not user.pad.covers and not any(
        face.contains(tile.rect.nearest(face.centre)) for tile in user.tiles.values()
    )
    user.do(*(look(x, y, 3) for x in (0.35, 0.5, 0.65) for y in (0.4, 0.5, 0.6)))
    assert user.said == [] and "yes" in user.tiles


def test_the_usual_phrases_come_first_and_private_counts_none():
    user = talking(Pilot(DWELL_ONLY, fps=10))
    for label in ("Hello", "Maybe", "Maybe", "Thank you", "Hello", "Maybe"):
        user.pick("page:Chat", f"say:{label}")
    assert [name for name in user.pick("usual").tiles if name.startswith("say:")] == ["say:Maybe", "say:Hello"]
    user.take(user.mapper.handle(PrivateLoaded()))
    user.actions.clear()
    assert user.pick("say:Hello").said[-1] == "Hello" and not user.of(SaveUses)


def test_a_written_sentence_is_said_and_goes_to_no_program_and_to_no_file_unless_it_is_saved():
    user = talking(Pilot(DWELL_ONLY, fps=15))
    user.pick("write").write("feed the").pick("wait").write("feed the dog")
    user.pick("speak", "more", "recent", "save")
    assert not user.of(SaveUses) and user.of(SavePhrase) == [SavePhrase("en", "Feed the dog")]
    user.pick("usual", "say:Feed the dog")
    user.pick("write").write("feed").pick("sentence:Feed the dog", "speak")
    assert user.said == ["Please wait, I am writing", *["Feed the dog"] * 3] and not keys_and_clicks(user)


@pytest.mark.parametrize("error", [0.03, 0.07])
def test_a_fine_grid_is_paged_in_its_own_order_with_wait_on_every_page(error):
    user = talking(
        Pilot(replace(DWELL_ONLY, gaze_error=error), fps=10), {"Grid": tuple(map(Phrase, map(str, range(24))))}
    )
    met = []
    for step in ("page:Grid", *["more"] * 4):
        if step in user.tiles:
            tiles = sorted(user.pick(step).tiles.values(), key=lambda tile: (tile.rect.y, tile.rect.x))
            met += [tile.label for tile in tiles if tile.name.startswith("say:")]
            assert "wait" in user.tiles
    assert met == list(map(str, range(24))) and user.pick("say:23").said == ["23"]


def test_links_pictures_and_spoken_text():
    pages = {
        "Top": (Phrase("Food", opens="Food"), Phrase("Ow", "It hurts", opens="Food"), Phrase("Gone", opens="Gone")),
        "Food": (Phrase("Tea", "A cup of tea, please", "cup.png"), Phrase("Tea", "No more tea")),
    }
    user = talking(Pilot(DWELL_ONLY, fps=10), pages)
    assert "page:Food" not in user.tiles and "page:Gone" not in user.pick("page:Top").tiles
    assert user.pick("page:Food").tiles["say:Tea"].picture == str(Path("pictures", "cup.png"))
    user.pick("say:Tea", "page:Top", "2:page:Food", "2:say:Tea")
    assert user.said == ["A cup of tea, please", "It hurts", "No more tea"]


@pytest.mark.parametrize("kind", ["dwell", "held blink", *SCANNERS])
def test_at_rest_no_look_says_anything_and_their_signal_wakes_it(kind):
    user = scanner_of(kind, fps=10) if kind in SCANNERS else Pilot(DWELL_ONLY if kind == "dwell" else None, fps=10)
    talking(user).pick_on_talk("rest")
    user.do(*(look(x, y, 15) for x in (-0.4, 0.1, 0.9, 1.4) for y in (0.1, 0.5, 0.9)), shut(4), look(0.5, 0.5, 30))
    assert user.listens and user.said == [] and not user.mapper.stack.top.covers
    assert "yes" in user.wake_talk().tiles
    for _ in range(3):  # A natural blink can spoil a signal.
        user.said or user.pick_on_talk("no")
    assert user.said == ["No"] and user.until(lambda: user.listens, 60)
    assert not user.close_pad().listens and not len(user.mapper.stack)


def test_a_closure_wakes_it_only_with_the_eyes_on_its_tile_or_three_in_a_row():
    user = talking(Pilot(fps=15)).pick("rest")
    for x in (0.1, 0.5, 0.9):
        assert user.do(look(x, 0.5, 9)).blink().wait(0.7).blink().listens
    assert not user.do(look(0.5, 0.5, 9)).blink().wait(0.7).blink().wait(0.7).blink().listens
    assert user.until(lambda: user.listens) and not user.do(look(0.06, 0.07, 1)).blink().listens


def test_rest_outlasts_a_pause_and_the_carers_mouse_but_not_the_day():
    user = talking(Pilot(fps=10)).pick("rest")
    user.take(user.mapper.handle(MouseMoved((5, 5))))
    assert user.do(leave(20), come_back(), look(0.5, 0.5, 2)).shown.control == "paused"
    assert user.knock().follow_dots().shown.control == "active" and user.listens
    user.mapper.stack.top._began_t -= LONGEST_VISIT_S
    assert not user.do(wait(1)).listens


def test_a_talk_that_was_opened_by_mistake_gives_the_screen_back():
    user = talking(Pilot(fps=5)).do(look(0.5, 0.5, LONGEST_COVER_S + 2))
    assert not len(user.mapper.stack)


def test_no_cue_names_the_keys_of_a_password():
    user = scanner_of("switch, no camera", fps=10, spoken_cues=True)
    assert user.open("keyboard").wait(8).of(SpeakCue)
    user.take(user.mapper.handle(PrivateLoaded()))
    user.actions.clear()
    assert user.wait(8).pad and not user.of(SpeakCue)


@pytest.mark.parametrize("spoken_cues", [True, False])
def test_a_scan_names_each_tile_as_it_lights(spoken_cues):
    user = scanner_of("switch, no camera", fps=10, spoken_cues=spoken_cues).open("talk")
    user.pick("page:Care")
    cues = [cue.text for cue in user.of(SpeakCue)]
    assert cues[:3] == ["Yes", "No", "Care"] * spoken_cues and user.said == []


def test_a_drowsy_user_can_talk_but_not_type():
    user = in_front_of(Pilot(fps=10))
    pilot = user.do(wait(60))
    pilot.do(doze(240), stop=lambda: pilot.shown.alertness == "drowsy").do(wake(), look(0.5, 0.5, 0.5))
    assert not user.open().pad
    pilot.take(pilot.mapper.release())
    user.open("talk")
    user.pick("yes")
    assert user.said == ["Yes"] and pilot.shown.alertness == "drowsy"


@pytest.mark.parametrize("paused", [False, True])
def test_the_call_fills_the_screen_until_someone_answers_and_leads_to_talk(paused):
    user = in_front_of(Pilot(fps=8))
    pilot = user
    pilot.take(pilot.mapper.pause() if paused else [])
    pilot.do(*knock_by_looks() * 3, shut(30), look(0.5, 0.3, 150))
    assert user.pad.is_alarm and pilot.sounds().count("attention") > 80
    pilot.take(pilot.mapper.handle(MouseMoved((5, 5))))
    pilot.actions.clear()
    user.pick("page:Care", "say:I am in pain")
    assert user.said == ["I am in pain"] and "attention" not in pilot.sounds()


@pytest.mark.parametrize("options", [{"abilities": DWELL_ONLY}, {"has_gaze": False}])
def test_the_user_can_end_the_call_but_not_by_staring_or_frantic_blinks(options):
    user = in_front_of(Pilot(fps=8, **options))
    user.open("attention")
    user.do(*[shut(0.9), wait(0.7)] * 15, look(0.85, 0.85, 15), *knock_by_looks(), look(0.5, 0.3, 15))
    assert user.pad.is_alarm
    while "yes" not in user.tiles and user.t < 200:
        user.try_to_pick("end" if "end" in user.tiles else "end_now")
    assert "yes" in user.tiles and not user.mapper.state.gate.calling


def test_the_same_miss_twice_brings_larger_tiles():
    user = Pilot(DWELL_ONLY).do(look(0.5, 0.5, 1)).open("talk")
    width = user.tiles["yes"].rect.width
    assert user.pick("page:Body", "return").tiles["yes"].rect.width == width
    assert user.pick("page:Body", "return").tiles["yes"].rect.width == 2 * width
    assert user.pad.board.rest.x == 2 * width and user.pick("yes").said == ["Yes"]
