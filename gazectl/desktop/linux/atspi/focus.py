"""Find the node that has the keyboard. This needs no places, so it works in native Wayland windows too."""

from collections.abc import Iterator

from gazectl.desktop.linux.atspi import roles
from gazectl.desktop.linux.atspi.family import children_of
from gazectl.desktop.linux.atspi.link import AtspiLink, Node
from gazectl.desktop.linux.atspi.search import search


def focused(link: AtspiLink, pid: int | None) -> list[Node]:
    """The outermost first. Qt names a field and what holds it. `pid` is the front program's, where that is known."""
    programs = link.programs_of(pid) if pid else []
    active = active_windows(link, programs or link.programs())
    windows = active or [window for some in link.windows(programs) for window in some]
    found, paragraphs = [], []
    for node, role, states in shown_nodes(link, windows):
        found += [node] if states & roles.FOCUSED else []
        paragraphs += [node] if role == roles.PARAGRAPH else []
        if role == roles.DOCUMENT_WEB:
            found += search(link, node, roles.FOCUSED) or []
    return found or _focused_once_asked(link, paragraphs)


def _focused_once_asked(link: AtspiLink, paragraphs: list[Node]) -> list[Node]:
    """In a document that has just opened, LibreOffice 25 marks none until it has been asked for the caret."""
    link.each(node.get("Text", "CaretOffset") for node in paragraphs)
    return [node for node, states in zip(paragraphs, link.states(paragraphs), strict=True) if states & roles.FOCUSED]


def active_windows(link: AtspiLink, programs: list[Node]) -> list[Node]:
    windows = [window for some in link.windows(programs) for window in some]
    return [window for window, states in zip(windows, link.states(windows), strict=True) if states & roles.ACTIVE]


def shown_nodes(link: AtspiLink, windows: list[Node]) -> Iterator[tuple[Node, int | None, int]]:
    """Each with its role and states, level by level, without what is inside pages, long lists and closed menus."""
    level, seen, shown = windows, set(windows), roles.SHOWING
    while level:
        states = dict(zip(level, link.states(level), strict=True))
        if len(seen) == len(windows) + len(level) and not any(each & shown for each in states.values()):
            shown = roles.VISIBLE  # Early GTK 4 gives SHOWING to windows alone.
        level = [node for node in level if states[node] & (shown | roles.FOCUSED)]
        about = link.each(
            m for n in level for m in (n.call("Accessible", "GetRole"), n.get("Accessible", "ChildCount"))
        )
        parents = []
        for node, role, count in zip(level, about[::2], about[1::2], strict=True):
            yield node, role, states[node]
            parents += [(node, count or 0)] if role not in (roles.DOCUMENT_WEB, roles.MENU_BAR) else []
        level = [child for family in children_of(link, parents) for child in family if child not in seen]
        seen.update(level)
