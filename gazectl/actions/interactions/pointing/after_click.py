"""What a click leads to without another trigger: a board for its menu or its word, or a tile for the keyboard."""

from collections.abc import Sequence
from functools import partial

from gazectl.actions.interaction import Do, Inquiry, Push
from gazectl.actions.interactions.boards.board import command_tiles
from gazectl.actions.interactions.boards.chooser import Chooser
from gazectl.actions.interactions.boards.front_program import for_a_word
from gazectl.actions.interactions.boards.menus import opened_menu
from gazectl.actions.interactions.boards.pickers import CLOSE, picker_for, resting_place
from gazectl.actions.interactions.pointing.offer.candidates import control_at
from gazectl.actions.interactions.script import Steps, frame, script
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.messages.output import Click
from gazectl.actions.messages.queries import Control, FindFocus, FindMenu
from gazectl.actions.messages.scene import OfferedTile
from gazectl.common.geometry import Pair, Rect

OFFERED_WITHIN_S = 3.0
"""By then the user has gone on, and a board would come as a surprise."""
FOCUS_S = 0.5
"""For a program to move its focus after a click."""
KEYBOARD_S = 5.0
OPENERS = ("button", "menu", "choice")
ABOVE, BELOW = Rect(0.35, 0.0, 0.3, 0.26), Rect(0.35, 0.74, 0.3, 0.26)


@script(is_aside=True)
def after_click(situation: Situation, click: Click, control: Control | None, seen: Sequence[Control]) -> Steps[None]:
    """`seen` was there before the click, so it has not been opened."""
    at, clicked_t, under = situation.pointer, situation.t, control_at(seen, situation.pointer)
    menu, focus, old = Inquiry(FindMenu(at, control)), Inquiry(FindFocus()), {each.rect for each in seen}
    may_open = not control or (control.kind in OPENERS and not control.takes)
    settings = situation.context.settings
    may_write = click == Click() and settings.offer_keyboard and not settings.one_switch_steps  # It opens the menu.
    if click.button == "right" or (click == Click() and may_open):
        yield menu
    while situation.t - clicked_t < OFFERED_WITHIN_S:
        yield from frame()
        if click == Click(count=2) and under and under.kind == "word":
            yield Push(Chooser(situation, for_a_word))
        elif menu.answer and (items := tuple(each for each in menu.answer.items if each.control.rect not in old)):
            yield Push(Chooser(situation, partial(opened_menu, items)))
        elif may_write and situation.t - clicked_t > FOCUS_S and not focus.is_asked:
            yield focus
        elif focus.answer and focus.answer.takes:
            yield from _offer_keyboard(situation, at)
            return


def _offer_keyboard(situation: Situation, field: Pair) -> Steps[None]:
    screen, [tile] = situation.screen_in_reach(field).rect, command_tiles("keyboard")
    place, rest = screen.part(BELOW if field[1] < screen.centre[1] else ABOVE), Rect(*field, 1, 1)
    picker = picker_for(situation, [(tile, place)], resting_place(situation, rest, closes=False))
    until_t = situation.t + situation.allow(KEYBOARD_S)
    takes_steps = picker.scanning and situation.steps_scans  # Or they would open the menu.
    while situation.t < until_t or picker.progress(tile.name):
        [shown] = picker.shown()
        is_attended = takes_steps if picker.scanning else shown.lit
        sample, trigger = yield from frame(OfferedTile(shown), has_the_eyes=is_attended)
        picked = picker.update(sample, trigger if trigger and situation.context.can_pick_with(trigger.name) else None)
        if picked or (takes_steps and picked == CLOSE):
            yield from [Do(tile.name)] * bool(picked)
            return
