"""Phrases on disk, the stock ones, and which are usual."""

import json
import shutil
from pathlib import Path

import pytest

from gazectl.text.languages import LANGUAGES
from gazectl.text.phrases.pages import Phrase, every_phrase, first_pages, tidied, with_own
from gazectl.text.phrases.stock import stock_phrases
from gazectl.text.phrases.store import PhraseStore
from gazectl.text.phrases.usual import PhraseIndex
from gazectl.text.store import WritingStore

FORMAT_1 = Path(__file__).with_name("fixtures") / "format-1.json"


def labels(pages):
    return {title: [phrase.label for phrase in phrases] for title, phrases in pages.items()}


def test_format_1_opens_whole_and_stays_whole_when_more_is_saved(tmp_path):
    shutil.copy(FORMAT_1, tmp_path / "phrases-de.json")
    store, stored = PhraseStore(tmp_path, "de"), json.loads(FORMAT_1.read_bytes())["pages"]
    assert list(labels(store.pages()).items()) == list(stored.items())
    assert all(phrase.speech == phrase.label for phrase in every_phrase(store.pages()))
    rich = Phrase("Kaffee", "Einen Kaffee, bitte", "cup.png", "Besuch")
    store.change(lambda pages: {**pages, "Neu": (rich,)}, {"cup.png": b"png"})
    assert labels(store.pages()) == {**stored, "Neu": ["Kaffee"]} and store.pages()["Neu"] == (rich,)


def test_a_removed_phrase_takes_its_picture_and_its_count_along(tmp_path):
    store, cup = PhraseStore(tmp_path, "en"), Phrase("Tea", picture="cup.png")
    store.change(lambda _: {"A": (cup, Phrase("Hello"))}, {"cup.png": b"png", "unused.png": b"png"})
    store.save_uses({"Tea": 3, "Hello": 2})
    assert [path.name for path in store.pictures.iterdir()] == ["cup.png"] and list(store.uses()) == ["Hello", "Tea"]
    store.change(lambda pages: {"A": pages["A"][1:]})
    assert not list(store.pictures.iterdir()) and store.uses() == {"Hello": 2}
    WritingStore(tmp_path).forget_words()
    assert store.uses() == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_a_hundred_different_phrases(language):
    pages = stock_phrases(language).pages
    assert len(set(every_phrase(pages))) == 100 and tidied(pages.items()) == pages


def test_a_link_finds_its_page_in_any_letter_case():
    pages = tidied([("Meals", [Phrase("To drink", opens="getra\u0308nke")]), ("Getränke", [Phrase("Tee")])])
    assert pages["Meals"] == (Phrase("To drink", opens="Getränke"),) and first_pages(pages) == ["Meals"]


def test_pages_that_lead_round_in_a_circle_can_still_be_reached():
    pages = {title: (Phrase("on", opens=to),) for title, to in ("AB", "BA", "CD", "DC", "EX")}
    assert first_pages(pages) == ["A", "C", "E"]


def test_sentences_are_offered_from_their_first_word_the_usual_and_the_users_own_first():
    index = PhraseIndex(stock_phrases("en").pages).with_own("Where is Zoé?").with_own("I need a hug")
    assert index.sentences_from("where ", {}) == ["Where is Zoé?"]
    assert index.sentences_from("I need", {"I need my glasses": 1})[:2] == ["I need my glasses", "I need a hug"]
    assert (
        index.sentences_from("where is zoe", {}) == index.sentences_from("", {}) == index.sentences_from("Wh", {}) == []
    )
    assert "J'ai soif" in PhraseIndex(stock_phrases("fr").pages).sentences_from("J’ai", {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_phrases_that_were_edited_by_hand_are_tidied(tmp_path, encoding):
    pages = r'" Tag ": ["  Grüß  dich ", "", "Grüß dich", 112], "Leer": [], "Tag": "Bis\u0000\ud800 bald"'
    (tmp_path / "phrases-de.json").write_text(f'{{"format": 1,\n"pages": {{{pages}}}}}', encoding, newline="\r\n")
    store = PhraseStore(tmp_path, "de")
    assert labels(store.pages()) == {"Tag": ["Grüß dich", "112", "Bis bald"]}
    store.change(lambda pages: with_own(pages, "Ja"))
    assert list(store.pages()) == ["Tag", "Mine"]


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ('"B": ["secret" "b"]', "comma"),
        ('"B": ["secret", null]', "list of phrases"),
        ('"B": {"secret": "b"}', "list of phrases"),
        ('"B": [{"label": "secret", "picture": "../../.ssh/id_rsa"}]', "folder of pictures"),
        ('" ": ["secret"]', "no title"),
        (f'"B": ["{"secret " * 50}"]', "split it"),
        ('"B": ["secret é"]', "UTF-8"),
    ],
)
def test_phrases_that_cannot_be_tidied_are_refused_by_line_and_kept(tmp_path, page, cause):
    (tmp_path / "phrases-en.json").write_text(f'{{"format": 1, "pages": {{\n"A": ["a"],\n{page}\n}}}}', "cp1252")
    with pytest.raises(ValueError, match=rf"line 3: .*{cause}.*phrases-en\.damaged") as error:
        PhraseStore(tmp_path, "en").pages()
    assert "secret" not in str(error.value) and b"secret" in (tmp_path / "phrases-en.damaged").read_bytes()
    assert "Care" in PhraseStore(tmp_path, "en").pages()
