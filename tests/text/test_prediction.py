import codecs
import stat
import sys

import pytest

from gazectl.text import learned
from gazectl.text.languages import LANGUAGES, language_named
from gazectl.text.lists.building import lexicon_of
from gazectl.text.lists.lexicon import Lexicon
from gazectl.text.predictor import Predictor
from gazectl.text.store import WritingStore

SLURS = {
    "en": "avttre avttref avttn snttbg snt genaal ergneq xvxr puvax fcvp qlxr",
    "de": "artre xnanxr fpujhpugry mvtrhare fcnfg avttre",
    "fr": "aèter céqé obhtabhyr tbhvar gneybhmr",
    "es": "znevpóa fhqnpn obyyren fhoabezny",
}


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_slur_is_in_a_list(code):
    assert set(codecs.decode(SLURS[code], "rot13").split()) & lexicon_of(code).index.keys() == set()


def test_harmless_words_are_not_taken_for_slurs():
    assert {"niger", "spice", "raccoon", "assess", "class"} <= lexicon_of("en").index.keys()
    assert {"negro"} <= lexicon_of("es").index.keys() and {"retard"} <= lexicon_of("fr").index.keys()


def test_swearing_is_completed_but_never_predicted(predictor):
    assert "sex" not in predictor.suggest("zoo ") + predictor.suggest("1 ", "s", 300)
    assert "shit" in predictor.suggest("oh ", "shi")


@pytest.mark.parametrize(
    ("code", "before", "begun", "word"),
    [
        ("en", "", "", "I"),
        ("en", "Thank ", "", "you"),
        ("en", "I'm ", "", "going"),
        ("en", "I ", "dont", "don't"),
        ("en", "on ", "mond", "Monday"),
        ("de", "Ich habe ", "schm", "Schmerzen"),
        ("fr", "très ", "deso", "désolé"),
        ("es", "por ", "", "favor"),
    ],
)
def test_suggestions(predictor_for, code, before, begun, word):
    assert word in predictor_for(code).suggest(before, begun, 3)


def test_words_and_pairs_are_learned_stored_privately_and_forgotten(predictor, tmp_path):
    store = WritingStore(tmp_path / "writing")
    for word, before in (("Zawadi", "Call "), ("Water", ""), ("Mark", "ask "), ("hunter2", ""), ("a@b.org", "")):
        predictor.learn(word, before)
    store.save_words("en", predictor.learned)
    assert list(store.words("en").counts) == ["Zawadi", "water", "Mark"]
    later = Predictor(language_named("en"), Lexicon.from_bytes(lexicon_of("en").to_bytes()), store.words("en"))
    assert "Zawadi" in later.suggest("Please call ") and "Mark" in later.suggest("ask ", "m", 2)
    if sys.platform != "win32":
        assert [stat.S_IMODE(path.stat().st_mode) for path in (store.folder, *store.folder.iterdir())] == [0o700, 0o600]
    store.forget_words()
    assert not list(store.folder.iterdir())


def test_the_oldest_words_are_forgotten(monkeypatch):
    monkeypatch.setattr(learned, "MOST_WORDS", 4)
    words = learned.LearnedWords()
    for word in "abcade":
        words.add(word, "")
    assert (list(words.counts), list(words.pairs[""])) == (["a", "d", "e"], ["a", "d", "e"])


def test_a_damaged_file_is_kept_and_its_words_are_not_quoted(tmp_path):
    (tmp_path / "phrases-en.json").write_text('{"format": 1, "pages": {"secret": 3}}')
    with pytest.raises(ValueError, match=r"phrases-en\.damaged") as error:
        WritingStore(tmp_path).phrases("en")
    assert "secret" not in str(error.value) and "secret" in (tmp_path / "phrases-en.damaged").read_text()
    assert "Care" in WritingStore(tmp_path).phrases("en")


def test_phrases_are_tidied_and_a_file_from_notepad_reads(tmp_path):
    store = WritingStore(tmp_path)
    store.save_phrases("de", {" Tag ": ("  Grüß  dich ", "", "Grüß dich"), "Leer": ()})
    path = tmp_path / "phrases-de.json"
    path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert store.phrases("de") == {"Tag": ("Grüß dich",)}
    with pytest.raises(ValueError, match="split it"):
        store.save_phrases("de", {"Tag": ("x" * 301,)})
