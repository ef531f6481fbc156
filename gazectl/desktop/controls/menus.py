"""The front program's menu bar, and the menu or list that a click has just opened, with the names of their items."""

import time

from gazectl.actions.messages.queries import FindMenu, MenuItem
from gazectl.common.geometry import Rect
from gazectl.common.screens import Screens
from gazectl.desktop.controls.finder import ControlFinder, as_control, surface_of
from gazectl.desktop.controls.tree import Surface, TreeControl
from gazectl.desktop.controls.visible import surface_at

# A menu takes this long to open or close: as a rule, at the most on an idle machine, and on a busy one.
SETTLES_S, OPENS_WITHIN_S, OPENS_LATE_S = 0.2, 0.7, 2.0
LOOK_EVERY_S = 0.05
# From the top of a window: its title and its menu bar, at a scale of up to 2.
BAR_PX = 140
# Round a click: where a menu lies that is drawn within the window.
NEAR_PX = 500


def menu_items(finder: ControlFinder, query: FindMenu, screens: Screens, deadline: float) -> tuple[MenuItem, ...]:
    """In reading order."""
    found = _opened(finder, query, screens, deadline) if query.clicked_at else _bar(finder, screens, deadline)
    found.sort(key=lambda item: (item.part.y, item.part.x))
    names = [" ".join(name.split()) for name in finder.tree.names([item.key for item in found], deadline)]
    return tuple(MenuItem(name, as_control(item)) for name, item in zip(names, found, strict=True) if name)


def _bar(finder: ControlFinder, screens: Screens, deadline: float) -> list[TreeControl]:
    stack, pid = finder.tree.stack(), finder.tree.front(deadline)
    for window in [surface for surface in stack if surface.pid == pid and not surface.is_popup][:2]:
        top = Rect(window.rect.x, window.rect.y, window.rect.width, min(window.rect.height, BAR_PX))
        if titles := [each for each in finder.shown_in(window, top, stack, screens, deadline) if each.kind == "menu"]:
            return titles
    return []


def _opened(finder: ControlFinder, query: FindMenu, screens: Screens, deadline: float) -> list[TreeControl]:
    assert query.clicked_at
    start_t = time.monotonic()
    clicked = surface_of(query.clicked) if query.clicked else None
    may_lie_within = bool(clicked and not clicked.is_popup)
    time.sleep(SETTLES_S)
    while (waited_s := time.monotonic() - start_t) < OPENS_LATE_S:
        stack = finder.tree.stack()
        if not (under := clicked or surface_at(query.clicked_at, stack)):
            return []
        for popup in _popups_over(clicked, under.pid, stack):
            shown = finder.shown_in(popup, popup.rect, stack, screens, deadline)
            if items := [each for each in shown if each.surface == popup and not each.takes]:
                return items
        if may_lie_within and waited_s >= OPENS_WITHIN_S and under in stack:
            may_lie_within, near = False, Rect.around(query.clicked_at, NEAR_PX, 2 * NEAR_PX)
            shown = finder.shown_in(under, near, stack, screens, deadline)
            if items := [each for each in shown if each.kind == "choice"]:
                return items
        time.sleep(LOOK_EVERY_S if waited_s < OPENS_WITHIN_S else SETTLES_S)
    return []


def _popups_over(clicked: Surface | None, pid: int, stack: list[Surface]) -> list[Surface]:
    """The topmost first. Not the menu that was clicked in, nor those that led to it."""
    above = stack[: stack.index(clicked)] if clicked and clicked in stack else stack
    return [surface for surface in above if surface.is_popup and surface.pid == pid and surface.is_trusted]
