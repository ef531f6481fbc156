"""The keyboard, worked by a simulated user."""

import math
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.recorded.errors import real_fields
from gazectl.actions.interactions.writing.layouts import LETTERS, TEXT
from gazectl.actions.messages.action import Lesson, Report
from gazectl.actions.messages.output import Click, Keys, TypeText
from gazectl.actions.messages.scene import OfferedTile, shape_of
from gazectl.actions.messages.writing import PrivateLoaded, SavePrivate, SaveWords, WordsLoaded
from gazectl.common.geometry import towards
from gazectl.simulation.habits import NO_SLIPS
from gazectl.simulation.pilot import DWELL_ONLY, Pilot, RoughPilot
from gazectl.simulation.script import come_back, knock_by_looks, leave, look, shut, wait
from gazectl.simulation.webcam import Webcam
from gazectl.text.languages import language_named


def at_the_keyboard(takes="text", pilot=None, **settings):
    user = pilot or Pilot(DWELL_ONLY, fps=15, **settings)
    user.desktop.field.kind = takes
    user.habits = user.habits if user.webcam else NO_SLIPS
    user.do(look(0.5, 0.5, 1)).open().wait(0.2)
    return user.follow_dots() if user.shown.dot else user


def glance(user, words):
    for word in words.split():
        user.glance(word)
    return user


def learned(user):
    return list(user.desktop.vocabulary.predictor.learned.counts)


def test_a_sentence_by_glances_alone_tells_nothing():
    user = at_the_keyboard(pilot=Pilot(fps=15))
    glance(user, "how are you feeling today")
    assert user.field == user.pad.text == "How are you feeling today "
    assert user.picks == 0
    user.pick("more", "signs", "sign:?", "more", "keys", "enter")
    assert user.field == "How are you feeling today?<enter>"
    assert learned(user) == ["how", "are", "you", "feeling", "today"]
    assert {report.event for report in user.of(Report)} <= {"blink"}
    assert "feeling" not in repr(user.actions) + repr(user.mapper.scene)


def test_words_teach_the_gaze_in_an_order_that_spells_nothing():
    user = at_the_keyboard(pilot=Pilot(fps=15))
    glance(user, "my carer took money from me please tell nobody about this").rest(14)
    lessons, keys = user.of(Lesson), language_named("en").keys(LETTERS)
    letters = [min(keys, key=lambda letter: math.dist(keys[letter], lesson.target)) for lesson in lessons]
    assert len(letters) == 8 and letters == sorted(set(letters))
    assert all(lesson.face.gaze == pytest.approx(lesson.target, abs=0.06) and not lesson.sure for lesson in lessons)


def test_mending():
    user = at_the_keyboard()
    glance(user, "it is too").pick("other:too")
    assert user.field == "It is too "
    glance(user, "quiet").pick("mend", "delete_word", "mend", "undo", "mend", "edit", "tools", "case")
    assert user.field == "It is too Quiet "
    user.pick("mend", "delete_word", "more", "close")
    assert (user.field, user.pad, learned(user)) == ("It is too ", None, ["it", "is", "too"])


def test_a_word_that_fails_twice_is_finished_from_its_first_letter():
    user = at_the_keyboard()
    glance(user, "the ides").pick("mend", "delete_word")
    first = user.of(TypeText)[-1]
    glance(user, "ides").pick("mend", "spell_it").spell("i")
    assert user.of(TypeText)[-2] != first
    word = next(name for name in user.tiles if name.startswith("word:"))
    assert word[5:].lower() not in ("in", "is", "it", "i")
    assert user.pick(word).pad.letters


def test_the_next_word_is_a_look_away():
    user = at_the_keyboard()
    glance(user, "thank").pick("word:you")
    assert user.field == "Thank you "


def test_a_spelled_name_can_then_be_glanced_over():
    user = at_the_keyboard()
    glance(user, "call").pick("more", "page:letters", "more", "shift").spell("zo").pick(
        "more", "signs", "accents", "character:é"
    )
    user.spell(" tomor").pick("word:tomorrow", "more", "page:digits", "character:7", "more", "page:letters")
    user.pick("more", "tab").wait(0.3)
    glance(user, "zoe")
    assert user.field == "Call Zoé tomorrow 7<tab>Zoé "


