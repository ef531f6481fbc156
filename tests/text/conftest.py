import pytest

from gazectl.text.languages import language_named
from gazectl.text.predictor import Predictor
from tests.text.glancing import lexicon


@pytest.fixture
def predictor_for():
    return lambda code: Predictor(language_named(code), lexicon(code))


@pytest.fixture
def predictor(predictor_for):
    return predictor_for("en")
