import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazectl.text.draft import Draft
from gazectl.text.languages import language_named


def play(steps, code="en", opens=True, field=""):
    """`=word` replaces, `+abc` spells, `_` is a space, `:name` calls that method, and a lone sign is punctuation."""
    draft = Draft(language_named(code), opens)
    for step in steps:
        if step[0] == "+":
            edits = [draft.add_character(character) for character in step[1:].replace("_", " ")]
        elif step[0] in "=:" and step[1:]:
            edits = [draft.replace_word(step[1:]) if step[0] == "=" else getattr(draft, step[1:])()]
        else:
            edits = [draft.add_word(step) if step[0].isalpha() else draft.add_sign(step)]
        for edit in edits:
            field = field[: max(0, len(field) - edit.backspaces)] + edit.text
    return draft, field


@pytest.mark.parametrize(
    ("code", "steps", "text"),
    [
        ("en", "hello , how are you ? fine .", "Hello, how are you? Fine. "),
        ("en", "in =on time =tone", "On tone "),
        ("en", "I an :delete_word am", "I am "),
        ("en", "I am :delete_word :undo here :undo", "I am "),
        ("en", "go . :delete_word home", "Go home "),
        ("en", "call +Zaw =Zawadi at +7 today", "Call Zawadi at 7 today "),
        ("en", "mail +anna@example.org now", "Mail anna@example.org now "),
        ("en", "so +_i_ do +. then", "So I do. Then "),
        ("en", "ask mark :change_case", "Ask Mark "),
        ("en", "the nhs :change_case :change_case :trim", "The NHS"),
        ("en", "see +( this ) ! ?", "See (this)!? "),
        ("en", "+dont =don't", "Don't "),
        ("fr", "l' eau est chaude ?", "L'eau est chaude ? "),
        ("es", "¿ cómo estás ?", "¿Cómo estás? "),
    ],
)
def test_spaces_and_capitals(code, steps, text):
    assert play(steps.split(), code)[1] == text


def test_no_capital_where_the_cursor_was_moved():
    assert play(["and", ".", "then"], opens=False)[1] == "and. Then "


def test_the_sentence_and_the_words_to_learn():
    draft, _ = play(["hello", ".", "call", "+Zawadi,_a@b.org_x1_3.5", "now", "!"])
    assert draft.sentence == "Call Zawadi, a@b.org x1 3.5 now!"
    assert [word for word, _ in draft.words()] == ["Hello", "Call", "Zawadi", "now"]


STEPS = "word straße =other . ? +a +_ +é +. +' :delete_word :undo :change_case :trim"


@given(st.lists(st.sampled_from(STEPS.split()), max_size=40))
def test_the_field_always_holds_the_draft_and_what_was_there_is_never_touched(steps):
    draft, field = play(steps, field="older text")
    assert field == "older text" + draft.text