@pytest.mark.parametrize("takes", ["terminal", None])
def test_a_field_that_is_not_known_to_be_prose_gets_no_capital_and_teaches_nothing(takes):
    user = at_the_keyboard(takes)
    user.pick(*("more", "page:letters") * (not takes)).spell("xqzv i am").pick("more", "keys", "enter")
    assert (user.field, learned(user)) == ("xqzv i am<enter>", [])


def test_private_is_saved_and_comes_back():
    user = at_the_keyboard()
    user.pick("more", "other", "privacy", "private")
    assert user.of(SavePrivate) == [SavePrivate(True)]
    pilot = Pilot(DWELL_ONLY, fps=15)
    pilot.mapper.handle(PrivateLoaded())
    user = at_the_keyboard(pilot=pilot)
    assert user.spell("a").pad.text == "•"


def test_looking_away_drops_the_word():
    user = at_the_keyboard()
    user.rest(2)
    user.do(look(0.15, 0.47, 0.4), look(0.25, 0.47, 0.4), look(0.5, 1.5, 1.2))
    user.rest(2)
    assert user.field == ""


def test_without_a_gaze_it_scans():
    user = at_the_keyboard(pilot=Pilot(fps=10, has_gaze=False))
    assert user.pad.board.scanning
    user.write("hi there", by_glances=False)
    assert user.field.strip() == "Hi there"


def test_without_word_lists_it_spells():
    user = at_the_keyboard()
    user.take(user.mapper.handle(WordsLoaded("en", None)))
    user.spell("ok")
    assert user.field == "Ok"


def test_another_language():
    user = at_the_keyboard(language="de")
    glance(user, "ich möchte wasser")
    assert user.field == "Ich möchte Wasser "


@pytest.mark.parametrize(("error", "dwells", "spells"), [(0.04, True, False), (0.08, False, False), (0.04, True, True)])
def test_ten_minutes_of_resting_and_rereading_type_nothing(error, dwells, spells):
    user = at_the_keyboard(pilot=RoughPilot(error, dwells=dwells, fps=10))
    user.write("open the window")
    written = user.field
    user.rest_and_reread(600, spells)
    assert user.field == written == "Open the window "


def test_a_board_that_resting_eyes_opened_by_a_slip_is_put_away_before_they_slip_again(data):
    """This sitting's gaze lands beside the text, where More, Signs and a sign follow one another."""
    user = RoughPilot(0.04, real_fields(data)[17], dwells=True, seed=16, fps=10).do(look(0.5, 0.5, 2))
    user.desktop.field.kind = "text"
    assert not user.open().write("open the window").rest_and_reread(330)


@pytest.mark.parametrize("takes", ["text", None])
def test_a_click_in_a_text_field_offers_the_keyboard(takes):
    pilot = Pilot(fps=15)
    pilot.desktop.field.kind = takes
    pilot.mapper.configure(replace(pilot.mapper.context, answers_queries=True))
    pilot.do(wait(1)).select((700, 300), size=200)
    pilot.do(wait(1))
    offered = shape_of(pilot.mapper.scene, OfferedTile)
    assert len(pilot.of(Click)) == 1 and bool(offered) == bool(takes)
    if offered:
        assert not offered.tile.rect.contains((700, 300))
        pilot.select((1500, 400), size=200)  # Pointing goes on around it.
        assert len(pilot.of(Click)) == 2
        assert pilot.until(lambda: shape_of(pilot.mapper.scene, OfferedTile), 2)
        pilot.look_at(offered.tile.rect.centre, 2.5)
        assert pilot.pad and len(pilot.of(Click)) == 2


def test_the_knock_offers_a_touch_up_to_a_gaze_that_is_too_far_out():
    user = at_the_keyboard()
    user.do(*knock_by_looks())
    assert user.shown.dot and user.field == ""


@pytest.mark.parametrize("thinking_s", [4.0, 4.5, 5.0])
def test_the_keys_are_not_put_away_under_eyes_that_have_come_to_one(thinking_s):
    user = at_the_keyboard(pilot=Pilot(fps=15))
    glance(user, "good").rest(thinking_s)
    assert "signs" in user.look_at(user.tiles["more"].rect.centre, 1.7).tiles


