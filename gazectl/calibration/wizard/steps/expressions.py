"""Whether this person can open their mouth, or raise their brows, reliably enough to click by it."""

from dataclasses import replace
from statistics import median

from gazectl.actions.config.abilities import Abilities
from gazectl.actions.config.settings import Settings
from gazectl.actions.gestures.expressions import AT_REST, ExpressionDetector
from gazectl.actions.messages.action import Choose
from gazectl.calibration.profiles.limits import RANGES, limited
from gazectl.calibration.wizard.dots import Following
from gazectl.calibration.wizard.page import Ask, Page
from gazectl.calibration.wizard.question import yes_or_no
from gazectl.calibration.wizard.sitting import IF_NOT, Script, Sitting
from gazectl.calibration.wizard.steps.abilities import PATIENCE_S
from gazectl.common.i18n import N_, _
from gazectl.vision.face import Expression

ASKED: dict[Expression, str] = {"mouth_open": N_("Open your mouth wide"), "brows_raised": N_("Raise your eyebrows")}
REACHES: dict[Expression, str] = {"mouth_open": "mouth_reach", "brows_raised": "brows_reach"}
RELAX_S = 2.0
NEEDED, ATTEMPTS = 2, 3


def with_expressions(sitting: Sitting, abilities: Abilities) -> Script[Abilities]:
    """Once to see how far it goes, and then twice as it would be used."""
    sitting.tracker.reads_expressions = True
    for name, field in REACHES.items():
        reach = yield from _reach(sitting, name, abilities)
        if reach >= RANGES[field][0] and (yield from _is_reliable(sitting, name, reach, abilities)):
            abilities = replace(abilities, **{field: limited(field, reach)})  # type: ignore[arg-type]
    sitting.tracker.reads_expressions = False
    return abilities


def offer(sitting: Sitting, following: Following, abilities: Abilities, settings: Settings) -> Script[None]:
    """Until one is taken. Their blink or dwell works as before."""
    if any(settings.bindings.get(name, "nothing") != "nothing" for name in ASKED):
        return
    for name in filter(abilities.reach_of, ASKED):
        if (
            yield from yes_or_no(
                sitting, following, abilities, f"click_by_{name}", _("It is quicker"), _("Leave it off")
            )
        ):
            sitting.actions.append(Choose(f"bindings.{name}", "left_click"))
            return


def _asking(sitting: Sitting, name: Expression) -> Page:
    sitting.sound("step")
    return sitting.page(
        _(ASKED[name]), _("Hold it for a second.") + " " + _(IF_NOT), pictures=("ahead", name, "ahead"), ask=Ask(name)
    )


def _reach(sitting: Sitting, name: Expression, abilities: Abilities) -> Script[float]:
    page, start_t, values, reach = _asking(sitting, name), sitting.t, list[float](), 0.0
    while sitting.t - start_t < PATIENCE_S + abilities.reaction_s:
        yield from sitting.show(page)
        if sitting.face and (value := sitting.face.expression(name)) is not None:
            values.append(value)
            rest = median(sorted(values)[: len(values) // 3 + 1])
            reach = max(reach, min(values[-3:]) - rest)
            if reach >= RANGES[REACHES[name]][0] and value - rest < AT_REST * reach:
                break
    return reach


def _is_reliable(sitting: Sitting, name: Expression, reach: float, abilities: Abilities) -> Script[bool]:
    detector, made = ExpressionDetector(name, abilities, reach), 0
    for attempt in range(ATTEMPTS):
        if not made < NEEDED <= made + ATTEMPTS - attempt:
            break
        yield from _watch(sitting, detector, sitting.page(_("Relax your face")), abilities.allow(RELAX_S))
        if (yield from _watch(sitting, detector, _asking(sitting, name), PATIENCE_S + abilities.reaction_s)):
            made += 1
            sitting.sound("click")
            sitting.user_acted()
    return made >= NEEDED


def _watch(sitting: Sitting, detector: ExpressionDetector, page: Page, seconds: float) -> Script[bool]:
    start_t = sitting.t
    while sitting.t - start_t < seconds:
        yield from sitting.show(page)
        if detector.update(sitting.t, sitting.face):
            return True
    return False
