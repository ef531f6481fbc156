"""The simulated user at the real daemon, in real time: as a drawn face before its tracker, or through the stream."""

import json
import math
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from types import SimpleNamespace
from typing import IO, Any, Protocol, Self

import msgspec

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.messages.scene import Scene, Shape
from gazectl.common.screens import Screens
from gazectl.simulation.body import Body
from gazectl.simulation.habits import Habits
from gazectl.simulation.script import Step
from gazectl.simulation.shown import Shown
from gazectl.simulation.user import User
from gazectl.simulation.webcam import Webcam
from gazectl.vision.face import Face

INSTANT_S = 0.001


class Steered(Protocol):
    """A `Remote` to a drawn face, or a `ThreadedBody`."""

    def do(self, *steps: Step) -> None: ...

    @property
    def busy(self) -> bool: ...


def scene_from(showing: list[dict[str, Any]]) -> Scene:
    """Without the shapes of which `status` tells only that they are there."""
    kinds = {kind.__name__: kind for kind in Shape.__subclasses__()}
    return tuple(msgspec.convert(shape, kinds[shape["shape"]]) for shape in showing if len(shape) > 1)


class LiveUser(User):
    def __init__(
        self,
        status: Callable[[], dict[str, Any]],
        body: Steered | None,
        screens: Screens,
        abilities: Abilities,
        habits: Habits | None = None,
        webcam: Webcam | None = None,
        switch: Callable[[bool, bool], object] | None = None,
        seed: int = 0,
    ) -> None:
        """`status` gives that of `gazectl status --json`. With a `webcam` the eyes miss, so that the tracker does.

        `switch` is told whether it goes down, and whether it is the second one.
        """
        super().__init__(abilities, screens, replace(habits or Habits(), has_switch=bool(switch)), seed)
        self._status, self._body, self._webcam, self._switch = status, body, webcam, switch
        self._seen, self._seen_t = Shown(()), -math.inf

    @property
    def t(self) -> float:
        return time.monotonic()

    @property
    def shown(self) -> Shown:
        """The daemon answers once a frame. Asking twice in a row would add a wait that no one at the screen has."""
        if self.t - self._seen_t > self.frame_s / 2:
            status = self._status()
            self._seen, self._seen_t = Shown(scene_from(status["showing"]), SimpleNamespace(**status)), self.t
        return self._seen

    def _perform(self, steps: tuple[Step, ...]) -> None:
        """A single look is not waited for, since the camera's delay would then slow each one."""
        end_t, body = self.t + sum(step.seconds for step in steps), self._body
        if body and steps and len(steps) == 1 and replace(steps[0], gaze=None) == Step(steps[0].seconds):
            if steps[0].gaze:
                body.do(replace(self._missing(steps[0]), seconds=INSTANT_S))
        elif body:
            body.do(*map(self._missing, steps))
            while body.busy:
                self._status()  # It raises if the daemon has gone.
                time.sleep(self.frame_s / 2)
        time.sleep(max(0.0, end_t - self.t))

    def _missing(self, step: Step) -> Step:
        if not (self._webcam and step.gaze):
            return step
        dx, dy = self._webcam.miss_of_a_look(step.gaze)
        return replace(step, gaze=(step.gaze[0] + dx, step.gaze[1] + dy))

    def _work_switch(self, is_down: bool, steps: bool) -> None:
        assert self._switch, "this user has no switch"
        self._switch(is_down, steps)


class ThreadedBody:
    """A body in real time, whose true face goes to `send` in each frame, as another tracker would see it."""

    def __init__(self, send: Callable[[float, Face | None], object], fps: float = 30) -> None:
        self._send, self._fps = send, fps
        self._body, self._lock, self._closing = Body(), threading.Lock(), threading.Event()
        self._sending = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._sending.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._closing.set()
        self._sending.join()

    def do(self, *steps: Step) -> None:
        with self._lock:
            self._body.do(*steps)

    @property
    def busy(self) -> bool:
        return self._body.busy and self._sending.is_alive()

    def _run(self) -> None:
        while not self._closing.wait(1 / self._fps):
            t = time.monotonic()
            with self._lock:
                face = self._body.face(t)
            self._send(t, face)


def streamed_body(stream: IO[bytes], abilities: Abilities, webcam: Webcam | None = None) -> ThreadedBody:
    """One that writes to the standard input of `gazectl run --source -`."""

    def write(line: dict[str, object]) -> None:
        stream.write(json.dumps(line).encode() + b"\n")
        stream.flush()

    def send(t: float, face: Face | None) -> None:
        face = webcam.see(face, t) if webcam else face
        if not (face and face.eyes):
            return write({"t": t})
        openness = sum(eye.openness for eye in face.eyes) / len(face.eyes)
        return write({"t": t, "gaze": face.gaze, "spread": face.gaze_spread, "look": face.look, "openness": openness})

    write({"gazectl_trace": 1, "has_gaze": True, "abilities": msgspec.to_builtins(abilities)})
    return ThreadedBody(send)
