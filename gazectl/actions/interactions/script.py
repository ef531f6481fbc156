"""An interaction of several steps, written as a generator: it yields what it does, and returns what came of it."""

from collections.abc import Callable, Generator
from typing import Any, Generic, ParamSpec, TypeVar, cast

from gazectl.actions.gestures.sample import GazeSample, Trigger
from gazectl.actions.interaction import Done, Inquiry, Interaction, Order, Outcome, Push
from gazectl.actions.messages.events import Event
from gazectl.actions.messages.queries import Query
from gazectl.actions.messages.scene import Scene, Shape
from gazectl.common.values import Value

ANSWER_S = 1.5
"""The longest that the desktop may take over a query."""

T = TypeVar("T")
P = ParamSpec("P")


class Wait(Value):
    """Until the next frame, or an event that `wakes` it."""

    scene: Scene
    wakes: Callable[[Any], bool] = lambda event: False
    has_the_eyes: bool = False


Steps = Generator[Order | Wait, Any, T]


class Script(Interaction, Generic[T]):
    def __init__(self, steps: Steps[T]) -> None:
        self._steps = steps
        self._wait: Wait | None = None
        """None while it waits for an interaction that it has pushed."""

    def __iter__(self) -> Steps[T]:
        """Another script opens it by `yield from`."""
        return cast(T, (yield Push(self)))

    def start(self) -> Outcome:
        return self._go_on(None)

    def update(self, sample: GazeSample, trigger: Trigger | None) -> Outcome:
        return self._go_on(self._wait and (sample, trigger))

    def handle(self, event: Event) -> Outcome:
        return self._go_on(event) if self._wait and self._wait.wakes(event) else []

    def resume(self, result: object) -> Outcome:
        return [] if self._wait else self._go_on(result)

    def scene(self) -> Scene:
        return self._wait.scene if self._wait else ()

    def _go_on(self, news: object) -> Outcome:
        outcome, self._wait = Outcome(), None
        try:
            while not (outcome and isinstance(outcome[-1], Push) and not outcome[-1].interaction.is_aside):
                if isinstance(step := self._steps.send(None if outcome else news), Wait):
                    self._wait, self.has_the_eyes = step, step.has_the_eyes
                    break
                outcome.append(step)
        except StopIteration as end:
            outcome.append(Done(end.value, self))
        return outcome


def script(**conduct: object) -> Callable[[Callable[P, Steps[T]]], Callable[P, Script[T]]]:
    """Makes a kind of interaction from a generator function. `conduct` sets the attributes of `Interaction`."""

    def declare(steps: Callable[P, Steps[T]]) -> Callable[P, Script[T]]:
        kind = type(steps.__name__, (Script,), {**conduct, "__module__": steps.__module__})
        return lambda *arguments, **named: kind(steps(*arguments, **named))

    return declare


def frame(*shapes: Shape, has_the_eyes: bool = False) -> Steps[tuple[GazeSample, Trigger | None]]:
    """Shows these until the next one."""
    return cast(tuple[GazeSample, Trigger | None], (yield Wait(shapes, has_the_eyes=has_the_eyes)))


def pause(seconds: float, *shapes: Shape, until: Callable[[Any], bool] = lambda event: False) -> Steps[Any]:
    """The event that cut it short, or None."""
    while seconds > 0:
        if not isinstance(news := (yield Wait(shapes, until)), tuple):
            return news
        seconds -= news[0].dt
    return None


def ask(query: Query | Inquiry, *shapes: Shape) -> Steps[Any]:
    """The desktop's answer, or None."""
    inquiry = query if isinstance(query, Inquiry) else Inquiry(query)
    if not inquiry.is_asked:
        yield inquiry
    return inquiry.answer or (yield from pause(ANSWER_S, *shapes, until=lambda event: event is inquiry.answer))
