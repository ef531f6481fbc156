"""The eye-shape methods, by the names that users give them."""

from typing import get_args

from gazectl.vision.eye.shape.asm import ImprovedASM, LearnedASM
from gazectl.vision.eye.shape.asm_standard import StandardASM
from gazectl.vision.eye.shape.logpolar import ColourRamps, LearnedLogPolar
from gazectl.vision.eye.shape.method import Method
from gazectl.vision.eye.shape.rnn import LearnedPulses, PredictedPulses
from gazectl.vision.eye.shape.snake import Snake
from gazectl.vision.eye.shape.template import DeformableTemplate
from gazectl.vision.face import MethodName

NETWORK = "network"
"""The general networks alone, on every frame."""
DEFAULT = "asm"
THESIS_METHODS: dict[str, type[Method]] = {
    "snake": Snake,
    "template": DeformableTemplate,
    "asm-standard": StandardASM,
    "asm": LearnedASM,
    "asm-thesis": ImprovedASM,
    "logpolar": LearnedLogPolar,
    "logpolar-thesis": ColourRamps,
    "rnn": LearnedPulses,
    "rnn-thesis": PredictedPulses,
}
METHODS: tuple[str, ...] = get_args(MethodName)


def learned_for(method: str) -> str:
    """The thesis method that is trained for this one. The networks need none, so theirs is the default."""
    return DEFAULT if method == NETWORK else method
