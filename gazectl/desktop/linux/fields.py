"""The focused field: AT-SPI says what it is and holds, and the X server which window has the keyboard."""

import re
from dataclasses import replace

from gazectl.actions.messages.output import FieldHandle
from gazectl.actions.messages.queries import Excerpt, Field
from gazectl.common.geometry import Rect
from gazectl.desktop.controls.tree import LEFT_ALONE, Surface
from gazectl.desktop.fields.source import view_of
from gazectl.desktop.linux.atspi import field, frames, roles
from gazectl.desktop.linux.atspi.field import FocusedNode
from gazectl.desktop.linux.atspi.focus import focused
from gazectl.desktop.linux.atspi.link import AtspiLink, Node
from gazectl.desktop.linux.atspi.toolkits import toolkit_of
from gazectl.desktop.linux.terminals import terminal_kind
from gazectl.desktop.linux.tree import AtspiTree
from gazectl.desktop.linux.x11.covered import CoveredWindow
from gazectl.desktop.linux.x11.stack import Outline, X11Stack

# Programs that ask for a password. Some keep it from the tree.
PROMPTS = re.compile("pinentry|askpass|polkit|policykit|gcr-prompter")


class LinuxFields:
    def __init__(self) -> None:
        self._tree, self._stack, self._covered = AtspiTree(), X11Stack(), CoveredWindow()
        self._last: tuple[str, FocusedNode] | None = None
        """While it keeps the focus, there is no need to search."""

    def window(self) -> str:
        return str(self._stack.locker() or self._stack.active())

    def handle(self, deadline: float) -> FieldHandle:
        with self._tree.linked(deadline) as link:
            window = self.window()
            found = self._focused(link, window) if link else None
            return self.window(), _part(found)

    def read(self, deadline: float, view: Rect | None = None) -> Field:
        window, pid = self.window(), self._stack.active_pid()
        if self._stack.locker() or (pid and PROMPTS.search(self._tree.program(pid))):
            return Field(window, kind="password")
        outline = self._stack.outline(Surface(int(window), Rect(0, 0, 0, 0), pid or 0)) if int(window) else None
        read, caret = Field(window, title=outline.title if outline else ""), None
        with self._tree.linked(deadline) as link:
            found = self._focused(link, window) if link else None
            read = replace(read, is_control=bool(found and found.is_control))
            if link and found and found.kind:
                read = replace(read, part=_part(found), kind=found.kind, is_one_line=found.is_one_line)
                excerpt, holder, offset = field.text_at_caret(link, found.node)
                is_secret = found.kind == "password" or field.is_hidden(excerpt)
                if found.is_one_line and toolkit_of(link, holder).leaves_passwords_unmarked:
                    is_secret |= excerpt != Excerpt() and field.is_drawn_otherwise(link, holder)
                    excerpt = Excerpt(opens=False) if excerpt == Excerpt() else excerpt  # No automatic capital.
                read = replace(read, kind="password") if is_secret else replace(read, excerpt=excerpt)
                caret = _caret(link, found, holder, offset, outline) if view and outline and outline.rects else None
        if pid and (not found or found.kind == "terminal") and (kind := terminal_kind(pid)):
            read = replace(read, kind=kind, excerpt=None if kind == "password" else read.excerpt)
        if not (view and outline and outline.rects):
            return read
        inside = outline.rects[0]
        part = view_of(view, caret, inside)
        picture = self._covered.picture(int(window), replace(part, x=part.x - inside.x, y=part.y - inside.y))
        return replace(read, picture=picture)

    def rest(self) -> None:
        self._covered.release()

    def _focused(self, link: AtspiLink, window: str) -> FocusedNode | None:
        last, self._last, pid = self._last, None, self._stack.active_pid()
        if pid and self._tree.program(pid) in LEFT_ALONE:
            return None
        if last and last[0] == window and last[1].kind and link.states([last[1].node])[0] & roles.FOCUSED:
            # Its role may have changed, as when a password is hidden again.
            found = field.described(link, [last[1].node])
        else:
            found = field.described(link, focused(link, pid))
        self._last = (window, found) if found else None
        return found


def _part(found: FocusedNode | None) -> str:
    return "".join(found.whole) if found and found.kind else ""


def _caret(link: AtspiLink, found: FocusedNode, holder: Node, offset: int, outline: Outline) -> Rect | None:
    toolkit = toolkit_of(link, holder)
    extents = field.caret_extents(link, holder, offset, toolkit.origin)
    if extents and toolkit.pages_are_unscaled and found.is_on_a_page:
        return Rect(*extents)
    top = frames.top_level(link, link.windows([holder.root])[0], outline, False, toolkit.origin)
    return top.to_screen(extents) if top else Rect(*extents) if extents else None


open_fields = LinuxFields
