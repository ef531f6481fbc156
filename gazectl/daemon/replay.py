"""The real tracker and mapper, with no display and no effect on anything: for a dry run, and for recording."""

import contextlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from gazectl.actions.config.context import Context
from gazectl.actions.config.settings import Settings
from gazectl.actions.mapper import Mapper
from gazectl.actions.messages import reports
from gazectl.actions.messages.action import Action, Report
from gazectl.actions.messages.output import Move, Sound
from gazectl.actions.messages.writing import Speak
from gazectl.calibration.profiles.profile import Profile
from gazectl.common.geometry import Rect
from gazectl.common.i18n import use_language
from gazectl.daemon import paths, showing
from gazectl.daemon.language import language_of
from gazectl.daemon.sources.lines import STANDARD_INPUT, STREAM_NAME, lines_of
from gazectl.daemon.sources.trace import Header, Trace, TrackedFrame, to_json
from gazectl.daemon.supervisor.link import Launch
from gazectl.daemon.worker.talking import loaded_phrases
from gazectl.settings import SettingsFile
from gazectl.simulation.desktop import SimulatedDesktop, controls_at
from gazectl.text.phrases.store import PhraseStore

Printed = dict[str, Any]


def events(launch: Launch, with_scene: bool = False) -> Iterator[list[Printed]]:
    """Those of each frame together."""
    with _looking(launch) as (frames, settings, user, is_bare):
        context = Context(
            settings,
            user.abilities,
            user.screens,
            user.has_gaze,
            awaits_picture=True,
            answers_queries=user.controls is not None,
            bare_recording=is_bare,
        )
        run = _DryRun(Mapper(context, watch_only=launch.watch_only), user, with_scene)
        yield from map(run.step, frames)
        yield run.end()


def trace_lines(launch: Launch, seconds: float) -> Iterator[str]:
    with _looking(launch) as (frames, _, user, _):
        yield to_json(user)
        end_t = None
        for tracked in frames:
            end_t = tracked.t + seconds if end_t is None else end_t
            if tracked.t > end_t:
                return
            yield to_json(tracked)


@contextlib.contextmanager
def _looking(launch: Launch) -> Iterator[tuple[Iterable[TrackedFrame], Settings, Header, bool]]:
    """The last says whether it is a bare recording. What a stream does not need is imported late."""
    name, profile = _profile_named(launch.profile) if launch.profile else (None, None)
    user = Header.of(profile)
    settings = SettingsFile(paths.settings_file()).load(name, user.abilities)
    use_language(partial(language_of, settings))
    if launch.source == STANDARD_INPUT:
        stream = Trace(lines_of(), STREAM_NAME)
        yield stream, settings, stream.header, False
        return
    from gazectl.daemon.sources.watcher import Watcher

    with contextlib.closing(Watcher(launch, settings, paced=False)) as watcher:
        watcher.follow(settings, profile)
        user = watcher.header or user
        yield watcher, settings, user, watcher.is_recording and not (profile or user.has_gaze)


def _profile_named(name: str) -> tuple[str, Profile]:
    from gazectl.daemon.worker.profile.preferences import open_store

    return open_store().known(name), open_store().load(name)


class _DryRun:
    def __init__(self, mapper: Mapper, user: Header, with_scene: bool) -> None:
        self._mapper = mapper
        self._desktop = SimulatedDesktop(mapper, controls_at(Rect(*each) for each in user.controls or ()))
        self._with_scene, self._t = with_scene, 0.0
        self._pointer = Move(*map(round, mapper.pointer))
        language = language_of(mapper.context.settings)
        mapper.handle(loaded_phrases(PhraseStore(paths.writing_dir(), language, read_only=True)))

    def step(self, tracked: TrackedFrame) -> list[Printed]:
        self._t = tracked.t
        batches = self._desktop.follow(tracked.t, tracked.shown_to(self._mapper))
        printed = [line for actions in batches for line in self._printed(actions)]
        if self._with_scene:
            printed.append(_line(self._t, "frame", showing=showing.as_json(self._mapper.scene, with_keys=True)))
        return printed

    def end(self) -> list[Printed]:
        return list(self._printed(reports.of_actions(self._t, self._mapper.release(), was_scrolling=False)))

    def _printed(self, actions: Iterable[Action]) -> Iterator[Printed]:
        for action in actions:
            match action:
                case Move():
                    self._pointer = action
                case Report(t, "click", details):
                    yield _line(t, "click", **details, x=self._pointer.x, y=self._pointer.y)
                case Report(t, event, details):
                    yield _line(t, event, **details)
                case Sound("hold") if self._with_scene:
                    yield _line(self._t, "tone")
                case Speak() if self._with_scene and action.text:
                    yield _line(self._t, "speak")


def _line(t: float, event: str, **details: object) -> Printed:
    return {"t": round(t, 3), "event": event, **details}
