"""What the wizard shows, and what it asks of the daemon. Places are device pixels on the whole desktop."""

from dataclasses import dataclass, replace
from typing import Literal

from gazectl.actions.interaction import Do, UserActed
from gazectl.actions.messages.action import Choose, Report
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.scene import Scene, Shape
from gazectl.calibration.profiles.profile import Profile
from gazectl.common.geometry import Pair, Rect
from gazectl.common.screens import Screen
from gazectl.vision.face import Array

Stage = Literal["Position", "Eyes", "Gaze", "Abilities", "Check", "Practice"]
FacePose = Literal[
    "ahead",
    "shut",
    "left",
    "right",
    "up",
    "down",
    "left_shut",
    "right_shut",
    "turned_left",
    "turned_right",
    "raised",
    "bowed",
    "mouth_open",
    "brows_raised",
    "wide",
    "switch",
]
"""One picture of a gesture, as in a mirror. A switch stands in the face's place."""
BLINKING: tuple[FacePose, ...] = ("ahead", "shut", "ahead")


@dataclass(frozen=True, slots=True)
class Ask:
    """What a page's words ask for, whatever their language."""

    name: str = ""
    """A trigger's, a question's, or that of something else that the wizard measures."""
    way: str = ""
    """Where to look first, or which eye to shut."""
    times: int = 1
    at_once: bool = False


@dataclass(frozen=True, slots=True)
class Advice:
    words: str
    pictures: tuple[FacePose, ...] = ()
    ask: Ask = Ask()
    hint: Pair | None = None
    """A place to look at."""
    dot: Pair | None = None
    """A dot to follow, with nothing else on the screen."""

    def within(self, sentence: str, **values: str) -> "Advice":
        """`sentence` is in the user's language, and has the place `{how}` for these words."""
        return replace(self, words=sentence.format(how=self.words, **values))

    def after(self, sentence: str) -> "Advice":
        return replace(self, words=f"{sentence}. {self.words}")

    def then(self, sentence: str) -> "Advice":
        return replace(self, words=f"{self.words}. {sentence}")


@dataclass(frozen=True, slots=True)
class CardPanel:
    name: str
    title: str
    advice: tuple[Advice, ...]


Card = tuple[CardPanel, ...]


class ShownCard(Shape):
    rect: Rect
    card: Card


@dataclass(frozen=True, slots=True)
class Answer:
    label: str
    detail: str
    rect: Rect
    dwell: float = 0.0
    """How near it is to being chosen, 0 to 1."""
    lit: bool = False
    """For an answer that is chosen by timing: its turn has come."""


@dataclass(frozen=True, slots=True)
class Miss:
    target: Pair
    gaze: Pair


@dataclass(frozen=True, slots=True)
class Sandbox:
    """A make-believe desktop, where the real mapper can do no harm."""

    scene: Scene = ()
    button: Rect | None = None
    pressed: bool = False
    scrolled: float | None = None
    """In wheel notches, where there is a text to scroll."""
    hint: Pair | None = None
    """A tile to look at."""


@dataclass(frozen=True, slots=True, eq=False)
class Page:
    screen: Screen
    stage: Stage
    title: str
    text: str = ""
    stages: tuple[Stage, ...] = ()
    """All that this person will go through."""
    dot: Pair | None = None
    """While there is one, no words are drawn: they would draw the eyes away."""
    progress: float | None = None
    """Of the dot if there is one, or else of the page, 0 to 1."""
    mirror: Array | None = None
    """BGR."""
    pictures: tuple[FacePose, ...] = ()
    """The gesture that is asked for, step by step."""
    answers: tuple[Answer, ...] = ()
    misses: tuple[Miss, ...] = ()
    sandbox: Sandbox | None = None
    ask: Ask = Ask()


@dataclass(frozen=True, slots=True)
class Calibrated:
    """Save this profile and use it."""

    profile: Profile


@dataclass(frozen=True, slots=True)
class StartAtLogin:
    """The user said yes to it."""


WizardAction = Sound | Choose | Report | Calibrated | StartAtLogin | UserActed | Do