def test_a_rest_puts_the_keys_away_until_a_look_far_from_the_text():
    user = at_the_keyboard()
    letters = dict(glance(user, "good").pad.letters.places)
    user.rest(8)
    assert (list(user.tiles), user.pad.text) == (["go_on"], "Good ")
    for letter in "pretty":
        user.look_at(letters[letter], 0.4)
    user.rest(20)
    assert user.field == "Good "
    assert glance(user, "morning").field == "Good morning "


def test_looking_for_a_key_is_no_rest():
    user = at_the_keyboard(pilot=Pilot(fps=15))
    user.pick("more", "page:letters")
    for tile in [*user.tiles.values()] * 2:
        user.look_at(tile.rect.centre, 0.6)
    assert "space" in user.tiles


def test_a_long_stare_among_the_letters_is_no_word():
    user = at_the_keyboard()
    user.look_at(dict(glance(user, "have").pad.letters.places)["a"], 3)
    user.rest(2)
    assert user.field == "Have "


@pytest.mark.parametrize(("pause_s", "field"), [(0.5, "Have a "), (4, "Have ")])
def test_a_single_look_after_a_pause_is_only_offered(pause_s, field):
    user = at_the_keyboard()
    letters = dict(glance(user, "have").pad.letters.places)
    user.rest(pause_s)
    user.look_at(letters["a"], 1.15)
    user.rest(0.6)
    assert user.field == field
    assert field == "Have a " or "other:a" in user.tiles


def test_modifiers_wait_for_one_key_and_arrows_repeat():
    user = at_the_keyboard().pick("more", "keys", "modifiers", "ctrl")
    assert "Ctrl" in user.pad.board.title
    user.spell("s").pick("more", "keys", "left", "left")
    assert user.of(Keys) == [Keys(("ctrl", "s")), Keys(("left",)), Keys(("left",))]


@pytest.mark.parametrize("how", ["field", "key"])
def test_a_secret_is_not_shown_spoken_or_learned(how):
    user = at_the_keyboard("password" if how == "field" else "text")
    if how == "key":
        user.pick("more", "other", "privacy", "private")
    assert not user.letters and "Private" in user.pad.board.title
    user.spell("i am")
    assert (user.field, user.pad.text) == ("i am", "••••")
    assert not [name for name in user.tiles if name.startswith("word:") or name == "mend"]
    user.pick("more", "speak", "more", "close").wait(13)
    assert user.said == user.of(SaveWords, Lesson) == learned(user) == []


def test_where_nothing_can_be_read_it_goes_on_after_a_break_but_deletes_nothing_once_the_caret_may_have_moved():
    user = glance(at_the_keyboard(None), "good").do(leave(1.5), come_back(1))
    assert user.pad and not user.do(shut(2), wait(1)).pad
    assert glance(user.open(), "morning").pad.text == "good morning "
    user.take(user.mapper.release())
    user.open("enter").open().desktop.field.before = "Other text"
    assert user.pick("mend", "delete_word", "mend", "undo").field.endswith("Other text")


def test_the_field_is_known_as_soon_as_the_dots_are_over():
    user = Pilot(replace(DWELL_ONLY, gaze_error=0.04))
    user.desktop.field.kind, user.desktop.field.before = "text", "Dear Ann"
    assert user.wait(1).open().wait(0.2).shown.dot
    assert user.follow_dots().pad.text == "Dear Ann"


def test_a_rougher_gaze_gets_fewer_and_larger_keys():
    def counts(error):
        user = at_the_keyboard(pilot=Pilot(replace(DWELL_ONLY, gaze_error=error), fps=10))
        return len(user.tiles), len(user.pick("more").tiles), len(user.pick("page:letters").tiles)

    assert [counts(error) for error in (0.02, 0.04, 0.08)] == [(7, 12, 10), (5, 12, 10), (5, 8, 8)]


def test_the_text_keeps_its_place_and_the_way_back_lies_in_the_centre():
    user = at_the_keyboard()
    for name, centre in (("more", "page:glances"), ("page:letters", "more"), ("group:abcdefg", "return")):
        pad = user.pick(name).pad
        assert pad.board.rest == pad.screen.part(TEXT) and user.tiles[centre].rect.contains(pad.screen.centre)


