"""The controls that a node stands for: itself, the stops of a slider, or the cells of a sheet."""

from collections.abc import Iterator
from dataclasses import replace

from gazectl.actions.messages.queries import ControlKind
from gazectl.common.geometry import Rect
from gazectl.desktop.controls.sliders import stops
from gazectl.desktop.controls.tree import SEVERAL_LINES_PX, TreeControl
from gazectl.desktop.controls.visible import overlap
from gazectl.desktop.linux.atspi import roles
from gazectl.desktop.linux.atspi.family import first_children
from gazectl.desktop.linux.atspi.frames import TopLevel
from gazectl.desktop.linux.atspi.link import AtspiLink, Node, nodes

# Finer than a column is wide and a row high.
CELL_STEP_PX = (20, 9)
# The frame of a field or a pane.
BORDER_PX = 3
NAMED_PARTS = 4
SLIDER_VALUES = ("CurrentValue", "MinimumValue", "MaximumValue")


def described(
    link: AtspiLink, node: Node, place: Rect, role: int, states: int, plain: TreeControl
) -> list[TreeControl]:
    """`plain` is what it would be as a button."""
    if role == roles.SLIDER:
        values = link.each(node.get("Value", name) for name in SLIDER_VALUES)
        return [] if None in values else list(stops(plain, place, *values))
    if role == roles.PARAGRAPH:
        return [replace(plain, kind="word", is_ground=True)]
    is_long_text = plain.takes == "text" and states & roles.MULTI_LINE and place.height > SEVERAL_LINES_PX
    if is_long_text or role in roles.GROUNDS:
        inside = Rect.around(place.centre, place.width - 2 * BORDER_PX, place.height - 2 * BORDER_PX)
        kind: ControlKind = "word" if is_long_text else plain.kind if plain.kind in ("file", "word") else "piece"
        return [replace(plain, part=part, kind=kind, is_ground=True)] if (part := overlap(inside, plain.part)) else []
    return [plain]


def cells(link: AtspiLink, top: TopLevel, sheet: Node, area: Rect, whole: TreeControl) -> Iterator[TreeControl]:
    """From one row and one column of them: a spreadsheet makes a new node for each cell that it is asked about."""
    if not (near := overlap(whole.part, area)):
        return
    x, y = near.centre
    across = [(near.x + step, y) for step in range(1, int(near.width), CELL_STEP_PX[0])]
    down = [(x, near.y + step) for step in range(1, int(near.height), CELL_STEP_PX[1])]
    columns, rows = (
        dict.fromkeys(filter(None, top.places(link, nodes(link.each(top.hit_test(sheet, at) for at in points)))))
        for points in (across, down)
    )
    for row in rows:
        for column in columns:
            if part := overlap(Rect(column.x, row.y, column.width, row.height), whole.part):
                yield replace(whole, part=part, kind="cell")


def names_of(link: AtspiLink, items: list[Node]) -> list[str]:
    """A row of a list may leave its name to what it holds."""
    names = link.each(item.get("Accessible", "Name") for item in items)
    return [name or _inner_name(link, item) for item, name in zip(items, names, strict=True)]


def _inner_name(link: AtspiLink, item: Node) -> str:
    inner = first_children(link, item, NAMED_PARTS)
    return next(filter(None, link.each(part.get("Accessible", "Name") for part in inner)), "")
