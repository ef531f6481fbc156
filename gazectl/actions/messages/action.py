"""What the mapper asks of the daemon, and every kind of action together."""

from collections.abc import Mapping
from dataclasses import field

from gazectl.actions.config.settings import Settings
from gazectl.actions.messages.output import DesktopAction
from gazectl.actions.messages.queries import Query
from gazectl.actions.messages.writing import WritingAction
from gazectl.common.geometry import Pair
from gazectl.common.values import Value
from gazectl.vision.face import Face


class OpenWizard(Value):
    """The user asked for it by eye."""


class Choose(Value):
    """Save a setting that the user changed in the palette. The mapper already follows it."""

    key: str
    value: object


class Restore(Value):
    """Save these settings again, since newer ones were not confirmed."""

    settings: Settings


class Report(Value):
    """For the log and for `--dry-run`, which prints {"t": t, "event": event, **details}."""

    t: float
    event: str
    details: Mapping[str, str | int | float] = field(default_factory=dict)


class Lesson(Value):
    """In the frame that gave this face, the user looked at a known place."""

    face: Face = field(repr=False)
    target: Pair
    """In fractions of the box around all monitors."""
    sure: bool = False
    """A followed dot, and not a choice that may have been a miss."""


Action = DesktopAction | WritingAction | Query | OpenWizard | Choose | Restore | Report | Lesson