def test_a_key_that_was_taken_back_gives_way_to_its_neighbour():
    user = at_the_keyboard("email")
    near_border = towards(*(user.tiles[name].rect.centre for name in ("group:opqrstu", "group:abcdefg")), 0.45)
    assert "character:o" in user.rest(0.4).look_at(near_border, 1.8).tiles
    assert "character:a" in user.pick("return").rest(0.4).look_at(near_border, 1.8).tiles


def follow_dots_with_a_miss(user, follows=True):
    while dot := user.shown.dot:
        x, y = user.screens.bounds.fractions(dot.at) if follows else (0.5, 0.5)
        user.do(look(x + 0.1, y, 0.1))


@pytest.mark.parametrize("follows", [True, False])
def test_two_misses_bring_a_dot_that_fits_the_keys(follows):
    user = glance(at_the_keyboard(), "good").pick("mend", "delete_word")
    glance(user, "hello there").pick("mend", "delete_word").wait(0.2)
    assert user.shown.dot
    follow_dots_with_a_miss(user, follows)
    assert user.letters and user.field == "Hello "
    meant = user.desktop.vocabulary.decoder.meant((0.6, 0.9))
    assert meant == pytest.approx((0.5 if follows else 0.6, 0.9), abs=0.03)


def test_so_do_two_wrong_picks_in_spelling():
    user = at_the_keyboard("email").pick("group:abcdefg", "return", "group:abcdefg", "return").wait(0.2)
    follow_dots_with_a_miss(user)
    assert "character:h" in user.rest(0.5).do(look(0.97, 0.17, 0.4), look(0.88, 0.17, 1)).tiles
    assert user.desktop.vocabulary.decoder.meant((0.6, 0.9)) == pytest.approx((0.5, 0.9), abs=0.03)


@pytest.mark.parametrize(("low", "dots"), [(0.0, 2), (0.25, 16)])
def test_a_rough_gaze_is_first_checked_at_the_text_and_fitted_only_if_it_misses(low, dots):
    user, seen = Pilot(replace(DWELL_ONLY, gaze_error=0.05), fps=10).do(look(0.5, 0.5, 1)).open().wait(0.3), set()
    while dot := user.shown.dot:
        x, y = user.screens.bounds.fractions(dot.at)
        seen.add(dot.at)
        user.do(look(x, y + low * (y < 0.3), 0.1))
    user.take(user.mapper.release())
    assert len(seen) == dots and user.open().wait(0.3).letters


def test_first_dots_that_the_user_did_not_notice_in_time_are_shown_again_and_not_believed():
    user, seen = Pilot(replace(DWELL_ONLY, gaze_error=0.05), fps=10).do(look(0.9, 0.1, 1)).open().wait(1.8), set()
    while dot := user.shown.dot:
        seen.add(dot.at)
        user.look_at(dot.at, 0.1)
    assert len(seen) == 2
    assert user.desktop.vocabulary.decoder.meant((0.4, 0.12), [(0.4, 0.12)]) == pytest.approx((0.4, 0.12), abs=0.01)


def test_where_the_text_lands_on_a_letter_a_longer_look_ends_the_word():
    field = [(x / 4, y, 0, 0.36 * (y < 0.3)) for x in range(5) for y in (0.12, 0.5, 0.9)]
    user = at_the_keyboard(pilot=Pilot(replace(DWELL_ONLY, gaze_error=0.05), fps=15))
    user.webcam = Webcam(0.02)
    user.webcam._field = np.array(field)
    assert user.write("please call him").field == "Please call him "
    assert not user.rest_and_reread(60)


@pytest.mark.parametrize("takes", ["text", "email", "number"])
def test_a_look_at_someone_beside_the_screen_types_nothing(takes):
    for seed, place in enumerate([(-0.4, 0.1), (1.4, 0.5), (-0.4, 0.5), (1.4, 0.9)]):
        user = at_the_keyboard(takes, RoughPilot(seed=seed, dwells=True, levels_off=True, fps=10))
        assert user.rest(0.8).do(look(*place, 2.5)).rest(1).field == ""
