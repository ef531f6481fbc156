"""These tests move the real pointer and install for the real account, so they are not among the others."""

import pytest

from tests.rigs.programs.notepad import Notepad


@pytest.fixture
def notepad(tmp_path):
    with Notepad(tmp_path / "letter.txt") as program:
        yield program
