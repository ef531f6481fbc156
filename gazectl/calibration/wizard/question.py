"""A question that is answered by looking at the answer or, where the eyes cannot, by timing."""

import math
from collections.abc import Sequence

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.gestures.selector import Candidate, Selector
from gazectl.calibration.wizard.dots import Following
from gazectl.calibration.wizard.page import Advice, Answer, Ask
from gazectl.calibration.wizard.sitting import Script, Sitting, reading_s
from gazectl.common.geometry import Rect, clamp
from gazectl.common.i18n import N_, _

DWELL_S = 2.5
"""Well beyond the time it takes to read an answer again."""
MIDDLE_DWELL_S = 4.0
"""The eyes are there anyway while they read the question."""
THIRD, SPREAD = 600.0, 100.0
"""In pixels of a usual screen. The gaze has not been measured yet."""
TIMEOUT_S = 15.0
LIT_S, ROUNDS = 2.0, 2
ACROSS = tuple(Rect(x, 0.42, 0.27, 0.36) for x in (0.03, 0.365, 0.7))
DOWN = tuple(Rect(0.35, y, 0.3, 0.2) for y in (0.11, 0.4, 0.69))
"""There is no middle answer in a column, so the question stands in its place."""
Words = tuple[str, str]
QUESTIONS = {
    "purpose": N_("What would you like?"),
    "no_pointer": N_("You will have no pointer. Is that right?"),
    "scanning": N_("I saw little movement of your eyes. Work by scanning?"),
    "click_too": N_("Do you want to click too?"),
    "click_by_mouth_open": N_("Click by opening your mouth?"),
    "click_by_brows_raised": N_("Click by raising your eyebrows?"),
    "blink_or_dwell": N_("Which way to click do you prefer?"),
    "autostart": N_("Start gazectl at every login?"),
}
"""Below, a `question` is a name among these."""


def ask(sitting: Sitting, following: Following, question: str, answers: Sequence[Words | None]) -> Script[int | None]:
    """The index of the first, middle or last answer; None when the time runs out."""
    screen, places = sitting.screen.rect, DOWN if following.axis else ACROSS
    abilities = Abilities(reaction_s=following.reaction_s)
    yield from _let_read(sitting, abilities, question, answers, places)
    # Only the place along one axis is known, so each answer has its third of that.
    needs_s = [math.inf if not words else MIDDLE_DWELL_S if i == 1 else DWELL_S for i, words in enumerate(answers)]
    thirds = {i: Candidate(Rect(i * THIRD, 0, THIRD, 0), abilities.allow(each)) for i, each in enumerate(needs_s)}
    selector, start_t = Selector(thirds, SPREAD), sitting.t
    while (waited := (sitting.t - start_t) / abilities.allow(TIMEOUT_S)) < 1:
        shown = (
            Answer(*words, screen.part(places[i]), selector.progress(i)) for i, words in enumerate(answers) if words
        )
        before_t = sitting.t
        page = sitting.asking(
            _worded(question), _("Now keep looking at your answer."), answers=tuple(shown), progress=waited
        )
        yield from sitting.show(page)
        face = sitting.face
        at = following.along(face)
        if face and face.gaze:
            at = screen.fractions(sitting.screens.bounds.at(face.gaze))[following.axis]
        place = None if at is None else (3 * THIRD * clamp(at, 0.0, 1.0), 0.0)
        if (index := selector.update(sitting.t - before_t, place)) is not None:
            return _answered(sitting, index)
    return None


def ask_by_timing(
    sitting: Sitting, abilities: Abilities, question: str, answers: Sequence[Words | None]
) -> Script[int | None]:
    """The answers light up in turn, and a held blink or a press takes the lit one."""
    yield from _let_read(sitting, abilities, question, answers, ACROSS)
    given = [(index, words) for index, words in enumerate(answers) if words]
    how = _("Press") if abilities.needs_switch else _("Hold a blink")
    lit_s, shown_s, presses = abilities.allow(LIT_S), 0.0, sitting.presses
    while (turn := int(shown_s / lit_s)) < ROUNDS * len(given):
        lit, before_t = given[turn % len(given)][0], sitting.t
        shown = (Answer(*words, sitting.screen.rect.part(ACROSS[i]), lit=i == lit) for i, words in given)
        page = sitting.asking(_worded(question), _("{pick} when your answer is lit.", pick=how), answers=tuple(shown))
        yield from sitting.show(page, rest_after_s=abilities.rest_s)
        if sitting.presses > presses or (abilities.can_hold_blink and sitting.shut_s >= abilities.hold_s):
            sitting.sound("hold")
            return _answered(sitting, lit)
        shown_s += (sitting.t - before_t) * (sitting.shut_s == 0)
    return None


def yes_or_no(
    sitting: Sitting, following: Following | None, abilities: Abilities, question: str, yes: str = "", no: str = ""
) -> Script[bool]:
    """`yes` and `no` explain each. No answer is a No."""
    answers = [(_("Yes"), yes), None, (_("No"), no)]
    if following:
        return (yield from ask(sitting, following, question, answers)) == 0
    return (yield from ask_by_timing(sitting, abilities, question, answers)) == 0


def _let_read(
    sitting: Sitting, abilities: Abilities, question: str, answers: Sequence[Words | None], places: Sequence[Rect]
) -> Script[None]:
    """Reading an answer is looking at it."""
    sitting.sound("step")
    shown = tuple(Answer(*words, sitting.screen.rect.part(places[i])) for i, words in enumerate(answers) if words)
    words = _worded(question).words, *(f"{each.label} {each.detail}" for each in shown)
    end_t = sitting.t + abilities.allow(reading_s(*words))
    while sitting.t < end_t:
        yield from sitting.show(sitting.asking(_worded(question), _("Read first. Nothing counts yet."), answers=shown))


def _worded(question: str) -> Advice:
    return Advice(_(QUESTIONS[question]), ask=Ask(question))


def _answered(sitting: Sitting, index: int) -> int:
    sitting.sound("click")
    sitting.user_acted()
    return index
