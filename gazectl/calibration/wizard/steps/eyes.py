"""Pictures for the eye database and the skin histogram: open, looking about, and shut."""

from gazectl.calibration.profiles.limits import LOWERED_BELOW
from gazectl.calibration.wizard.dots import FOLLOW, DotGuide
from gazectl.calibration.wizard.labelling import labelled
from gazectl.calibration.wizard.page import BLINKING, Ask
from gazectl.calibration.wizard.sitting import IF_NOT, Script, Sitting
from gazectl.common.i18n import N_, _
from gazectl.vision.face import Array
from gazectl.vision.training.samples import Sample

SHUT_UNTIL_TONE = N_("Shut both eyes until the tone")
TOUR = (
    (0.5, 0.5),
    (0.05, 0.1),
    (0.95, 0.1),
    (0.05, 0.9),
    (0.95, 0.9),
    (0.3, 0.5),
    (0.7, 0.5),
    (0.5, 0.08),
    (0.5, 0.92),
)
SHUT_S = 1.0
SHUTTING_S = 0.25
PATIENCE_S = 5.0
SHUT_PICTURES = 6
STILL_ROUNDS, STILL_S, STILL_PICTURES = 6, 1.0, 5


def gather_shut(sitting: Sitting) -> Script[list[Sample]]:
    """Nothing, for someone who cannot keep their eyes shut."""
    sitting.sound("step")
    start_t = open_t = sitting.t
    images: list[Array] = []
    while sitting.t - open_t < SHUT_S and open_t - start_t < PATIENCE_S:
        yield from sitting.show(sitting.page(_(SHUT_UNTIL_TONE), _(IF_NOT), pictures=BLINKING, ask=Ask("shut")))
        if sitting.openness is None or sitting.openness > LOWERED_BELOW:
            open_t, images = sitting.t, []
        elif sitting.t - open_t > SHUTTING_S:
            images.append(sitting.image)
    sitting.sound("hold")
    samples = labelled(sitting, images, SHUT_PICTURES)
    while (sitting.openness or 0) <= LOWERED_BELOW and sitting.t - open_t < SHUT_S + PATIENCE_S:
        yield from sitting.show(sitting.page(_("Open your eyes")), rest_after_s=PATIENCE_S)
    return samples


def gather_open(sitting: Sitting, dots: DotGuide) -> Script[list[Sample]]:
    """For someone who skips the gaze step, whose pictures would serve. The dots give looks their scale."""
    yield from sitting.say(_(FOLLOW), _("This teaches me your eyes."))
    samples = []
    for x, y in TOUR * 2:
        dot = sitting.screen.rect.at((0.5, y) if dots.following.axis else (x, y))
        images = yield from dots.fixate(dot, lambda: sitting.image)
        samples += labelled(sitting, images, 2, None if dots.following.axis else sitting.screens.bounds.fractions(dot))
        dots.insist()
    return samples


def gather_still(sitting: Sitting) -> Script[list[Sample]]:
    """For eyes that do not move."""
    sitting.sound("step")
    samples: list[Sample] = []
    for number in range(STILL_ROUNDS):
        start_t, images = sitting.t, []
        while (done := (sitting.t - start_t) / STILL_S) < 1:
            progress = (number + done) / STILL_ROUNDS
            yield from sitting.show(sitting.page(_("Just look at the screen"), _("Blink as usual."), progress=progress))
            if (sitting.note_lids() or 0.0) > LOWERED_BELOW:
                images.append(sitting.image)
        samples += labelled(sitting, images, STILL_PICTURES)
    return samples
