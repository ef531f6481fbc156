"""Icons, cards and words that only a picture shows."""

import cv2
import numpy as np

from gazectl.common.geometry import Rect
from gazectl.desktop.controls.shapes import shapes_on
from gazectl.desktop.controls.tree import Surface, TreeControl

GROUND = Rect(100, 50, 600, 400)


def shapes(kind, picture):
    ground = TreeControl("", GROUND, Surface(1, GROUND, 1), kind=kind, is_ground=True)
    return sorted(shapes_on(ground, picture), key=lambda shape: (shape.part.x, shape.part.y))


def plain(colour):
    return np.full((400, 600, 3), colour, np.uint8)


def test_each_card_of_a_pile_is_a_piece():
    table = plain((20, 90, 20)) + np.random.default_rng(1).integers(0, 25, (400, 600, 3), np.uint8)
    for top in (20, 60, 100):
        cv2.rectangle(table, (30, top), (129, top + 149), (255, 255, 255), -1)
        cv2.line(table, (30, top), (129, top), (0, 0, 0))
    cv2.rectangle(table, (45, 130), (114, 220), (0, 0, 200), 2)
    cards = [shape.part for shape in shapes("piece", table)]
    assert np.allclose([card.centre[0] for card in cards], 180, atol=2)
    assert np.allclose([card.centre[1] for card in cards], [90, 130, 225], atol=3)


def test_each_cell_of_a_drawn_grid_is_a_piece():
    sheet = plain(255)
    sheet[::20], sheet[:, ::100] = 190, 190
    assert {(shape.part.centre[0] // 100, (shape.part.centre[1] - 50) // 20) for shape in shapes("piece", sheet)} == {
        (1 + column, row) for column in range(6) for row in range(20)
    }


def test_an_icon_and_its_name_are_one_file():
    pane = plain(255)
    for x in (40, 160):
        cv2.rectangle(pane, (x, 20), (x + 47, 67), (200, 120, 40), -1)
        cv2.putText(pane, "My list", (x - 2, 86), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (0, 0, 0))
    assert [(shape.kind, shape.part.height > 60) for shape in shapes("file", pane)[1:]] == [("file", True)] * 2


def test_the_caret_does_not_join_the_words_that_it_touches():
    page = plain(255)
    for y in (40, 66, 92):
        cv2.putText(page, "some   more   names", (20, y), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0), 2)
    words = [shape.part.centre for shape in shapes("word", page) if shape.kind == "word"]
    page[20:70, 24] = 0
    assert len(words) == 9
    assert np.allclose([shape.part.centre for shape in shapes("word", page) if shape.kind == "word"], words, atol=2)


def test_an_empty_text_is_one_control_and_a_photograph_has_none():
    assert [(shape.kind, shape.part) for shape in shapes("word", plain(255))] == [("button", GROUND)]
    assert shapes("piece", np.random.default_rng(1).integers(0, 255, (400, 600, 3), np.uint8)) == []
