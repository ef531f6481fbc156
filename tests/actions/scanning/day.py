"""What every kind of user must be able to do."""

from gazectl.actions.queries import Control
from gazectl.common.geometry import Rect

LINKS = [Rect(200 + 300 * column, 120 + 40 * row, 110, 18) for row in range(12) for column in range(5)]
CONTROLS = [Control(rect, rect.centre) for rect in LINKS]


def get_through_the_day(user, phrase="i am cold"):
    user.among(CONTROLS).desk.takes = None
    for _ in range(3):  # A press that comes late has no confirming to catch it.
        if user.click(LINKS[37]) and LINKS[37].contains(user.clicks[-1][1]):
            break
    assert LINKS[37].contains(user.clicks[-1][1])
    assert user.turn_page() > 0
    user.desk.takes = "text"
    assert user.write(phrase).lower() == phrase
    assert user.say_yes()[-1] == "Yes"
    assert not user.events("attention")
    assert user.knocks(3).events("attention")
    user.close_pad()
    assert user.pause().shown.control == "paused"
    assert user.resume().shown.control == "active"
