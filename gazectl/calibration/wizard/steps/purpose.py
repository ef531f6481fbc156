"""What the person wants of gazectl."""

from gazectl.actions.config.settings import Purpose
from gazectl.calibration.wizard.dots import Following
from gazectl.calibration.wizard.question import Words, ask
from gazectl.calibration.wizard.sitting import Script, Sitting
from gazectl.common.i18n import N_, _

PURPOSES: dict[Purpose, Words] = {
    "everything": (N_("Everything"), N_("Point, click and scroll")),
    "scrolling": (N_("Scrolling only"), N_("No pointer")),
    "auto_off": (N_("Auto-off only"), N_("Pause the film when I fall asleep")),
}


def ask_purpose(sitting: Sitting, following: Following, usual: Purpose) -> Script[Purpose]:
    left, right = (want for want in PURPOSES if want != usual)
    offered = (left, usual, right)
    index = yield from ask(sitting, following, "purpose", [_words(want) for want in offered])
    if index is None or offered[index] in (usual, "everything"):
        return usual if index is None else offered[index]
    # It would take away the pointer, so Yes lies opposite: a look that merely lingers says No.
    answers: list[Words | None] = [None, None, None]
    answers[index], answers[2 - index] = (_("No"), _words(usual)[0]), (_("Yes"), _words(offered[index])[0])
    confirmed = yield from ask(sitting, following, "no_pointer", answers)
    return offered[index] if confirmed == 2 - index else usual


def _words(want: Purpose) -> Words:
    label, detail = PURPOSES[want]
    return _(label), _(detail)
