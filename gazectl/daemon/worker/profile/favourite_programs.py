"""Remembers which programs the user starts from the board, so that those come first."""

import contextlib
from dataclasses import replace

import msgspec

from gazectl.actions.messages.action import Action
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.output import StartProgram
from gazectl.actions.messages.queries import Listed, ListPrograms
from gazectl.common.files import write_whole
from gazectl.common.i18n import _
from gazectl.daemon import paths
from gazectl.daemon.problems import Problems

FADING = 0.9
"""What an earlier start still counts for after each later one, so that both recent and frequent ones lead."""
REMEMBERED = 30


class FavouritePrograms:
    def __init__(self, problems: Problems) -> None:
        self._problems, self._path = problems, paths.state_place() / "programs.json"
        self._weights: dict[str, float] = {}
        with contextlib.suppress(OSError, ValueError):  # Without it, the programs are still there by letter.
            self._weights = msgspec.json.decode(self._path.read_bytes(), type=dict[str, float])

    def note(self, action: Action) -> None:
        if isinstance(action, StartProgram):
            self._weights = {handle: self._weights[handle] * FADING for handle in self._ranked()[:REMEMBERED]}
            self._weights[action.handle] = self._weights.get(action.handle, 0.0) + 1
            with self._problems.surviving(_("remember the programs that you start")):
                write_whole(self._path, msgspec.json.encode(self._weights))

    def marked(self, event: Event) -> Event:
        if isinstance(event, Listed) and event.query == ListPrograms():
            return replace(event, favourites=self._ranked())
        return event

    def _ranked(self) -> tuple[str, ...]:
        return tuple(sorted(self._weights, key=self._weights.__getitem__, reverse=True))
