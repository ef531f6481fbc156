"""The keyboard in fields that hold text, change it, or lose the focus."""

import pytest

from gazectl.actions.messages.output import Keys, Shortcut, TypeText
from gazectl.actions.messages.writing import DetailsLoaded, ForgetWords
from gazectl.simulation.field import SimulatedField
from gazectl.simulation.habits import NO_SLIPS
from gazectl.simulation.pilot import DWELL_ONLY, Pilot
from gazectl.simulation.script import look

DETAILS = "Ann Lee", "ann@example.org", "0123 456"


def writing_in(kind="text", before="", after="", settings=None, **field):
    user = Pilot(DWELL_ONLY, habits=NO_SLIPS, fps=15, **settings or {})
    user.desktop.field = SimulatedField(kind, before, "", after, **field)
    user.mapper.handle(DetailsLoaded(DETAILS))
    return user.do(look(0.5, 0.5, 1)).open().wait(0.2)


def learned(user):
    return list(user.desktop.vocabulary.predictor.learned.counts)


def test_case_spaces_and_suggestions_come_from_the_field_and_nothing_there_is_learned():
    user = writing_in(before="Zawadi said thank", after=" and left")
    assert (user.pad.text, user.pad.after) == ("Zawadi said thank", " and left")
    user.glance("you").glance("again").pick("more", "close")
    assert (user.field, learned(user)) == ("Zawadi said thank you again and left", ["you", "again"])


def test_a_word_in_mid_sentence_is_replaced_or_deleted_by_looking_at_it():
    user = writing_in(before="We will come on Monday.")
    assert user.pick("mend", "edit", "text:8").wait(0.3).pad.selected == "come"
    assert user.glance("visit").field == "We will visit on Monday."
    assert user.pick("mend", "edit", "text:3", "mend", "delete_word").field == "We visit on Monday."
    assert user.pick("delete_again").field == " visit on Monday."


def test_words_far_from_the_caret_are_on_other_pages():
    user = writing_in(before="one two three four five six seven eight nine ten").pick("mend", "edit")
    assert "text:0" not in user.tiles and "later" not in user.tiles
    assert user.pick("earlier", "text:0").desktop.field.selected == "one"


def test_moving_and_selecting_by_word_and_sentence_and_the_clipboard():
    user = writing_in(before="Hi there. See Dr. Lee").pick("mend", "edit", "tools", "move", "sentence:left")
    assert (user.pad.text, user.pad.after) == ("Hi there. ", "See Dr. Lee")
    user.pick("word:left", "selecting", "word:left")
    assert user.desktop.field.selected == user.pad.selected == "Hi "
    user.pick("return", "mend", "edit", "tools", "cut", "mend", "undo")
    assert user.of(Shortcut) == [Shortcut("cut"), Shortcut("undo")]


def test_the_programs_completion_is_shown_and_eats_no_backspace():
    user = writing_in("address").pick("more", "page:letters").spell("cat")
    user.desktop.field.selected = " videos"
    assert user.wait(0.4).pad.selected == " videos"
    assert user.pick("backspace").spell("r").field == "car"


def test_a_program_that_changes_the_text_is_believed():
    user = writing_in().glance("good")
    user.desktop.field.before = "Something else"
    assert user.rest(1).pick("mend", "delete_word").field == "Something "


@pytest.mark.parametrize("other", [{"window": "2", "is_control": True}, {"kind": "text", "number": 1}])
def test_when_the_focus_moves_nothing_is_typed_until_the_user_asks_or_it_comes_back(other):
    user = writing_in().glance("good")
    own, user.desktop.field = user.desktop.field, SimulatedField(before="Pay 1500", **other)
    typed = len(user.of(Keys, TypeText))
    user.rest(0.5).glance("world").rest(10)
    assert set(user.tiles) == {"write_here", "close"} and not user.pad.covers
    user.desktop.field, other_field = own, user.desktop.field
    assert user.rest(0.5).pad.text == "Good " and len(user.of(Keys, TypeText)) == typed
    user.desktop.field = other_field
    user.rest(0.5).pick("write_here")
    assert bool(user.letters) == ("kind" in other) and other_field.text == "Pay 1500"


def test_a_button_that_takes_the_focus_within_a_window_gets_no_word():
    user = writing_in(None)
    user.desktop.field.is_control = True
    assert user.rest(0.5).glance("world").field == "" and "enter" in user.tiles


def test_a_field_that_turns_out_to_hide_its_text_teaches_nothing():
    user = writing_in().glance("horse")
    user.desktop.field.kind = "password"
    assert "Private" in user.rest(0.5).pad.board.title and learned(user) == []


def test_every_key_names_its_field():
    user = writing_in(before="a b").glance("good").pick("mend", "edit", "text:0", "more", "keys", "save")
    assert {each.field for each in user.of(Keys, TypeText, Shortcut)} == {("1", "0")}


def test_a_form_takes_one_pick_for_each_detail_and_digit_and_enter_closes_the_keyboard():
    user = writing_in(is_one_line=True).pick("detail:Ann Lee")
    user.pick("tab").desktop.field.kind = "email"
    assert [name for name in user.wait(0.4).tiles if name.startswith("detail:")] == ["detail:ann@example.org"]
    user.pick("detail:ann@example.org").rest(0.5).pick("tab").desktop.field.kind = "number"
    picks = user.wait(0.4).picks
    assert user.spell("2007").picks == picks + 4
    assert not user.pick("more", "enter").pad
    assert (user.field, learned(user)) == ("Ann Lee<tab>ann@example.org<tab>2007<enter>", [])


def test_enter_in_a_text_of_several_lines_keeps_the_keyboard_and_takes_one_pick_to_repeat():
    assert writing_in().pick("more", "enter", "again").field == "<enter><enter>"


@pytest.mark.parametrize(
    ("kind", "settings", "text"),
    [
        ("search", {}, "weather London"),
        ("address", {}, "weather london"),
        ("text", {"automatic_capitals": False}, "weather London "),
        ("text", {"automatic_spaces": False}, "WeatherLondon"),
    ],
)
def test_only_the_capitals_and_spaces_that_belong(kind, settings, text):
    assert writing_in(kind, settings=settings).glance("weather").glance("london").field == text


def test_a_terminal_shows_only_what_it_echoes_and_suggests_nothing():
    user = writing_in("terminal", "$ ssh far\npassword: ")
    user.desktop.field.take = lambda action: None
    assert user.spell("se").pad.text == "password: " and not user.tiles["mend"].detail
    assert not [name for name in user.tiles if name.startswith("word:")]
    assert not {"copy", "cut", "move"} & user.pick("mend", "edit").tiles.keys()


def test_one_look_shows_the_screen_and_another_goes_on():
    user = writing_in().glance("good").pick("screen")
    assert not user.pad.covers and not user.letters
    assert user.look_at((960, 540), 10).glance("morning").field == "Good morning "


def test_a_word_is_completed_after_an_elision():
    user = writing_in(settings={"language": "fr"}).pick("more", "page:letters").spell("l'infirmi")
    assert user.pick("word:infirmière").field == "L'infirmière "


def test_a_saved_phrase_finishes_the_sentence():
    user = writing_in(before="Hello. ").glance("please").glance("move")
    assert user.pick("sentence:Please move me").field == "Hello. Please move me "


def test_an_emoji_and_forgetting_one_word():
    user = writing_in().glance("good").pick("more", "signs", "emoji", "emoji:👍")
    assert user.pick("mend", "edit", "text:0", "mend", "edit", "tools", "forget_word").field == "Good 👍 "
    assert user.of(ForgetWords) == [ForgetWords("Good")]
