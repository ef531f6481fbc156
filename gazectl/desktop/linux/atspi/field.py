"""A text field in the tree: its kind, the text round its caret, and where that is."""

from dataclasses import dataclass

from gazectl.desktop.fields.source import EMBEDDED, excerpt_between, kind_of_input
from gazectl.desktop.linux.atspi import roles
from gazectl.desktop.linux.atspi.link import AtspiLink, Node, nodes
from gazectl.text.fields import Excerpt, FieldKind

DATE_EDITOR, DOCUMENT_TEXT = 12, 94
MOST_DEPTH = 6
"""Of paragraphs within a rich field, and of the parts of a date."""
PRESSED = {*roles.BUTTONS, *roles.MENU_ITEMS, roles.LINK}
HIDING = frozenset("•●∙")


@dataclass(frozen=True, slots=True)
class FocusedNode:
    node: Node
    kind: FieldKind | None
    whole: Node
    """The field. Its focus moves by itself among a document's paragraphs, and a date's parts."""
    is_one_line: bool
    is_on_a_page: bool
    is_control: bool = False


def described(link: AtspiLink, found: list[Node]) -> FocusedNode | None:
    """The innermost of these that takes text, or else the innermost."""
    about = list(zip(found, link.roles(found), link.states(found), strict=True))
    fields = [each for each in about if roles.takes(*each[1:]) or each[1] == roles.SPIN_BUTTON]
    if not fields:
        return FocusedNode(found[-1], None, found[-1], False, False, about[-1][1] in PRESSED) if found else None
    node, role, states = fields[-1]
    attributes = link.one(node.call("Accessible", "GetAttributes")) or {}
    kind = roles.takes(role, states) or "number"
    if kind == "text":
        kind = "number" if role == roles.SPIN_BUTTON else kind_of_input(attributes)
    whole = _around(link, node) if role in (roles.PARAGRAPH, roles.SPIN_BUTTON) else node
    is_one_line = not states & roles.MULTI_LINE and role not in (roles.PARAGRAPH, roles.TERMINAL)
    return FocusedNode(node, kind, whole, is_one_line, "tag" in attributes)


def text_at_caret(link: AtspiLink, node: Node) -> tuple[Excerpt | None, Node, int]:
    """Also the node that holds the caret, which in a rich field is a paragraph, and the caret's offset there."""
    for _ in range(MOST_DEPTH):
        asked = node.get("Text", "CaretOffset"), node.get("Text", "CharacterCount"), node.call("Text", "GetNSelections")
        caret, length, selections = link.each(asked)
        if caret is None or length is None or not 0 <= caret <= length:
            return None, node, 0
        if not (inner := _holder(link, node, caret, length)):
            break
        node = inner
    start, end = sorted((selections and link.one(node.call("Text", "GetSelection", "i", 0))) or (0, 0))
    start, end = (start, end) if 0 <= start < end else (caret, caret)
    excerpt = excerpt_between(start, end, length, lambda *span: link.one(node.call("Text", "GetText", "ii", *span)))
    return excerpt, node, caret


def is_hidden(excerpt: Excerpt | None) -> bool:
    """Some password fields say only by their dots that they are one."""
    text = excerpt.before + excerpt.selected + excerpt.after if excerpt else ""
    return bool(text) and HIDING.issuperset(text)


def is_drawn_otherwise(link: AtspiLink, node: Node) -> bool:
    """Some give a password's text in the clear, and its dots only when asked for a single character."""
    held, drawn = link.each(
        [node.call("Text", "GetText", "ii", 0, 1), node.call("Text", "GetStringAtOffset", "iu", 0, 0)]
    )
    return bool(held and drawn and not drawn[0].startswith(held))


def caret_extents(link: AtspiLink, node: Node, caret: int, origin: int) -> tuple[int, ...] | None:
    """Those of the character before it or, in an empty field, of the field's first line."""
    character = node.call("Text", "GetCharacterExtents", "iu", max(0, caret - 1), origin)
    near, whole = link.each([character, node.call("Component", "GetExtents", "u", origin)])
    if near and near[3] > 0 and (not whole or whole[1] - near[3] <= near[1] <= whole[1] + whole[3]):
        return near[0], near[1], 1, near[3]
    return (whole[0], whole[1], 1, min(whole[3], 40)) if whole else None


def _holder(link: AtspiLink, node: Node, caret: int, length: int) -> Node | None:
    at = min(caret, length - 1)
    if at < 0 or link.one(node.call("Text", "GetText", "ii", at, at + 1)) != EMBEDDED:
        return None
    index = link.one(node.call("Hypertext", "GetLinkIndex", "i", at))
    links = nodes([link.one(node.call("Hypertext", "GetLink", "i", index))]) if index is not None and index >= 0 else []
    inner = nodes(link.each(each.call("Hyperlink", "GetObject", "i", 0) for each in links))
    return next((each for each in inner if link.one(each.get("Text", "CaretOffset")) not in (None, -1)), None)


def _around(link: AtspiLink, node: Node) -> Node:
    outer: Node | None = node
    for _ in range(MOST_DEPTH):
        if not outer or not (outer := link.parent(outer)):
            break
        if link.roles([outer])[0] in (DOCUMENT_TEXT, DATE_EDITOR):
            return outer
    return node
