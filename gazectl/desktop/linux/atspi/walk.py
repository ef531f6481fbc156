"""Go down a window's tree, a level at a time, leaving out what is hidden or lies outside the area."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gazectl.actions.messages.queries import ControlKind
from gazectl.common.geometry import Rect
from gazectl.desktop.controls.bisect import MOST_CHILDREN
from gazectl.desktop.controls.tree import Surface, TreeControl
from gazectl.desktop.controls.visible import hides, likeness, overlap, share_in, uncovered
from gazectl.desktop.linux.atspi import describe, pages, roles
from gazectl.desktop.linux.atspi.family import children_in, children_of
from gazectl.desktop.linux.atspi.frames import TopLevel
from gazectl.desktop.linux.atspi.link import PREFIX, AtspiLink, Node, nodes
from gazectl.desktop.linux.atspi.toolkits.toolkit import Toolkit

# A table with too many cells to list is felt out by points: finer than a row is high, and a column wide.
PROBE_STEP_PX = (90, 16)
# Either a menu or its window may hold a border and a shadow too.
FILLS_POPUP = 0.5
# The share of one rectangle that lies in another, when it is within it but for rounding.
WITHIN = 0.9
SMALLEST_GROUND_PX = 100


@dataclass(frozen=True, slots=True)
class _Branch:
    node: Node
    top: TopLevel
    surface: Surface
    clip: Rect | None
    """What its ancestors leave in view."""
    holds_files: bool = False
    parent_role: int | None = None
    parent_place: Rect | None = None
    sheet: Rect | None = None
    """The dialog or popover that it is in, where that is drawn within the window."""


class Walk:
    def __init__(self, link: AtspiLink, toolkit: Toolkit, area: Rect, popups: Sequence[Surface]) -> None:
        """`popups` are the program's open menus in the area. Their items may hang anywhere in the tree."""
        self._link, self._toolkit, self._area, self._popups = link, toolkit, area, popups
        self._found: list[tuple[TreeControl, Rect | None]] = []
        self._rows: dict[object, list[tuple[TreeControl, Rect | None]]] = defaultdict(list)
        self._sheets: list[tuple[Surface, Rect]] = []
        self._seen: set[Node] = set()

    def candidates(self, top: TopLevel, surface: Surface, holds_files: bool) -> Iterator[TreeControl]:
        ((role, _, count),) = self._link.about([top.node])
        parents = [(_Branch(top.node, top, surface, surface.rect, holds_files or role in roles.OF_FILES), count)]
        while parents:
            parents = list(self._visit(self._children(parents)))
            # Once the menu that hides the whole area is found, the rest of the window cannot matter.
            parents = [parent for parent in parents if hides(parent[0].surface, self._area)] or parents
        for candidate, sheet in (*self._found, *map(_whole_row, self._rows.values())):
            covers = [rect for on, rect in self._sheets if on == candidate.surface and sheet is None]
            if part := uncovered(candidate.part, covers):
                yield replace(candidate, part=part)

    def _visit(self, level: list[_Branch]) -> Iterator[tuple[_Branch, int]]:
        """Notes the controls among these, and yields those whose children matter, with their number."""
        extents = self._link.each(branch.top.extents(branch.node) for branch in level)
        placed = (self._put_back(b, b.top.to_screen(its)) for b, its in zip(level, extents, strict=True))
        near = [(branch, place) for branch, place in placed if self._may_matter(branch, place)]
        about = self._link.about(branch.node for branch, _ in near)
        for (branch, place), (role, states, count) in zip(near, about, strict=True):
            if not states & branch.top.shown or (role == roles.DOCUMENT_WEB and self._search_page(branch, place)):
                continue
            if role == roles.TOOL_BAR and not place and self._toolkit.shows_the_hidden:
                continue
            if place and (popup := self._popup_of(branch, place, role)):
                branch = replace(branch, surface=popup, clip=popup.rect, sheet=None)
            if place:
                branch = self._clipped(branch, place, role, states)
            if place and role and self._note(branch, place, role, states, count):
                continue
            if count and ((self._popups and role in roles.OPENERS) or (branch.clip and role not in roles.LEAVES)):
                holds_files = branch.holds_files or role in roles.OF_FILES
                yield replace(branch, holds_files=holds_files, parent_role=role, parent_place=place), count

    def _note(self, branch: _Branch, place: Rect, role: int, states: int, count: int) -> bool:
        """True if that has dealt with its children too."""
        if role == roles.SCROLL_PANE and branch.clip:
            self._found.append((TreeControl("", branch.clip, branch.surface, is_pane=True), branch.sheet))
        is_spreadsheet = role == roles.TABLE and states & roles.EDITABLE and count > MOST_CHILDREN
        is_ground = not count and roles.is_ground(role, states) and min(place.width, place.height) > SMALLEST_GROUND_PX
        is_whole_menu = role == roles.MENU and share_in(branch.surface.rect, place) > FILLS_POPUP
        is_control = roles.is_control(role, states, on_a_page=False) and not is_whole_menu
        if not (branch.clip and (is_spreadsheet or is_ground or is_control)):
            return False
        may_be_covered = self._toolkit.shows_the_hidden and not branch.surface.is_popup
        key, takes = branch.top.key(branch.node, place), roles.takes(role, states)
        kind = "word" if is_ground and self._toolkit.draws_text else _kind(branch, role)
        plain = TreeControl(key, branch.clip, branch.surface, takes, may_be_covered, kind=kind)
        if is_spreadsheet:
            found = list(describe.cells(self._link, branch.top, branch.node, self._area, plain))
        elif role == roles.TABLE_CELL and count and states & roles.EDITABLE and not branch.holds_files:
            return False  # It is part of a document, and holds paragraphs.
        else:
            found = describe.described(self._link, branch.node, place, role, states, plain)
        # The cells of a row all do the same, but for the small ones that hold a tick or a star.
        is_in_row = role == roles.TABLE_CELL and not takes and place.width > 2 * place.height
        notes = self._rows[branch.parent_place, place.y] if is_in_row else self._found
        notes += [(control, branch.sheet) for control in found]
        return bool(is_spreadsheet) or role == roles.TABLE_CELL

    def _put_back(self, branch: _Branch, place: Rect | None) -> tuple[_Branch, Rect | None]:
        parent = branch.parent_place
        if not (self._toolkit.displaces_panels and place and parent and replace(place, y=parent.y) == parent):
            return branch, place
        x, y = branch.top.shift
        return replace(branch, top=replace(branch.top, shift=(x, y + parent.y - place.y))), parent

    def _popup_of(self, branch: _Branch, place: Rect, role: int | None) -> Surface | None:
        """The popup that this fills or, where a menu's items hang directly under its title, that it is an item in."""
        popups = [popup for popup in self._popups if popup != branch.surface]
        others = [popup for popup in popups if share_in(place, popup.rect) > WITHIN]
        filled = [p for p in popups if likeness(place, p.rect) > FILLS_POPUP]
        if filled and (role in (roles.MENU, roles.POPUP_MENU) or branch.parent_role in roles.OPENERS):
            return filled[0]
        is_item = role in (*roles.MENU_ITEMS, roles.MENU) and branch.parent_role == roles.MENU
        in_parent = branch.clip and share_in(place, branch.clip) > WITHIN
        return others[-1] if others and is_item and not in_parent else None

    def _clipped(self, branch: _Branch, place: Rect, role: int | None, states: int) -> _Branch:
        clip = overlap(place, branch.clip) if branch.clip else None
        if clip and (states & roles.MODAL or role == roles.DIALOG):
            self._sheets.append((branch.surface, clip))
            return replace(branch, clip=clip, sheet=clip)
        return replace(branch, clip=clip)

    def _may_matter(self, branch: _Branch, place: Rect | None) -> bool:
        if self._popups or not place or overlap(place, self._area):
            return True
        return self._toolkit.pages_are_unscaled and bool(overlap(branch.top.unscaled(place), self._area))

    def _search_page(self, page: _Branch, place: Rect | None) -> bool:
        """False where the browser cannot search, so that the page must be walked after all."""
        if not (page.clip and place):
            return True
        top, unscaled = replace(page.top, node=page.node), page.top.unscaled(place)
        fills = likeness(unscaled, page.clip) > WITHIN
        if self._toolkit.pages_are_unscaled and top.scale != 1 and fills:
            top, place = replace(top, scale=1, shift=(0, 0)), unscaled
        clip = overlap(place, page.clip)
        found = pages.candidates(self._link, top, page.surface, clip, self._area, self._popups) if clip else []
        self._found += [(candidate, page.sheet) for candidate in found or ()]
        return found is not None

    def _children(self, parents: list[tuple[_Branch, int]]) -> list[_Branch]:
        listed = children_of(self._link, [(parent.node, count) for parent, count in parents])
        children = {
            child: parent
            for (parent, count), few in zip(parents, listed, strict=True)
            for child in (few if count <= MOST_CHILDREN else self._some_of(parent, count))
            if child not in self._seen
        }
        self._seen.update(children)
        return [replace(parent, node=child) for child, parent in children.items()]

    def _some_of(self, parent: _Branch, count: int) -> list[Node]:
        """Those in the area, of too many to list."""
        link, top, node = self._link, parent.top, parent.node
        if not (parent.clip and (rect := overlap(parent.clip, self._area))):
            return []
        if PREFIX + "Table" not in (link.one(node.call("Accessible", "GetInterfaces")) or ()):
            # Anything else would answer a hit test by going through all its children.
            return children_in(link, node, count, top.unscaled(rect), top.origin)
        across, down = range(2, int(rect.width), PROBE_STEP_PX[0]), range(0, int(rect.height), PROBE_STEP_PX[1])
        return nodes(link.each(top.hit_test(node, (rect.x + x, rect.y + y)) for x in across for y in down))


def _kind(branch: _Branch, role: int) -> ControlKind:
    if branch.parent_role == roles.MENU_BAR:
        return "menu"
    if branch.surface.is_popup or role in roles.MENU_ITEMS:
        return "choice"
    return "file" if branch.holds_files and role in roles.FILES else "button"


def _whole_row(cells: list[tuple[TreeControl, Rect | None]]) -> tuple[TreeControl, Rect | None]:
    first, sheet = min(cells, key=lambda cell: cell[0].part.x)
    right = max(cell.part.x + cell.part.width for cell, _ in cells)
    return replace(first, part=replace(first.part, width=right - first.part.x)), sheet
