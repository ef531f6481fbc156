import pytest

from gazectl.common.geometry import Rect
from gazectl.desktop.controls.bisect import in_view

ROW_PX, VIEW_PX = 20, 1000


@pytest.mark.parametrize(
    ("count", "row_of", "wanted"),
    [
        (10**9, lambda index: index - 123_456_789, range(123_456_789, 123_456_839)),
        (719, lambda index: -900 if index > 710 else index - 500, range(500, 550)),
        (4000, lambda index: index % 2000 - 700, [*range(700, 750), *range(2700, 2750)]),
        (900, lambda index: index - 400 if 400 <= index < 450 else None, range(400, 450)),
        (900, lambda index: index - 895, range(895, 900)),
    ],
    ids=["huge", "strays at the end", "two columns", "placed only in view", "the last few"],
)
def test_the_children_in_view_are_found_by_a_few_questions(count, row_of, wanted):
    asked = []

    def places(indices):
        asked.extend(indices)
        return {index: Rect(0, row * ROW_PX, 90, ROW_PX) for index in indices if (row := row_of(index)) is not None}

    assert set(in_view(count, places, Rect(0, 0, 90, VIEW_PX))) >= set(wanted)
    assert len(asked) < 500
