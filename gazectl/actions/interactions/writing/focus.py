"""Keeps the draft in step with the program's field, and notices when the focus leaves it."""

import math

from gazectl.actions.messages.queries import Field, FieldRead, ReadField
from gazectl.common.geometry import Rect
from gazectl.text.draft import Draft

READ_EVERY_S, READ_AGAIN_S = 0.25, 0.1
"""The second is for a program that has yet to show the last edit."""
UNANSWERED_S = 2.0
"""Then it asks again. For as long after a key such as Tab, the focus is expected to move."""
LAGGING_READS = 5
"""So many readings after an edit may show a program that has not caught up with it."""


class Focus:
    """The text for one place: a program's field, or the voice."""

    def __init__(self) -> None:
        self.draft: Draft | None = None
        self.field: Field | None = None
        """As it was last read. Keys go to this alone."""
        self.is_stale = False
        """Something else has since clicked or typed, so the cursor may be anywhere."""
        self.open()

    def open(self) -> None:
        self.elsewhere: Field | None = None
        """What has taken the focus, while the keyboard is still bound to its own field."""
        self._inputs = self._lagging = 0
        self._due_s, self._moving_s = 0.0, math.inf

    def queries(self, dt: float, view: Rect | None) -> list[ReadField]:
        self._due_s, self._moving_s = self._due_s - dt, self._moving_s - dt
        if self._due_s > 0:
            return []
        self._due_s = UNANSWERED_S
        return [ReadField(self._inputs, view)]

    def ask_again(self) -> None:
        self._due_s = 0.0

    def note_input(self, is_edit: bool, may_move: bool) -> None:
        """`is_edit`: the draft already shows what it will do."""
        self._inputs += 1
        self._due_s, self._moving_s, self._lagging = 0.0, UNANSWERED_S * may_move, LAGGING_READS * is_edit

    def take(self, read: FieldRead) -> Field | None:
        """The field to begin again from, if the draft no longer holds."""
        if read.query.number != self._inputs or not (field := read.field):
            return None
        self._due_s, bound = READ_EVERY_S, self.field
        if bound and not read.is_whole and field.window == bound.window:
            return None
        is_first, self.elsewhere = self._moving_s == math.inf, None
        self._moving_s = 0.0 if is_first else self._moving_s
        if not bound or field.handle != bound.handle:
            is_expected = bound and field.window == bound.window and (self._moving_s > 0 or not bound.part)
            self.elsewhere = None if is_first or is_expected or not bound else field
            return None if self.elsewhere else field
        if field.kind != bound.kind:
            return field
        self.field = field
        if not field.excerpt or (self.draft and self.draft.follow(field.excerpt)):
            self._lagging = 0
            return None
        self._lagging, self._due_s = self._lagging - 1, READ_AGAIN_S if self._lagging > 0 else READ_EVERY_S
        return field if self._lagging < 0 else None
