"""A dot that visits the keys, to find where a gaze that keeps missing them lands."""

from gazectl.actions.interaction import UserActed
from gazectl.actions.interactions.dots import AS_DOTS, gazes_at, show_dots
from gazectl.actions.interactions.script import Steps, script
from gazectl.actions.interactions.situation import Situation
from gazectl.actions.interactions.writing.memory import LANDMARKS, LETTERS
from gazectl.actions.messages.output import Sound
from gazectl.actions.messages.writing import Vocabulary


@script(**AS_DOTS)
def fit_keys(situation: Situation, vocabulary: Vocabulary) -> Steps[None]:
    language, screen, bounds = (
        vocabulary.predictor.language,
        situation.faced_screen.rect,
        situation.context.screens.bounds,
    )
    keys, (top, middle, bottom) = language.keys(LETTERS), language.rows
    letters = top[-1], bottom[0], top[7], middle[0], bottom[-1], top[2], middle[-1], top[0], bottom[3], top[5]
    marks = [*(keys[letter] for letter in letters), *(LANDMARKS[at] for at in (1, 4, 3, 2, 0))]
    gazes = gazes_at((yield from show_dots(situation, [*map(screen.at, marks)])))
    landings = {mark: screen.fractions(bounds.at(gaze)) for mark, gaze in zip(marks, gazes, strict=False)}
    is_followed = len(gazes) == len(marks) and vocabulary.decoder.fit(landings)
    yield from (UserActed(), Sound("click")) if is_followed else [Sound("cancel")]
