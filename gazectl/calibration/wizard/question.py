"""A question that is answered by looking left, right or straight ahead."""

from collections.abc import Sequence

from gazectl.actions.gestures.dwell import Dwell
from gazectl.calibration.wizard.dots import Following
from gazectl.calibration.wizard.page import Answer
from gazectl.calibration.wizard.sitting import Script, Sitting
from gazectl.common.geometry import Rect

DWELL_S = 2.5
"""Well beyond the time it takes to read an answer."""
MIDDLE_DWELL_S = 5.0
"""The eyes are there anyway while they read the question."""
TIMEOUT_S = 15.0
Words = tuple[str, str]


def ask(sitting: Sitting, following: Following, question: str, answers: Sequence[Words | None]) -> Script[int | None]:
    """The index of the left, middle or right answer; None when the time runs out."""
    sitting.sound("step")
    screen = sitting.screen.rect
    rects = [Rect(*screen.at((x, 0.42)), 0.27 * screen.width, 0.36 * screen.height) for x in (0.03, 0.365, 0.7)]
    dwell = Dwell(fading=2.0)
    dwell.restart()
    start_t = sitting.t
    while (waited := (sitting.t - start_t) / TIMEOUT_S) < 1:
        shown = (Answer(*words, rects[i], dwell.progress(i)) for i, words in enumerate(answers) if words)
        before_t = sitting.t
        page = sitting.page(question, "Keep looking at your answer.", answers=tuple(shown), progress=waited)
        yield from sitting.show(page)
        face = sitting.face
        x = screen.fractions(sitting.screens.bounds.at(face.gaze))[0] if face and face.gaze else following.x(face)
        if x is None:
            continue
        index = (x > 1 / 3) + (x > 2 / 3)
        if dwell.update(
            sitting.t - before_t, index if answers[index] else None, MIDDLE_DWELL_S if index == 1 else DWELL_S
        ):
            sitting.sound("click")
            sitting.user_acted()
            return index
    return None
