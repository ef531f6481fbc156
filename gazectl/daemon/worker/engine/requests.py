"""What each command does, whether it comes from the command line, the tray or a window. Runs on the engine's thread."""

import math
import os
from dataclasses import asdict, replace
from typing import Any, cast, get_args

import msgspec

from gazectl.actions.config.commands import Mode
from gazectl.common.i18n import _
from gazectl.daemon import showing
from gazectl.daemon.control import Reply, Request
from gazectl.daemon.errors import EXPECTED, one_line
from gazectl.daemon.sources import trace
from gazectl.daemon.worker.engine.engine import Engine
from gazectl.daemon.worker.engine.view import Window


def answer(engine: Engine, request: Request, by_eye: bool = False) -> Reply:
    try:
        if request.command == "trace":
            return Reply(_trace(engine, float(request.argument) if request.argument else -math.inf))
        _obey(engine, request, by_eye)
    except EXPECTED as error:
        return Reply(error=one_line(error))
    return Reply(_status(engine))


def _obey(engine: Engine, request: Request, by_eye: bool) -> None:
    match request.command:
        case "quit" if not by_eye:
            engine.stop()
        case "pause" | "quit":  # Someone who quit by eye could never start it again.
            engine.pause(by_hand=not by_eye)
        case "vouch" if engine.acted_by_eye:
            raise ValueError(_("That may have been typed by eye, so gazectl goes on: to end it by hand, run it again"))
        case "resume":
            engine.resume()
        case "press" | "step":
            engine.press(float(request.argument) if request.argument else None, steps=request.command == "step")
        case "mode":
            engine.set_mode(cast(Mode, _among(request.argument, Mode)))
        case "calibrate":
            engine.start_wizard(request.argument or None)
        case "touch-up":
            engine.touch_up()
        case "use-profile":
            engine.use_profile(request.argument)
        case "forget":
            engine.lessons.forget(request.argument)
        case "load-phrases":
            engine.writing.talking.load_phrases()
        case "show":
            engine.audience.open(cast(Window, _among(request.argument, Window)))


def _among(word: str, valid: Any) -> str:
    if word not in get_args(valid):
        raise ValueError(_("{word} is none of {valid}", word=repr(word), valid=", ".join(get_args(valid))))
    return word


def _status(engine: Engine) -> dict[str, Any]:
    view = engine.view()
    page = view.page and replace(view.page, mirror=None)
    facts = {
        "state": view.status.state,
        **asdict(view.status),
        "profile_problem": engine.preferences.complaint(),
        "fps": engine.pace.fps,
        "max_fps": engine.watcher.source.max_fps,
        "latency_p99_ms": engine.pace.latency_p99_ms,
        "pid": os.getpid(),
        "showing": showing.as_json(view.scene),
        "wizard": page,
    }
    return cast(dict[str, Any], msgspec.to_builtins(facts, enc_hook=lambda number: number.tolist()))


def _trace(engine: Engine, after_t: float) -> dict[str, Any]:
    frames = [tracked for tracked in engine.recent if tracked.t > after_t]
    return {
        "header": trace.to_json(engine.header),
        "lines": [trace.to_json(tracked) for tracked in frames],
        "t": engine.recent[-1].t if engine.recent else None,
    }
