import pytest

from gazectl.text.languages import language_named
from gazectl.text.lists.building import lexicon_of
from gazectl.text.predictor import Predictor


@pytest.fixture
def predictor_for():
    return lambda code: Predictor(language_named(code), lexicon_of(code))


@pytest.fixture
def predictor(predictor_for):
    return predictor_for("en")
