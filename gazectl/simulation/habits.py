"""What one simulated person can do, and what they cannot help doing."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from gazectl.actions.config.abilities import EyeMovement
from gazectl.common.geometry import Pair
from gazectl.vision.face import Expression, Side


@dataclass(frozen=True, slots=True)
class Habits:
    """The gain of saccades and the pace of glances are those of real recordings. The shares are guesses."""

    # The body
    reaction_s: float = 0.3
    """From something shown or sounded to the answer."""
    blink_every_s: float = 4.0
    """On average; `math.inf` for someone who stares."""
    blink_s: float = 0.15
    """How long a natural blink keeps the eyes more shut than open."""
    deepest: float = 0.0
    """The openness at which the lids stop: above 0 for incomplete closures."""
    usual: Pair = (1.0, 1.0)
    """The left and right lids at ease: under 1 for a drooping one."""
    longest_hold_s: float = math.inf
    winks: tuple[Side, ...] = ("left", "right")
    """Trying any other wink shuts both eyes."""
    moves_head: bool = True
    gaze_error: float = 0.0
    """The median offset of a fixation from its target, as a share of the screen's diagonal."""
    jitter: float = 0.0
    """The same for each frame, about its fixation."""
    eye_movement: EyeMovement = "free"
    expressions: tuple[Expression, ...] = ()
    """Those that they can make. They click by the first."""
    has_switch: bool = False
    steps_by: Literal["time", "second switch", "holding"] = "time"
    """What moves their scans on."""

    # Looking
    unevenness: float = 0.25
    """The spread of the logarithm of each time that they take."""
    gain: float = 0.9
    """A saccade covers this share of the way, and a second one corrects it."""
    saccade_scatter: float = 0.065
    """Along the way and across it, as a share of its length."""
    follows: float = 0.5
    """The share of offers in which the eyes stop on their way to the marker."""
    inspects: float = 0.3
    """The share of choices in which they check a neighbour first."""
    is_caught: float = 0.25
    """The share of offers in which a marker draws the eyes as it appears."""
    searches: float = 0.2
    """The share of boards on which they have forgotten a tile's place, and read one tile after another."""
    read_s: float = 0.3
    """For a word or a tile."""

    # Writing by glances
    word_s: float = 0.8
    letter_s: float = 0.36
    falls_short: float = 0.3
    """The share of letters before which the eyes stop."""
    strays: float = 0.1
    """The share of letters before which they look at another."""
    passes_over: float = 0.03
    overlooks: float = 0.2
    """Of the words that are wrong by one letter, the share that they leave so."""


NO_SLIPS = Habits(falls_short=0, strays=0, passes_over=0, overlooks=0)
"""For a test that needs exactly the words that it names."""

STARING = Habits(blink_every_s=math.inf)

_STILL = Habits(moves_head=False, winks=())
_NO_BLINK = replace(_STILL, longest_hold_s=0.2)
SCANNERS = {
    "blink": replace(_STILL, eye_movement="none"),
    "up and down": replace(_NO_BLINK, eye_movement="up_and_down"),
    "up and down, and a blink": replace(_STILL, eye_movement="up_and_down"),
    "sideways": replace(_NO_BLINK, eye_movement="sideways"),
    "switch": replace(_NO_BLINK, eye_movement="none", has_switch=True),
    "switch, no camera": replace(_NO_BLINK, eye_movement="none", has_switch=True),
    "two switches, no camera": replace(_NO_BLINK, eye_movement="none", has_switch=True, steps_by="second switch"),
    "a held switch, no camera": replace(_NO_BLINK, eye_movement="none", has_switch=True, steps_by="holding"),
}
"""People who have one timed signal."""
