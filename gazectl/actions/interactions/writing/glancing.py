"""Finds where a glance over a word's letters begins and ends. Places are fractions of the monitor.

Each stay of the eyes is judged by where the text and the letters are known to land today, not by where they are drawn.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from gazectl.actions.interaction import UserActed
from gazectl.actions.interactions.dots import AS_DOTS, gazes_at, show_dots
from gazectl.actions.interactions.script import Steps, script
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing.layouts import CORNERS, LANDMARKS, LETTERS, ON_TEXT, TEXT
from gazectl.actions.interactions.writing.memory import WritingMemory
from gazectl.actions.messages.output import Sound
from gazectl.common.geometry import Pair, clamp, towards
from gazectl.text.glances.decoder import GlanceDecoder

SAME_PLACE, STAY_S = 0.07, 0.15
"""A stay ends when the gaze has moved this far, and counts once it has lasted this long."""
PLAIN, LETTER_S = 3.0, 0.75
"""The log of the odds that tell the text from a letter at once. Failing that, a longer stay than this is no letter."""
FAINT = 0.2
"""Of a plain look at a letter. Less than this in all is rereading."""
AWAY_S, LONGEST_S = 1.0, 25.0
"""A look beside the screen drops the word, and so does taking too long."""

Path = list[tuple[float, float, float]]


@dataclass(slots=True, repr=False)
class Glance:
    """The eyes' way from the text, down among the letters."""

    path: Path = field(default_factory=list)
    looks: dict[float, float] = field(default_factory=dict)
    """By when each stay began, how plainly it was at a letter: 0 to 1."""

    @property
    def letters(self) -> float:
        """About how many were looked at, that cannot have been rereading."""
        return sum(self.looks.values())


class Glancing:
    def __init__(self, situation: Situation, memory: WritingMemory) -> None:
        self._situation, self._memory = situation, memory
        self._stay_t, self._stay, self._seen_t = 0.0, (math.inf, math.inf), 0.0
        self.aim: Pair | None = None
        """Where the eyes are, if that may be a tile. A word picks none on its way."""
        self.wait()

    def wait(self) -> None:
        """Until the eyes have come to the text, whatever they pass over is no word."""
        self.is_live, self.glance = False, Glance()

    def update(self, t: float, dt: float, raw: Pair, decoder: GlanceDecoder) -> Glance | None:
        """What may be a word, as it ends. Call it only while the eyes are on the screen."""
        if self.glance.path and (t - self._seen_t > AWAY_S or t - self.glance.path[0][0] > LONGEST_S):
            self.wait()
        if math.dist(raw, self._stay) > SAME_PLACE:
            self._stay_t, self._stay = t, raw
        self._seen_t, stay_s, letter_s = t, t - self._stay_t, self._situation.allow(LETTER_S)
        self._stay = stay = towards(self._stay, raw, dt / (min(stay_s, LETTER_S) + dt or 1))
        glance, odds, has_stayed = self.glance, decoder.odds_of(LANDMARKS, stay), stay_s + dt / 2 >= STAY_S
        is_above = odds > PLAIN * clamp(2 - 2 * stay_s / letter_s, -1, 1)
        glance.path += [(t, *raw)] * bool(glance.path or not is_above)
        self.aim = aim = decoder.meant(stay, LANDMARKS)[0], TEXT.centre[1]
        if not is_above:
            meant = decoder.meant(stay)
            is_at_a_side = max(meant[0], 1 - meant[0]) > CORNERS[0].x - SAME_PLACE / 2
            is_in_a_corner = is_at_a_side and meant[1] > LETTERS.centre[1]
            self.aim = None if glance.letters > 2 else meant if is_in_a_corner else aim if odds > 0 else None
            doubts = odds, decoder.odds_of(ON_TEXT, stay, roaming=True) + PLAIN + 1
            weight = 1 / (1 + math.exp(max(doubts)))
            glance.looks[self._stay_t] = weight * has_stayed / (1 + is_in_a_corner)
            return None
        glance.looks.pop(self._stay_t, None)
        # Eyes that come to a tile after a whole word have missed the text. With fewer letters they were making for it.
        is_whole, off_text = glance.letters > 2, abs(aim[0] - TEXT.centre[0]) / TEXT.width
        is_on_text = off_text < (0.75 if is_whole else 0.5)
        if not (has_stayed if is_on_text else stay_s > letter_s):
            return None
        was_live, self.is_live, self.glance = self.is_live, self.is_live or is_on_text, Glance()
        if is_on_text and (glance.letters or not was_live):
            self._memory.misses += decoder.is_far(stay, ON_TEXT)
            decoder.learn_look(stay, ON_TEXT)
        self._memory.misses += is_whole and not (was_live and is_on_text)
        glance.path = [row for row in glance.path if row[0] < self._stay_t]
        return glance if was_live and glance.letters > FAINT and is_on_text else None


@script(**AS_DOTS, confidential=True)
def fit_keys(situation: Situation, memory: WritingMemory, if_needed: bool = False) -> Steps[None]:
    """A dot finds where the gaze lands: at the ends of the text and then, unless that was near enough, on the keys.

    Nobody expects the first dots, so what they seem to show is tried again before it is believed.
    """
    if not memory.vocabulary:
        return
    decoder, language = memory.vocabulary.decoder, memory.vocabulary.predictor.language
    for _try in range(2):
        on_text = yield from _landings(situation, ON_TEXT[1:])
        if if_needed and not any(decoder.is_far(gaze, [mark]) for mark, gaze in on_text.items()):
            for mark, gaze in on_text.items():
                decoder.learn_look(gaze, [mark])
            return
    memory.fitted_t, memory.misses = situation.t, 0.0
    keys, (top, middle, bottom) = language.keys(LETTERS), language.rows
    letters = top[-1], bottom[0], top[7], middle[0], bottom[-1], top[2], middle[-1], top[0], bottom[3], top[5]
    marks = [*map(keys.__getitem__, letters), *LANDMARKS[:2:-1]]
    on_keys = yield from _landings(situation, marks)
    is_followed = len(on_keys) == len(marks) and decoder.fit(on_text | on_keys)
    yield from (UserActed(), Sound("click")) if is_followed else [Sound("cancel")]


def _landings(situation: Situation, marks: Sequence[Pair]) -> Steps[dict[Pair, Pair]]:
    """Where the gaze lands for a dot at each, as far as the eyes were seen."""
    screen, bounds = situation.faced_screen.rect, situation.context.screens.bounds
    gazes = gazes_at((yield from show_dots(situation, [*map(screen.at, marks)])))
    return {mark: screen.fractions(bounds.at(gaze)) for mark, gaze in zip(marks, gazes, strict=False)}
